//! Proposals for smaller inputs, from their recorded structure.
//!
//! Nothing here knows what an input means. A number that equals the length of some lists *may*
//! count them, and numbers bounded by it *may* be labels; every guess is tried, and the validator
//! throws out the wrong ones.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::count::{Count, Relabel};
use super::lists::Layout;
use super::record::{Atom, Site, Splice, Structure};
use banrye_core::{Source, blocks};

/// A proposal. The validator has yet to repair and check it.
pub(crate) type Edit = Box<dyn Fn() -> String>;

/// In a large input only the coarse edits are proposed. The fine ones follow once it has shrunk.
const MAX_BLOCKS: usize = 48;
const MAX_COUNTS: usize = 24;
const MAX_SINGLES: usize = 200;

/// The boldest first.
pub(crate) fn edits(structure: &Rc<Structure>) -> Vec<Edit> {
    let mut edits = Edits { structure, all: Vec::new() };
    let numbers =
        || structure.atoms.iter().enumerate().filter_map(|(at, atom)| Some((at, atom.number?)));
    let is_plausible = |&(at, value): &(usize, i128)| {
        (2..=structure.text.len() as i128).contains(&value) && !structure.scope(at).is_empty()
    };
    let counts =
        numbers().map(|(at, number)| (at, number.value)).take(MAX_SINGLES).filter(is_plausible);
    counts.take(MAX_COUNTS).for_each(|(at, value)| edits.lower_count(at, value as usize));
    edits.delete_uncounted();
    edits.simplify_in_bulk();
    numbers().take(MAX_SINGLES).for_each(|(at, _)| edits.lower_value(at));
    edits.simplify_characters();
    edits.all
}

/// A random change of one value.
pub(crate) fn mutation(structure: &Structure, source: &mut dyn Source) -> Option<String> {
    let atom = structure.atoms.get(source.below(structure.atoms.len().max(1)))?;
    let alike: Vec<&Atom> =
        structure.atoms.iter().filter(|other| other.site == atom.site).collect();
    let (other, token) =
        (source.pick(&alike), |atom: &Atom| structure.text[atom.span.clone()].to_owned());
    let splices = match (atom.number, source.below(4)) {
        (_, 0) => vec![(atom.span.clone(), token(other)), (other.span.clone(), token(atom))],
        (_, 1) => vec![(atom.span.clone(), token(other))],
        (Some(number), _) => {
            let values = [
                number.value - 1,
                number.value + 1,
                number.value / 2,
                number.value * 2,
                number.lo,
                number.hi,
            ];
            vec![(atom.span.clone(), source.pick(&values).to_string())]
        }
        (None, _) => {
            let (at, letter) = source.pick(&token(atom).char_indices().collect::<Vec<_>>());
            let at = atom.span.start + at;
            vec![(
                at..at + letter.len_utf8(),
                source.pick(&token(other).chars().collect::<Vec<_>>()).into(),
            )]
        }
    };
    Some(structure.apply(splices))
}

struct Edits<'a> {
    structure: &'a Rc<Structure>,
    all: Vec<Edit>,
}

impl Edits<'_> {
    fn propose(&mut self, splices: impl Fn(&Structure) -> Vec<Splice> + 'static) {
        let structure = Rc::clone(self.structure);
        self.all.push(Box::new(move || structure.apply(splices(&structure))));
    }

    /// Lowers a count, and deletes the matching items, lines or columns with it.
    fn lower_count(&mut self, at: usize, value: usize) {
        let count = Rc::new(Count::of(self.structure, at, value));
        let kinds: BTreeSet<(Layout, Site)> =
            count.lists.iter().map(|it| (it.layout, it.site)).collect();
        let relabels = if count.labels.is_empty() {
            &[Relabel::Keep][..]
        } else {
            &[Relabel::Shift, Relabel::Compress, Relabel::Keep]
        };
        let selections = selections(&Vec::from_iter(kinds), !count.labels.is_empty());
        let edge_lists = count.edge_lists(self.structure);
        for (start, len) in coarse_blocks(value) {
            for edges in edge_lists.iter().filter(|edges| start + len <= edges.len()) {
                let (count, edges) = (Rc::clone(&count), Rc::clone(edges));
                self.propose(move |it| count.contract(it, &edges, start..start + len));
            }
            for (selection, &relabel) in
                selections.iter().flat_map(|it| relabels.iter().map(move |how| (it, how)))
            {
                let (count, selection) = (Rc::clone(&count), Rc::clone(selection));
                self.propose(move |it| count.delete(it, &selection, start..start + len, relabel));
            }
        }
    }

    /// For lists that end with a sentinel or with the input, and strings of any length.
    fn delete_uncounted(&mut self) {
        let mut lists = self.structure.lists(&self.structure.atoms, |_| true);
        lists.sort_by_key(|list| (list.layout, std::cmp::Reverse(list.items.len())));
        for list in lists.into_iter().take(MAX_COUNTS).map(Rc::new) {
            for (start, len) in coarse_blocks(list.items.len()) {
                let list = Rc::clone(&list);
                self.propose(move |_| list.without(|item| (start..start + len).contains(&item)));
            }
        }
    }

    /// Changes many values of one site at once, which keeps the relations between them.
    fn simplify_in_bulk(&mut self) {
        let mut by_site = BTreeMap::<Site, Vec<usize>>::new();
        for (at, atom) in
            self.structure.atoms.iter().enumerate().filter(|(_, atom)| atom.number.is_some())
        {
            by_site.entry(atom.site).or_default().push(at);
        }
        let all_values: Vec<usize> =
            by_site.values().filter(|it| it.len() > 1).flatten().copied().collect();
        for atoms in by_site
            .into_values()
            .filter(|it| it.len() > 1)
            .take(MAX_COUNTS)
            .chain([all_values])
            .map(Rc::new)
        {
            let ranked = Rc::clone(&atoms);
            self.propose(move |it| {
                let values: BTreeSet<i128> = ranked.iter().map(|&at| it.value(at)).collect();
                let ranks: BTreeMap<i128, i128> = values.into_iter().zip(0..).collect();
                ranked
                    .iter()
                    .map(|&at| it.set(at, it.simplest(at) + ranks[&it.value(at)]))
                    .collect()
            });
            for divisor in [1000, 10, 2] {
                let atoms = Rc::clone(&atoms);
                self.propose(move |it| {
                    atoms.iter().map(|&at| it.set(at, it.value(at) / divisor)).collect()
                });
            }
            for (start, len) in std::iter::once((0, atoms.len()))
                .chain(coarse_blocks(atoms.len()))
                .filter(|it| it.1 > 1)
            {
                let atoms = Rc::clone(&atoms);
                self.propose(move |it| {
                    atoms[start..start + len]
                        .iter()
                        .map(|&at| it.set(at, it.simplest(at)))
                        .collect()
                });
            }
        }
    }

    /// Moves one value towards the simplest, alone and together with its equals.
    fn lower_value(&mut self, at: usize) {
        let (old, floor) = (self.structure.value(at), self.structure.simplest(at));
        let gaps = std::iter::successors(Some(old - floor), |gap| Some(gap / 2))
            .take_while(|&gap| gap != 0);
        let is_equal = move |atom: &Atom| atom.number.is_some_and(|it| it.value == old);
        let equals = self
            .structure
            .atoms
            .iter()
            .take(MAX_SINGLES)
            .enumerate()
            .filter(|(_, atom)| is_equal(atom));
        let leads_equals = equals
            .map(|(index, _)| index)
            .take(2)
            .collect::<Vec<_>>()
            .split_first()
            .is_some_and(|(first, rest)| *first == at && !rest.is_empty());
        for new in gaps.map(|gap| old - gap).chain((old < 0).then_some(-old)) {
            self.propose(move |it| vec![it.set(at, new)]);
            if leads_equals {
                self.propose(move |it| {
                    it.atoms
                        .iter()
                        .filter(|atom| is_equal(atom))
                        .map(|atom| (atom.span.clone(), new.to_string()))
                        .collect()
                });
            }
        }
    }

    /// Replaces characters of strings with the lowest one in use, or the usual first one.
    fn simplify_characters(&mut self) {
        let structure = self.structure;
        let strings = structure
            .atoms
            .iter()
            .filter(|atom| atom.number.is_none())
            .flat_map(|atom| atom.span.clone());
        let places: Rc<[usize]> =
            strings.filter(|&at| structure.text.as_bytes()[at].is_ascii_graphic()).collect();
        let Some(lowest) = places.iter().map(|&at| structure.text.as_bytes()[at]).min() else {
            return;
        };
        let usual = |byte: u8| {
            [b'a', b'A', b'0']
                .into_iter()
                .find(|&first| first <= byte && byte.is_ascii_alphanumeric())
                .unwrap_or(byte)
        };
        let singles = (0..places.len().min(MAX_SINGLES)).map(|at| (at, 1));
        let wide = std::iter::once((0, places.len())).chain(coarse_blocks(places.len()));
        for (start, len) in wide.filter(|it| it.1 > 1).chain(singles) {
            for is_usual in [false, true] {
                let places = Rc::clone(&places);
                let new = move |old: u8| {
                    char::from(if is_usual { usual(old) } else { lowest }).to_string()
                };
                self.propose(move |it| {
                    places[start..start + len]
                        .iter()
                        .map(|&at| (at..at + 1, new(it.text.as_bytes()[at])))
                        .collect()
                });
            }
        }
    }
}

/// Which kinds of list to shorten together. With N = M, say, it is the rows or the columns.
fn selections(kinds: &[(Layout, Site)], has_labels: bool) -> Vec<Rc<[(Layout, Site)]>> {
    let by_layout = |is_lines: bool| {
        kinds.iter().copied().filter(|it| (it.0 == Layout::Lines) == is_lines).collect()
    };
    let mut all: Vec<Rc<[_]>> = vec![kinds.into(), by_layout(true), by_layout(false)];
    all.extend(kinds.iter().take(4).map(|&kind| Rc::from([kind])));
    // With labels, a count may count nothing that is listed: the vertices of a graph.
    all.extend(has_labels.then(|| Rc::from([])));
    let mut seen = BTreeSet::new();
    all.retain(|selection| {
        (has_labels || !selection.is_empty()) && seen.insert(Rc::clone(selection))
    });
    all
}

fn coarse_blocks(len: usize) -> impl Iterator<Item = (usize, usize)> {
    blocks(len).filter(move |&(_, width)| width < len).take(MAX_BLOCKS)
}
