//! Guided search: keep the inputs that do something rare, and mutate them.
//!
//! Each behaviour, and each level of each measure, is a *niche* that holds a few inputs. Parents
//! come from the niches that have been hit least, so effort flows to whatever is rare, and an input
//! that is halfway to something rarer still is kept alive. The niches are fixed, so memory is too.

use banrye_model::{Domain, TextInput};

use super::Builtin;
use super::behaviour::{MEASURES, Observation};
use super::generate::{edited, generate};
use crate::source::{Seeded, Source};

/// Needles are as likely in small grids as in large ones, and far cheaper to look for there.
const MAX_CELLS: usize = 320;
const NICHE_CAPACITY: usize = 12;
/// Small values of a measure are levels of their own, and larger ones share four a doubling.
const LEVELS: usize = 48;

/// The state of one guided search.
pub struct Explorer<B: Builtin> {
    source: Seeded,
    domain: Domain,
    max_size: usize,
    niches: Vec<Niche<B::Input>>,
    /// The niches that hold an input.
    settled: Vec<usize>,
}

#[derive(Clone)]
struct Niche<Input> {
    inputs: Vec<Input>,
    hits: u64,
    /// How many of its inputs [`Explorer::most_demanding`] has handed out.
    served: u32,
}

impl<B: Builtin> Explorer<B> {
    /// A search from nothing.
    pub fn new(source: Seeded, domain: Domain, max_size: usize) -> Self {
        let empty = Niche { inputs: Vec::new(), hits: 0, served: 0 };
        let niches = vec![empty; B::BEHAVIOURS.len() + MEASURES * LEVELS];
        Self { source, domain, max_size: max_size.min(MAX_CELLS), niches, settled: Vec::new() }
    }

    /// Makes one more valid input, and learns from it.
    pub fn step(&mut self) -> (B::Input, Observation) {
        let source: &mut dyn Source = &mut self.source;
        let input = if self.settled.is_empty() || source.one_in(8) {
            generate::<B>(source, self.domain, self.max_size)
        } else {
            let rivals = [(); 6].map(|()| &self.niches[source.pick(&self.settled)]);
            let rivals = rivals.into_iter().take(source.within(1..=6));
            let rarest = rivals.min_by_key(|niche| niche.hits).expect("there is at least one");
            let parent = rarest.inputs[source.below(rarest.inputs.len())].clone();
            let edits = source.within(1..=3);
            edited::<B>(parent, edits, source, self.domain, self.max_size)
        };
        let observation = B::observe(&input);
        for index in Self::niches_of(observation) {
            self.offer(index, &input);
        }
        (input, observation)
    }

    /// Takes `steps` steps, and returns the input least like those returned before. This is how a
    /// slow program gets the benefit of a fast search.
    pub fn most_demanding(&mut self, steps: usize) -> B::Input {
        let mut best = (f64::MIN, None);
        for _ in 0..steps.max(1) {
            let (input, observation) = self.step();
            let novelty = |index: usize| {
                let niche = &self.niches[index];
                let weight = if index < B::BEHAVIOURS.len() { 4.0 } else { 1.0 };
                weight / f64::from(niche.served + 1).powi(2)
            };
            let score = Self::niches_of(observation).map(novelty).sum();
            if score > best.0 {
                best = (score, Some((input, observation)));
            }
        }
        let (input, observation) = best.1.expect("at least one step was taken");
        Self::niches_of(observation).for_each(|index| self.niches[index].served += 1);
        input
    }

    fn offer(&mut self, index: usize, input: &B::Input) {
        let source: &mut dyn Source = &mut self.source;
        let niche = &mut self.niches[index];
        niche.hits += 1;
        if niche.inputs.is_empty() {
            self.settled.push(index);
        }
        if niche.inputs.len() < NICHE_CAPACITY {
            niche.inputs.push(input.clone());
        } else if niche.hits < 1_000 || niche.hits.is_multiple_of(16) {
            // Mostly the smaller input wins, which keeps mutations sharp. Not always, or the niche
            // would lose the room that a rarer behaviour may need.
            let rival = &mut niche.inputs[source.below(NICHE_CAPACITY)];
            if input.cells() <= rival.cells() || source.one_in(2) {
                rival.clone_from(input);
            }
        }
    }

    fn niches_of(observation: Observation) -> impl Iterator<Item = usize> {
        let count = B::BEHAVIOURS.len();
        let behaviours = (0..count).filter(move |&index| observation.behaviours.has(index));
        let measured = observation.measures.into_iter().enumerate().filter(|&(_, value)| value > 0);
        behaviours.chain(measured.map(move |(which, value)| count + which * LEVELS + level(value)))
    }
}

fn level(value: usize) -> usize {
    let dropped_bits = value.ilog2().saturating_sub(2) as usize;
    (4 * dropped_bits + (value >> dropped_bits)).min(LEVELS - 1)
}
