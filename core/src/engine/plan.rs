//! How a campaign is run.

use std::time::Duration;

use super::oracle::Rigour;
use super::stop::Stop;

/// What is going on.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// Building a program that was not needed before.
    Building,
    /// Finding out whether the problem's own inputs and sources are any good.
    Validating,
    /// Running a problem's solutions on its tests.
    Testing,
    /// Trying edits of a correct solution on them.
    Mutating,
    /// Running inputs.
    Searching,
    /// Running a failure again.
    Confirming,
    /// Shrinking, now at this size.
    Shrinking(usize),
    /// Looking for the cause of a failure.
    Explaining,
}

/// Hears the current stage and the inputs run in it so far.
pub type Progress<'a> = &'a (dyn Fn(Stage, u64) + Sync);

/// What stays the same throughout a campaign.
#[derive(Clone)]
pub struct Plan<'a> {
    /// How many inputs run at once.
    pub jobs: usize,
    /// From [`Rigour::Search`] up the references are under test too: the search goes on when every
    /// known fault is refuted, and ends at their first conflict.
    pub rigour: Rigour,
    /// The most steps that shrinking wanders in vain.
    pub patience: u64,
    /// The user's interrupt.
    pub stop: Stop,
    /// Who is told what is going on.
    pub progress: Progress<'a>,
}

impl Plan<'_> {
    /// On one thread, with nobody watching.
    pub fn quiet(rigour: Rigour, patience: u64) -> Self {
        Self { jobs: 1, rigour, patience, stop: Stop::default(), progress: &|_, _| {} }
    }

    pub(super) fn tests_references(&self) -> bool {
        self.rigour >= Rigour::Search
    }

    /// Runs `work` once for each job, on this thread and as many others as that takes.
    pub(super) fn on_each_job(&self, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            (1..self.jobs).for_each(|_| drop(scope.spawn(work)));
            work();
        });
    }
}

/// When to stop searching. Both limits count from the campaign's start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    /// The search time. Confirming and shrinking are extra.
    pub time: Option<Duration>,
    /// The number of inputs.
    pub cases: Option<u64>,
    /// Whether the time holds for essential inputs too.
    pub is_firm: bool,
}
