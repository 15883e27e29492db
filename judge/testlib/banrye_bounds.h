// How near an input comes to each of the validator's bounds.

#pragma once

#include "banrye_author.h"

namespace banrye {

class Bounds {
public:
    // `kind` is `i` for an integer, and `t` for the length of a text.
    void note(Site site, char kind, Range range, Wide value, const std::string &name) {
        const auto is_it = [site](const Bound &it) { return it.site == site; };
        const auto it = std::find_if(all.begin(), all.end(), is_it);
        if (it == all.end()) {
            all.push_back({site, kind, range, {value, value}, name.substr(0, name.find('\n'))});
            return;
        }
        it->allowed = {std::min(it->allowed.lo, range.lo), std::max(it->allowed.hi, range.hi)};
        it->read = {std::min(it->read.lo, value), std::max(it->read.hi, value)};
    }

    // Appends a line for each, and returns how many.
    size_t write(std::string &lines) const {
        for (const Bound &it : all) {
            (lines += "bound " + std::to_string(it.site) + ' ') += it.kind;
            for (Wide number : {it.allowed.lo, it.allowed.hi, it.read.lo, it.read.hi}) {
                (lines += ' ') += decimal(number);
            }
            ((lines += ' ') += it.name) += '\n';
        }
        return all.size();
    }

private:
    struct Bound {
        Site site;
        char kind;
        Range allowed, read;
        std::string name;
    };

    std::vector<Bound> all;
};

}  // namespace banrye
