//! The rules of a loop's lines taken together: edges, distinct pairs and square tables.

use std::collections::BTreeSet;

use super::{
    ENOUGH_FOR_A_RELATION, ENOUGH_TO_BE_SORTED, Graph, Rules, Values, Whole, groups, in_scope,
    number,
};
use crate::infer::layout::{Count, Field};
use crate::infer::reading::Seen;

impl Rules<'_> {
    /// Takes a loop's lines for edges if their first two fields are labels up to one count.
    pub(super) fn edges(&mut self, count: Count, singles: &[Field]) {
        let [from, to, ..] = *singles else { return };
        let (Some(first), Some(second)) = (self.number_rule(from), self.number_rule(to)) else {
            return;
        };
        let (starts, ends) = (&self.notes.values[from], &self.notes.values[to]);
        let base = first.range.0.min(second.range.0);
        let bounds = |&field: &Field| {
            let gaps = starts
                .iter()
                .chain(ends)
                .map(|it| in_scope(it, field)?.checked_sub(number(it)))
                .collect::<Option<Vec<_>>>();
            gaps.and_then(|it| it.into_iter().min()) == Some(1 - base)
        };
        let Some(vertices) =
            (0..from).filter(|&it| (0..=1).contains(&base) && Some(it) != self.cases).find(bounds)
        else {
            return;
        };
        let (mut is_connected, mut is_simple, mut has_loop) = (true, true, false);
        for (starts, ends) in groups(starts).zip(groups(ends)) {
            let edges = Vec::from_iter(
                starts
                    .iter()
                    .zip(ends)
                    .map(|(a, b)| (number(a).min(number(b)), number(a).max(number(b)))),
            );
            let mut reached = BTreeSet::from([base]);
            while let Some(&(a, b)) =
                edges.iter().find(|(a, b)| reached.contains(a) != reached.contains(b))
            {
                reached.extend([a, b]);
            }
            is_connected &= Some(reached.len() as i64) == in_scope(&starts[0], vertices);
            is_simple &= BTreeSet::from_iter(&edges).len() == edges.len();
            has_loop |= edges.iter().any(|it| it.0 == it.1);
        }
        // Then they are more likely a place and a value.
        if has_loop && second.below.is_some_and(|it| it.0 == from) {
            return;
        }
        let is_tree = is_connected && count == Count::Of(vertices, -1);
        let above = second
            .above
            .filter(|it| it.0 == from && (!is_tree || starts.len() > ENOUGH_TO_BE_SORTED));
        let below = Some((vertices, base - 1));
        let label = || Whole { range: (base, i64::MAX), below, is_index: true, ..Whole::default() };
        let differs_from = (!has_loop && above.is_none()).then_some(from);
        self.values[from] = Values::Whole(Whole {
            below: below.map(|it| (it.0, it.1 - above.map_or(0, |it| it.1))),
            ..label()
        });
        self.values[to] = Values::Whole(Whole { above, differs_from, ..label() });
        if !has_loop {
            self.graphs.insert(from, Graph { vertices, is_tree, is_connected, is_simple });
        }
    }

    pub(super) fn pairs(&mut self, singles: &[Field]) {
        let [first, second, ..] = *singles else { return };
        let is_free = |field| self.number_rule(field).is_some_and(|it| !it.is_distinct);
        let lists = groups(&self.notes.values[first]).zip(groups(&self.notes.values[second]));
        let all_differ = |(a, b): (&[Seen<'_>], &[Seen<'_>])| {
            BTreeSet::from_iter(a.iter().zip(b).map(|it| (it.0.token, it.1.token))).len() == a.len()
        };
        if is_free(first)
            && is_free(second)
            && !self.graphs.get(&first).is_some_and(|it| it.is_simple)
            && lists.clone().any(|it| it.0.len() >= ENOUGH_FOR_A_RELATION)
            && lists.clone().all(all_differ)
        {
            self.distinct_pairs.insert(first);
        }
    }

    /// Looks at a square table of numbers.
    pub(super) fn table(&mut self, field: Field) {
        let rows = Vec::from_iter(
            groups(&self.notes.values[field]).map(|it| Vec::from_iter(it.iter().map(number))),
        );
        let (mut rest, mut is_symmetric, mut diagonal) = (&rows[..], true, BTreeSet::new());
        let mut others = BTreeSet::new();
        while let Some((table, after)) = rest.first().and_then(|it| rest.split_at_checked(it.len()))
        {
            let cells = (0..table.len()).flat_map(|row| (0..table.len()).map(move |it| (row, it)));
            others.extend(cells.filter(|it| it.0 != it.1).map(|(row, column)| table[row][column]));
            diagonal.extend((0..table.len()).map(|at| table[at][at]));
            is_symmetric &= (0..table.len())
                .all(|row| (0..row).all(|column| table[row][column] == table[column][row]));
            rest = after;
        }
        if let Values::Whole(rule) = &mut self.values[field]
            && rows.iter().any(|it| it.len() >= ENOUGH_FOR_A_RELATION)
            && (is_symmetric || diagonal.len() == 1)
        {
            let diagonal = diagonal.first().copied().filter(|_| diagonal.len() == 1);
            let beside = others.first().zip(others.last()).filter(|_| diagonal.is_some());
            let range = beside.map_or(rule.range, |(&least, &greatest)| (least, greatest));
            *rule = Whole { range, is_symmetric, diagonal, ..Whole::default() };
        }
    }
}
