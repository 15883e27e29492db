// Whoever supplies the text when a validator is used to make an input rather than to check one.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "banrye_calls.h"
#include "banrye_pattern.h"

namespace banrye {

inline std::string decimal(Wide value) {
    if (value < 0) return "-" + decimal(-value);
    if (value > ULLONG_MAX) return decimal(value / 10) + decimal(value % 10);
    return std::to_string(static_cast<unsigned long long>(value));
}

class Author {
public:
    virtual ~Author() = default;

    virtual Wide integer(Site site, Range range) = 0;
    // `is_line` if the text may hold spaces.
    virtual std::string text(Site site, const Pattern &pattern, bool is_line) = 0;
    // One of `count` ways to go on, such as whether the input ends here.
    virtual int decide(Site site, int count) = 0;
    // Ends the attempt if the input has grown too long.
    virtual void check_length(const std::string &input) = 0;
    // The validator has moved on to another test case or list.
    virtual void forget() {}
    // The validator allows more here than the author will try.
    virtual void falls_short() {}
};

// The printable characters of a set.
inline std::string members(const Pattern::Item &item, bool is_line) {
    return item.printable.substr(!is_line && item.set[' ']);
}

}  // namespace banrye
