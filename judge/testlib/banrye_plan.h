// What passes from one attempt at drawing an input to the next.

#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <set>

#include "banrye_author.h"

namespace banrye {

// Writes values to a run of bytes, or reads them back in the same order.
struct Archive {
    char *at;
    bool is_reading;

    template <typename Value>
    Archive &plain(Value &value) {
        void *own = &value;
        std::memcpy(is_reading ? own : at, is_reading ? at : own, sizeof value);
        at += sizeof value;
        return *this;
    }

    template <typename Items>
    Archive &items(Items &all) {
        using Item = typename Items::value_type;
        size_t count = all.size();
        plain(count);
        if (!is_reading) {
            for (Item item : all) plain(item);
            return *this;
        }
        all.clear();
        for (; count > 0; count--) {
            Item item{};
            plain(item);
            all.insert(all.end(), item);
        }
        return *this;
    }
};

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

    void transfer(Archive &archive) {
        archive.plain(seed)
            .plain(scale)
            .plain(magnitude)
            .plain(budget)
            .items(rerolled)
            .items(redrawn)
            .items(counts);
    }
};

// What an attempt has drawn so far. It lives in memory that outlasts the attempt.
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
