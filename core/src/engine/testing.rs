//! A toy problem for the engine's own tests: the sum of a list of digits.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::executor::{Executor, Request, Run};
use super::oracle::{Basis, Judgement, Oracle, Rigour, Witnesses};
use super::outcome::{FailureKind, Outcome};
use super::schedule::{Pace, Settings};
use super::shrink::Effort;
use super::skip::{Severity, Skip};
use super::sources::Batch;
use super::suite::Suite;
use crate::{Behaviour, Block, Candidates, Extreme, Observation, Problem, Source, Space};
use crate::{blocks, lower};

pub struct Digits {
    pub base: u8,
    /// Of those that are drawn.
    pub longest: usize,
    pub strict: Option<&'static Digits>,
    /// From this size up, the inputs cannot be listed.
    pub unlisted: usize,
    pub has_set: bool,
}

pub const DIGITS: Digits =
    Digits { base: 10, longest: 20, strict: None, unlisted: usize::MAX, has_set: false };
/// Its strict inputs have no 8 and no 9.
pub const MIXED: Digits = Digits { strict: Some(&Digits { base: 8, ..DIGITS }), ..DIGITS };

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
        let length = source.within(0..=max_size.min(self.longest));
        Some((0..length).map(|_| source.below(self.base.into()) as u8).collect())
    }

    fn is_valid(&self, digits: &Vec<u8>) -> bool {
        digits.iter().all(|&it| it < self.base)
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
        let base = self.base.into();
        let make = move |it: &mut dyn Source| (0..size).map(|_| it.below(base) as u8).collect();
        (size < self.unlisted).then(|| vec![Block::new(vec![base; size], make)])
    }

    fn has_set(&self) -> bool {
        self.has_set
    }

    fn extremes(&self, max_size: usize) -> Vec<Extreme<'_, Vec<u8>>> {
        [self.base - 1, 0].map(|it| Box::new(move || vec![it; max_size.min(25)]) as _).into()
    }

    fn draw_large(&self, source: &mut dyn Source, max_size: usize) -> Option<Vec<u8>> {
        Some((0..max_size.min(24)).map(|_| source.below(self.base.into()) as u8).collect())
    }

    fn strict(&self) -> Option<&dyn Space<Input = Vec<u8>>> {
        self.strict.map(|it| it as _)
    }
}

pub fn sum(digits: &[u8]) -> u32 {
    digits.iter().map(|&it| u32::from(it)).sum()
}

/// The sum, but wrong wherever there is this digit.
pub fn wrong_on(digit: u8) -> impl Fn(&Vec<u8>) -> u32 + Copy {
    move |it| sum(it) + u32::from(it.contains(&digit))
}

pub fn sums() -> Problem<Vec<u8>, u32> {
    sums_over(DIGITS)
}

pub fn sums_over(space: Digits) -> Problem<Vec<u8>, u32> {
    const BEHAVIOURS: [Behaviour; 3] =
        [Behaviour::new("seven", ""), Behaviour::relaxed("nine", ""), Behaviour::new("never", "")];
    Problem::new("sums", space).reference("sum", |it| sum(it)).feedback(&BEHAVIOURS, |it| {
        let mut seen = Observation::default().measuring([sum(it) as usize]);
        seen.note(0usize, it.contains(&7));
        seen.note(1usize, it.contains(&9));
        seen
    })
}

pub fn settings(pace: Pace) -> Settings {
    Settings { seed: 1, max_size: usize::MAX, pace, random_cases: u64::MAX }
}

/// The inputs that are these words, as in `"12 7"`.
pub fn inputs(words: &str) -> Vec<Vec<u8>> {
    words.split_whitespace().map(|it| DIGITS.parse(it).unwrap()).collect()
}

/// The same as one batch, which processes run together.
pub fn batch<'a>(words: &str) -> Batch<'a, Vec<u8>> {
    let inputs = inputs(words);
    Batch { length: inputs.len() as u64, ..Batch::new("listed", inputs.into_iter()) }
}

/// How a run ends. `None` is the right answer.
pub type End = Option<FailureKind>;
type Script<'a> = dyn Fn(&[u8], Request<'_>) -> Result<End, Skip> + Sync + 'a;

/// A process that takes a second for each digit. Its crash on an 8 has a cause of its own.
pub struct Process<'a> {
    script: Box<Script<'a>>,
    /// Whether it still has warm runs, which can take many inputs at once.
    pub is_warm: AtomicBool,
    pub is_known_fault: bool,
}

impl<'a> Process<'a> {
    pub fn new(script: impl Fn(&[u8], Request<'_>) -> Result<End, Skip> + Sync + 'a) -> Self {
        Self { script: Box::new(script), is_warm: false.into(), is_known_fault: false }
    }

    pub fn failing(kind: FailureKind, fails: impl Fn(&[u8]) -> bool + Sync + 'a) -> Self {
        Self::new(move |it, _| Ok(fails(it).then_some(kind)))
    }

    /// One whose runs end in these ways, again and again.
    pub fn scripted(ends: &'a [End]) -> Self {
        let runs = AtomicUsize::new(0);
        Self::new(move |_, _| Ok(ends[runs.fetch_add(1, Relaxed) % ends.len()]))
    }

    pub fn warm(self) -> Self {
        Self { is_warm: true.into(), ..self }
    }

    pub fn known_fault(self) -> Self {
        Self { is_known_fault: true, ..self }
    }
}

impl Executor<Vec<u8>, u32> for Process<'_> {
    fn name(&self) -> &str {
        "process"
    }

    fn is_process(&self) -> bool {
        true
    }

    fn is_known_fault(&self) -> bool {
        self.is_known_fault
    }

    fn run(&self, input: &Vec<u8>, how: Request<'_>) -> Result<Run<u32>, Skip> {
        let result = match (self.script)(input, how)? {
            None => Ok(sum(input)),
            Some(FailureKind::WrongAnswer) => Ok(sum(input) + 1),
            Some(kind) => Err(Box::new(Outcome::aborted(kind, input.contains(&8).to_string()))),
        };
        let is_warm = self.is_warm.load(Relaxed) && !how.is_fresh;
        Ok(Run { result, time: Duration::from_secs(input.len() as u64), is_warm })
    }

    fn run_many(&self, inputs: &[&Vec<u8>]) -> Vec<Option<Run<u32>>> {
        let answer = |it| self.run(it, Request::default()).ok().filter(|it| it.result.is_ok());
        inputs.iter().copied().filter(|_| self.is_warm.load(Relaxed)).map(answer).collect()
    }

    fn effort(&self, _: FailureKind) -> Effort {
        Effort { enumeration: 200, ..Effort::THOROUGH }
    }

    fn fails_alike(&self, one: &Outcome, other: &Outcome) -> bool {
        one.abnormal == other.abnormal
    }

    fn distrust_warm_runs(&self) {
        self.is_warm.store(false, Relaxed);
    }
}

/// What an oracle can be asked.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Expected,
    Corroborate,
    Vouch,
    Breakdown { is_over: bool },
}

/// An oracle that knows the sums, and refuses to say wherever its function holds.
pub struct Refusing<'a>(pub &'a (dyn Fn(Asked, &[u8]) -> bool + Sync));

pub const WILLING: Refusing<'static> = Refusing(&|_, _| false);

impl Refusing<'_> {
    pub fn suite(&self) -> Suite<'_, Vec<u8>, u32> {
        let (sound, faults, feedback) = Default::default();
        Suite { name: "sums", space: &DIGITS, oracle: self, feedback, sound, faults }
    }

    fn ask(&self, asked: Asked, input: &[u8]) -> Result<(), Skip> {
        if self.0(asked, input) { Err(Skip::new(Severity::Routine, "refused")) } else { Ok(()) }
    }
}

impl Oracle<Vec<u8>, u32> for Refusing<'_> {
    fn expected(&self, input: &Vec<u8>, _: Rigour) -> Result<u32, Skip> {
        self.ask(Asked::Expected, input).map(|()| sum(input))
    }

    fn judge(&self, _: &Vec<u8>, expected: &u32, actual: &u32) -> Result<Judgement, Skip> {
        Ok(Judgement { is_accepted: expected == actual, basis: Basis::Checker, objection: None })
    }

    fn print<'a>(&self, answer: &'a u32) -> Cow<'a, str> {
        answer.to_string().into()
    }

    fn vouch(&self, input: &Vec<u8>, _: &u32, _: &Outcome) -> Result<Witnesses, Skip> {
        self.ask(Asked::Vouch, input).map(|()| Witnesses::default())
    }

    fn corroborate(&self, input: &Vec<u8>, _: &u32, _: &Outcome) -> Result<(), Skip> {
        self.ask(Asked::Corroborate, input)
    }

    fn breakdown(&self, is_over: bool) -> Option<Skip> {
        self.ask(Asked::Breakdown { is_over }, &[]).err()
    }
}
