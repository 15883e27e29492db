//! What one field may hold, by changing it in a sample.

use std::collections::BTreeSet;

use super::ends::{MAX_SIZE, MAX_VALUE, furthest, ladder};
use crate::infer::instance::{Knob, instance};
use crate::infer::layout::{Field, Item};
use crate::infer::reading::Seen;
use crate::infer::rules::{Length, Rules, Values, Whole, in_scope, number};

const MAX_DIGITS: i64 = MAX_VALUE.ilog10() as i64 + 1;

pub(super) struct Prober<'p> {
    pub samples: &'p [&'p str],
    pub accepts: &'p dyn Fn(&str) -> bool,
}

fn lengthened(word: &str) -> String {
    word.chars().chain(word.chars().last()).collect()
}

fn address(text: &str) -> usize {
    text.as_ptr().addr()
}

impl Prober<'_> {
    fn sample_of(&self, seen: &Seen<'_>) -> Option<&str> {
        let holds_it =
            |it: &&str| (address(it)..address(it) + it.len()).contains(&address(seen.token));
        self.samples.iter().copied().find(holds_it)
    }

    /// Whether a sample is valid with these of its tokens replaced. They are in order.
    fn allows(&self, changes: &[(&Seen<'_>, &str)]) -> bool {
        self.sample_of(changes[0].0).is_some_and(|sample| {
            let mut text = sample.to_owned();
            for (old, new) in changes.iter().rev() {
                let start = address(old.token) - address(sample);
                text.replace_range(start..start + old.token.len(), new);
            }
            (self.accepts)(&text)
        })
    }

    /// Frees each word whose length has equalled a count by chance: it may be longer, or may stay as
    /// it is while the count grows.
    pub fn untie_lengths(&self, layout: &[Item], rules: &mut Rules<'_>) {
        let mut doubted = Vec::new();
        for (field, seen) in rules.notes.values.iter().enumerate() {
            if let Values::Word { length: Length::Of(count), .. } = rules.values[field] {
                let words = BTreeSet::from_iter(seen.iter().map(|it| it.token.to_owned()));
                let free = Values::OneOf(Vec::from_iter(words));
                match self.allows(&[(&seen[0], &lengthened(seen[0].token))]) {
                    true => rules.values[field] = free,
                    false => doubted.push((field, count.fields(), free)),
                }
            }
        }
        for (field, counts, free) in doubted {
            let beyond = counts.iter().filter_map(|&it| rules.number_rule(it)).map(|it| it.range.1);
            let value = beyond.max().unwrap_or_default().saturating_add(1);
            let tied = std::mem::replace(&mut rules.values[field], free);
            let grown = instance(layout, rules, Knob::Fields(&counts), value);
            if !grown.is_some_and(|it| (self.accepts)(&it)) {
                rules.values[field] = tied;
            }
        }
    }

    pub fn may_repeat_an_edge(&self, starts: &[Seen<'_>], ends: &[Seen<'_>]) -> bool {
        let second = (1..starts.len()).find(|&at| starts[at].group == starts[at - 1].group);
        second.is_some_and(|at| {
            self.allows(&[(&starts[at], starts[at - 1].token), (&ends[at], ends[at - 1].token)])
        })
    }

    pub fn whole(
        &self,
        rule: &mut Whole,
        seen: &[Seen<'_>],
        earlier: &[Vec<Seen<'_>>],
        sizes: &[Field],
    ) {
        let in_scope =
            |it: &Seen<'_>, (field, more): (Field, i64)| in_scope(it, field)?.checked_add(more);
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
            .find(|it| in_scope(highest, *it) == Some(greatest) && is_its_end(it, MAX_VALUE))
            .or_else(|| self.lifter(highest, greatest, earlier));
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

    /// The earlier value that holds this one down to `greatest`: with both one higher, the sample is valid.
    fn lifter(
        &self,
        held: &Seen<'_>,
        greatest: i64,
        earlier: &[Vec<Seen<'_>>],
    ) -> Option<(Field, i64)> {
        let (sample, higher) = (self.sample_of(held)?, greatest.checked_add(1)?.to_string());
        let before = address(sample)..address(held.token);
        earlier.iter().enumerate().rev().find_map(|(field, seen)| {
            let value = in_scope(held, field).filter(|it| it.abs_diff(greatest) <= 1)?;
            let other = seen.iter().rfind(|it| before.contains(&address(it.token)))?;
            self.allows(&[(other, &value.checked_add(1)?.to_string()), (held, &higher)])
                .then_some((field, greatest - value))
        })
    }

    /// A number that may have more digits than 64 bits hold, as a word. Only a round limit on its
    /// length shows that this is meant, and is no bound that the validator has left out.
    pub fn numeral(&self, rule: &Whole, first: &Seen<'_>) -> Option<Values> {
        (rule.range.1 == MAX_VALUE).then_some(())?;
        let allows = |digits: i64| self.allows(&[(first, &"9".repeat(digits as usize))]);
        let longest = furthest(MAX_DIGITS, MAX_SIZE, true, &allows);
        ((MAX_DIGITS + 1..MAX_SIZE).contains(&longest) && ladder().contains(&longest)).then(|| {
            let signs = [('0', rule.range.0 <= 0), ('-', rule.range.0 < 0)];
            let signs = signs.into_iter().filter_map(|(sign, may)| may.then_some(sign));
            Values::Word {
                letters: ('0'..='9').collect(),
                length: Length::Between(1, longest as usize),
                counted: Vec::new(),
                is_distinct: rule.is_distinct,
                initials: Some(('1'..='9').chain(signs).collect()),
            }
        })
    }

    pub fn other(&self, values: &mut Values, seen: &[Seen<'_>]) {
        let Some(first) = seen.iter().find(|it| it.token.is_ascii() && !it.token.is_empty()) else {
            return;
        };
        let allows = |text: &str| self.allows(&[(first, text)]);
        let repeated =
            |length: i64| String::from_iter(first.token.chars().cycle().take(length as usize));
        if let Values::OneOf(words) = values
            && words.iter().all(|it| it.is_ascii())
            && allows(&lengthened(first.token))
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
