//! A toy problem for the engine's own tests: the sum of a list of digits.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::executor::{Executor, Request, Run};
use super::outcome::{FailureKind, Outcome};
use super::schedule::{Pace, Settings};
use super::skip::Skip;
use crate::{Block, Candidates, Extreme, Observation, Problem, Source, Space, blocks, lower};

pub struct Digits;

impl Space for Digits {
    type Input = Vec<u8>;

    fn print(&self, digits: &Vec<u8>) -> String {
        digits.iter().map(|it| char::from(b'0' + it)).chain(['\n']).collect()
    }

    fn parse(&self, text: &str) -> Result<Vec<u8>, String> {
        Ok(text.trim().bytes().map(|it| it - b'0').collect())
    }

    fn size(&self, digits: &Vec<u8>) -> usize {
        digits.len()
    }

    fn draw(&self, source: &mut dyn Source, max_size: usize) -> Option<Vec<u8>> {
        Some((0..source.within(0..=max_size.min(20))).map(|_| source.below(10) as u8).collect())
    }

    fn is_valid(&self, digits: &Vec<u8>) -> bool {
        digits.iter().all(|&it| it < 10)
    }

    fn smaller<'a>(&'a self, digits: &'a Vec<u8>) -> Candidates<'a, Vec<u8>> {
        let with = |at, len, new: &[u8]| [&digits[..at], new, &digits[at + len..]].concat();
        let deleted = blocks(digits.len()).map(move |(at, len)| with(at, len, &[]));
        let lowered = (0..digits.len()).flat_map(move |at| {
            lower(digits[at].into(), 0).map(move |it| with(at, 1, &[it as u8]))
        });
        Box::new(deleted.chain(lowered).map(|it| Box::new(|| Some(it)) as _))
    }

    fn mutate(&self, digits: &Vec<u8>, source: &mut dyn Source) -> Option<Vec<u8>> {
        let (mut digits, at) = (digits.clone(), source.below(digits.len().max(1)));
        *digits.get_mut(at)? = source.below(12) as u8;
        digits.retain(|&it| it != 0);
        Some(digits)
    }

    fn of_size(&self, size: usize) -> Option<Vec<Block<Vec<u8>>>> {
        let make = move |it: &mut dyn Source| (0..size).map(|_| it.below(10) as u8).collect();
        Some(vec![Block::new(vec![10; size], make)])
    }

    fn extremes(&self, max_size: usize) -> Vec<Extreme<'_, Vec<u8>>> {
        vec![Box::new(move || vec![9; max_size.min(25)])]
    }
}

pub fn sum(digits: &[u8]) -> u32 {
    digits.iter().map(|&it| u32::from(it)).sum()
}

pub fn sums() -> Problem<Vec<u8>, u32> {
    Problem::new("sums", Digits)
        .reference("sum", |it| sum(it))
        .feedback(&[], |it| Observation::default().measuring([sum(it) as usize]))
}

pub fn settings(pace: Pace) -> Settings {
    Settings { seed: 1, max_size: usize::MAX, pace, random_cases: u64::MAX }
}

/// A process whose runs end in these ways, again and again. `None` is the right answer.
pub struct Scripted(&'static [Option<FailureKind>], AtomicUsize);

impl Scripted {
    pub fn new(script: &'static [Option<FailureKind>]) -> Self {
        Self(script, AtomicUsize::new(0))
    }
}

impl Executor<Vec<u8>, u32> for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    fn is_process(&self) -> bool {
        true
    }

    fn run(&self, input: &Vec<u8>, _: Request<'_>) -> Result<Run<u32>, Skip> {
        let result = match self.0[self.1.fetch_add(1, Relaxed) % self.0.len()] {
            None => Ok(sum(input)),
            Some(FailureKind::WrongAnswer) => Ok(sum(input) + 1),
            Some(kind) => Err(Box::new(Outcome::aborted(kind, String::new()))),
        };
        Ok(Run { result, time: Default::default(), is_warm: false })
    }
}
