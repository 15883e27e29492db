//! An input as a validator has read it: its values, and which of them count which others.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

/// An input of a folder's problem.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text {
    /// The number of tokens.
    pub tokens: usize,
    /// The text.
    pub text: Arc<str>,
}

impl Text {
    /// Counts the tokens of a text.
    pub fn new(text: String) -> Self {
        Self { tokens: text.split_ascii_whitespace().count(), text: text.into() }
    }
}

/// A place in the validator that reads a value. What one site reads is one kind of thing.
pub(super) type Site = i64;

/// One value that was read.
pub(super) struct Atom {
    pub site: Site,
    pub span: Range<usize>,
    pub line: usize,
    pub number: Option<Number>,
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: i128,
    pub lo: i128,
    pub hi: i128,
}

pub(super) struct Structure {
    pub text: String,
    pub atoms: Vec<Atom>,
    /// Where each line starts, and then the end of the text.
    line_starts: Vec<usize>,
}

/// How the items of a [`List`] are laid out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layout {
    /// Each is one or more lines.
    Lines,
    /// Each is one or more tokens of one line.
    Tokens,
    /// Each is a character of one string.
    Characters,
}

/// A run of like items.
pub(super) struct List {
    pub layout: Layout,
    pub site: Site,
    /// The bytes to delete for each item.
    pub items: Vec<Range<usize>>,
}

/// A change to a text: these bytes become this string.
pub(super) type Splice = (Range<usize>, String);

impl Structure {
    /// From the lines of a `record` reply, unless they do not fit the text.
    pub fn recorded(text: &str, lines: &str) -> Option<Self> {
        let mut structure = Self::empty(text);
        for line in lines.lines() {
            let [site, kind, start, end, lo, hi] = line.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let span: Range<usize> = start.parse().ok()?..end.parse().ok()?;
            let token = text.get(span.clone())?;
            // A character that was put back is read twice.
            if structure.atoms.last().is_none_or(|last| last.span.end <= span.start)
                && !token.is_empty()
            {
                let bounds = (kind == "i").then_some(wide(lo).zip(wide(hi))).flatten();
                structure.push(site.parse().ok()?, span, bounds);
            }
        }
        Some(structure)
    }

    /// With no record, lines with as many tokens are taken to be alike.
    pub fn guessed(text: &str) -> Self {
        let mut structure = Self::empty(text);
        for (index, line) in text.split('\n').enumerate() {
            let width = line.split_ascii_whitespace().count() as Site;
            for (column, token) in (1..).zip(line.split_ascii_whitespace()) {
                let start = token.as_ptr().addr() - text.as_ptr().addr();
                let site = if index == 0 && width <= 4 { -column } else { width };
                structure.push(
                    site,
                    start..start + token.len(),
                    Some((i64::MIN.into(), i64::MAX.into())),
                );
            }
        }
        structure
    }

    fn empty(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| at < text.len());
        let line_starts = std::iter::once(0).chain(breaks).chain([text.len()]).collect();
        Self { text: text.into(), atoms: Vec::new(), line_starts }
    }

    fn push(&mut self, site: Site, span: Range<usize>, bounds: Option<(i128, i128)>) {
        let number = wide(&self.text[span.clone()]).zip(bounds).map(|(value, (lo, hi))| Number {
            value,
            lo,
            hi,
        });
        let line = self.line_starts.partition_point(|&start| start <= span.start) - 1;
        self.atoms.push(Atom { site, span, line, number });
    }

    /// The value of the number at `index`.
    pub fn value(&self, index: usize) -> i128 {
        self.atoms[index].number.map_or(0, |number| number.value)
    }

    /// The value nearest to zero that the number at `index` may have.
    pub fn simplest(&self, index: usize) -> i128 {
        self.atoms[index].number.map_or(0, |number| number.lo.max(0).min(number.hi))
    }

    pub fn set(&self, index: usize, value: i128) -> Splice {
        (self.atoms[index].span.clone(), value.to_string())
    }

    /// The bytes of a line, with its line break.
    pub fn line(&self, line: usize) -> Range<usize> {
        self.line_starts[line]..self.line_starts[line + 1]
    }

    /// The atoms that the one at `index` can have a bearing on: those before its site is read again.
    pub fn scope(&self, index: usize) -> &[Atom] {
        let rest = &self.atoms[index + 1..];
        &rest[..rest
            .iter()
            .position(|atom| atom.site == self.atoms[index].site)
            .unwrap_or(rest.len())]
    }

    /// The lists among `atoms` that have at least two items, and whose length is `wanted`.
    pub fn lists(&self, atoms: &[Atom], wanted: impl Fn(usize) -> bool) -> Vec<List> {
        let wanted = |length: usize| length >= 2 && wanted(length);
        let lines: Vec<&[Atom]> = atoms.chunk_by(|a, b| a.line == b.line).collect();
        let mut lists = self.lists_of_lines(&lines, &wanted);
        for line in lines {
            let mut by_site = BTreeMap::<Site, Vec<usize>>::new();
            line.iter()
                .enumerate()
                .for_each(|(at, atom)| by_site.entry(atom.site).or_default().push(at));
            // In a row of pairs the first of each pair stands for the item.
            if let Some(starts) = by_site.into_values().filter(|it| wanted(it.len())).min() {
                let last_end =
                    (2 * starts[starts.len() - 1] - starts[starts.len() - 2]).min(line.len());
                let ends = starts[1..].iter().copied().chain([last_end]);
                let items = starts
                    .iter()
                    .zip(ends)
                    .map(|(&start, end)| line[start].span.start..line[end - 1].span.end);
                lists.push(List {
                    layout: Layout::Tokens,
                    site: line[starts[0]].site,
                    items: items.collect(),
                });
            }
            for atom in line.iter().filter(|it| {
                it.number.is_none()
                    && self.text[it.span.clone()].is_ascii()
                    && wanted(it.span.len())
            }) {
                let items = atom.span.clone().map(|at| at..at + 1).collect();
                lists.push(List { layout: Layout::Characters, site: atom.site, items });
            }
        }
        lists
    }

    /// A site that starts several lines starts as many items, such as edges or whole test cases.
    fn lists_of_lines(&self, lines: &[&[Atom]], wanted: &impl Fn(usize) -> bool) -> Vec<List> {
        let starts_its_line = |line: &[Atom]| {
            self.text[self.line(line[0].line).start..line[0].span.start].trim().is_empty()
        };
        let mut by_site = BTreeMap::<Site, Vec<usize>>::new();
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| starts_its_line(line)) {
            by_site.entry(line[0].site).or_default().push(at);
        }
        let mut runs: Vec<_> =
            by_site.into_values().filter(|starts| wanted(starts.len())).collect();
        runs.sort();
        let (mut lists, mut taken_until) = (Vec::new(), 0);
        for starts in runs {
            let (first, last) = (starts[0], starts[starts.len() - 1]);
            // The second line of each test case recurs as often as the first, but starts no item.
            if first < taken_until {
                continue;
            }
            let known: BTreeSet<Site> =
                lines[first..=last].iter().map(|line| line[0].site).collect();
            taken_until = (last + 1..lines.len())
                .find(|&at| !known.contains(&lines[at][0].site))
                .unwrap_or(lines.len());
            let ends = starts[1..].iter().copied().chain([taken_until]);
            let item = |(&start, end): (&usize, usize)| {
                self.line(lines[start][0].line).start..self.line(lines[end - 1][0].line).end
            };
            lists.push(List {
                layout: Layout::Lines,
                site: lines[first][0].site,
                items: starts.iter().zip(ends).map(item).collect(),
            });
        }
        lists
    }

    /// The text after `splices`. One that overlaps an earlier one gives way to it.
    pub fn apply(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let (mut text, mut copied) = (String::new(), 0);
        for (range, replacement) in splices {
            if range.start >= copied {
                text += &self.text[copied..range.start];
                text += &replacement;
            }
            copied = copied.max(range.end);
        }
        text + &self.text[copied..]
    }
}

impl List {
    /// Deletes the items for which `is_gone` holds.
    pub fn without(&self, is_gone: impl Fn(usize) -> bool) -> Vec<Splice> {
        let last_kept = (0..self.items.len()).rfind(|&at| !is_gone(at));
        let deletion = |at: usize| match (self.layout, &self.items[at]) {
            // A token takes one space with it: the one after it, or at the end the one before.
            (Layout::Tokens, item) if last_kept > Some(at) => item.start..self.items[at + 1].start,
            (Layout::Tokens, item) if at > 0 => self.items[at - 1].end..item.end,
            (_, item) => item.clone(),
        };
        (0..self.items.len())
            .filter(|&at| is_gone(at))
            .map(|at| (deletion(at), String::new()))
            .collect()
    }
}

/// A number in the range of either 64-bit type, so that sums and differences cannot overflow.
fn wide(text: &str) -> Option<i128> {
    text.parse().ok().filter(|value: &i128| value.unsigned_abs() <= u64::MAX.into())
}
