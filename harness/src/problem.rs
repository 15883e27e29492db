//! The seam between a problem and the machinery that shrinks its inputs.

use std::hash::Hash;
use std::ops::ControlFlow;

use banrye_model::Domain;

use crate::source::Source;

/// A proposal for a smaller input. It is built only if its turn comes, and may turn out invalid.
pub type Candidate<'a, Input> = Box<dyn Fn() -> Option<Input> + 'a>;

/// Called for each input of an enumeration.
pub type Visitor<'a, Input> = &'a mut dyn FnMut(Input) -> ControlFlow<()>;

/// How much of the inputs below some size an enumeration visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    Complete,
    /// Every one whose list has no repeats and is in order. That is complete for a program that
    /// treats the list as a set.
    UpToListOrder,
    /// Not all.
    Partial,
}

/// What shrinking and reporting need to know about a problem.
pub trait Problem: Sync {
    /// A parsed input. Its `Ord` breaks the last ties between equally small ones.
    type Input: Clone + Hash + Ord + Send + Sync + 'static;

    /// The text that a program reads.
    fn print(&self, input: &Self::Input) -> String;

    /// The measure that "smallest" and "minimal" refer to.
    fn size(&self, input: &Self::Input) -> usize;

    /// Among inputs of one size, the one with less clutter is simpler.
    fn clutter(&self, input: &Self::Input) -> u64;

    /// Whether the input is valid in `domain`.
    fn admits(&self, input: &Self::Input, domain: Domain) -> bool;

    /// Proposals for smaller or simpler inputs, the boldest first.
    fn smaller<'a>(&'a self, input: &'a Self::Input) -> Vec<Candidate<'a, Self::Input>>;

    /// A random neighbour of the input, which may be invalid.
    fn mutate(&self, input: &Self::Input, source: &mut dyn Source) -> Option<Self::Input>;

    /// Visits the valid inputs that are smaller than `input`, at most `limit` of them.
    fn enumerate_below(
        &self,
        input: &Self::Input,
        domain: Domain,
        limit: u64,
        visit: Visitor<'_, Self::Input>,
    ) -> Coverage;
}
