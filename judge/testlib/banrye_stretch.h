// How far an inferred validator's bounds go beyond the samples'.

#pragma once

#include <algorithm>

namespace banrye {

// Statements bound values by round numbers, so the next one above a sample is likely allowed. The
// first step takes the next of 10, 20, 50, 100 and so on, and the second the next power of ten from
// 100 up. Further out, correct programs overflow as often as wrong ones.
inline long long rounded_up(long long bound, int steps) {
    long long power = 10;
    while (power < bound) power *= 10;
    if (steps > 1) return std::max(power, 100LL);
    for (long long part : {5, 2}) {
        if (power > 10 && power / part >= bound) return power / part;
    }
    return power;
}

inline long long stretched(long long bound, bool is_upper, int steps) {
    const long long most = 1000000000000000000;
    if (steps == 0 || bound == 0 || bound < -most || bound > most) return bound;
    if (is_upper) return bound > 0 ? rounded_up(bound, steps) : -1;
    // Many statements start at 2, and correct programs go wrong on 1 there.
    return bound > 0 ? std::min(bound, 2LL) : -rounded_up(-bound, steps);
}

}  // namespace banrye
