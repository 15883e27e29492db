// What passes between the process that plans attempts and the one that draws an input.

#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "banrye_author.h"

namespace banrye {

struct Plan {
    uint64_t seed = 0;
    // Roughly the largest count.
    long long scale = 1;
    // No value goes further than this from the simplest one.
    long long magnitude = LLONG_MAX;
    // The most draws before the input counts as too long.
    size_t budget = 0;
    // Sites whose policy has been picked again, with the seed of that pick. It means the same in
    // any plan, so one that has worked can be tried first next time.
    std::map<Site, uint64_t> rerolled;
    // Draws that have been made again, with the salt for that.
    std::map<size_t, uint64_t> redrawn;
    // Sites whose values turned out to be counts, and so stay small.
    std::set<Site> counts;
};

// What an attempt has drawn so far. It lives in memory shared with the process that plans.
struct Trail {
    static constexpr size_t CAPACITY = 1 << 20;

    size_t length;
    bool too_long;
    struct {
        Site site;
        bool is_large;
    } draws[CAPACITY];
};

}  // namespace banrye
