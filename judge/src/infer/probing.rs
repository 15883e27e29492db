//! Widens the rules by asking a real validator: one value of a sample is changed, and it says yes or no.

use std::collections::BTreeSet;

use super::instance::{Knob, instance};
use super::layout::{Count, Field, Item};
use super::reading::{Seen, integer};
use super::rules::{Length, Rules, Values, Whole};

/// No count or length is tried beyond this.
const MAX_SIZE: i64 = 1_000_000;
/// The bound of a count that has shown none. The validator then refuses what is too large.
const NO_BOUND: i64 = i32::MAX as i64;
const MAX_VALUE: i64 = i64::MAX;

struct Prober<'p> {
    samples: &'p [&'p str],
    accepts: &'p dyn Fn(&str) -> bool,
}

pub(super) fn widen(
    layout: &[Item],
    rules: &mut Rules<'_>,
    samples: &[&str],
    accepts: &dyn Fn(&str) -> bool,
) {
    let (prober, items) =
        (Prober { samples, accepts }, Vec::from_iter(layout.iter().flat_map(Item::all)));
    let lengths = rules.values.iter().filter_map(|it| {
        if let Values::Word { length: Length::Of(count), .. } = it { Some(*count) } else { None }
    });
    let counts = BTreeSet::from_iter(
        items.iter().filter_map(|it| it.count()).chain(lengths).flat_map(Count::fields),
    );
    let mut sizes =
        Vec::from_iter(counts.iter().copied().chain(rules.graphs.values().map(|it| it.vertices)));
    sizes.sort_unstable();
    sizes.dedup();

    // Sizes come first, while the rules still say how to write a valid input.
    let allows =
        |knob: Knob<'_>, value| instance(layout, rules, knob, value).is_some_and(|it| accepts(&it));
    let size_range = |&field: &Field| {
        let Values::Whole(Whole { range: (least, greatest), .. }) = rules.values[field] else {
            return None;
        };
        let knobs = [Knob::Fields(&[field]), Knob::Fields(&sizes)];
        let tried = &knobs[..sizes.len().min(2)];
        let most = tried
            .iter()
            .map(|&knob| furthest(greatest, MAX_SIZE, true, &|it| allows(knob, it)))
            .max()?;
        // One that is not round is more likely the doing of another count.
        let is_bound =
            most < MAX_SIZE && (ladder().contains(&most) && most > greatest || most > 4 * greatest);
        let lowered = [tried, &[Knob::Ceiling(&sizes)]].concat();
        let fewest = (0..least).take(4).find(|&it| lowered.iter().any(|&knob| allows(knob, it)));
        Some((
            field,
            (
                fewest.unwrap_or(least),
                if is_bound || (most == greatest && most >= 10 && ladder().contains(&most)) {
                    most
                } else {
                    NO_BOUND
                },
            ),
        ))
    };
    let ranges = Vec::from_iter(sizes.iter().filter_map(size_range));
    let longest = rules.notes.lengths.iter().map(|it| it.1).max();
    let runs = longest.map(|it| {
        (
            furthest(it as i64, MAX_SIZE / 10, true, &|it| allows(Knob::Runs, it)),
            allows(Knob::Runs, 1),
        )
    });

    for (field, range) in ranges {
        if let Values::Whole(rule) = &mut rules.values[field] {
            rule.range = range;
            (rule.is_prime, rule.parity) = (false, None);
        }
    }
    if let Some((most, may_be_one)) = runs {
        let more = rules
            .notes
            .lengths
            .iter()
            .flat_map(|it| [(it.0, most as usize), (it.0, if may_be_one { 1 } else { it.1 })]);
        rules.notes.lengths.extend(Vec::from_iter(more));
    }
    let seen = &rules.notes.values;
    rules.graphs.retain(|&from, _| !prober.may_repeat_an_edge(&seen[from], &seen[from + 1]));
    rules.distinct_pairs.retain(|&from| !prober.may_repeat_an_edge(&seen[from], &seen[from + 1]));
    for (field, values) in rules
        .values
        .iter_mut()
        .enumerate()
        .filter(|it| !sizes.contains(&it.0) && !seen[it.0].is_empty())
    {
        let is_label = rules.graphs.keys().any(|&from| (from..from + 2).contains(&field));
        match values {
            Values::Whole(_) if is_label => {}
            Values::Whole(rule) => prober.whole(rule, &seen[field], &sizes),
            other => prober.other(other, &seen[field]),
        }
    }
}

/// The values that statements take for bounds.
fn ladder() -> BTreeSet<i64> {
    let decimal =
        (0..19).flat_map(|power| (1..10).filter_map(move |it| 10i64.pow(power).checked_mul(it)));
    let binary = (5..63).map(|power| 1 << power).flat_map(|it| [it - 1, it]);
    decimal.chain(binary).chain([0, 15, 25, 250, 2_500, 25_000, 250_000, MAX_VALUE]).collect()
}

/// The furthest value from `start` towards `end` that `holds`. With `is_costly`, no far one is tried before
/// nearer ones have held.
fn furthest(start: i64, end: i64, is_costly: bool, holds: &dyn Fn(i64) -> bool) -> i64 {
    let (sign, ladder) = (if end < start { -1 } else { 1 }, ladder());
    let holds = |it: i64| holds(sign * it);
    let (start, end) = (sign * start, sign * end);
    let both = ladder.iter().rev().map(|it| -it).chain(ladder.iter().copied());
    let mut rungs = Vec::from_iter(both.filter(|it| start < *it && *it <= end));
    if start >= end || !holds(start + 1) {
        return sign * start;
    }
    let mut good = start + 1;
    while let Some(&far) =
        rungs.get(if is_costly { 8.min(rungs.len().saturating_sub(1)) } else { rungs.len() / 2 })
    {
        if holds(far) {
            good = good.max(far);
            rungs.retain(|&it| it > far);
        } else {
            rungs.retain(|&it| it < far);
            good = rungs[..rungs.partition_point(|&it| holds(it))]
                .last()
                .map_or(good, |&it| good.max(it));
            let mut bad = rungs.iter().copied().find(|&it| it > good).unwrap_or(far);
            let mut next = good + 1;
            while next < bad {
                if holds(next) {
                    good = next
                } else {
                    bad = next
                }
                next = good.midpoint(bad).max(good + 1);
            }
            break;
        }
    }
    sign * good
}

impl Prober<'_> {
    /// Whether a sample is valid with these of its tokens replaced. They are in order.
    fn allows(&self, changes: &[(&Seen<'_>, &str)]) -> bool {
        let address = |it: &str| it.as_ptr().addr();
        let holds_it = |it: &&&str| {
            (address(it)..address(it) + it.len()).contains(&address(changes[0].0.token))
        };
        self.samples.iter().find(holds_it).is_some_and(|sample| {
            let mut text = (*sample).to_owned();
            for (old, new) in changes.iter().rev() {
                let start = address(old.token) - address(sample);
                text.replace_range(start..start + old.token.len(), new);
            }
            (self.accepts)(&text)
        })
    }

    fn may_repeat_an_edge(&self, starts: &[Seen<'_>], ends: &[Seen<'_>]) -> bool {
        let second = (1..starts.len()).find(|&at| starts[at].group == starts[at - 1].group);
        second.is_some_and(|at| {
            self.allows(&[(&starts[at], starts[at - 1].token), (&ends[at], ends[at - 1].token)])
        })
    }

    fn whole(&self, rule: &mut Whole, seen: &[Seen<'_>], sizes: &[Field]) {
        let number = |it: &Seen<'_>| integer(it.token).unwrap_or_default();
        let in_scope = |it: &Seen<'_>, (field, more): (Field, i64)| {
            it.scope.get(field).copied()??.checked_add(more)
        };
        let pair =
            seen.windows(2).find(|it| it[0].group == it[1].group && it[0].token != it[1].token);
        if let Some([first, second]) = pair {
            rule.is_distinct &= !self.allows(&[(second, first.token)]);
            rule.is_sorted &= !self.allows(&[(first, second.token), (second, first.token)]);
        }
        let first = number(&seen[0]);
        let is_free = |step: i64| {
            [step, -step]
                .iter()
                .any(|it| self.allows(&[(&seen[0], &first.saturating_add(*it).to_string())]))
        };
        rule.parity.take_if(|_| is_free(1));
        rule.first.take_if(|_| is_free(1));
        rule.is_prime &= !["4", "9", "15"].iter().any(|it| self.allows(&[(&seen[0], it)]));
        let twin = rule.differs_from.and_then(|other| in_scope(&seen[0], (other, 0)));
        rule.differs_from
            .take_if(|_| twin.is_some_and(|it| self.allows(&[(&seen[0], &it.to_string())])));

        let reach = |it: &Seen<'_>, end| {
            furthest(number(it), end, false, &|value| self.allows(&[(it, &value.to_string())]))
        };
        let (Some(lowest), Some(highest)) =
            (seen.iter().min_by_key(|it| number(it)), seen.iter().max_by_key(|it| number(it)))
        else {
            return;
        };
        let (least, greatest) = (reach(lowest, -MAX_VALUE), reach(highest, MAX_VALUE));
        rule.is_symmetric &= greatest == number(highest);
        // An end that is another value's is that value's wherever it is tried.
        let is_its_end = |other: &(Field, i64), end: i64| {
            let mut tried = seen.iter().take(1).chain(seen.last());
            tried.all(|it| in_scope(it, *other) == Some(reach(it, end)))
        };
        let near = |field: Field| [-1, 0, 1].map(|more| (field, more));
        let ceilings = rule.below.iter().map(|it| it.0).chain(sizes.iter().copied()).flat_map(near);
        let below = Vec::from_iter(ceilings)
            .into_iter()
            .find(|it| in_scope(highest, *it) == Some(greatest) && is_its_end(it, MAX_VALUE));
        let above = rule
            .above
            .into_iter()
            .flat_map(|it| near(it.0))
            .find(|it| in_scope(lowest, *it) == Some(least) && is_its_end(it, -MAX_VALUE));
        // Where something else holds it in place, what was guessed stands.
        let is_held = greatest == number(highest) && least == number(lowest);
        if !is_held || below.is_some() {
            rule.is_index = below.is_some();
            (rule.below, rule.above) = (
                below.or(rule.below.filter(|it| {
                    in_scope(highest, *it) >= Some(greatest) && greatest == number(highest)
                })),
                above,
            );
        }
        rule.range = (if above.is_some() { least.min(0) } else { least }, greatest);
    }

    fn other(&self, values: &mut Values, seen: &[Seen<'_>]) {
        let Some(first) = seen.iter().find(|it| it.token.is_ascii() && !it.token.is_empty()) else {
            return;
        };
        let allows = |text: &str| self.allows(&[(first, text)]);
        let repeated =
            |length: i64| String::from_iter(first.token.chars().cycle().take(length as usize));
        if let Values::OneOf(words) = values
            && words.iter().all(|it| it.is_ascii())
            && allows(&format!("{}{}", first.token, &first.token[first.token.len() - 1..]))
        {
            let (letters, length) =
                (words.iter().flat_map(|it| it.chars()).collect(), first.token.len());
            *values = Values::Word {
                letters,
                length: Length::Between(length, length),
                counted: Vec::new(),
                is_distinct: false,
                initials: None,
            };
        }
        match values {
            Values::Real(least, greatest, [_, places]) => {
                let reach = |start: f64, end| {
                    furthest(start as i64, end, false, &|it| {
                        allows(&format!("{:.places$}", it as f64, places = *places))
                    }) as f64
                };
                (*least, *greatest) = (
                    least.min(reach(least.ceil(), -1_000_000_000)),
                    greatest.max(reach(greatest.floor(), 1_000_000_000)),
                );
            }
            Values::Word { letters, length, initials, .. } => {
                initials
                    .as_mut()
                    .unwrap_or(letters)
                    .extend(('!'..='~').filter(|it| allows(&format!("{it}{}", &first.token[1..]))));
                if let Length::Between(shortest, longest) = length {
                    *shortest =
                        furthest(*shortest as i64, 1, false, &|it| allows(&repeated(it))) as usize;
                    *longest =
                        furthest(*longest as i64, MAX_SIZE, true, &|it| allows(&repeated(it)))
                            as usize;
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_is_found_exactly_whether_or_not_it_is_round() {
        for (least, greatest) in
            [(-1000, 1000), (0, 7), (3, 123_456), (-MAX_VALUE, MAX_VALUE), (5, 6)]
        {
            for is_costly in [false, true] {
                let ends = [-MAX_VALUE, MAX_VALUE]
                    .map(|end| furthest(5, end, is_costly, &|it| (least..=greatest).contains(&it)));
                assert_eq!(ends, [least, greatest]);
            }
        }
    }
}
