//! Widens the rules by asking a real validator: one value of a sample is changed, and it says yes or no.

mod ends;
mod values;

use std::collections::BTreeSet;

use super::instance::{Knob, instance};
use super::layout::{Count, Field, Item};
use super::rules::{Length, Rules, Values, Whole};
use ends::{MAX_SIZE, furthest, ladder};
use values::Prober;

/// The bound of a count that has shown none. The validator then refuses what is too large.
const NO_BOUND: i64 = i32::MAX as i64;

pub(super) fn widen(
    layout: &[Item],
    rules: &mut Rules<'_>,
    samples: &[&str],
    accepts: &dyn Fn(&str) -> bool,
) {
    let (prober, items) =
        (Prober { samples, accepts }, Vec::from_iter(layout.iter().flat_map(Item::all)));
    prober.untie_lengths(layout, rules);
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
        let is_label = is_in_a_pair(field, rules.graphs.keys());
        match values {
            Values::Whole(_) if is_label => {}
            Values::Whole(rule) => prober.whole(rule, &seen[field], &seen[..field], &sizes),
            other => prober.other(other, &seen[field]),
        }
    }
    for field in (0..rules.values.len()).filter(|it| !sizes.contains(it)) {
        let rule = rules.number_rule(field).filter(|_| stands_alone(rules, field));
        let first = rules.notes.values[field].first();
        if let Some(numeral) = rule.zip(first).and_then(|(rule, it)| prober.numeral(rule, it)) {
            rules.values[field] = numeral;
        }
    }
}

/// Whether no other field's rule needs this one as a number.
fn stands_alone(rules: &Rules<'_>, field: Field) -> bool {
    let mut named = (0..rules.values.len())
        .filter_map(|it| rules.number_rule(it))
        .flat_map(|it| [it.above.map(|it| it.0), it.below.map(|it| it.0), it.differs_from]);
    let pairs = rules.graphs.keys().chain(&rules.distinct_pairs);
    !named.any(|it| it == Some(field)) && !is_in_a_pair(field, pairs)
}

/// Pairs of fields are known by their first.
fn is_in_a_pair<'f>(field: Field, mut firsts: impl Iterator<Item = &'f Field>) -> bool {
    firsts.any(|&first| (first..first + 2).contains(&field))
}

#[cfg(test)]
mod tests {
    use crate::infer::{probed_validator, summary_in};

    #[test]
    fn a_real_validator_is_asked_how_far_each_value_may_go() {
        let accepts = |text: &str| {
            let lines =
                Vec::from_iter(text.lines().map(|it| {
                    Vec::from_iter(it.split(' ').map(|it| it.parse().unwrap_or(i64::MIN)))
                }));
            let [head, items] = &lines[..] else { return false };
            (1..=3000).contains(&head[0])
                && (1..=head[0]).contains(&head[1])
                && items.len() as i64 == head[0]
                && items.iter().all(|it| (-1234..=1_000_000_000).contains(it))
        };
        let probed = probed_validator(&["4 2\n1 2 5 7\n", "5 3\n2 3 4 6 8\n"], &accepts).unwrap();
        assert_eq!(
            summary_in(&probed).unwrap(),
            ["n a     n: 1 to 3000; a: 1 to n", "n × b   b: -1234 to 1000000000"]
        );
    }

    #[test]
    fn a_number_goes_beyond_64_bits_only_where_the_validator_has_a_round_limit_on_its_digits() {
        let format = |digits: usize| {
            let accepts = |text: &str| {
                let number = text.trim_end();
                number.len() <= digits && !number.starts_with(['-', '0'])
            };
            summary_in(&probed_validator(&["7\n", "2020\n"], &accepts).unwrap()).unwrap().concat()
        };
        assert!(format(100).ends_with("[1-9][0-9]{0,99}"), "{}", format(100));
        // Python refuses to convert more digits than the first.
        for digits in [4300, usize::MAX] {
            assert!(format(digits).ends_with(&format!("1 to {}", i64::MAX)), "{}", format(digits));
        }
    }

    #[test]
    fn a_length_is_a_count_only_where_the_validator_holds_it_to_that() {
        let accepts = |text: &str| {
            let [n, row, name, sign] = Vec::from_iter(text.split_whitespace())[..] else {
                return false;
            };
            let letters = |it: &str| it.bytes().all(|it| (b'a'..=b'c').contains(&it));
            n.parse() == Ok(row.len())
                && row.len() <= 50
                && name.len() <= 9
                && letters(row)
                && letters(name)
                && sign == "<==>"
        };
        let probed = probed_validator(&["4 abca cabb <==>\n"], &accepts).unwrap();
        let format = summary_in(&probed).unwrap().join("\n");
        for part in ["n: 1 to 50", "[a-c]{n}", "[a-c]{1,9}", ": <==>"] {
            assert!(format.contains(part), "no {part:?} in\n{format}");
        }
    }

    #[test]
    fn a_bound_that_rises_with_an_earlier_value_is_that_value_though_it_counts_nothing() {
        let accepts = |text: &str| {
            let numbers = text.split_whitespace().map(|it| it.parse().unwrap_or(i64::MIN));
            let [length, count, ref places @ ..] = Vec::from_iter(numbers)[..] else {
                return false;
            };
            (2..=900).contains(&length)
                && places.len() as i64 == count
                && places.iter().all(|it| (1..length).contains(it))
        };
        let probed = probed_validator(&["5 6\n3 4 3 2 4 1\n", "3 2\n1 2\n"], &accepts).unwrap();
        assert_eq!(summary_in(&probed).unwrap()[1], "n × b   b: 1 to a - 1");
    }
}
