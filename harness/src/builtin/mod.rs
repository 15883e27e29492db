//! What a built-in problem provides, and the machinery that all of them share.

pub mod behaviour;
pub mod exam;
pub mod explore;
pub mod family;
pub mod fault;
pub mod generate;
pub mod implementation;
mod lookalike;
pub mod panel;
mod panics;
pub mod sequence;
pub mod shape;
pub mod strategy;
pub mod sweep;

use std::fmt::{Debug, Display};
use std::time::Duration;

use banrye_model::{Domain, TextInput};

use crate::picture::Picture;
use crate::problem::{Candidate, Coverage, Problem, Visitor};
use crate::source::{Source, Tape};
use behaviour::{Behaviour, Observation};
use family::Family;
use implementation::{Implementation, Variant};
use shape::{Shape, Sides};
use sweep::{Block, Sweep};

/// A problem's name and its judge's limits.
pub struct About {
    /// The name on the command line, and of its module in every crate.
    pub name: &'static str,
    /// Its number on Baekjoon Online Judge.
    pub number: u32,
    /// Its title there.
    pub title: &'static str,
    /// The judge's time limit.
    pub time_limit: Duration,
    /// The judge's memory limit.
    pub memory_limit_mib: u64,
}

/// A built-in problem: its implementations, and what can be seen in a run.
pub trait Builtin: Inputs {
    /// What an implementation returns. `Display` prints it as the judge expects it.
    type Answer: Copy + Debug + Display + Eq + Send + 'static;

    /// Its name and limits.
    const ABOUT: About;

    /// The optimized solver, then the naive reference, then the rest.
    const IMPLEMENTATIONS: &'static [Implementation<Self>];

    /// Near relatives of the known faults.
    const VARIANTS: &'static [Variant<Self>] = &[];

    /// The behaviours that [`Builtin::observe`] can report.
    const BEHAVIOURS: &'static [Behaviour];

    /// The behaviours that an input exercises.
    fn observe(input: &Self::Input) -> Observation;

    /// Draws the input and what happens in it.
    fn draw(input: &Self::Input) -> Picture;
}

/// How a built-in problem's inputs are made, listed and changed.
pub trait Inputs: Copy + Debug + Default + Send + Sync + 'static {
    /// The typed input.
    type Input: TextInput;

    /// How many grids an input has.
    const GRIDS: usize = 1;

    /// What running every input of [`Inputs::of_size`] amounts to.
    const ENUMERATION: Coverage = Coverage::Complete;

    /// Extreme inputs that chance would not build.
    const FAMILIES: &'static [Family<Self::Input>];

    /// The side lengths that `domain` allows.
    fn sides(domain: Domain) -> Sides;

    /// The shape of the input's first grid.
    fn shape(input: &Self::Input) -> Shape;

    /// A valid input of at most `max_size` cells whose first grid has `shape`.
    fn fill(source: &mut dyn Source, domain: Domain, shape: Shape, max_size: usize) -> Self::Input;

    /// Writes the draws from which [`Inputs::fill`] makes `input`, in the relaxed domain.
    fn unfill(input: &Self::Input, tape: &mut Tape);

    /// The valid inputs of exactly `size` cells, each once.
    fn of_size(size: usize, domain: Domain) -> Vec<Block<Self::Input>>;

    /// What `verify` enumerates, by default or to the given depth.
    fn sweeps(depth: Option<usize>) -> Vec<Sweep<Self::Input>>;

    /// See [`Problem::clutter`].
    fn clutter_of(input: &Self::Input) -> u64;

    /// Structural proposals for smaller inputs, the boldest first.
    fn reductions(input: &Self::Input) -> Vec<Candidate<'_, Self::Input>>;

    /// A random small edit, which may make the input invalid.
    fn edit(input: &Self::Input, source: &mut dyn Source) -> Option<Self::Input>;
}

/// Reads an input that must be valid in `domain`. The error is a message for the user.
pub fn read_in<I: TextInput>(bytes: &[u8], domain: Domain) -> Result<I, String> {
    let input = I::from_bytes(bytes).map_err(|error| error.to_string())?;
    match input.breach().filter(|_| domain == Domain::Strict) {
        Some(breach) => Err(format!("this input breaks {breach}; add --relaxed to use it anyway")),
        None => Ok(input),
    }
}

impl<B: Builtin> Problem for B {
    type Input = <B as Inputs>::Input;

    fn print(&self, input: &Self::Input) -> String {
        input.to_string()
    }

    fn size(&self, input: &Self::Input) -> usize {
        input.cells()
    }

    fn clutter(&self, input: &Self::Input) -> u64 {
        B::clutter_of(input)
    }

    fn admits(&self, input: &Self::Input, domain: Domain) -> bool {
        input.is_valid_in(domain)
    }

    fn smaller<'a>(&'a self, input: &'a Self::Input) -> Vec<Candidate<'a, Self::Input>> {
        let mut candidates = family::smaller_in_family::<B>(input);
        candidates.extend(B::reductions(input));
        candidates
    }

    fn mutate(&self, input: &Self::Input, source: &mut dyn Source) -> Option<Self::Input> {
        B::edit(input, source).filter(TextInput::is_well_formed)
    }

    fn enumerate_below(
        &self,
        input: &Self::Input,
        domain: Domain,
        limit: u64,
        visit: Visitor<'_, Self::Input>,
    ) -> Coverage {
        sweep::enumerate_below::<B>(input.cells(), domain, limit, visit)
    }
}
