//! `banrye check`: the smallest counterexample for anyone's program.
//!
//! Workers *search* until one input looks bad. With the workers stopped, that *suspect* is
//! examined: run again in fresh processes, shrunk, confirmed and explained. A suspect that does not
//! hold up is dismissed, and the search goes on.

mod confirm;
mod doubt;
mod exam;
mod examine;
mod explain;
mod hints;
mod minimize;
mod report;
mod sanitizer;
pub mod saved;
mod search;
mod tally;
mod trial;

use std::io;
use std::time::{Duration, Instant};

use banrye_runner::{BuildError, Limits, Runner};

pub use doubt::{Doubt, Weight};
pub use exam::{Exam, InputOf, Ticket, Tickets};
pub use report::{Build, Counterexample, Report, Verdict};
pub use tally::Tally;

use crate::stop::Stop;
use examine::Examination;
use search::{Allowance, Search};
use trial::Trial;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);
/// The sanitizer build gets one part in this many of the time, or of the cases.
const SANITIZER_SHARE: u32 = 4;
const FEW_CASES: u64 = 100;

/// How to search.
pub struct Plan {
    /// The search time. If neither this nor `cases` is given, it is 10 s.
    pub budget: Option<Duration>,
    /// The most inputs to run.
    pub cases: Option<u64>,
    /// How many run at once.
    pub jobs: usize,
    /// The limits, with any extra for the language already added.
    pub limits: Limits,
    /// The user's interrupt.
    pub stop: Stop,
}

impl Plan {
    /// The limit on the search time, if there is one.
    pub fn time(&self) -> Option<Duration> {
        search_time(self.budget, self.cases)
    }
}

/// The limit on the search time that follows from what the user has asked for, if there is one.
pub fn search_time(budget: Option<Duration>, cases: Option<u64>) -> Option<Duration> {
    budget.or(cases.is_none().then_some(DEFAULT_BUDGET))
}

/// Builds the program with sanitizers, when their turn comes.
pub type SanitizerBuild<'a> = Box<dyn FnOnce() -> Result<Runner, BuildError> + 'a>;

/// What is to be checked.
pub struct Examinee<'a> {
    /// The program as a judge would build it.
    pub judge: &'a Runner,
    /// Present for C and C++.
    pub sanitizer: Option<SanitizerBuild<'a>>,
}

/// Hears the current stage and the inputs run so far.
pub type Progress<'a> = &'a (dyn Fn(&str, u64) + Sync);

/// Checks a program. `first` are tried before the exam's own inputs, each with its kind.
pub fn check<E: Exam>(
    exam: &E,
    first: &[(&'static str, InputOf<E>)],
    examinee: Examinee<'_>,
    plan: &Plan,
    progress: Progress<'_>,
) -> io::Result<Report> {
    let tickets = || -> Tickets<'_, InputOf<E>> {
        let ready = |(kind, input): &(&'static str, InputOf<E>)| Ticket {
            essential: true,
            ..Ticket::ready(kind, input.clone())
        };
        Box::new(first.iter().map(ready).chain(exam.tickets()))
    };
    let time = plan.time();
    let whole = Allowance { time, cases: plan.cases, is_firm: plan.budget.is_some() };
    let judge = Trial { exam, runner: examinee.judge, build: Build::Judge, plan };
    let mut search = Search::new(tickets());
    let (mut notes, mut sanitizer_cases, mut sanitizer_time) = (Vec::new(), None, Duration::ZERO);

    let share = time.filter(|_| examinee.sanitizer.is_some()).map(|time| time / SANITIZER_SHARE);
    let most = Allowance { time: time.map(|time| time - share.unwrap_or_default()), ..whole };
    let mut verdict = pursue(&mut search, &judge, None, most, progress)?;
    if let (Verdict::Pass, Some(build), false) =
        (&verdict, examinee.sanitizer, plan.stop.interrupted())
    {
        progress("building with sanitizers", search.tally.cases);
        match build() {
            Ok(runner) => {
                let sanitized = Trial { runner: &runner, build: Build::Sanitizer, ..judge };
                let mut again = Search::new(tickets());
                let cases = plan.cases.map(|cases| cases.div_ceil(SANITIZER_SHARE.into()));
                let rest = Allowance { time: share, cases, is_firm: true };
                verdict = pursue(&mut again, &sanitized, Some(&judge), rest, progress)?;
                again.tally.doubts.iter().for_each(|(doubt, times)| {
                    notes.push(format!("with sanitizers, {times} skipped: {}", doubt.reason))
                });
                (sanitizer_cases, sanitizer_time) = (Some(again.tally.cases), again.time);
            }
            Err(BuildError::Interrupted) => {}
            Err(BuildError::Io(error)) => return Err(error),
            Err(_) => {
                notes.push(
                    "the compiler could not build with sanitizers, so there was no such run".into(),
                );
                verdict = pursue(&mut search, &judge, None, whole, progress)?;
            }
        }
    }
    let ran_out_of_time = most.time.is_some_and(|time| search.time >= time);
    if matches!(verdict, Verdict::Pass) && ran_out_of_time && search.tally.cases < FEW_CASES {
        notes.push("that is few inputs; a longer --budget would cover more".into());
    }
    notes.extend(examinee.judge.step_downs());
    Ok(Report {
        verdict,
        search_time: search.time + sanitizer_time,
        tally: search.tally,
        sanitizer_cases,
        notes,
    })
}

/// Searches, and examines each suspect, until one holds up or the allowance is used.
fn pursue<E: Exam>(
    search: &mut Search<'_, E>,
    trial: &Trial<'_, E>,
    judge: Option<&Trial<'_, E>>,
    allowance: Allowance,
    progress: Progress<'_>,
) -> io::Result<Verdict> {
    while let Some(suspect) = search.run(trial, allowance, progress)? {
        let examination = Examination {
            trial,
            judge,
            typical_time: search.typical_time,
            began: Instant::now(),
            progress,
        };
        match examination.run(suspect)? {
            Ok(found) => return Ok(Verdict::Fails(Box::new(found))),
            Err(doubt) => search.tally.dismiss(doubt),
        }
    }
    let is_whole = judge.is_none() && !trial.plan.stop.interrupted();
    let doubt = trial.exam.breakdown(is_whole).or_else(|| search.tally.fatal_doubt(is_whole));
    Ok(doubt.map_or(Verdict::Pass, Verdict::CannotJudge))
}
