//! `banrye overnight`: runs the fuzz targets for a long time, and sorts what they turn up.
//!
//! The time is cut into *slices*, each one run of one target. A finding ends only its slice. All
//! state is in the work directory, and each slice is journalled as it ends, so a run can be
//! interrupted at any point and resumed.

mod candidates;
mod journal;
mod libfuzzer;
mod triage;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub use journal::Slice;
pub use libfuzzer::Fuzzers;
pub use triage::Finding;

use crate::builtin::Builtin;
use crate::corpus::{Corpus, Reach, StoreError};
use crate::files::{self, FileError, short_hash};
use crate::fuzzing::encode;
use crate::problems::BuiltinId;
use crate::stop::Stop;
use crate::with_builtin;
use journal::Journal;
use libfuzzer::Target;

/// A slice begins by running its whole corpus again, so short ones are wasteful. Long ones share
/// the time badly, and give few points for the coverage curve.
const SLICE_SECONDS: std::ops::RangeInclusive<u64> = 1..=600;
const SLICES_PER_JOB: u64 = 24;

/// What to run.
pub struct Options {
    /// Where all state and results go.
    pub work: PathBuf,
    /// The total time on the clock, an interrupted run's included.
    pub budget: Duration,
    /// How many fuzzers run at once.
    pub jobs: usize,
    /// Makes this machine's run differ from another's.
    pub seed: u64,
    /// The user's interrupt.
    pub stop: Stop,
}

/// What the work directory holds after a run.
pub struct Night {
    /// Every slice so far, earlier runs' included.
    pub slices: Vec<Slice>,
    /// The time that an interrupted run had used before this one went on with it.
    pub resumed_after: Duration,
    /// Bugs, each once.
    pub findings: Vec<Finding>,
    /// Cases that would make the regression corpus stronger.
    pub candidates: Corpus,
    /// Where they are stored, in the corpus format.
    pub candidates_directory: PathBuf,
}

impl Night {
    /// Each target's slices, in the order in which the targets first ran.
    pub fn by_target(&self) -> Vec<Vec<&Slice>> {
        let mut targets: Vec<Vec<&Slice>> = Vec::new();
        for slice in &self.slices {
            match targets.iter_mut().find(|slices| slices[0].target == slice.target) {
                Some(slices) => slices.push(slice),
                None => targets.push(vec![slice]),
            }
        }
        targets
    }
}

/// Why a run could not go on.
#[derive(Debug, thiserror::Error)]
pub enum OvernightError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A candidate could not be stored.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The checkout, cargo-fuzz or a fuzzer is not as it should be.
    #[error("{0}")]
    Setup(String),
}

/// Fuzzes until the budget is used or the user interrupts, then sorts the results. `progress` hears
/// what is going on and the executions so far.
pub fn run(
    fuzzers: &Fuzzers,
    options: &Options,
    corpus: &Corpus,
    progress: impl Fn(&str, u64) + Sync,
) -> Result<Night, OvernightError> {
    let mut journal = Journal::open(&options.work)?;
    let mut targets = Vec::from(Target::parsers());
    for id in BuiltinId::ALL {
        targets.extend(with_builtin!(id, B => seed::<B>(id, corpus, &options.work))?);
    }

    let resumed_after = journal.unfinished_time();
    let left = options.budget.saturating_sub(resumed_after);
    let slice = (options.budget.as_secs() / SLICES_PER_JOB)
        .clamp(*SLICE_SECONDS.start(), *SLICE_SECONDS.end());
    let schedule = Mutex::new(Schedule { journal: &mut journal, running: Vec::new() });
    let began = Instant::now();
    let job = || -> Result<(), OvernightError> {
        let lock = || schedule.lock().expect("no job panics while it holds the lock");
        loop {
            let seconds = left.saturating_sub(began.elapsed()).as_secs_f64().round() as u64;
            if seconds == 0 || options.stop.interrupted() {
                return Ok(());
            }
            let (target, number) = lock().next(&targets, slice);
            progress(&format!("fuzzing {}", target.name), lock().executions());
            let seed = options.seed.wrapping_mul(1_000_003).wrapping_add(number);
            let mut done =
                fuzzers.run(target, &options.work, seconds.min(slice), seed, &options.stop)?;
            done.clock = (resumed_after + began.elapsed()).as_secs_f64();
            lock().finish(done)?;
        }
    };
    std::thread::scope(|scope| {
        let jobs: Vec<_> = (0..options.jobs).map(|_| scope.spawn(job)).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("no job panics"))
    })?;
    if !options.stop.interrupted() {
        journal.finish_run()?;
    }

    progress("sorting what was found", 0);
    let candidates_directory = options.work.join("candidates");
    let (findings, candidates) = triage::sort(&options.work, &candidates_directory, corpus)?;
    Ok(Night {
        slices: journal.slices(),
        resumed_after,
        findings,
        candidates,
        candidates_directory,
    })
}

/// Seeds a problem's fuzzer and the parsers' from the corpus. Returns the problem's target, and a
/// hunt for each fault that nothing refutes yet.
fn seed<B: Builtin>(id: BuiltinId, corpus: &Corpus, work: &Path) -> Result<Vec<Target>, FileError> {
    let target = Target::agreement(id);
    for case in corpus.of(id) {
        let texts = [case.input.clone(), case.records[0].text()].map(String::into_bytes);
        let seeds = texts.map(|text| (Target::parse(), text));
        for (target, bytes) in
            seeds.into_iter().chain([(target.clone(), encode::<B>(&case.typed::<B>()))])
        {
            files::create(&target.inputs(work).join(short_hash(&bytes)), bytes)?;
        }
    }
    let hunts = Reach::of::<B>(corpus.of(id)).surviving.into_iter().map(|it| Target::hunt(id, it));
    Ok(std::iter::once(target).chain(hunts).collect())
}

struct Schedule<'a> {
    journal: &'a mut Journal,
    running: Vec<String>,
}

impl Schedule<'_> {
    /// The target that has had the least time for its weight, and a number that no slice has had.
    fn next<'t>(&mut self, targets: &'t [Target], slice: u64) -> (&'t Target, u64) {
        let slices = self.journal.slices();
        let of = |target: &'t Target| slices.iter().filter(|done| done.target == target.name);
        let time = |target: &'t Target| {
            let running = self.running.iter().filter(|name| **name == target.name).count();
            (of(target).map(|done| done.seconds).sum::<f64>() + running as f64 * slice as f64)
                / target.weight
        };
        let is_caught =
            |target: &'t Target| target.fault.is_some() && of(target).any(|it| it.found);
        let open = targets.iter().filter(|target| !is_caught(target));
        let target =
            open.min_by(|a, b| time(a).total_cmp(&time(b))).expect("`parse` is always open");
        self.running.push(target.name.clone());
        (target, (slices.len() + self.running.len()) as u64)
    }

    fn finish(&mut self, slice: Slice) -> Result<(), FileError> {
        if let Some(index) = self.running.iter().position(|name| *name == slice.target) {
            self.running.swap_remove(index);
        }
        self.journal.record(slice)
    }

    fn executions(&self) -> u64 {
        self.journal.slices().iter().map(|slice| slice.executions).sum()
    }
}
