//! The order in which `check` tries a built-in problem's inputs.
//!
//! The corpus comes first, then the very smallest inputs. After that the kinds take turns, so that
//! a program that manages only a hundred runs still meets each of them.

use std::collections::VecDeque;

use banrye_model::{Domain, TextInput};

use super::Builtin;
use super::explore::Explorer;
use super::family::{Extreme, extremes};
use super::generate::{edited, generate, largest, smallest_size};
use super::sweep::Block;
use crate::check::Ticket;
use crate::source::{Seeded, Source};

/// How many of the smallest inputs run before the kinds take turns.
const SMALLEST_FIRST: u64 = 16;
const TURNS: [Turn; 8] = {
    use Turn::{Enumerated, Guided, Mutated, Random};
    [Guided, Random, Enumerated, Guided, Mutated, Guided, Random, Enumerated]
};
/// Large inputs are slow, so the gap between two of them grows up to this many inputs.
const MAX_GAP: u64 = 2_000;
const SMALL_CELLS: usize = 400;
/// The guided search takes many steps for each of its first inputs, which every program gets to
/// run, and few for the later ones, when it would hold up a fast program.
const GUIDED_STEPS: [(u64, usize); 3] = [(16, 100), (750, 400), (u64::MAX, 2)];

/// What a sequence depends on.
#[derive(Clone, Copy)]
pub struct Choices {
    /// Fixes the random inputs.
    pub seed: u64,
    /// The widest domain to draw from.
    pub domain: Domain,
    /// No input is larger.
    pub max_size: usize,
    /// Enumerates up to this size before anything random, and no further.
    pub exhaust: Option<usize>,
}

#[derive(Clone, Copy)]
enum Turn {
    Enumerated,
    Guided,
    Mutated,
    Random,
}

/// An endless sequence of inputs.
pub struct Sequence<B: Builtin> {
    choices: Choices,
    stored: Vec<B::Input>,
    index: u64,
    enumeration: Enumeration<B>,
    explorer: Explorer<B>,
    guided: u64,
    extremes: VecDeque<Extreme<B::Input>>,
    large: u64,
    next_large: u64,
}

impl<B: Builtin> Sequence<B> {
    /// The sequence that starts with those of `stored` that `choices` allow.
    pub fn new(choices: Choices, stored: &[B::Input]) -> Self {
        let Choices { seed, domain, max_size, exhaust } = choices;
        let is_allowed = |input: &&B::Input| input.domain() <= domain && input.cells() <= max_size;
        let mut stored: Vec<_> = stored.iter().filter(is_allowed).cloned().collect();
        // Only a strict input proves a submission wrong, so those go first.
        stored.sort_by_key(|input| (input.domain(), input.cells()));
        let last_size = exhaust.unwrap_or(usize::MAX).min(max_size);
        Self {
            choices,
            stored,
            index: 0,
            enumeration: Enumeration { domain, size: 0, last_size, blocks: Vec::new(), next: 0 },
            explorer: Explorer::new(Seeded::new(seed, u64::MAX), domain, max_size),
            guided: 0,
            extremes: extremes::<B>(domain, max_size).into(),
            large: 0,
            next_large: 0,
        }
    }

    fn random(&self, kind: &'static str, cap: usize) -> Ticket<'static, B::Input> {
        let Choices { seed, domain, max_size, .. } = self.choices;
        let is_strict = (self.index / TURNS.len() as u64).is_multiple_of(2)
            && smallest_size::<B>(Domain::Strict) <= max_size;
        let (domain, mut source) =
            (if is_strict { Domain::Strict } else { domain }, Seeded::new(seed, self.index));
        Ticket::lazy(kind, move || Some(generate::<B>(&mut source, domain, cap.min(max_size))))
    }

    /// A family member, or a random input near the largest size.
    fn large(&mut self) -> Ticket<'static, B::Input> {
        self.large += 1;
        let past_the_largest = self.large.saturating_sub(B::FAMILIES.len() as u64);
        self.next_large = self.index + (8 + 4 * past_the_largest).min(MAX_GAP);
        if past_the_largest % 3 != 1
            && let Some(member) = self.extremes.pop_front()
        {
            return Ticket::lazy("extreme", move || Some(member.build()));
        }
        let Choices { seed, domain, max_size, .. } = self.choices;
        let mut source = Seeded::new(seed, self.index);
        Ticket::lazy("extreme", move || Some(largest::<B>(&mut source, domain, max_size)))
    }

    fn mutated(&self) -> Ticket<'static, B::Input> {
        let Choices { seed, domain, max_size, .. } = self.choices;
        if self.stored.is_empty() {
            return self.random("random", SMALL_CELLS);
        }
        let source: &mut dyn Source = &mut Seeded::new(seed, self.index);
        let (parent, edits) =
            (self.stored[source.below(self.stored.len())].clone(), source.within(1..=6));
        Ticket::ready("mutated", edited::<B>(parent, edits, source, domain, max_size))
    }

    fn guided(&mut self) -> Ticket<'static, B::Input> {
        self.guided += 1;
        let steps =
            GUIDED_STEPS.iter().find(|(until, _)| self.guided <= *until).map_or(1, |it| it.1);
        Ticket::ready("guided", self.explorer.most_demanding(steps))
    }
}

impl<B: Builtin> Iterator for Sequence<B> {
    type Item = Ticket<'static, B::Input>;

    fn next(&mut self) -> Option<Self::Item> {
        self.index += 1;
        if let Some(input) = self.stored.get(self.index as usize - 1) {
            return Some(Ticket::ready("corpus", input.clone()));
        }
        let essential = self.choices.exhaust.is_some();
        if (essential || self.index <= self.stored.len() as u64 + SMALLEST_FIRST)
            && let Some(ticket) = self.enumeration.next()
        {
            return Some(Ticket { essential, ..ticket });
        }
        if self.index >= self.next_large {
            return Some(self.large());
        }
        let cap = if self.index % 64 < 8 { 8 * SMALL_CELLS } else { SMALL_CELLS };
        Some(match TURNS[self.index as usize % TURNS.len()] {
            Turn::Enumerated => {
                self.enumeration.next().unwrap_or_else(|| self.random("random", cap))
            }
            Turn::Guided => self.guided(),
            Turn::Mutated => self.mutated(),
            Turn::Random => self.random("random", cap),
        })
    }
}

/// Every input, by rising size.
struct Enumeration<B: Builtin> {
    domain: Domain,
    size: usize,
    last_size: usize,
    /// What is left of this size, the next block last.
    blocks: Vec<Block<B::Input>>,
    next: u64,
}

impl<B: Builtin> Enumeration<B> {
    fn next(&mut self) -> Option<Ticket<'static, B::Input>> {
        while self.blocks.is_empty() {
            self.size = Some(self.size + 1).filter(|&size| size <= self.last_size)?;
            self.blocks = B::of_size(self.size, self.domain);
            self.blocks.reverse();
        }
        let block = self.blocks.last()?;
        let input = block.nth(self.next);
        self.next = (self.next + 1) % block.count;
        if self.next == 0 {
            self.blocks.pop();
        }
        Some(Ticket {
            completes_size: self.blocks.is_empty().then_some(self.size),
            ..Ticket::ready("enumerated", input)
        })
    }
}
