//! The part of generation that all built-in problems share: sizes and extreme families.

use banrye_model::{Domain, TextInput};

use super::Inputs;
use crate::problem::Candidate;
use crate::shrink::lower;
use crate::source::{Source, Tape};

/// The sides at which a row of bits spills into another word.
const WORD_EDGES: [usize; 9] = [63, 64, 65, 127, 128, 129, 191, 192, 193];
/// One generated input in this many is a family member with a few edits.
const FAMILY_ODDS: usize = 16;
const SIZE_CLASSES: usize = 32;
/// The size class that can be any shape.
const ANY_SHAPE: usize = 28;

/// A grid's height and width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Shape {
    /// The shapes of exactly `cells` cells that `sides` allows.
    pub fn all(cells: usize, sides: Sides) -> impl Iterator<Item = Self> {
        let shapes = (1..=cells).map(move |rows| Self { rows, cols: cells / rows });
        shapes.filter(move |shape| shape.cells() == cells && sides.fit(*shape, cells) == *shape)
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }
}

/// The side lengths of a domain: the multiples of `step` from `min` to `max`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sides {
    /// The shortest.
    pub min: usize,
    /// The longest.
    pub max: usize,
    /// 2 where sides are even.
    pub step: usize,
}

impl Sides {
    /// A shape of at most `max_cells` cells. Most are small, where bugs are cheap to find.
    pub fn draw(self, source: &mut dyn Source, max_cells: usize) -> Shape {
        let Self { min, max, .. } = self;
        let both = |source: &mut dyn Source, range: std::ops::RangeInclusive<usize>| {
            (source.within(range.clone()), source.within(range))
        };
        let (rows, cols) = match source.below(SIZE_CLASSES) {
            0..8 => both(source, min..=min + 3),
            8..17 => both(source, min..=min + 7),
            17..26 => both(source, min + 3..=min + 13),
            26..ANY_SHAPE => both(source, min..=40),
            ANY_SHAPE => both(source, min..=max),
            29 => both(source, max - 2..=max),
            class => {
                let long =
                    if class == 30 { source.pick(&WORD_EDGES) } else { source.within(min..=max) };
                let short = source.within(min..=min + 5);
                if source.one_in(3) { (long, short) } else { (short, long) }
            }
        };
        self.fit(Shape { rows, cols }, max_cells)
    }

    /// The inverse of [`Sides::draw`].
    pub fn undraw(self, shape: Shape, tape: &mut Tape) {
        tape.below(SIZE_CLASSES, ANY_SHAPE);
        tape.within(self.min..=self.max, shape.rows);
        tape.within(self.min..=self.max, shape.cols);
    }

    /// The nearest allowed shape of at most `max_cells` cells, or the smallest one.
    pub fn fit(self, shape: Shape, max_cells: usize) -> Shape {
        let allowed = |side: usize| side.clamp(self.min, self.max) / self.step * self.step;
        let (rows, cols) = (allowed(shape.rows), allowed(shape.cols));
        if rows * cols <= max_cells {
            return Shape { rows, cols };
        }
        // Keep the proportions as far as the shortest side permits.
        let rows = allowed((max_cells * rows / cols).isqrt().min(max_cells / self.min));
        Shape { rows, cols: allowed(cols.min(max_cells / rows)) }
    }
}

/// Extreme inputs of one design, one for each shape. A strict shape gives a strict input.
pub struct Family<Input> {
    /// A short name.
    pub name: &'static str,
    /// Builds the member whose first grid has this shape. No other grid of it is larger.
    pub build: fn(Shape) -> Input,
}

/// The size of the smallest input of `domain`. Nothing can be generated under a lower cap.
pub fn smallest_size<B: Inputs>(domain: Domain) -> usize {
    B::GRIDS * B::sides(domain).min.pow(2)
}

/// An input that is valid in `domain`, of at most `max_size` cells.
pub fn generate<B: Inputs>(source: &mut dyn Source, domain: Domain, max_size: usize) -> B::Input {
    let from_family = source.one_in(FAMILY_ODDS);
    let shape = B::sides(domain).draw(source, max_size / B::GRIDS);
    if !from_family {
        return B::fill(source, domain, shape, max_size);
    }
    let member = (B::FAMILIES[source.below(B::FAMILIES.len())].build)(shape);
    let edits = source.below(4);
    edited::<B>(member, edits, source, domain, max_size)
}

/// A random input with at least one side at its limit, where arrays that are too small overflow.
pub fn largest<B: Inputs>(source: &mut dyn Source, domain: Domain, max_size: usize) -> B::Input {
    let sides @ Sides { min, max, .. } = B::sides(domain);
    let other = source.within(min..=max);
    let (rows, cols) = source.pick(&[(max, max), (max, other), (other, max)]);
    B::fill(source, domain, sides.fit(Shape { rows, cols }, max_size / B::GRIDS), max_size)
}

/// Tries `edits` random edits, and keeps those that leave the input valid and within `max_size`.
pub fn edited<B: Inputs>(
    input: B::Input,
    edits: usize,
    source: &mut dyn Source,
    domain: Domain,
    max_size: usize,
) -> B::Input {
    (0..edits).fold(input, |input, _| {
        let is_allowed = |next: &B::Input| next.is_valid_in(domain) && next.cells() <= max_size;
        B::edit(&input, source).filter(is_allowed).unwrap_or(input)
    })
}

/// The inverse of [`generate`] in the relaxed domain.
pub fn ungenerate<B: Inputs>(input: &B::Input, tape: &mut Tape) {
    tape.below(FAMILY_ODDS, 0);
    B::sides(Domain::Relaxed).undraw(B::shape(input), tape);
    B::unfill(input, tape);
}

/// A family member that is built when it is needed, since the large ones take memory.
pub struct Extreme<Input: 'static> {
    /// Its family.
    pub family: &'static Family<Input>,
    /// Its shape.
    pub shape: Shape,
}

impl<Input> Extreme<Input> {
    /// The input.
    pub fn build(&self) -> Input {
        (self.family.build)(self.shape)
    }
}

/// Every family at the largest size, then at the other sizes where limits and words end.
pub fn extremes<B: Inputs>(domain: Domain, max_size: usize) -> Vec<Extreme<B::Input>> {
    let sides @ Sides { min, max, step } = B::sides(domain);
    let limits = [(max, max), (min, max), (max, min), (max - step, max), (max, max - step)];
    let words = WORD_EDGES.map(|edge| [(min + 5, edge), (edge, min + 5), (edge, edge)]);
    let mut shapes = Vec::new();
    for (rows, cols) in limits.into_iter().chain(words.into_iter().flatten()) {
        // Round up, so that a word's edge is passed even where odd sides are not allowed.
        let shape = Shape { rows: rows.next_multiple_of(step), cols: cols.next_multiple_of(step) };
        let shape = sides.fit(shape, max_size / B::GRIDS);
        if !shapes.contains(&shape) && B::GRIDS * shape.cells() <= max_size {
            shapes.push(shape);
        }
    }
    let members = |shape| B::FAMILIES.iter().map(move |family| Extreme { family, shape });
    shapes.into_iter().flat_map(members).collect()
}

/// If `input` is a family member, the smaller members. Deleting rows would break its design.
pub(super) fn smaller_in_family<B: Inputs>(input: &B::Input) -> Vec<Candidate<'_, B::Input>> {
    let shape @ Shape { rows, cols } = B::shape(input);
    let Some(family) = B::FAMILIES.iter().find(|family| (family.build)(shape) == *input) else {
        return Vec::new();
    };
    let shorter = rows.min(cols);
    let by_two = |side: usize| lower(side, 1).chain(side.checked_sub(2).filter(|&side| side > 0));
    let both = by_two(shorter).map(|side| (rows - shorter + side, cols - shorter + side));
    let shapes = both.chain(by_two(rows).map(|rows| (rows, cols)));
    shapes
        .chain(by_two(cols).map(|cols| (rows, cols)))
        .map(|(rows, cols)| Box::new(move || Some((family.build)(Shape { rows, cols }))) as _)
        .collect()
}
