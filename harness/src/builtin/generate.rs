//! Random inputs of any built-in problem, valid by construction.

use banrye_model::{Domain, TextInput};

use super::Inputs;
use super::shape::{Shape, Sides};
use crate::source::{Source, Tape};

/// One generated input in this many is a family member with a few edits.
const FAMILY_ODDS: usize = 16;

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
