// Retrying: changes the plan of a draw after each rejection.

#pragma once

#include "banrye_attempts.h"
#include "banrye_draw.h"

namespace banrye {

class Retrier {
public:
    // With `choices` to follow, it draws little, and a rejection that a few attempts do not mend is
    // final.
    Retrier(Plan first, size_t choices)
        : plan(std::move(first)), max_attempts(choices ? MAX_MENDING : MAX_ATTEMPTS),
          random(plan.seed) {
        plan.budget = budget_for(plan.scale) + 3 * choices;
    }

    // Makes the next plan from what the last attempt has left. Returns false when it gives up.
    bool begin_attempt() {
        Kept &kept = *static_cast<Kept *>(lasting_memory(sizeof(Kept), max_attempts));
        trail = &kept.trail;
        if (kept.attempts++ > 0) {
            transfer(Archive{kept.state, true});
            work += trail->length;
            trail->too_long ? shorten() : learn();
        }
        trail->length = 0;
        trail->too_long = false;
        transfer(Archive{kept.state, false});
        return kept.attempts <= max_attempts && work < SPARE_DRAWS + 8 * plan.budget;
    }

    Plan plan;
    Trail *trail;

private:
    static constexpr size_t MAX_ATTEMPTS = 400, MAX_MENDING = 8, SPARE_DRAWS = 30000;
    // This many rejections without getting further, and it starts afresh with a smaller scale.
    static constexpr int PATIENCE = 36;

    // What outlasts an attempt.
    struct Kept {
        size_t attempts;
        char state[2 * Trail::CAPACITY * sizeof(Site)];
        Trail trail;
    };

    size_t max_attempts;
    Random random;
    size_t work = 0;
    // The plan that has got furthest, and the sites that it drew.
    Plan best;
    std::vector<Site> reached;
    int stalled = 0;

    void transfer(Archive archive) {
        archive.plain(random).plain(work).plain(stalled).items(reached);
        plan.transfer(archive);
        best.transfer(archive);
    }

    // A list may be as long as the scale. Large grids are left to growing, which is cheaper.
    static size_t budget_for(long long scale) {
        return static_cast<size_t>(100 + std::max(8 * scale, std::min(3 * scale * scale, 3000LL)));
    }

    // Takes a large value from outside the longest loop for a count. Returns false if there is
    // none.
    bool blame_a_count() {
        std::map<Site, size_t> reads;
        for (size_t index = 0; index < trail->length; index++) reads[trail->draws[index].site]++;
        std::vector<Site> suspects;
        for (size_t index = 0; index < trail->length; index++) {
            const auto &draw = trail->draws[index];
            const bool is_outside = reads[draw.site] == 1 || 16 * reads[draw.site] < trail->length;
            if (draw.is_large && is_outside) suspects.push_back(draw.site);
        }
        if (suspects.empty()) return false;
        plan.counts.insert(suspects[random.below(suspects.size())]);
        plan.redrawn.clear();
        reached.clear();
        stalled = 0;
        return true;
    }

    // With no count to blame, lowers the scale or accepts that the inputs are long.
    void shorten() {
        if (blame_a_count()) return;
        if (plan.scale > 3 && !random.one_in(4)) {
            plan.scale = plan.scale > 60 ? plan.scale / 3 : plan.scale * 2 / 3;
        } else {
            plan.budget = std::min(2 * plan.budget, Trail::CAPACITY);
            plan.seed = random.next();
        }
        reached.clear();
    }

    void learn() {
        // A huge count seldom gets as far as being too long before something else goes wrong.
        if (stalled == PATIENCE / 3 && 4 * trail->length > size_t(plan.scale) && blame_a_count()) {
            return;
        }
        stalled = trail->length > reached.size() ? 0 : stalled + 1;
        if (trail->length >= reached.size()) {
            best = plan;
            reached.resize(trail->length);
            for (size_t index = 0; index < trail->length; index++) {
                reached[index] = trail->draws[index].site;
            }
        }
        plan = best;
        if (stalled >= PATIENCE || reached.empty()) return restart();

        const size_t move = random.below(20), last = reached.size() - 1;
        if (move < 10) {
            size_t count = 1;
            while (count <= last && random.below(100) < size_t(35 + stalled)) count++;
            plan.redrawn.erase(plan.redrawn.upper_bound(last - count + 1), plan.redrawn.end());
            while (count > 0) plan.redrawn[last - --count] = random.next();
        } else if (move < 12) {
            // A condition on the whole input can fail because of any part of it.
            plan.redrawn[random.below(reached.size())] = random.next();
        } else {
            const size_t back = move < 18
                                    ? random.below(std::min<size_t>(move < 16 ? 1 : 3, last + 1))
                                    : random.below(last + 1);
            const Site site = reached[last - back];
            const size_t first = std::find(reached.begin(), reached.end(), site) - reached.begin();
            plan.rerolled[site] = random.next();
            plan.redrawn.erase(plan.redrawn.lower_bound(first), plan.redrawn.end());
        }
    }

    // Conditions are easier to meet by chance in a smaller input.
    void restart() {
        plan.seed = random.next();
        plan.scale =
            plan.scale > 3 ? plan.scale / 2 + 1 : static_cast<long long>(random.within(2, 5));
        plan.rerolled.clear();
        plan.redrawn.clear();
        reached.clear();
        stalled = 0;
    }
};

}  // namespace banrye
