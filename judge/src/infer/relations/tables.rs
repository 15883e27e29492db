//! The relations that span the rows of a table of numbers, or of a grid of letters.

use std::collections::BTreeSet;

use super::{ENOUGH, Place, all_differ, constant};
use crate::infer::condition::Condition;
use crate::infer::layout::Count;
use crate::infer::reading::Seen;
use crate::infer::rules::{Whole, groups, number};
use crate::infer::validator::character;

/// A table of no more different values than this is a map, which may have a start and a goal.
const FEW_VALUES: usize = 5;

impl Place<'_, '_> {
    fn tables(&self) -> Option<Vec<Vec<i64>>> {
        let (mut rows, mut tables) = (groups(self.seen).peekable(), Vec::new());
        while let Some(first) = rows.peek() {
            let height = self.loops[self.loops.len() - 2].value(&first[0].scope)?;
            tables.push(rows.by_ref().take(height.max(1)).flatten().map(number).collect());
        }
        Some(tables)
    }

    pub(super) fn of_table(&self, rule: &Whole) -> Option<Vec<Condition>> {
        let tables = self.tables().filter(|all| all.iter().any(|it| it.len() >= 2 * ENOUGH))?;
        let (values, name) = (BTreeSet::from_iter(tables.iter().flatten().copied()), self.name);
        if tables.iter().all(|it| all_differ(it.iter().copied())) {
            let sizes = [2, 1].map(|it| self.loops[self.loops.len() - it]);
            let is_numbered = tables.iter().all(|it| it.iter().max() == Some(&(it.len() as i64)));
            let [rows, columns] = sizes.map(|it| it.written(&self.rules.names));
            let cells = format!("({rows}) * ({columns})");
            let ceiling = (is_numbered && !sizes.contains(&Count::Free))
                .then(|| Condition::at_most(cells, "the number of cells"));
            return Some([self.distinct(true)].into_iter().chain(ceiling).collect());
        }
        let ((row, last_row), (column, last_column)) = (self.counter(1), self.counter(0));
        let (last_row, last_column) = (last_row?, last_column?);
        let rows = Vec::from_iter(self.lists());
        let sides = rows.iter().flat_map(|it| [it[0], it[it.len() - 1]]);
        let widths = tables.iter().scan(0, |at, table| {
            let width = rows.get(*at)?.len();
            *at += table.len() / width;
            Some(width)
        });
        let lids = tables
            .iter()
            .zip(widths)
            .flat_map(|(it, width)| [&it[..width], &it[it.len() - width..]].concat());
        if let Some(value) = constant(sides.chain(lids)).filter(|_| values.len() > 1) {
            let place = format!(
                "{row} == 0 || {column} == 0 || {row} == {last_row} || {column} == {last_column}"
            );
            let fixed = Some((place, value.to_string()));
            return Some(vec![Condition {
                says: format!("{value} all round"),
                fixed,
                ..Condition::default()
            }]);
        }
        (values.len() <= FEW_VALUES && rule.diagonal.is_none()).then_some(())?;
        let is_once = |value: &&i64| {
            values.len() > 2
                && tables.iter().all(|it| it.iter().filter(|it| it == value).count() == 1)
        };
        let once = values.iter().filter(is_once).enumerate().map(|(at, value)| Condition {
            says: format!("one {value}"),
            memory: Some(format!("int marks_{name}{at} = 0;")),
            update: Some(format!("marks_{name}{at} += {name} == {value};")),
            final_test: Some(format!("marks_{name}{at} == 1")),
            spans_rows: true,
            ..Condition::default()
        });
        let place = format!(
            "({row} == 0 && {column} == 0) || ({row} == {last_row} && {column} == {last_column})"
        );
        let corner = constant(tables.iter().flat_map(|it| [it[0], it[it.len() - 1]]));
        let corners = corner.map(|value| Condition {
            says: format!("{value} first and last"),
            fixed: Some((place, value.to_string())),
            ..Condition::default()
        });
        Some(once.chain(corners).collect())
    }

    /// Lines of a few values that between them hold each number of a range once, as a puzzle's tiles do.
    pub(super) fn shuffled(&self) -> Option<Condition> {
        let (&first, notes) = (self.line.first()?, &self.rules.notes.values);
        let are_numbers = self.line.iter().all(|&it| self.rules.number_rule(it).is_some());
        (self.is_column && are_numbers && self.line.len() > 1).then_some(())?;
        let is_shuffled = |lines: &[Seen<'_>]| {
            let cells =
                self.line.iter().flat_map(|&it| &notes[it]).filter(|it| it.group == lines[0].group);
            let mut values = Vec::from_iter(cells.map(number));
            values.sort_unstable();
            values.len() > ENOUGH && values.windows(2).all(|it| it[0].abs_diff(it[1]) == 1)
        };
        let (used, name) = (format!("tiles_{}", self.rules.names[first]), self.name);
        groups(self.seen).all(is_shuffled).then(|| Condition {
            memory: (self.field == first).then(|| format!("set<long long> {used};")),
            ..Condition::test("none twice in all", format!("{used}.insert({name}).second"))
        })
    }

    /// A wall round a map.
    pub(super) fn grid_border(&self) -> Option<Condition> {
        let sides =
            self.seen.iter().flat_map(|it| it.token.bytes().take(1).chain(it.token.bytes().last()));
        let lids = groups(self.seen)
            .flat_map(|it| it[0].token.bytes().chain(it[it.len() - 1].token.bytes()));
        let letter = constant(sides.chain(lids))?;
        self.seen.iter().any(|it| it.token.bytes().any(|it| it != letter)).then_some(())?;
        let ((row, last), name) = (self.counter(0), self.name);
        let code = character(letter.into());
        let test = format!(
            "{row} == 0 || {row} == {} ? {name} == string({name}.size(), {code}) : {name}.front() == {code} && {name}.back() == {code}",
            last?
        );
        Some(Condition::test(format!("{} all round", char::from(letter)), test))
    }

    /// The start and the goal of a maze.
    pub(super) fn grid_corners(&self) -> Option<Condition> {
        let ends = groups(self.seen)
            .flat_map(|it| [it[0].token.bytes().next(), it[it.len() - 1].token.bytes().last()]);
        let letter = constant(ends)?.filter(|_| groups(self.seen).any(|it| it.len() > 2))?;
        let ((row, last), name) = (self.counter(0), self.name);
        let code = character(letter.into());
        let test = format!(
            "({row} > 0 || {name}.front() == {code}) && ({row} < {} || {name}.back() == {code})",
            last?
        );
        Some(Condition::test(format!("{} first and last", char::from(letter)), test))
    }
}
