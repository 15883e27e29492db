// Climbing: finds a blueprint that the validator accepts while inputs are small and attempts cheap,
// and then raises its counts step by step. The steps multiply, so all of them cost little more than
// the last.

#pragma once

#include <chrono>

#include "banrye_attempts.h"
#include "banrye_grow.h"

namespace banrye {

// What banrye asks for.
struct Order {
    uint64_t seed;
    // See Progress::size.
    size_t size;
    int theme;
    // See Blueprint::low.
    uint64_t low;
    // The sites that are known to be counts.
    std::vector<Site> counts;
};

// It is plain data, and outlasts the attempts.
class Climber {
public:
    // Returns at the start of each attempt, with nothing if it has given up.
    static Climber *begin_attempt(const Order &order) {
        Climber *it = static_cast<Climber *>(lasting_memory(sizeof(Climber), 2 * MAX_ATTEMPTS));
        if (it->attempts++ == 0) {
            *it = Climber(order);
        } else if (!it->has_plan && !it->recover()) {
            return nullptr;
        }
        it->has_plan = false;
        it->progress = Progress();
        it->attempt_began = seconds();
        return it;
    }

    Grower::Task task() {
        const size_t most = !has_good || trial >= 0 ? small_size : std::max(2 * wanted, good_size);
        return {plan, sites, progress, probe,
                probe.site >= 0 ? MAX_SIZE : std::min(most, MAX_SIZE)};
    }

    // The validator has accepted the input. Returns whether it is the one to hand over.
    bool is_satisfied() {
        if (probe.site >= 0) {
            progress.has_passed_probe = true;
            return false;
        }
        if (trial >= 0 && 2 * progress.size() > 3 * good_size + 20) {
            end_trial(true);
            has_plan = true;
            return false;
        }
        if (trial >= 0 && (progress.sites[trial].reads > 1 || (!is_plain && random.one_in(3)))) {
            plan.rules[trial].shape = known[trial].shape;
            trial = -1;
            has_plan = true;
            return false;
        }
        const bool has_grown = !has_good || plan.cap == good.cap || progress.size() < small_size
                               || 10 * progress.size() > 11 * good_size;
        // How the size goes with the cap. It can only fall from here, as counts meet their bounds.
        if (has_good && plan.cap > good.cap) {
            degree = std::max(1.0, std::log(double(progress.size()) / double(good_size))
                                       / std::log(double(plan.cap) / double(good.cap)));
        }
        work += progress.size();
        good = plan, good_size = progress.size(), has_good = true;
        furthest = 0, stalled = 0, trial = -1;
        has_plan = !is_last && (try_a_scalar() || probe_an_open_end() || (has_grown && rise()));
        return !has_plan;
    }

private:
    // Five bytes for each keep an input within the 16 MiB that banrye reads.
    static constexpr size_t MAX_SIZE = 3'350'000;
    static constexpr size_t MAX_ATTEMPTS = 600, SPARE_WORK = 400'000;
    // Enough items that chance seldom makes them distinct, or a tree.
    static constexpr long long FIRST_CAP = 12;
    static constexpr double MAX_RISE = 24;
    // After this many rejections without getting further, it tries a lower cap.
    static constexpr int PATIENCE = 70;
    static constexpr int MAX_RETREATS = 4;
    // With a slow validator, a smaller input in time is better than none.
    static constexpr double MAX_SECONDS = 2;

    // It comes first: see lasting_memory.
    size_t attempts = 1;
    Random random;
    size_t wanted, small_size = 20'000, work = 0;
    // The first themes leave least to chance, and are the easiest to read in a report.
    bool is_plain;
    double began = seconds(), attempt_began = 0;
    Sites sites{};
    Progress progress{};
    // The last one that was accepted, and the one that has got furthest since.
    Blueprint plan{}, good{}, best{};
    size_t good_size = 0, furthest = 0;
    double degree = 2;
    int stalled = 0, retreats = 0;
    bool has_good = false, has_plan = false, is_last = false;
    // The site that is being tried at its greatest value, or -1.
    int trial = -1;
    // A search for the greatest count that is taken. `taken` is, and `refused` is not.
    Probe probe{-1, 0};
    long long taken = 0, refused = 0;
    struct {
        bool is_tried, is_probed;
        // Its shape before it was tried.
        Shape shape;
        // The cap at which its limit was last looked for.
        long long limited_at;
    } known[MAX_SITES]{};
    // The last few sites of the attempt that has got furthest.
    int last_sites[Progress::RECENT]{};

    explicit Climber(const Order &order)
        : random(order.seed), wanted(std::min(order.size, MAX_SIZE)),
          is_plain(order.theme <= VALLEY) {
        plan.cap = std::min(FIRST_CAP, static_cast<long long>(std::cbrt(double(wanted))) + 1);
        plan.low = order.low;
        plan.sentinel = -1;
        static const Graph::Tree TREE_OF_THEME[] = {Graph::RANDOM, Graph::PATH, Graph::STAR,
                                                    Graph::CATERPILLAR, Graph::BINARY};
        static const Stance LOW[] = {ONE, ONE, SEVERAL, ROOT};
        for (Rule &rule : plan.rules) {
            rule.shape = Shape(order.theme < MIXED ? order.theme : random.below(MIXED));
            rule.seed = random.next();
            rule.tree =
                is_plain ? TREE_OF_THEME[order.theme] : Graph::Tree(random.below(Graph::TREES));
            rule.stance = is_plain ? ONE : LOW[random.below(4)];
            if (is_plain) rule.seed &= ~uint64_t(7);
        }
        for (Site site : order.counts) {
            if (sites.hinted < MAX_SITES) sites.counts[sites.hinted++] = site;
        }
    }

    static double seconds() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
            .count();
    }

    // Trying a value at its greatest tells whether it is a count. If it is not, and is read only
    // once, that is also where it does most harm.
    bool try_a_scalar() {
        for (int at = 0; at < sites.count && progress.size() < small_size / 2; at++) {
            Rule &rule = plan.rules[at];
            const bool is_candidate = (progress.sites[at].reads == 1 || rule.is_count)
                                      && !sites.is_text[at] && rule.shape != EDGES
                                      && !sites.is_hinted(sites.all[at]);
            if (!is_candidate || known[at].is_tried || !rule.is_met) continue;
            known[at].is_tried = true;
            known[at].shape = rule.shape;
            rule.shape = GREATEST;
            rule.is_count = rule.is_rerolled = false;
            trial = at;
            return true;
        }
        return false;
    }

    // The site on trial is a count, or cannot be at its greatest.
    void end_trial(bool is_count) {
        plan = good;
        plan.rules[trial].is_rerolled &= plan.rules[trial].is_count || !is_count;
        plan.rules[trial].is_count |= is_count;
        trial = -1;
    }

    // A count that its read does not bound may still be bounded by a condition.
    bool probe_an_open_end() {
        for (int at = 0; at < sites.count; at++) {
            if (!progress.sites[at].is_open_ended || known[at].is_probed) continue;
            known[at].is_probed = true;
            taken = progress.sites[at].value;
            refused = 0;
            probe = {at, sites.is_text[at] ? (1 << 21) + 1 : Grower::BEYOND_ANY_STATEMENT};
            return true;
        }
        return false;
    }

    bool rise() {
        long long highest = 0;
        for (const Progress::Seen &seen : progress.sites) highest = std::max(highest, seen.wanted);
        const double by_time =
            (2 * MAX_SECONDS - (seconds() - began)) / (seconds() - attempt_began) / 1.5;
        const double room = std::pow(
            std::max(0.0, std::min(by_time, double(wanted) / double(progress.size()))), 1 / degree);
        // Counts stay a little under the cap.
        const double needed = double(highest + 2) / double(plan.cap);
        const double rise = std::min(room, needed <= 2 * MAX_RISE ? needed : MAX_RISE);
        // With none of the low counts in this problem, the input would be that of another order.
        if (!highest || (plan.low && !progress.has_low_count && plan.sentinel < 0)
            || (room < 1.2 && room < needed))
            return false;
        plan.cap = std::max(plan.cap + 1, std::llround(double(plan.cap) * rise));
        return true;
    }

    // The last attempt was not accepted. Returns whether there is another to make.
    bool recover() {
        if (is_last) return false;
        if (probe.site >= 0) return go_on_probing(), true;
        work += progress.size();
        const bool is_spent = attempts > MAX_ATTEMPTS || work > SPARE_WORK + 3 * wanted
                              || seconds() - began > MAX_SECONDS;
        if (is_spent || !progress.reads) return settle();
        if (trial >= 0) return end_trial(progress.is_too_long), true;
        return progress.is_too_long ? shorten() : stalled >= PATIENCE ? retreat() : mend();
    }

    bool settle() {
        plan = good;
        trial = -1;
        return is_last = has_good;
    }

    bool shorten() {
        if (has_good && plan.cap > good.cap && progress.size() > small_size) return retreat();
        furthest = 0;
        const auto seen = progress.sites;
        for (int at = 0; at < sites.count; at++) {
            const bool is_outside = seen[at].reads == 1 || 16 * seen[at].reads < progress.reads;
            if (seen[at].is_large && is_outside && !plan.rules[at].is_count) {
                plan.rules[at].is_rerolled = false;
                return plan.rules[at].is_count = true;
            }
        }
        const auto comes_round = [](const Progress::Seen &it) { return it.reads > 1; };
        const int first =
            static_cast<int>(std::find_if(seen, seen + sites.count, comes_round) - seen);
        if (first == 0 && plan.sentinel < 0 && seen[0].reads > 2) {
            plan.sentinel = 0;
        } else if (plan.cap > 3 && !has_good) {
            plan.cap = plan.cap * 2 / 3;
        } else if (plan.sentinel < 0 && first < sites.count && small_size >= wanted) {
            plan.sentinel = first;
        } else if (small_size < wanted) {
            small_size *= 8;
        } else {
            return settle();
        }
        return true;
    }

    // Halfway back to the last cap that worked. With none, conditions are easier to meet lower
    // down.
    bool retreat() {
        const long long cap = has_good
                                  ? std::llround(std::sqrt(double(good.cap) * double(plan.cap)))
                                  : (plan.cap + 1) / 2;
        if (has_good && (++retreats > MAX_RETREATS || cap <= good.cap)) return settle();
        if (has_good) plan = good;
        if (progress.is_too_long) wanted = std::min(wanted, progress.size());
        plan.cap = cap;
        furthest = 0, stalled = 0;
        return true;
    }

    // Changes the blueprint that has got furthest, mostly at the site that was read last.
    bool mend() {
        const int last = progress.site_before(0);
        if (plan.rules[last].shape == WORDS
            && !(plan.rules[last].refused >> progress.sites[last].literal & 1)) {
            plan.rules[last].refused |= uint64_t(1) << progress.sites[last].literal;
            return true;
        }
        stalled = progress.reads > furthest ? 0 : stalled + 1;
        if (progress.reads >= furthest) {
            best = plan, furthest = progress.reads;
            std::copy(progress.recent, progress.recent + Progress::RECENT, last_sites);
            if (has_good && lower_a_count()) return true;
        }
        plan = best;
        const size_t steps = random.one_in(2)   ? 0
                             : random.one_in(2) ? 1
                                                : random.below(Progress::RECENT);
        const int near = last_sites[(furthest - 1 - steps % furthest) % Progress::RECENT];
        const int far = static_cast<int>(random.below(sites.count));
        // A low count would meet any condition, and be of no use.
        const bool is_kept =
            plan.rules[far].is_count && !sites.is_text[far] && stalled < PATIENCE / 2;
        const int at = random.one_in(4) && !is_kept ? far : near;
        const bool is_early = at == near && steps > 0 && stalled < PATIENCE / 4;
        if (is_early && plan.rules[at].is_count && !sites.is_text[at]) {
            reroll(last_sites[(furthest - 1) % Progress::RECENT]);
        } else {
            reroll(at);
        }
        return true;
    }

    // A count that was taken at a lower cap may have broken a bound on a sum or a product.
    bool lower_a_count() {
        for (size_t steps = 0; steps < Progress::RECENT; steps++) {
            const int at = progress.site_before(steps);
            const Progress::Seen &seen = progress.sites[at];
            const bool is_tied = plan.rules[at].is_rerolled && plan.rules[at].stance == TIED;
            if (!plan.rules[at].is_count || is_tied || seen.value < 2
                || known[at].limited_at == plan.cap)
                continue;
            known[at].limited_at = plan.cap;
            if (seen.reads == 1) {
                taken = 0, refused = seen.value;
                probe = {at, 1};
                return true;
            }
            // The sum so far was taken, so it is shared among the rounds of the loop outside.
            long long rounds = 1;
            for (int outer = 0; outer < at; outer++) {
                if (progress.sites[outer].reads < seen.reads)
                    rounds = std::max(rounds, progress.sites[outer].value);
            }
            if (rounds == 1) continue;
            plan.rules[at].limit = std::max(1LL, seen.earlier_sum / rounds);
            return true;
        }
        return false;
    }

    // It doubles before it bisects, since a probe of a text costs as much as the text is long.
    void go_on_probing() {
        const bool is_unbounded = progress.has_passed_probe && !refused;
        (progress.has_passed_probe ? taken : refused) = probe.value;
        if (progress.reads > 100) work += progress.size();
        if (!is_unbounded && taken && taken + 1 < refused && work < SPARE_WORK + 4 * wanted) {
            probe.value = std::min((taken + refused) / 2, 2 * taken);
            return;
        }
        if (!is_unbounded && taken) plan.rules[probe.site].limit = taken;
        probe.site = -1;
    }

    void reroll(int at) {
        Rule &rule = plan.rules[at];
        const bool is_text = sites.is_text[at];
        static const Shape FOR_NUMBERS[] = {
            ANY,   ANY,    DISTINCT, DISTINCT, DISTINCT, EDGES,     EDGES,  EDGES,
            EDGES, RISING, RISING,   FALLING,  COUNTING, SYMMETRIC, ABOVE,  ABOVE,
            BELOW, BELOW,  SMALL,    SMALL,    LEAST,    GREATEST,  SPARSE, SAME};
        static const Shape FOR_TEXTS[] = {ANY,     ANY,         ANY,       WORDS,  WORDS,    WORDS,
                                          LEAST,   GREATEST,    SAME,      SPARSE, DISTINCT, RISING,
                                          FALLING, ALTERNATING, SYMMETRIC, FEW};
        static const Stance STANCES[] = {MOST, MOST, MOST, TIED, TIED, TIED, TIED, ROOT, VARYING};
        if (!random.one_in(3))
            rule.shape = is_text ? FOR_TEXTS[random.below(16)] : FOR_NUMBERS[random.below(24)];
        if (rule.is_rerolled || random.one_in(2))
            rule.tree = Graph::Tree(random.below(Graph::TREES));
        if (!rule.is_rerolled || !is_text || random.one_in(2))
            rule.stance = STANCES[random.below(at == 0 ? 1 : is_text ? 7 : 9)];
        rule.seed = random.next();
        rule.is_rerolled = true;
    }
};

}  // namespace banrye
