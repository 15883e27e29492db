//! The rules of a field of integers.

use std::collections::BTreeSet;

use super::{ENOUGH_FOR_A_RELATION, ENOUGH_TO_BE_SORTED, Rules, Whole, groups, in_scope, number};
use crate::infer::layout::{Field, Item};

impl Rules<'_> {
    pub(super) fn whole(&self, field: Field, item: &Item, counts: &BTreeSet<Field>) -> Whole {
        let seen = &self.notes.values[field];
        let (least, greatest) = (
            seen.iter().map(number).min().unwrap_or(1),
            seen.iter().map(number).max().unwrap_or(1),
        );
        let mut rule = Whole { range: (least, greatest), ..Whole::default() };
        // How far it stays below each earlier number: the least and the greatest gap.
        let gaps = |other: Field| {
            let gaps = seen
                .iter()
                .map(|it| in_scope(it, other)?.checked_sub(number(it)))
                .collect::<Option<Vec<_>>>()?;
            self.number_rule(other).and(Some((other, *gaps.iter().min()?, *gaps.iter().max()?)))
        };
        let (own, earlier): (Vec<_>, Vec<_>) = (0..field)
            .filter(|&it| Some(it) != self.cases)
            .filter_map(gaps)
            .partition(|it| item.fields().contains(&it.0));
        let is_repeated = groups(seen).any(|it| it.len() > 1);
        let is_size = |other: Field| {
            let before = &self.notes.values[other];
            groups(before).all(|it| it.len() == 1)
                || counts.contains(&other)
                || before.len() < seen.len()
        };
        let is_query = matches!(item, Item::Choice(_));
        let has_evidence = seen.len() >= ENOUGH_FOR_A_RELATION || !is_repeated || is_query;
        let neighbours = own.iter().filter(|it| has_evidence || counts.contains(&it.0));
        let ceilings = neighbours
            .clone()
            .chain(earlier.iter().filter(|it| is_size(it.0)))
            .filter(|it| it.1 >= 0);
        if let Some(&(other, gap, _)) = ceilings.min_by_key(|it| (it.1.min(2), it.0)) {
            rule.is_index = is_repeated
                && (0..=1).contains(&least)
                && gap <= 1
                && (greatest > 2 || gap + least <= 1)
                && seen.iter().filter_map(|it| in_scope(it, other)).max()
                    <= greatest.checked_add(2)
                && !item.fields().contains(&other);
            rule.below =
                Some((other, if gap > 0 && !(rule.is_index && least == 1) { -1 } else { 0 }));
        }
        if let Some(&(other, _, gap)) = neighbours.clone().rfind(|it| it.2 <= 0) {
            rule.above = Some((other, gap.max(-1).abs()));
            // It is within the same bound as the index before it, though no sample may come near that.
            if let Some(before) = self.number_rule(other).filter(|it| {
                it.below.is_some()
                    && is_repeated
                    && it.below.map(|it| it.0) == rule.below.map(|it| it.0)
            }) {
                rule.is_index |= before.is_index || earlier.iter().any(|it| it.1 == 0);
            }
        }
        let is_always_other = |&other: &Field| {
            seen.iter().all(|it| in_scope(it, other).is_some_and(|other| other != number(it)))
        };
        let is_free = rule.above.is_none() && rule.below.is_none_or(|it| it.0 + 1 != field);
        rule.differs_from = field.checked_sub(1).filter(|it| {
            is_free
                && is_repeated
                && item.fields().get(..2) == Some(&[*it, field])
                && is_always_other(it)
        });
        let is_alone = matches!(item, Item::Line { singles, list } if list.is_some_and(|it| it.0 == field) || singles[0] == field);
        let is_named = matches!(item, Item::Line { singles, .. } if singles.len() == 2);
        if is_repeated && (is_alone || is_named) && !counts.contains(&field) {
            let longest = groups(seen).map(<[_]>::len).max().unwrap_or(0);
            let is_key = item.fields().len() == 1
                || item.count().is_some()
                || longest >= ENOUGH_TO_BE_SORTED
                || (is_named && is_alone);
            rule.is_distinct = is_key
                && longest >= if item.count().is_some() { 2 } else { ENOUGH_FOR_A_RELATION }
                && groups(seen)
                    .all(|it| BTreeSet::from_iter(it.iter().map(number)).len() == it.len());
            rule.is_sorted = is_key
                && item.fields().len() == 1
                && longest >= ENOUGH_TO_BE_SORTED
                && least < greatest
                && groups(seen).all(|it| it.is_sorted_by_key(number));
        }
        let values = BTreeSet::from_iter(seen.iter().map(number));
        let is_prime = |&it: &i64| {
            (2..1 << 20).contains(&it) && (2..=it.isqrt()).all(|divisor| it % divisor != 0)
        };
        rule.is_prime = values.len() > 1 && greatest > 7 && values.iter().all(is_prime);
        let parity = least.rem_euclid(2);
        // A size often must be odd or even, so less evidence will do.
        let has_evidence =
            values.len() >= if counts.contains(&field) || !is_repeated { 2 } else { 4 };
        rule.parity =
            (has_evidence && !rule.is_prime && values.iter().all(|it| it.rem_euclid(2) == parity))
                .then_some(parity as usize);
        let starts = BTreeSet::from_iter(groups(seen).map(|it| number(&it[0])));
        let is_listed = item.count().is_some() && item.fields().last() == Some(&field);
        rule.first = starts.first().copied().filter(|&it| {
            starts.len() == 1
                && it <= 0
                && it == least
                && is_listed
                && seen.len() > 3
                && values.len() > 3
                && !rule.is_sorted
        });
        // One sample of one line would leave one input.
        if self.notes.values.iter().all(|it| it.len() == 1) && least > 1 && !is_prime(&least) {
            rule.range.0 = least / 2 + 1;
        }
        rule
    }
}
