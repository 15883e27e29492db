//! Exhaustive enumeration.

use std::sync::Arc;

use banrye_model::Domain;

use super::Inputs;
use crate::problem::{Coverage, Visitor};
use crate::source::{Digits, Source};

type Maker<Input> = dyn Fn(&mut dyn Source) -> Input + Send + Sync;

/// Inputs of one shape. They are numbered, so that threads can share them out.
#[derive(Clone)]
pub struct Block<Input> {
    /// The size of each.
    pub size: usize,
    /// How many there are, or `u64::MAX` if too many to count.
    pub count: u64,
    make: Arc<Maker<Input>>,
}

impl<Input> Block<Input> {
    /// The inputs that `make` builds, given that it always draws with the same `bounds`.
    pub fn new(
        size: usize,
        bounds: impl IntoIterator<Item = usize>,
        make: impl Fn(&mut dyn Source) -> Input + Send + Sync + 'static,
    ) -> Self {
        let count = bounds.into_iter().fold(1, |count: u64, n| count.saturating_mul(n as u64));
        Self { size, count, make: Arc::new(make) }
    }

    /// The input numbered `index`.
    pub fn nth(&self, index: u64) -> Input {
        (self.make)(&mut Digits(index))
    }

    /// All of its inputs.
    pub fn into_inputs(self) -> impl Iterator<Item = Input> {
        (0..self.count).map(move |index| self.nth(index))
    }
}

/// A class of inputs that `verify` runs in full.
pub struct Sweep<Input> {
    /// What the class is, to follow the word "every".
    pub description: String,
    /// Its inputs.
    pub blocks: Vec<Block<Input>>,
}

/// The number of inputs in `blocks`.
pub fn count<Input>(blocks: &[Block<Input>]) -> u64 {
    blocks.iter().fold(0, |total, block| total.saturating_add(block.count))
}

/// Every valid input of at most `size` cells.
pub fn up_to<B: Inputs>(size: usize, domain: Domain) -> Vec<Block<B::Input>> {
    (1..=size).flat_map(|size| B::of_size(size, domain)).collect()
}

pub(super) fn enumerate_below<B: Inputs>(
    size: usize,
    domain: Domain,
    limit: u64,
    visit: Visitor<'_, B::Input>,
) -> Coverage {
    let mut blocks = Vec::new();
    let can_finish = (1..size).all(|size| {
        blocks.extend(B::of_size(size, domain));
        count(&blocks) <= limit
    });
    // With no proof in reach, the very smallest inputs are still worth a look.
    let wanted = if can_finish { limit } else { limit / 64 };
    let mut inputs = blocks.into_iter().flat_map(Block::into_inputs).take(wanted as usize);
    if inputs.try_for_each(visit).is_continue() && can_finish {
        B::ENUMERATION
    } else {
        Coverage::Partial
    }
}
