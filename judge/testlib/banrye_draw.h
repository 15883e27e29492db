// Drawing: one attempt at a random input, as a pure function of a plan.
//
// Each call site follows a *policy*: small values, huge ones, distinct ones, a row as long as an
// earlier number. Policies are picked at random, which mixes the kinds of input. When the validator
// rejects an attempt, banrye_retry.h changes the plan until the policies suit its conditions.

#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>

#include "banrye_letters.h"
#include "banrye_plan.h"
#include "banrye_shapes.h"

namespace banrye {

// The values of an earlier input, by site. Following them site by site keeps a changed input valid:
// a lower count leaves some over, and a higher one has more drawn.
using Choices = std::map<Site, std::deque<std::string>>;

class Drawer : public Author {
public:
    // `literals` are the validator's own strings and characters, for reads that give no pattern.
    Drawer(const Plan &to_follow, const Literals &words, Choices earlier, Trail &shared,
           std::function<void()> on_too_long)
        : plan(to_follow), literals(words), choices(std::move(earlier)),
          is_following(!choices.empty()), trail(shared), too_long(std::move(on_too_long)) {}

    Wide integer(Site site, Range range) override {
        Draw draw = begin(site);
        const Range wide = range;
        range.lo = std::max(wide.lo, wide.simplest() - plan.magnitude);
        range.hi = std::min(wide.hi, wide.simplest() + plan.magnitude);
        History &history = enter(site, range);
        Wide value = range.clamp(by_policy(draw, history, range));
        // A count stays within the scale, and mostly makes use of it.
        if (plan.counts.count(site)
            && (value > range.simplest() + plan.scale || !(is_rerolled || draw.random.one_in(4)))) {
            const Wide most = history.values.empty() ? plan.scale : std::min(plan.scale, 30LL);
            value = draw.random.within(range.simplest(), range.clamp(range.simplest() + most));
        }
        // Lists that end with a sentinel have to meet one.
        if (is_winding_down() && !draw.random.one_in(4)) {
            value = draw.random.one_in(2) ? range.simplest() : range.clamp(-1);
        }
        if (const auto choice = next_choice(site)) value = range.clamp(number_in(*choice));
        trail.draws[trail.length - 1].is_large = value > range.simplest() + plan.scale;
        history.values.push_back(value);
        history.seen.insert(value);
        last_value = value;
        last_range = range;
        recent.erase(std::remove(recent.begin(), recent.end(), site), recent.end());
        recent.push_back(site);
        return value;
    }

    std::string text(Site site, const Pattern &pattern, bool is_line) override {
        Draw draw = begin(site);
        const auto choice = next_choice(site);
        if (choice && pattern.matches(*choice)) return *choice;
        if (!literals.empty()
            && (draw.policy.one_in(4) || (is_winding_down() && draw.random.one_in(2)))) {
            const std::string &word = literals[draw.random.below(literals.size())];
            if (pattern.matches(word)) return word;
        }
        if (is_rerolled && draw.policy.fork(0).one_in(6)) {
            const std::string word = joined_numbers(draw.policy.fork(1), draw.random, literals);
            if (!word.empty() && pattern.matches(word)) return word;
        }
        long long extra = static_cast<long long>(std::min<Wide>(wanted_length(draw), MAX_LENGTH));
        std::vector<const Pattern::Item *> items;
        flatten(pattern.alternatives, draw.random, items);
        const bool is_relative = extra < 0;
        extra = is_relative ? -extra - 1 : extra;
        for (const Pattern::Item *item : items) extra -= is_relative ? 0 : item->min;

        std::string word;
        for (const Pattern::Item *item : items) {
            long long more = std::max(0LL, std::min(extra, item->max - item->min));
            if (item != items.back() && item->max < plan.scale) more = draw.random.within(0, more);
            extra -= more;
            word += letters(Draw{Random(draw.random.next()), draw.policy}, *item, item->min + more,
                            is_line);
        }
        // Only its length was wrong, perhaps, as that of a row is when the width has changed.
        if (choice) {
            const std::string fitted =
                choice->substr(0, word.size()) + word.substr(std::min(word.size(), choice->size()));
            if (pattern.matches(fitted)) word = fitted;
        }
        last_length = word.size();
        characters += word.size();
        return word;
    }

    int decide(Site site, int count) override {
        Draw draw = begin(site);
        if (is_following) return !choices.empty() || draw.random.one_in(8);
        const bool stops = is_winding_down() || draw.random.one_in(plan.scale + 1);
        return stops && trail.length > 1 ? 0 : static_cast<int>(draw.random.within(1, count - 1));
    }

    void check_length(const std::string &input) override {
        if (trail.length >= std::min(plan.budget, Trail::CAPACITY - 8)
            || characters > 8 * plan.budget || input.size() > 64 * plan.budget) {
            trail.too_long = true;
            too_long();
        }
    }

    void forget() override {
        for (auto &entry : histories) entry.second.clear();
    }

private:
    static constexpr long long MAX_LENGTH = 1 << 21;

    enum Policy {
        SMALL,
        TINY,
        ANY,
        EDGE,
        MIXED,
        DISTINCT,
        TREE,
        RISING,
        ORDINAL,
        LABEL,
        ABOVE,
        BELOW,
        FALLING,
        SAME
    };

    // `policy` is the same for all draws of a site, and `random` is this draw's own.
    struct Draw {
        Random random, policy;
    };

    struct History {
        Range range{0, 0};
        std::vector<Wide> values;
        std::set<Wide> seen;
        // The site read before the first value, and before the second.
        Site entered_from = 0, repeated_from = 0;

        void clear() {
            values.clear();
            seen.clear();
        }
    };

    const Plan &plan;
    const Literals &literals;
    Choices choices;
    bool is_following;
    Trail &trail;
    std::function<void()> too_long;
    std::map<Site, size_t> numbers;
    std::map<Site, History> histories;
    // The sites of integers, the latest last.
    std::vector<Site> recent;
    Wide last_value = 0;
    Range last_range{0, 0};
    // The other end of the tree edge that the last draw began, if it began one.
    std::vector<Wide> other_end;
    size_t last_length = 1, characters = 0;
    // Whether the current draw may follow any policy, or is left wholly to chance.
    bool is_rerolled = false, is_free = false;

    // The site's next earlier value, unless the plan has this draw made again.
    std::optional<std::string> next_choice(Site site) {
        const auto own = choices.find(site);
        if (own == choices.end()) return std::nullopt;
        std::string choice = std::move(own->second.front());
        own->second.pop_front();
        if (own->second.empty()) choices.erase(own);
        return plan.redrawn.count(trail.length - 1) ? std::nullopt : std::optional(choice);
    }

    // A decimal is drawn as a whole number of its last place.
    static Wide number_in(const std::string &token) {
        Wide value = 0;
        for (char code : token.substr(0, 30))
            value = std::isdigit(code) ? 10 * value + code - '0' : value;
        return token[0] == '-' ? -value : value;
    }

    bool is_winding_down() const { return 2 * trail.length > plan.budget; }

    Draw begin(Site site) {
        const size_t index = trail.length++;
        trail.draws[index] = {site, false};
        // A site's address may differ between builds, and the order in which sites are met does
        // not.
        const size_t number = numbers.emplace(site, numbers.size()).first->second;
        const Random base(plan.seed);
        const auto reroll = plan.rerolled.find(site);
        const auto redraw = plan.redrawn.find(index);
        is_rerolled = reroll != plan.rerolled.end();
        is_free = false;
        Draw draw{base.fork(index), is_rerolled ? Random(reroll->second) : base.fork(~number)};
        if (redraw != plan.redrawn.end()) {
            draw.random = draw.random.fork(redraw->second);
            // Some policies leave nothing to chance, so a redraw may also break with them.
            is_free = draw.random.one_in(2);
            if (is_free || draw.random.one_in(2)) {
                draw.policy = Random(draw.random.next());
                is_rerolled = true;
            }
        }
        return draw;
    }

    // The site's values in the current run of its loop.
    History &enter(Site site, Range range) {
        History &history = histories[site];
        const Site before = recent.empty() ? 0 : recent.back();
        const bool loop_restarts =
            before == history.entered_from && before != history.repeated_from;
        if ((history.values.size() > 1 && loop_restarts) || range.hi != history.range.hi) {
            history.clear();
        }
        if (history.values.empty()) history.entered_from = before;
        if (history.values.size() == 1) history.repeated_from = before;
        history.range = range;
        return history;
    }

    Wide small(Random &random, Range range) const {
        const Wide start = range.simplest();
        return random.within(range.clamp(start - plan.scale), range.clamp(start + plan.scale));
    }

    // The latest value of one of the last few sites.
    Wide earlier_number(Random &policy) {
        const size_t back = policy.below(2) ? policy.below(2) : policy.below(5);
        if (recent.empty()) return plan.scale;
        const History &history = histories[recent[recent.size() - 1 - back % recent.size()]];
        return history.values.empty() ? plan.scale : history.values.back();
    }

    Wide by_policy(Draw &draw, History &history, Range range) {
        static const Policy FIRST[] = {SMALL, SMALL, SMALL, SMALL, TINY,  TINY,     ANY,  ANY,
                                       ANY,   EDGE,  EDGE,  MIXED, MIXED, DISTINCT, TREE, RISING};
        Random &random = draw.random;
        static const Policy AGAIN[] = {SMALL, TINY,  ANY,   EDGE,    MIXED,  DISTINCT, DISTINCT,
                                       TREE,  TREE,  TREE,  RISING,  RISING, ORDINAL,  LABEL,
                                       LABEL, ABOVE, BELOW, FALLING, SAME,   SMALL};
        Policy policy = is_rerolled ? AGAIN[draw.policy.below(20)] : FIRST[draw.policy.below(16)];
        if (is_free) policy = range.width() <= 4 * plan.scale || random.one_in(3) ? ANY : SMALL;
        const bool ends_edge = !other_end.empty() && range.hi == last_range.hi;
        const Wide parent = ends_edge ? other_end.back() : 0;
        other_end.clear();
        if (ends_edge && !plan.redrawn.count(trail.length - 1)) return parent;

        const Wide count = history.values.size();
        const Wide step = draw.policy.one_in(2) ? 3 : range.width() / (2 * plan.scale + 1) + 1;
        switch (policy == MIXED ? Policy(random.below(MIXED)) : policy) {
        case TINY: return random.within(range.simplest(), range.clamp(range.simplest() + 2));
        case ANY:
            return draw.policy.one_in(4) ? landmark(random, range)
                                         : random.within(range.lo, range.hi);
        case EDGE: {
            const bool is_high = draw.policy.one_in(2) || random.one_in(2);
            const Wide inset = random.one_in(3) ? random.below(3) : 0;
            return is_high ? range.hi - inset : range.lo + inset;
        }
        case DISTINCT: return distinct(draw, history, range);
        case TREE: return tree_edge(draw, count, range);
        case RISING:
            return count ? history.values.back() + random.within(1, step) : small(random, range);
        case FALLING:
            return (count ? history.values.back() : range.hi) - random.within(count > 0, step);
        case ORDINAL: return range.simplest() + (count + draw.policy.below(2)) % range.width();
        case LABEL:
            return random.within(range.simplest(), range.clamp(earlier_number(draw.policy)));
        case ABOVE: return last_value + random.within(1, step);
        case BELOW:
            return random.within(range.clamp(std::min<Wide>(0, last_value - 3)),
                                 range.clamp(last_value - 1));
        case SAME: return earlier_number(draw.policy) - draw.policy.below(2);
        default: return small(random, range);
        }
    }

    Wide distinct(Draw &draw, History &history, Range range) {
        if (Wide(history.seen.size()) >= range.width()) history.seen.clear();
        Wide value = draw.policy.one_in(2) ? draw.random.within(range.lo, range.hi)
                                           : small(draw.random, range);
        while (history.seen.count(value)) value = value == range.hi ? range.lo : value + 1;
        return value;
    }

    // The first end of edge number `count` of a connected graph on the vertices in `range`.
    Wide tree_edge(Draw &draw, Wide count, Range range) {
        const Wide vertices = range.width(),
                   turn = draw.policy.one_in(2) ? 0 : draw.policy.below(1000);
        const bool is_path = draw.policy.one_in(4), is_star = draw.policy.one_in(6);
        const Wide child = count + 1 < vertices ? count + 1 : draw.random.within(1, vertices - 1);
        const Wide parent = is_path && count + 1 < vertices ? count
                            : is_star                       ? 0
                                                            : draw.random.within(0, child - 1);
        const bool parent_first = draw.policy.one_in(2) || draw.random.one_in(2);
        other_end.push_back(range.lo + ((parent_first ? child : parent) + turn) % vertices);
        return range.lo + ((parent_first ? parent : child) + turn) % vertices;
    }

    // A length, or -1 - n for n more characters than the pattern's least.
    Wide wanted_length(Draw &draw) {
        const Wide number = std::max<Wide>(0, earlier_number(draw.policy));
        const size_t kind = draw.policy.below(is_rerolled ? 16 : 8);
        if (kind < 4 && !recent.empty() && (is_rerolled || number <= 4 * plan.scale)) return number;
        if (kind == 8 || kind == 9) return last_length;
        if (kind == 10) return std::max<Wide>(0, 2 * number + draw.policy.within(-1, 1));
        if (kind == 11) return std::max<Wide>(0, number + draw.policy.within(-1, 1));
        if (kind == 12) return draw.policy.within(1, 12);
        if (kind == 13) return number;
        return -1 - draw.random.within(0, draw.policy.one_in(3) ? 3 * plan.scale : plan.scale);
    }

    std::string letters(Draw draw, const Pattern::Item &item, long long length,
                        bool is_line) const {
        std::string pool = alphabet(draw.policy, item, is_line, literals), word;
        if (pool.empty()) return word;
        // Few different letters make repeats and palindromes, and a common one makes open grids.
        const size_t style = draw.policy.below(4);
        if (style == 0 && pool.size() > 4) {
            pool = pool.substr(draw.policy.one_in(2) ? 0 : draw.policy.below(pool.size() - 3),
                               2 + draw.policy.below(2));
        }
        if (style == 1) pool.append(3 * pool.size(), pool[draw.policy.below(pool.size())]);
        for (long long at = 0; at < std::min(length, MAX_LENGTH); at++) {
            word += pool[draw.random.below(pool.size())];
        }
        tidy_spaces(word, pool, draw.random);
        return word;
    }
};

}  // namespace banrye
