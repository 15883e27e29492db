// testlib's patterns, as its documentation describes them: character sets, counts, alternatives and
// groups. Unescaped spaces are ignored, and a count is greedy and never gives back.

#pragma once

#include <algorithm>
#include <bitset>
#include <climits>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace banrye {

struct BadPattern : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Pattern {
public:
    static constexpr long long UNBOUNDED = INT_MAX;

    struct Item;
    using Sequence = std::vector<Item>;

    // Between `min` and `max` characters of `set`, or else one of the `group`'s alternatives.
    struct Item {
        std::bitset<256> set;
        // The members of `set` that can be typed.
        std::string printable;
        long long min = 1, max = 1;
        std::vector<Sequence> group;
    };

    explicit Pattern(const std::string &text) {
        for (size_t at = 0; at < text.size(); at++) {
            if (text[at] == '\\' && at + 1 < text.size()) {
                source += text[at++];
                source += text[at];
            } else if (text[at] != ' ') {
                source += text[at];
            }
        }
        alternatives = parse_alternatives(0);
        if (cursor < source.size()) throw BadPattern("an unmatched )");
        // The lengths of a choice of words bound nothing.
        const Sequence &items = alternatives[0];
        const auto is_group = [](const Item &it) { return !it.group.empty(); };
        if (alternatives.size() > 1 || std::any_of(items.begin(), items.end(), is_group)) return;
        has_one_way = true;
        for (const Item &item : items) {
            shortest += item.min;
            longest = std::min<long long>(longest + item.max, INT_MAX);
        }
    }

    bool matches(const std::string &text) const {
        if (has_one_way) {
            size_t at = 0;
            const auto takes = [&](const Item &item) { return advance(item, text, at); };
            return std::all_of(alternatives[0].begin(), alternatives[0].end(), takes)
                   && at == text.size();
        }
        std::vector<size_t> ends = match(alternatives, text, {0});
        return !ends.empty() && ends.back() == text.size();
    }

    std::vector<Sequence> alternatives;
    // The lengths that it allows, if it has no alternatives.
    long long shortest = 0, longest = 0;

private:
    static constexpr int MAX_DEPTH = 64;

    std::string source;
    size_t cursor = 0;
    bool has_one_way = false;

    bool next_is(char wanted) const { return cursor < source.size() && source[cursor] == wanted; }

    bool eat(char wanted) { return next_is(wanted) && ++cursor; }

    unsigned char literal() {
        if (cursor + 1 < source.size()) eat('\\');
        if (cursor == source.size()) throw BadPattern("an unclosed [");
        return static_cast<unsigned char>(source[cursor++]);
    }

    std::vector<Sequence> parse_alternatives(int depth) {
        if (depth > MAX_DEPTH) throw BadPattern("groups nested too deeply");
        std::vector<Sequence> all(1);
        while (cursor < source.size() && !next_is(')')) {
            if (eat('|')) {
                all.emplace_back();
            } else {
                all.back().push_back(parse_item(depth));
            }
        }
        return all;
    }

    Item parse_item(int depth) {
        Item item;
        if (eat('(')) {
            item.group = parse_alternatives(depth + 1);
            if (!eat(')')) throw BadPattern("an unclosed (");
        } else if (eat('[')) {
            item.set = parse_set();
        } else {
            item.set.set(literal());
        }
        for (char code = ' '; code <= '~'; code++) {
            if (item.set[static_cast<size_t>(code)]) item.printable += code;
        }
        parse_count(item);
        if (!item.group.empty() && (item.min != 1 || item.max != 1)) {
            throw BadPattern("a count after a group");
        }
        return item;
    }

    std::bitset<256> parse_set() {
        std::bitset<256> set;
        const bool negated = eat('^');
        while (!eat(']')) {
            const int first = literal();
            int last = first;
            if (next_is('-') && cursor + 1 < source.size() && source[cursor + 1] != ']') {
                cursor++;
                last = literal();
            }
            if (last < first) throw BadPattern("a backward range");
            for (int code = first; code <= last; code++) set.set(static_cast<size_t>(code));
        }
        return negated ? ~set : set;
    }

    void parse_count(Item &item) {
        if (eat('?')) {
            item.min = 0;
        } else if (eat('+')) {
            item.max = UNBOUNDED;
        } else if (eat('*')) {
            item.min = 0;
            item.max = UNBOUNDED;
        } else if (eat('{')) {
            item.min = parse_number();
            item.max = eat(',') ? parse_number() : item.min;
            if (!eat('}') || item.max < item.min) throw BadPattern("a malformed count");
        }
    }

    long long parse_number() {
        const size_t start = cursor;
        long long number = 0;
        for (; cursor < source.size() && source[cursor] >= '0' && source[cursor] <= '9'; cursor++) {
            number = number * 10 + (source[cursor] - '0');
            if (number > UNBOUNDED) throw BadPattern("a count that is too large");
        }
        if (cursor == start) throw BadPattern("a malformed count");
        return number;
    }

    // Every position at which a match from one of `starts` can end, ascending. Carrying the whole
    // set along keeps alternatives from taking exponential time.
    static std::vector<size_t> match(const std::vector<Sequence> &choices, const std::string &text,
                                     const std::vector<size_t> &starts) {
        std::set<size_t> ends;
        for (const Sequence &sequence : choices) {
            std::vector<size_t> at = starts;
            for (const Item &item : sequence) {
                at = item.group.empty() ? match(item, text, at) : match(item.group, text, at);
            }
            ends.insert(at.begin(), at.end());
        }
        return {ends.begin(), ends.end()};
    }

    static std::vector<size_t> match(const Item &item, const std::string &text,
                                     const std::vector<size_t> &starts) {
        std::vector<size_t> ends;
        for (size_t at : starts) {
            if (advance(item, text, at)) ends.push_back(at);
        }
        return ends;
    }

    // Takes all that it may. Returns whether that is enough.
    static bool advance(const Item &item, const std::string &text, size_t &at) {
        const size_t start = at, limit = std::min(text.size(), at + static_cast<size_t>(item.max));
        while (at < limit && item.set[static_cast<unsigned char>(text[at])]) at++;
        return at - start >= static_cast<size_t>(item.min);
    }
};

}  // namespace banrye
