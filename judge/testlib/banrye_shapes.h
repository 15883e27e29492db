// The shapes of large inputs: of lists, strings, grids and graphs. Uniform noise hides most faults.
// Each value comes from its place alone, so an input costs time in proportion to its length.

#pragma once

#include <cmath>

#include "banrye_random.h"

namespace banrye {

// judge/src/folder/climb.rs asks for those before MIXED by number, in this order.
enum Shape {
    ANY,
    GREATEST,
    RISING,
    FALLING,
    // Falling and then rising, or the other way round.
    VALLEY,
    LEAST,
    FEW,
    ALTERNATING,
    WINDING,
    DISTINCT,
    LANDMARKS,
    SAME,
    PERIODIC,
    SPARSE,
    // Another of those above for each site.
    MIXED,
    // The rest are tried when the validator rejects those above.
    SMALL,
    COUNTING,
    SYMMETRIC,
    ABOVE,
    BELOW,
    EDGES,
    WORDS
};

// A value at or beside a power of two or a square, where carries and rounding go wrong.
inline Wide landmark(Random &random, Range range) {
    const Wide far = std::max(range.hi, -range.lo);
    Wide mark = 1;
    if (random.one_in(2)) {
        int bits = 0;
        while (far >> (bits + 1)) bits++;
        mark <<= random.within(random.one_in(2) ? 0 : std::max(0, bits - 2), bits);
    } else {
        const Wide root = random.within(1, static_cast<Wide>(std::sqrt(static_cast<double>(far))));
        mark = root * root;
    }
    mark += random.within(-1, 1);
    return range.clamp(range.lo < 0 && random.one_in(2) ? -mark : mark);
}

// Item `index` of a permutation of 0 to `count` - 1: a bijection on the next power of two, applied
// until it lands in range.
inline uint64_t shuffled(uint64_t index, uint64_t count, uint64_t seed) {
    int bits = 1;
    while (bits < 63 && uint64_t(1) << bits < count) bits++;
    const uint64_t mask = (uint64_t(1) << bits) - 1;
    index %= count;
    do {
        for (int round = 0; round < 3; round++) {
            index = (index * 0x9e3779b97f4a7c15 + (seed >> 16 * round)) & mask;
            index ^= index >> (bits + 1) / 2;
        }
    } while (index >= count);
    return index;
}

// Where a value stands. The lengths are guesses, from the counts that came before.
struct Place {
    long long index, length, row, rows, column, columns;
};

// One of `count` values, as a number from 0.
inline Wide in_shape(Shape shape, uint64_t seed, Wide count, const Place &at, Random &random) {
    const auto fixed = [&](uint64_t salt) { return Random(seed).fork(salt).within(0, count - 1); };
    const auto end = [&](bool is_other) { return is_other != (seed & 1) ? count - 1 : 0; };
    const auto rank = [&](Wide index) {
        return std::min(count - 1, count >= at.length ? index * (count / at.length)
                                                      : index * count / at.length);
    };
    switch (shape) {
    case GREATEST: return count - 1;
    case LEAST: return 0;
    case SAME: return fixed(0);
    case FEW: return fixed(random.below(2 + seed % 3));
    case ALTERNATING: return end((at.row + at.column) % 2);
    case PERIODIC: return fixed(at.index % (2 + seed % 11));
    case SPARSE: return random.one_in(10 + seed % 200) ? random.within(0, count - 1) : end(false);
    case WINDING: return end(at.row % 2 && at.column != (at.row % 4 == 1 ? at.columns - 1 : 0));
    case RISING: return rank(at.index);
    case FALLING: return count - 1 - rank(at.index);
    case VALLEY: {
        const long long step = std::min(2 * at.index, 2 * (at.length - at.index) - 1);
        const Wide height = rank(std::max(0LL, step));
        return seed & 1 ? height : count - 1 - height;
    }
    case COUNTING: return at.index % count;
    case DISTINCT: return shuffled(at.index, uint64_t(std::min<Wide>(count, LLONG_MAX)), seed);
    case SYMMETRIC: {
        const uint64_t pair = std::min(at.row, at.column) << 32 | std::max(at.row, at.column);
        return at.row == at.column ? 0 : std::max<Wide>(count > 2, fixed(pair));
    }
    default: return random.within(0, count - 1);
    }
}

// What a map may need beside its terrain: marks such as a start, which stand once, and a wall round
// it.
class Legend {
public:
    static constexpr size_t MAX_SYMBOLS = 16;

    Legend() = default;

    // `is_special` says which symbols look like marks.
    template <typename IsSpecial>
    Legend(size_t symbols, Random random, IsSpecial is_special) {
        for (size_t symbol = 0; symbol < symbols; symbol++) {
            if (random.below(8) < (is_special(symbol) ? 5 : 1)) {
                marks.push_back(symbol);
            } else if (!random.one_in(4)) {
                terrain.push_back(symbol);
            }
        }
        if (terrain.empty()) terrain.push_back(0);
        if (random.one_in(3)) wall = static_cast<int>(terrain[random.below(terrain.size())]);
    }

    // The marks stand in two opposite corners, so that a path between them is long.
    Wide symbol(Shape shape, uint64_t seed, Wide count, const Place &at, Random &random) const {
        if (terrain.empty()) return in_shape(shape, seed, count, at, random);
        const long long inset = wall >= 0, last_row = at.rows - 1, last_column = at.columns - 1;
        if (inset && (!at.row || !at.column || at.row == last_row || at.column == last_column)) {
            return wall;
        }
        const size_t first = 2 * (at.column - inset), last = 2 * (last_column - inset - at.column);
        if (at.row == inset && first < marks.size()) return marks[first];
        if (at.row == last_row - inset && last < marks.size() && last + 1 < marks.size()) {
            return marks[last + 1];
        }
        return terrain[size_t(in_shape(shape, seed, terrain.size(), at, random))];
    }

private:
    std::vector<size_t> terrain, marks;
    int wall = -1;
};

// The edges of a graph with no loop, and no repeat until every pair is used: a spanning tree first,
// and then other pairs.
class Graph {
public:
    enum Tree { RANDOM, PATH, STAR, CATERPILLAR, BINARY, NO_TREE, ONLY_WIDEST, TREES };

    std::pair<Wide, Wide> next(Tree tree, uint64_t seed, uint64_t vertices, Random &random) {
        if (vertices < 2 || tree == ONLY_WIDEST) return {0, vertices - 1};
        uint64_t from = 0, to = ++edges;
        if (tree != NO_TREE && to < vertices) {
            from = parent(tree, seed, to);
        } else {
            const uint64_t pairs = vertices * (vertices - 1) / 2;
            do {
                const uint64_t pair = shuffled(others++, pairs, seed);
                to = static_cast<uint64_t>(std::sqrt(2.0 * double(pair))) + 2;
                while (to * (to - 1) / 2 > pair) to--;
                from = pair - to * (to - 1) / 2;
            } while (tree != NO_TREE && others <= pairs && from == parent(tree, seed, to));
        }
        // Half of the graphs keep the order in which they grew, which suits `u < v` and shrinks
        // well.
        if (seed % 8 < 4) return {from, to};
        if (seed % 8 == 4) return {to, from};
        if (seed % 8 == 5) return {vertices - 1 - to, vertices - 1 - from};
        const Wide one = shuffled(from, vertices, seed), other = shuffled(to, vertices, seed);
        const bool is_swapped = seed % 8 == 6 ? one > other : random.one_in(2);
        return {is_swapped ? other : one, is_swapped ? one : other};
    }

private:
    uint64_t edges = 0, others = 0;

    static uint64_t parent(Tree tree, uint64_t seed, uint64_t child) {
        switch (tree) {
        case PATH: return child - 1;
        case STAR: return 0;
        case CATERPILLAR: return (child - 1) & ~uint64_t(1);
        case BINARY: return (child - 1) / 2;
        default: return Random(seed).fork(child).below(child);
        }
    }
};

}  // namespace banrye
