//! `banrye verify`: the sound implementations must agree, and every known fault must be refuted.
//!
//! Each problem is a campaign that advances in *rounds*. A round is a fixed list of tasks that run
//! in parallel and are merged in order, so the threads decide only how soon a round ends.

mod campaign;
mod tally;

use std::time::{Duration, Instant};

use banrye_model::Domain;
use rayon::prelude::*;

use crate::builtin::fault::Refutation;
use crate::builtin::panel::Disagreement;
use crate::corpus::Corpus;
use crate::problems::BuiltinId;
use crate::stop::Stop;
use crate::with_builtin;
use campaign::Campaign;

/// With shrinking, this keeps a default run under 10 s on two cores.
const DEFAULT_BUDGET: Duration = Duration::from_secs(7);
/// A problem with a surviving fault gets this many times the others' share of the search.
const SURVIVOR_SHARE: u32 = 8;

/// What to run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Fixes the random inputs.
    pub seed: u64,
    /// The time for enumeration and search together. The enumeration is cut short for it only if
    /// it is given and `exhaust` is not.
    pub budget: Option<Duration>,
    /// Stops each problem's random and guided search after this many inputs.
    pub cases: Option<u64>,
    /// No input is larger.
    pub max_size: Option<usize>,
    /// The depth of the enumeration, in cells.
    pub exhaust: Option<usize>,
    /// The user's interrupt.
    pub stop: Stop,
}

/// What was run for one problem, and what came of it.
#[derive(Debug)]
pub struct Report {
    /// The problem.
    pub problem: BuiltinId,
    /// The implementations that had to agree on strict inputs, and on relaxed ones.
    pub sound: [Vec<&'static str>; 2],
    /// The enumerations.
    pub sweeps: Vec<SweepReport>,
    /// The other inputs.
    pub counts: Counts,
    /// The behaviours that no input reached.
    pub behaviours_missed: Vec<&'static str>,
    /// How many behaviours the problem has.
    pub behaviours: usize,
    /// A disagreement between sound implementations. It ends the campaign.
    pub disagreement: Option<Disagreement>,
    /// Every known fault.
    pub faults: Vec<FaultReport>,
}

/// How far an enumeration got.
#[derive(Debug)]
pub struct SweepReport {
    /// The class of inputs, to follow the word "every".
    pub description: String,
    /// How many were run.
    pub done: u64,
    /// How many there are.
    pub total: u64,
}

/// The inputs run outside the enumerations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// From the corpus.
    pub corpus: u64,
    /// From the extreme families.
    pub extreme: u64,
    /// From the generator.
    pub random: u64,
    /// From guided search.
    pub guided: u64,
    /// Those on which the naive reference ran out of its work budget.
    pub naive_skips: u64,
}

/// The fate of one known fault.
#[derive(Debug)]
pub struct FaultReport {
    /// Its name.
    pub name: &'static str,
    /// Its mistake.
    pub mistake: &'static str,
    /// The domain in which it should be refuted.
    pub domain: Domain,
    /// Its counterexample, unless it survived.
    pub refutation: Option<Refutation>,
}

impl Report {
    /// All inputs run.
    pub fn cases(&self) -> u64 {
        let Counts { corpus, extreme, random, guided, .. } = self.counts;
        corpus + extreme + random + guided + self.sweeps.iter().map(|sweep| sweep.done).sum::<u64>()
    }

    /// Whether there is a disagreement or a surviving fault.
    pub fn has_finding(&self) -> bool {
        self.disagreement.is_some() || self.faults.iter().any(|fault| fault.refutation.is_none())
    }
}

/// A campaign, whatever its problem.
trait Rounds: Send {
    /// Runs a round of the enumeration. Returns the inputs run, which is 0 when it is over.
    fn enumerate(&mut self, stop: &Stop) -> u64;
    /// Runs the stored inputs and the extreme families.
    fn run_fixed_inputs(&mut self, stop: &Stop) -> u64;
    /// Runs a round of random and guided search. Returns 0 when it is over.
    fn search(&mut self, stop: &Stop) -> u64;
    fn has_survivor(&self) -> bool;
    /// Shrinks what was found.
    fn finish(self: Box<Self>) -> Report;
}

/// Verifies `problems` on the current rayon pool. `progress` hears the name of each stage and the
/// inputs run so far.
pub fn verify(
    problems: &[BuiltinId],
    options: &Options,
    corpus: &Corpus,
    mut progress: impl FnMut(&str, u64),
) -> Vec<Report> {
    let budget = options.budget.or(options.cases.is_none().then_some(DEFAULT_BUDGET));
    let search_stop = options.stop.after(budget);
    let sweep_budget = options.budget.filter(|_| options.exhaust.is_none());
    let sweep_stop = options.stop.after(sweep_budget.map(|budget| budget.mul_f64(0.75)));
    let start = |&id: &BuiltinId| -> Box<dyn Rounds> {
        with_builtin!(id, B => Box::new(Campaign::<B>::new(id, options, corpus.of(id))))
    };
    let mut campaigns: Vec<_> = problems.iter().map(start).collect();

    let mut cases = 0;
    let mut note = |stage: &str, ran: u64| {
        cases += ran;
        progress(stage, cases);
        ran
    };
    take_turns(&mut campaigns, &sweep_stop, |it| note("enumerating", it.enumerate(&sweep_stop)));
    for campaign in &mut campaigns {
        note("running extreme inputs", campaign.run_fixed_inputs(&options.stop));
    }
    // A long enumeration must not leave the search with nothing.
    let least = options.stop.after(budget.map(|budget| budget / 8));
    take_turns(&mut campaigns, &least, |it| note("searching", it.search(&least)));
    take_turns(&mut campaigns, &search_stop, |it| note("searching", it.search(&search_stop)));
    note("shrinking", 0);
    campaigns.into_par_iter().map(Rounds::finish).collect()
}

/// Gives the next round to the campaign that has had the least time, until none has work left.
fn take_turns(
    campaigns: &mut [Box<dyn Rounds>],
    stop: &Stop,
    mut round: impl FnMut(&mut dyn Rounds) -> u64,
) {
    let mut waiting: Vec<_> = campaigns.iter_mut().map(|it| (Duration::ZERO, it)).collect();
    while let Some(next) = (0..waiting.len()).min_by_key(|&index| waiting[index].0) {
        if stop.reached() {
            return;
        }
        let (spent, campaign) = &mut waiting[next];
        let began = Instant::now();
        let ran = round(campaign.as_mut());
        *spent += began.elapsed() / if campaign.has_survivor() { SURVIVOR_SHARE } else { 1 };
        if ran == 0 {
            waiting.remove(next);
        }
    }
}
