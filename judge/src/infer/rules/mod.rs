//! What a layout's fields may hold, going by what they have held.

mod loops;
mod numbers;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use super::condition::Condition;
use super::helpers::marked;
use super::layout::{self, Count, Field, Item};
use super::reading::{Line, Notes, Seen, integer};

/// With fewer values, that they are in order or all differ is chance.
const ENOUGH_TO_BE_SORTED: usize = 4;
const ENOUGH_FOR_A_RELATION: usize = 3;

pub(super) const PARITIES: [&str; 2] = ["even", "odd"];

pub(super) struct Rules<'s> {
    pub names: Vec<String>,
    pub values: Vec<Values>,
    pub notes: Notes<'s>,
    /// The lines that are edges, by their first field.
    pub graphs: BTreeMap<Field, Graph>,
    /// Likewise the other lines whose first two numbers never come together twice, as points do not.
    pub distinct_pairs: BTreeSet<Field>,
    /// The number of test cases, which bounds nothing within them.
    pub cases: Option<Field>,
    pub conditions: BTreeMap<Field, Vec<Condition>>,
    /// Where bounds come of samples alone, the fields that may go beyond theirs.
    pub open: Option<BTreeSet<Field>>,
}

pub(super) enum Values {
    Whole(Whole),
    /// The least and the greatest, and the least and most decimals.
    Real(f64, f64, [usize; 2]),
    OneOf(Vec<String>),
    Word {
        letters: BTreeSet<char>,
        length: Length,
        counted: Vec<(char, usize)>,
        is_distinct: bool,
        /// What the first letter is, where it is of another kind than the others.
        initials: Option<BTreeSet<char>>,
    },
    /// The characters that each place may hold.
    Template(Vec<BTreeSet<char>>),
}

pub(super) enum Length {
    Of(Count),
    Between(usize, usize),
}

#[derive(Default)]
pub(super) struct Whole {
    pub range: (i64, i64),
    /// Each end may be a field's value, plus a constant.
    pub above: Option<(Field, i64)>,
    pub below: Option<(Field, i64)>,
    /// Whether `below` makes the range's own end needless.
    pub is_index: bool,
    pub differs_from: Option<Field>,
    pub is_distinct: bool,
    pub is_sorted: bool,
    /// Its remainder by 2.
    pub parity: Option<usize>,
    pub is_prime: bool,
    /// The value that each of its lists starts with.
    pub first: Option<i64>,
    /// Whether it is a square table that equals its mirror image, and the one value on its diagonal.
    pub is_symmetric: bool,
    pub diagonal: Option<i64>,
}

/// What has held of all edge lists, on the vertices that a field counts.
#[derive(Clone, Copy)]
pub(super) struct Graph {
    pub vertices: Field,
    pub is_tree: bool,
    pub is_connected: bool,
    pub is_simple: bool,
}

pub(super) fn groups<'a, 's>(seen: &'a [Seen<'s>]) -> impl Iterator<Item = &'a [Seen<'s>]> + Clone {
    seen.chunk_by(|a, b| a.group == b.group)
}

pub(super) fn in_scope(seen: &Seen<'_>, field: Field) -> Option<i64> {
    seen.scope.get(field).copied().flatten()
}

pub(super) fn number(seen: &Seen<'_>) -> i64 {
    integer(seen.token).unwrap_or_default()
}

impl<'s> Rules<'s> {
    pub fn learn(layout: &[Item], samples: &[Vec<Line<'s>>]) -> Self {
        let (notes, items) =
            (Notes::of(layout, samples), Vec::from_iter(layout.iter().flat_map(Item::all)));
        let counts = layout::counts(layout);
        let cases = match layout {
            [Item::Line { singles, list: None }, Item::Repeat(Count::Of(0, 0), body)]
                if singles.len() == 1 && body.len() > 1 =>
            {
                Some(0)
            }
            _ => None,
        };
        let mut rules = Self {
            names: Vec::new(),
            values: Vec::new(),
            notes,
            graphs: BTreeMap::new(),
            distinct_pairs: BTreeSet::new(),
            cases,
            conditions: BTreeMap::new(),
            open: None,
        };
        for item in &items {
            for field in item.fields() {
                let (seen, is_text) = (&rules.notes.values[field], matches!(item, Item::Text(_)));
                let is_whole = !is_text && seen.iter().all(|it| integer(it.token).is_some());
                let is_row = || {
                    seen.len() > 1
                        && item.fields().len() <= 2
                        && seen.iter().all(|it| it.token.len() > 2)
                        && rules.length(seen).is_some()
                        && (seen.iter().any(|it| it.token.len() != 3)
                            || seen.iter().all(|it| it.token.bytes().all(|it| it < b'3')))
                };
                let values = match is_whole && (counts.contains(&field) || !is_row()) {
                    true => Values::Whole(rules.whole(field, item, &counts)),
                    false => rules.other(seen, is_text),
                };
                rules.values.push(values);
            }
        }
        for item in &items {
            if let Item::Repeat(count, body) = item
                && let [Item::Line { singles, list }] = &body[..]
            {
                rules.edges(*count, singles);
                rules.pairs(singles);
                list.iter()
                    .filter(|it| it.1 == *count && singles.is_empty())
                    .for_each(|it| rules.table(it.0));
            }
        }
        rules.name(counts);
        rules
    }

    pub fn number_rule(&self, field: Field) -> Option<&Whole> {
        if let Some(Values::Whole(it)) = self.values.get(field) { Some(it) } else { None }
    }

    fn name(&mut self, mut counts: BTreeSet<Field>) {
        for values in &self.values {
            match values {
                Values::Word { length: Length::Of(count), .. } => counts.extend(count.fields()),
                Values::Whole(Whole { below: Some((field, _)), is_index: true, .. }) => {
                    counts.extend([*field])
                }
                _ => {}
            }
        }
        let mut pools = ["nmkqprl".chars(), "abcdefghuvxyz".chars(), "sw".chars()];
        for (field, values) in self.values.iter().enumerate() {
            let pool = match values {
                _ if counts.contains(&field) => 0,
                Values::Whole(_) | Values::Real(..) => 1,
                _ => 2,
            };
            let name = if Some(field) == self.cases { Some('t') } else { pools[pool].next() };
            self.names.push(
                name.map_or_else(|| format!("{}{field}", ['n', 'x', 's'][pool]), String::from),
            );
        }
    }

    pub fn is_open(&self, field: Field) -> bool {
        self.open.as_ref().is_some_and(|it| it.contains(&field))
    }

    /// The ends of a number's own range, in C++.
    pub fn own_ends(&self, field: Field, Whole { range, .. }: &Whole) -> [String; 2] {
        [(range.0, false), (range.1, true)].map(|(end, is_upper)| {
            let suffix = if end.unsigned_abs() > i32::MAX as u64 { "LL" } else { "" };
            let (code, can_move) = (format!("{end}{suffix}"), end != 0 && (is_upper || end != 1));
            if can_move && self.is_open(field) { marked(code, is_upper) } else { code }
        })
    }

    /// Its two ends with what else bounds it, in C++ or for a person.
    pub fn ends(&self, field: Field, rule: &Whole, is_code: bool) -> [String; 2] {
        let [least, greatest] = match is_code {
            true => self.own_ends(field, rule),
            false => [rule.range.0, rule.range.1].map(|it| it.to_string()),
        };
        let end = |own: String, other: Option<(Field, i64)>, pick: &str| match other
            .map(|(field, more)| Count::Of(field, more).written(&self.names))
        {
            None => own,
            Some(other) if rule.is_index => other,
            Some(other) => {
                format!("{pick}{}({other}, {own})", if is_code { "<long long>" } else { "" })
            }
        };
        [end(least, rule.above, "max"), end(greatest, rule.below, "min")]
    }
}
