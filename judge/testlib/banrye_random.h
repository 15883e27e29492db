// Random numbers that are the same with every compiler, unlike those of <random>.

#pragma once

#include <cstdint>

#include "banrye_author.h"

namespace banrye {

class Random {
public:
    explicit Random(uint64_t seed) : state(seed) {}

    // A stream that depends on this one's seed and on `salt`.
    Random fork(uint64_t salt) const { return Random(Random(state ^ Random(salt).next()).next()); }

    // SplitMix64.
    uint64_t next() {
        uint64_t mixed = state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    size_t below(size_t bound) { return next() % bound; }
    bool one_in(size_t times) { return below(times) == 0; }
    Wide within(Wide lo, Wide hi) {
        if (hi <= lo) return lo;
        return lo + (hi - lo >= UINT64_MAX ? next() : next() % uint64_t(hi - lo + 1));
    }

private:
    uint64_t state;
};

}  // namespace banrye
