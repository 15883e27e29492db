// Growing: one attempt at a large input, as a pure function of a blueprint. Nothing is drawn again
// here, as that cannot meet a condition at full size: banrye_climb.h finds shapes that always do.

#pragma once

#include <functional>
#include <map>

#include "banrye_blueprint.h"
#include "banrye_letters.h"

namespace banrye {

class Grower : public Author {
public:
    // No statement has a count or a length above this, so such a bound is none.
    static constexpr long long BEYOND_ANY_STATEMENT = 20'000'000;

    struct Task {
        Blueprint &plan;
        Sites &sites;
        Progress &progress;
        Probe probe;
        size_t max_size;
    };

    Grower(Task given, const Literals &words, std::function<void()> on_end)
        : task(given), plan(task.plan), progress(task.progress), literals(words),
          end(std::move(on_end)), random(plan.rules[0].seed) {}

    Wide integer(Site site, Range range) override {
        const int before = progress.reads && !is_new_line ? progress.site_before(0) : -1;
        const int at = begin(site);
        Rule &rule = plan.rules[at];
        if (!rule.is_met) rule.is_count = line == 0 || task.sites.is_hinted(site);
        if (before == at) rule.is_count = false;
        rule.is_met = true;
        const bool ends_edge = has_other_end && before >= 0;
        has_other_end = false;
        Wide value = is_ending       ? sentinel(range)
                     : ends_edge     ? other_end
                     : rule.is_count ? begin_list(at, range)
                                     : item(at, range);
        value = range.clamp(value);
        if (before >= 0 && before != at && !has_ended_edge) notice_edge(plan.rules[before], range);
        has_ended_edge = ends_edge;
        progress.sites[at].is_large |= value > range.simplest() + plan.cap;
        advance(at, 1);
        remember(at, value);
        last_range = range;
        return value;
    }

    std::string text(Site site, const Pattern &pattern, bool is_line) override {
        const int at = begin(site);
        Rule &rule = plan.rules[at];
        task.sites.is_text[at] = true;
        if (rule.shape == WORDS || (is_ending && !literals.empty())) {
            const std::string *word = literal(at);
            if (word && pattern.matches(*word)) return *word;
        }
        Random own(rule.seed);
        const bool is_constant =
            rule.shape == GREATEST || rule.shape == LEAST || rule.shape == SAME;
        std::vector<const Pattern::Item *> items;
        flatten(pattern.alternatives, is_constant && !is_ending ? own : random, items);
        Range lengths{0, 0};
        for (const Pattern::Item *it : items)
            lengths = {lengths.lo + it->min, lengths.hi + it->max};
        rule.is_count |= lengths.hi > lengths.lo;
        const long long length = static_cast<long long>(
            lengths.hi > lengths.lo && !is_ending ? count(at, lengths, OPEN_LENGTH) : lengths.lo);
        if (size_t(length) > 5 * task.max_size) give_up();

        std::string word;
        long long extra = length - static_cast<long long>(lengths.lo);
        for (const Pattern::Item *it : items) {
            const long long more = std::min(extra, it->max - it->min);
            extra -= more;
            word += letters(at, *it, it->min + more, length, is_line);
        }
        remember(at, length);
        return word;
    }

    // Goes on for as many rounds as a count would.
    int decide(Site site, int) override {
        const int at = begin(site);
        plan.rules[at].is_count = true;
        const bool stops = runs[at].place.index++ >= count(at, {1, OPEN_COUNT}, OPEN_COUNT);
        if (stops) runs[at] = Run();
        return !stops;
    }

    void check_length(const std::string &input) override {
        is_new_line = input.empty() || input.back() == '\n';
        line += is_new_line;
        progress.bytes = input.size();
        if (progress.size() > task.max_size) give_up();
    }

private:
    // What a count or a length gets that nothing bounds. More could blame a program for the
    // validator's silence.
    static constexpr long long OPEN_COUNT = 100, OPEN_LENGTH = 1000;
    // A condition on a count may be checked only after the rest of its line.
    static constexpr size_t READS_AFTER_PROBE = 8;

    // A site's state in the current run of its loop.
    struct Run {
        Place place{0, 1, -1, 1, 0, 1};
        long long line = -1;
        Graph graph;
    };
    struct Number {
        int site;
        Wide value;
    };

    Task task;
    Blueprint &plan;
    Progress &progress;
    const Literals &literals;
    std::function<void()> end;
    Random random;
    Run runs[MAX_SITES];
    std::map<std::pair<int, std::string>, Legend> legends;
    // The last value of each of the last few sites, the latest first.
    Number latest[4] = {{-1, 1}, {-1, 1}, {-1, 1}, {-1, 1}};
    // The counts on the last line that had any.
    std::vector<long long> header{1};
    long long line = 0, header_line = -1;
    size_t probed_at = 0;
    Range last_range{0, -1};
    Wide other_end = 0;
    bool has_other_end = false, has_ended_edge = false, is_new_line = true, is_ending = false;

    void give_up() {
        progress.is_too_long = true;
        end();
    }

    int begin(Site site) {
        if (probed_at && progress.reads >= probed_at + READS_AFTER_PROBE) {
            progress.has_passed_probe = true;
            end();
        }
        const int at = task.sites.number_of(site);
        progress.recent[progress.reads++ % Progress::RECENT] = at;
        const long long rounds = static_cast<long long>(progress.sites[at].reads++);
        if (at == plan.sentinel)
            is_ending = rounds >= (plan.low & 1 ? 1 : std::min(plan.cap, OPEN_COUNT));
        Run &run = runs[at];
        if (run.line < 0) measure(run.place, plan.rules[at]);
        if (run.line != line) run.place.row++, run.place.column = 0;
        run.line = line;
        return at;
    }

    // Guesses how long a site's loop is. Most statements give the rows first.
    void measure(Place &place, const Rule &rule) const {
        const uint64_t guess = rule.is_rerolled ? Random(rule.seed).next() % 5 : 0;
        place.rows = guess == 4 ? 1 : header[guess == 3 && header.size() > 1];
        place.columns = header[guess != 3 && header.size() > 1];
        place.length = std::max(1LL, *std::max_element(header.begin(), header.end()));
    }

    void advance(int at, long long steps) {
        runs[at].place.index += steps;
        runs[at].place.column += steps;
    }

    void remember(int at, Wide value) {
        const auto is_own = [at](const Number &it) { return it.site == at; };
        Number *last = std::find_if(latest, latest + 3, is_own);
        std::copy_backward(latest, last, last + 1);
        latest[0] = {at, value};
    }

    Wide earlier_number(int at, size_t steps) const {
        return latest[steps + (latest[0].site == at)].value;
    }

    Wide sentinel(Range range) const {
        return range.lo < 0 && plan.rules[plan.sentinel].seed % 2 ? -1 : 0;
    }

    // Two numbers on a line that both range over a count's labels are an edge, or an interval.
    void notice_edge(Rule &first, Range range) const {
        const bool is_above = range.lo == latest[0].value + 1;
        const bool are_labels = (range.lo == last_range.lo || is_above) && range.hi == last_range.hi
                                && std::count(header.begin(), header.end(), last_range.width());
        if (are_labels && !first.is_rerolled && !first.is_count) first.shape = EDGES;
    }

    Stance stance_of(int at) const {
        const Rule &rule = plan.rules[at];
        const auto is_count = [](const Rule &it) { return it.is_count; };
        const auto order =
            std::count_if(plan.rules, plan.rules + at, is_count) + (plan.sentinel >= 0);
        const bool is_low = plan.low >> std::min<long>(order, 63) & 1;
        progress.has_low_count |= is_low;
        return rule.is_rerolled || is_low ? rule.stance : MOST;
    }

    // A count or a length. With no bound in sight, it is at most `open`.
    long long count(int at, Range range, long long open) {
        const Rule &rule = plan.rules[at];
        Progress::Seen &seen = progress.sites[at];
        const Stance stance = stance_of(at);
        const bool is_open = range.hi > BEYOND_ANY_STATEMENT && !rule.limit;
        const Wide most = is_open      ? open
                          : rule.limit ? std::min<Wide>(range.hi, rule.limit)
                                       : range.hi;
        // Counts differ a little, so that no condition between them is met by luck.
        const Wide top = std::min<Wide>(most, plan.cap - (plan.cap > 6) * (at % 3));
        Random own = Random(rule.seed).fork(0);
        Wide value = top;
        if (stance == ONE) value = 1;
        if (stance == SEVERAL) value = std::min(top, own.within(2, 10));
        if (stance == ROOT) value = std::min(top, Wide(std::sqrt(2.0 * double(plan.cap))) + 2);
        if (stance == VARYING) value = random.within(1, top);
        if (stance == TIED) {
            const Wide other = earlier_number(at, own.one_in(2) ? 0 : own.below(3));
            const Wide near[] = {other,     other,     other,     other,
                                 other - 1, other + 1, 2 * other, other / 2};
            value = std::min(near[own.below(8)], is_open ? Wide(BEYOND_ANY_STATEMENT) : most);
        } else if (rule.is_rerolled && !task.sites.is_text[at]) {
            value = rounded(value, own);
        }
        if ((stance == MOST || stance == VARYING) && top < most) {
            seen.wanted = std::max(seen.wanted, static_cast<long long>(most));
        }
        seen.is_open_ended = is_open && stance == MOST && top == most;
        if (at == task.probe.site) {
            value = task.probe.value;
            probed_at = probed_at ? probed_at : progress.reads;
        }
        seen.earlier_sum += seen.value;
        return seen.value =
                   static_cast<long long>(std::min<Wide>(range.clamp(value), LLONG_MAX >> 24));
    }

    // Some counts must be odd, even, or a power of two.
    static Wide rounded(Wide value, Random &own) {
        Wide power = 1;
        while (2 * power <= value) power *= 2;
        const Wide forms[] = {value, value, value, (value - 1) | 1, value & ~1, power, power - 1};
        return forms[own.below(7)];
    }

    // The loops of the sites that follow a count start afresh.
    Wide begin_list(int at, Range range) {
        const long long value = count(at, range, OPEN_COUNT);
        if (header_line != line) header.clear();
        header_line = line;
        if (header.size() < 4) header.push_back(value);
        std::fill(runs + at + 1, runs + std::max(at + 1, task.sites.count), Run());
        return value;
    }

    Wide item(int at, Range range) {
        const Rule &rule = plan.rules[at];
        Random own = Random(rule.seed).fork(1);
        // The validator may hold labels to a count by a condition of its own.
        if (rule.is_rerolled && own.one_in(4)) {
            range = {range.simplest(),
                     range.clamp(range.simplest() + header[own.below(header.size())] - 1)};
        }
        const Wide other = earlier_number(at, own.one_in(3)), start = range.simplest();
        switch (rule.shape) {
        case LANDMARKS: return landmark(random, range);
        case SMALL: return random.within(start + own.below(2), start + (Wide(2) << own.below(16)));
        case ABOVE: return random.within(other + 1, own.one_in(2) ? range.hi : other + 9);
        case BELOW: return random.within(std::max(range.lo, std::min(start, other - 1)), other - 1);
        case EDGES: {
            const uint64_t vertices = uint64_t(std::min<Wide>(range.width(), INT_MAX));
            const auto ends = runs[at].graph.next(rule.tree, rule.seed, vertices, random);
            has_other_end = true;
            other_end = range.lo + ends.second;
            return range.lo + ends.first;
        }
        default:
            const std::string digits(size_t(std::min<Wide>(range.width(), Legend::MAX_SYMBOLS + 1)),
                                     '0');
            return range.lo
                   + legend(at, digits, false)
                         .symbol(rule.shape, rule.seed, range.width(), runs[at].place, random);
        }
    }

    // Among numbers, those above 1 look like marks, and among characters the letters do.
    const Legend &legend(int at, const std::string &symbols, bool is_text) {
        static const Legend NONE;
        const Rule &rule = plan.rules[at];
        if (!rule.is_rerolled || rule.seed >> 63 || symbols.size() > Legend::MAX_SYMBOLS)
            return NONE;
        const auto is_special = [&](size_t symbol) {
            return is_text ? std::isalpha(symbols[symbol]) || symbols[symbol] > '1' : symbol > 1;
        };
        const auto known = legends.find({at, symbols});
        if (known != legends.end()) return known->second;
        return legends[{at, symbols}] =
                   Legend(symbols.size(), Random(rule.seed).fork(2), is_special);
    }

    std::string letters(int at, const Pattern::Item &item, long long length, long long whole,
                        bool is_line) {
        const Rule &rule = plan.rules[at];
        Random own = Random(rule.seed).fork(3);
        const std::string pool = alphabet(own, item, is_line, literals);
        std::string word;
        if (pool.empty()) return word;
        const Legend &symbols = legend(at, pool, true);
        Place &place = runs[at].place;
        if (whole > 1) place.columns = place.length = whole, place.index = place.column % whole;
        // Distinct words begin with the digits of distinct numbers.
        if (rule.shape == DISTINCT && rule.seed % 4 && !is_ending) {
            uint64_t words = 1;
            long long digits = 0;
            for (; digits < length && words < 1 << 24 && pool.size() > 1; digits++)
                words *= pool.size();
            uint64_t number = shuffled(progress.sites[at].reads, words, rule.seed);
            for (; digits > 0; digits--, length--, number /= pool.size())
                word += pool[number % pool.size()];
        }
        for (; length > 0; length--, advance(at, 1)) {
            word += pool[size_t(symbols.symbol(is_ending ? ANY : rule.shape, rule.seed, pool.size(),
                                               place, random))];
        }
        tidy_spaces(word, pool, random);
        return word;
    }

    const std::string *literal(int at) {
        const Rule &rule = plan.rules[at];
        const size_t count = std::min<size_t>(literals.size(), 64);
        const size_t first = rule.seed % 4 || is_ending ? random.next() : rule.seed / 4;
        for (size_t step = 0; step < count; step++) {
            const size_t index = (first % count + step) % count;
            if (!(rule.refused >> index & 1)) return &literals[progress.sites[at].literal = index];
        }
        return nullptr;
    }
};

}  // namespace banrye
