//! The first seam: the valid inputs of a problem.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::source::{Digits, Seeded, Source};

/// A proposal for a smaller input. It is built only if its turn comes, and may turn out invalid.
pub type Candidate<'a, I> = Box<dyn FnOnce() -> Option<I> + 'a>;

/// Proposals, the boldest first.
pub type Candidates<'a, I> = Box<dyn Iterator<Item = Candidate<'a, I>> + 'a>;

/// An extreme input. It is built when it is needed, since it may be large.
pub type Extreme<'a, I> = Box<dyn FnOnce() -> I + Send + 'a>;

/// Called for each input of an enumeration.
pub type Visitor<'a, I> = &'a mut dyn FnMut(I) -> ControlFlow<()>;

/// The valid inputs of a problem. Four methods are enough to search; each of the others makes the
/// search or its result better.
///
/// ```
/// use banrye_core::{Block, Candidates, Problem, Source, Space, blocks};
///
/// struct Brackets;
///
/// impl Space for Brackets {
///     type Input = String;
///
///     fn print(&self, text: &String) -> String {
///         format!("{text}\n")
///     }
///     fn parse(&self, text: &str) -> Result<String, String> {
///         Ok(text.trim().into())
///     }
///     fn size(&self, text: &String) -> usize {
///         text.len()
///     }
///     fn draw(&self, source: &mut dyn Source, max_size: usize) -> Option<String> {
///         let length = source.within(0..=max_size.min(100));
///         Some((0..length).map(|_| source.pick(&['(', ')'])).collect())
///     }
///     fn smaller<'a>(&'a self, text: &'a String) -> Candidates<'a, String> {
///         let without = |(at, len)| format!("{}{}", &text[..at], &text[at + len..]);
///         Box::new(blocks(text.len()).map(move |it| Box::new(move || Some(without(it))) as _))
///     }
///     fn of_size(&self, size: usize) -> Option<Vec<Block<String>>> {
///         let make = move |it: &mut dyn Source| (0..size).map(|_| it.pick(&['(', ')'])).collect();
///         Some(vec![Block::new(vec![2; size], make)])
///     }
/// }
///
/// let erase = |text: &String| (0..text.len()).fold(text.clone(), |it, _| it.replace("()", ""));
/// let failure = Problem::new("brackets", Brackets)
///     .reference("erase", move |text| erase(text).is_empty())
///     .subject("count", |text| 2 * text.matches('(').count() == text.len())
///     .try_test()
///     .unwrap_err();
/// assert_eq!((failure.input(), failure.is_minimal()), (Some(")(\n"), true));
/// ```
pub trait Space: Sync {
    /// An input. Its `Ord` breaks the last ties between equally small ones.
    type Input: Clone + Hash + Ord + Send + Sync + 'static;

    /// The input as text, for reports and the corpus.
    fn print(&self, input: &Self::Input) -> String;

    /// The inverse of [`print`](Self::print). The error says what is wrong with the text.
    fn parse(&self, text: &str) -> Result<Self::Input, String>;

    /// The measure that "smaller" and "minimal" refer to.
    fn size(&self, input: &Self::Input) -> usize;

    /// A valid input, or `None` if this draw gives none. It should be no larger than `max_size`,
    /// which is mostly a few hundred and now and then `usize::MAX`.
    fn draw(&self, source: &mut dyn Source, max_size: usize) -> Option<Self::Input>;

    /// Whether a proposal of [`smaller`](Self::smaller) or [`mutate`](Self::mutate), or a stored
    /// input, is valid.
    fn is_valid(&self, _input: &Self::Input) -> bool {
        true
    }

    /// Proposals for smaller or simpler inputs, the boldest first. See [`blocks`](crate::blocks)
    /// and [`lower`](crate::lower).
    fn smaller<'a>(&'a self, _input: &'a Self::Input) -> Candidates<'a, Self::Input> {
        Box::new(std::iter::empty())
    }

    /// Among inputs of one size, the one with less clutter is simpler.
    fn clutter(&self, _input: &Self::Input) -> u64 {
        0
    }

    /// A random neighbour of the input. Guided search needs it, and shrinking leaves a local
    /// minimum by it.
    fn mutate(&self, _input: &Self::Input, _source: &mut dyn Source) -> Option<Self::Input> {
        None
    }

    /// Every valid input of exactly this size, or `None` if they cannot be listed. The smallest are
    /// run first, and a counterexample is called minimal once all smaller ones have passed.
    fn of_size(&self, _size: usize) -> Option<Vec<Block<Self::Input>>> {
        None
    }

    /// Whether an input holds a set, which [`of_size`](Self::of_size) lists in one order only. The
    /// problem's functions must not depend on that order.
    fn has_set(&self) -> bool {
        false
    }

    /// Inputs of up to `max_size` that chance would not build, the most telling first.
    fn extremes(&self, _max_size: usize) -> Vec<Extreme<'_, Self::Input>> {
        Vec::new()
    }

    /// Like [`draw`](Self::draw), but at one of the problem's limits, where arrays overflow.
    fn draw_large(&self, _source: &mut dyn Source, _max_size: usize) -> Option<Self::Input> {
        None
    }

    /// Where this space drops some of the problem's guarantees, the part of it that keeps them all.
    /// A failure there is shrunk within it. See [`Function::strict`](crate::Function::strict).
    fn strict(&self) -> Option<&dyn Space<Input = Self::Input>> {
        None
    }

    /// Makes each of some draws, where that is cheaper than one by one.
    #[doc(hidden)]
    fn draw_many(&self, draws: Vec<(Seeded, usize)>) -> Vec<Option<Self::Input>> {
        draws.into_iter().map(|(mut source, max_size)| self.draw(&mut source, max_size)).collect()
    }

    /// Visits the valid inputs that are smaller than `input`, at most `limit` of them.
    #[doc(hidden)]
    fn enumerate_below(
        &self,
        input: &Self::Input,
        limit: u64,
        visit: Visitor<'_, Self::Input>,
    ) -> Coverage {
        let (mut blocks, mut count) = (Vec::new(), 0u64);
        let can_finish = (0..self.size(input)).all(|size| {
            let Some(more) = self.of_size(size) else { return false };
            count = more.iter().fold(count, |count, block| count.saturating_add(block.count));
            blocks.extend(more);
            count <= limit
        });
        // With no proof in reach, the very smallest inputs are still worth a look.
        let wanted = if can_finish { limit } else { limit / 64 };
        let mut inputs = blocks.into_iter().flat_map(Block::into_inputs).take(wanted as usize);
        match inputs.try_for_each(visit).is_continue() && can_finish {
            true if self.has_set() && count > 0 => Coverage::UpToOrder,
            true => Coverage::Complete,
            false => Coverage::Partial,
        }
    }
}

/// What the engine needs of an input.
pub trait Input: Clone + Hash + Ord + Send + Sync + 'static {}
impl<I: Clone + Hash + Ord + Send + Sync + 'static> Input for I {}

/// Whether an input keeps all of the problem's guarantees. The order is inclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Domain {
    /// It does.
    Strict,
    /// It may not.
    Relaxed,
}

impl Domain {
    /// The narrowest that holds a valid input.
    pub fn of<I: Input>(space: &dyn Space<Input = I>, input: &I) -> Self {
        if space.strict().is_none_or(|it| it.is_valid(input)) {
            Self::Strict
        } else {
            Self::Relaxed
        }
    }

    /// Its part of a space.
    pub fn within<I: Input>(self, space: &dyn Space<Input = I>) -> &dyn Space<Input = I> {
        space.strict().filter(|_| self == Self::Strict).unwrap_or(space)
    }
}

impl std::fmt::Display for Domain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(if *self == Self::Strict { "strict" } else { "relaxed" })
    }
}

/// How much of the inputs below some size an enumeration visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    Complete,
    /// Every one whose set has no repeats and is in order.
    UpToOrder,
    /// Not all.
    Partial,
}

type Maker<I> = dyn Fn(&mut dyn Source) -> I + Send + Sync;

/// Inputs of one shape, for [`Space::of_size`]. They are numbered, so threads can share them out.
#[derive(Clone)]
pub struct Block<I> {
    count: u64,
    make: Arc<Maker<I>>,
}

impl<I> Block<I> {
    /// The inputs that `make` builds, given that it always makes one draw below each of `bounds`.
    pub fn new(
        bounds: impl IntoIterator<Item = usize>,
        make: impl Fn(&mut dyn Source) -> I + Send + Sync + 'static,
    ) -> Self {
        let count = bounds.into_iter().fold(1, |count: u64, n| count.saturating_mul(n as u64));
        Self { count, make: Arc::new(make) }
    }

    /// How many there are, or `u64::MAX` if too many to count.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// All of them.
    pub fn into_inputs(self) -> impl Iterator<Item = I> {
        (0..self.count).map(move |index| self.nth(index))
    }

    pub(crate) fn nth(&self, index: u64) -> I {
        (self.make)(&mut Digits(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::corpus::PlainText;
    use crate::engine::testing::{DIGITS, Digits};

    fn visited<I: Input>(space: &dyn Space<Input = I>, below: I, limit: u64) -> (u64, Coverage) {
        let mut count = 0;
        let coverage = space.enumerate_below(&below, limit, &mut |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        (count, coverage)
    }

    #[test]
    fn an_enumeration_claims_only_what_it_visited_and_keeps_to_its_limit() {
        let sets = Digits { has_set: true, ..DIGITS };
        assert_eq!(visited(&DIGITS, vec![0; 3], 111), (111, Coverage::Complete));
        assert_eq!(
            [0, 1].map(|it| visited(&sets, vec![0; it], 9).1),
            [Coverage::Complete, Coverage::UpToOrder]
        );
        assert!(matches!(visited(&DIGITS, vec![0; 5], 640), (1..640, Coverage::Partial)));
        assert_eq!(visited(&PlainText, "a b".into(), 640), (0, Coverage::Partial));
    }

    #[test]
    fn a_space_holds_no_set_unless_it_says_so() {
        assert!(!PlainText.has_set() && PlainText.draw(&mut Seeded::new(1, 0), 9).is_none());
    }
}
