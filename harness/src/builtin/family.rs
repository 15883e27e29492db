//! Extreme inputs that chance would not build.

use banrye_model::Domain;

use super::Inputs;
use super::shape::{Shape, Sides, WORD_EDGES};
use crate::problem::Candidate;
use crate::shrink::lower;

/// Extreme inputs of one design, one for each shape. A strict shape gives a strict input.
pub struct Family<Input> {
    /// A short name.
    pub name: &'static str,
    /// Builds the member whose first grid has this shape. No other grid of it is larger.
    pub build: fn(Shape) -> Input,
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
