//! What a layout's fields may hold, going by what they have held.

use std::collections::{BTreeMap, BTreeSet};

use super::condition::Condition;
use super::helpers::marked;
use super::layout::{self, Count, Field, Item};
use super::reading::{Line, Notes, Seen, integer};

/// With fewer values, that they are in order or all differ is chance.
const ENOUGH_TO_BE_SORTED: usize = 4;
const ENOUGH_FOR_A_RELATION: usize = 3;
/// With this many letters of one case, all of them are taken to be allowed.
const MANY_LETTERS: usize = 14;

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

    fn whole(&self, field: Field, item: &Item, counts: &BTreeSet<Field>) -> Whole {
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

    /// The count that each of these words has as its length.
    fn length(&self, seen: &[Seen<'_>]) -> Option<Count> {
        let fits = |count: &Count| {
            count.fields().into_iter().all(|it| self.number_rule(it).is_some())
                && seen.iter().all(|it| count.value(&it.scope) == Some(it.token.len()))
        };
        let fields = || (0..self.values.len()).rev();
        let alone =
            [0, -1].into_iter().flat_map(|more| fields().map(move |it| Count::Of(it, more)));
        let sums = fields().skip(1).map(|it| Count::Sum(it, it + 1));
        alone.chain(sums.filter(|_| seen.iter().any(|it| it.token.len() > 4))).find(fits)
    }

    fn other(&self, seen: &[Seen<'_>], is_text: bool) -> Values {
        let words = BTreeSet::from_iter(seen.iter().map(|it| it.token));
        let decimals = |it: &&str| it.split_once('.').map_or(0, |it| it.1.len());
        let real = |it: &&str| {
            it.parse::<f64>().ok().filter(|_| {
                it.len() < 16
                    && it.bytes().all(|it| b"0123456789.-".contains(&it))
                    && !it.ends_with('.')
                    && !it.starts_with('.')
            })
        };
        if let Some(reals) = words
            .iter()
            .map(real)
            .collect::<Option<Vec<_>>>()
            .filter(|_| !is_text && words.iter().any(|it| it.contains('.')))
        {
            let (least, greatest) =
                reals.iter().fold((f64::MAX, f64::MIN), |(lo, hi), &it| (lo.min(it), hi.max(it)));
            let places = [words.iter().map(decimals).min(), words.iter().map(decimals).max()];
            return Values::Real(least, greatest, places.map(Option::unwrap_or_default));
        }
        let mut letters = BTreeSet::from_iter(words.iter().flat_map(|it| it.chars()));
        let (shortest, longest) = (
            words.iter().map(|it| it.len()).min().unwrap_or(1),
            words.iter().map(|it| it.len()).max().unwrap_or(1),
        );
        let length = self.length(seen).filter(|_| longest > 1);
        let has_digits = letters.iter().any(char::is_ascii_digit);
        let is_mixed = has_digits && !letters.iter().all(char::is_ascii_digit);
        let is_grid = length.is_some() && !letters.contains(&' ') && !(is_mixed && longest <= 3)
            || (shortest == longest
                && seen.len() > 2
                && letters.len() <= 5
                && !is_mixed
                && longest > 2
                && words.len() > 2);
        let is_of = |class: fn(&char) -> bool| letters.iter().all(class);
        let is_plain = is_of(char::is_ascii_alphabetic)
            || is_of(char::is_ascii_digit)
            || (letters.len() <= 4 && !is_mixed && !letters.contains(&' '));
        let is_keyword = words.len() <= 6
            && (seen.len() >= 2 * words.len() && seen.len() > 3
                || (seen.len() > words.len() && letters.len() > 3));
        if !letters.iter().all(|it| it.is_ascii_graphic() || *it == ' ')
            || (!is_grid && is_keyword)
            || words.is_empty()
        {
            return Values::OneOf(words.into_iter().map(String::from).collect());
        }
        if !is_grid && !is_plain {
            let places = || {
                (0..longest).map(|at| {
                    BTreeSet::from_iter(words.iter().map(|it| char::from(it.as_bytes()[at])))
                })
            };
            let is_one_class = |it: BTreeSet<char>| {
                it.len() == 1
                    || it.iter().all(char::is_ascii_digit)
                    || it.iter().all(char::is_ascii_alphabetic)
            };
            // The digits of a time or a date do not mix.
            let is_template = shortest == longest && words.len() > 1 && places().all(is_one_class);
            return match is_template
                && !(has_digits && letters.iter().any(|&it| ":-/".contains(it)))
            {
                true => Values::Template(places().collect()),
                false => Values::OneOf(words.into_iter().map(String::from).collect()),
            };
        }
        // A start or a goal, which every grid has once.
        let times = |letter: char| {
            BTreeSet::from_iter(
                groups(seen)
                    .map(|it| it.iter().map(|it| it.token.matches(letter).count()).sum::<usize>()),
            )
        };
        let has_marks =
            is_grid && (3..9).contains(&letters.len()) && groups(seen).any(|it| it.len() > 1);
        let mark = |&letter: &char| match Vec::from_iter(times(letter))[..] {
            [times] if times == 1 || (times == 2 && groups(seen).count() > 1) => {
                Some((letter, times))
            }
            _ => None,
        };
        let counted = Vec::from_iter(letters.iter().filter(|_| has_marks).filter_map(mark));
        for alphabet in ['a'..='z', 'A'..='Z'] {
            if letters.range(alphabet.clone()).count() >= MANY_LETTERS {
                letters.extend(alphabet);
            }
        }
        let are_names = letters.len() > 3 && letters.iter().all(char::is_ascii_lowercase);
        let is_distinct = (!is_grid || (are_names && counted.is_empty()))
            && groups(seen).any(|it| it.len() >= ENOUGH_FOR_A_RELATION)
            && groups(seen)
                .all(|it| BTreeSet::from_iter(it.iter().map(|it| it.token)).len() == it.len());
        let is_name = |word: &&str| {
            word.char_indices().all(|(at, it)| it.is_ascii_uppercase() == (at == 0))
                && word.len() > 1
        };
        let is_numeral = |word: &&str| {
            word.len() > 10 && !word.starts_with('0') && word.bytes().all(|it| it.is_ascii_digit())
        };
        let initials = if length.is_some() {
            None
        } else if words.iter().all(is_name) {
            Some(letters.extract_if(.., char::is_ascii_uppercase).collect())
        } else {
            words.iter().all(is_numeral).then(|| &letters - &BTreeSet::from(['0']))
        };
        Values::Word {
            letters,
            initials,
            length: length.map_or(Length::Between(shortest, longest), Length::Of),
            counted,
            is_distinct,
        }
    }

    /// Takes a loop's lines for edges if their first two fields are labels up to one count.
    fn edges(&mut self, count: Count, singles: &[Field]) {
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

    fn pairs(&mut self, singles: &[Field]) {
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
    fn table(&mut self, field: Field) {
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
}

impl Rules<'_> {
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
