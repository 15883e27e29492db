// What passes from one attempt at growing a large input to the next. It is all plain data, since it
// lives in memory that outlasts the attempt.

#pragma once

#include "banrye_shapes.h"

namespace banrye {

// Sites are numbered in the order in which they are met. Any further ones share the last number.
constexpr int MAX_SITES = 96;

// How a count, or the length of a text, stands to the most that it may be.
enum Stance { MOST, ONE, SEVERAL, ROOT, VARYING, TIED };

// How one site gets its values.
struct Rule {
    Shape shape;
    Graph::Tree tree;
    // It has the shape's parameters.
    uint64_t seed;
    // Whether the input's length depends on its value, as it does on that of every text's length.
    bool is_count;
    // Whether it has been read yet. One on the first line is taken for a count until it is tried.
    bool is_met;
    // Until a rule is picked again, its stance comes from the order, and it has no legend.
    bool is_rerolled;
    Stance stance;
    // The greatest count that the validator has been seen to take, where it refuses some. Or 0.
    long long limit;
    // The literals that the validator has refused here, a bit for each.
    uint64_t refused;
};

struct Blueprint {
    // No count is above this.
    long long cap;
    // The counts that stay low, a bit for each in their order.
    uint64_t low;
    // The site at which a list that ends with a sentinel comes round, or -1.
    int sentinel;
    Rule rules[MAX_SITES];
};

// Tries one value for a count, and ends the attempt soon after it.
struct Probe {
    // Or -1.
    int site;
    long long value;
};

// What an attempt has done so far.
struct Progress {
    static constexpr size_t RECENT = 4;

    size_t reads, bytes;
    bool is_too_long, has_passed_probe, has_low_count;
    // The sites of the last few reads, by the number of the read.
    int recent[RECENT];
    struct Seen {
        size_t reads, literal;
        // Of a count: its last value, and the sum of those before.
        long long value, earlier_sum;
        // The most that a count could have been, if the cap has held it back.
        long long wanted;
        bool is_large, is_open_ended;
    } sites[MAX_SITES];

    // In tokens, but a long token counts as several.
    size_t size() const { return std::max(reads, bytes / 5); }
    int site_before(size_t steps) const { return recent[(reads - 1 - steps % reads) % RECENT]; }
};

// The sites that have been met, in any attempt.
struct Sites {
    int count, hinted;
    Site all[MAX_SITES];
    bool is_text[MAX_SITES];
    // Those that banrye knows for counts.
    Site counts[MAX_SITES];

    int number_of(Site site) {
        const int number = static_cast<int>(std::find(all, all + count, site) - all);
        if (number == count && count < MAX_SITES) all[count++] = site;
        return std::min(number, MAX_SITES - 1);
    }

    bool is_hinted(Site site) const { return std::count(counts, counts + hinted, site) > 0; }
};

}  // namespace banrye
