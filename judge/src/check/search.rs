//! Shares the budget between the judge's build and the one with sanitizers.

use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::Input;
use banrye_core::engine::campaign::Campaign;
use banrye_core::engine::plan::{Allowance, Plan, Stage};
use banrye_core::engine::sources::Batches;
use banrye_core::engine::suite::Suite;
use banrye_runner::{BuildError, Runner};

use super::explain::Explainer;
use super::report::{Note, Report, Verdict};
use crate::program::ProgramExecutor;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The sanitizer build gets one part in this many of the time, or of the cases.
const SANITIZER_SHARE: u32 = 4;
const FEW_CASES: u64 = 100;

/// How long the user wants a search to go on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// The search time. If neither this nor `cases` is given, it is 10 s.
    pub time: Option<Duration>,
    /// The most inputs to run.
    pub cases: Option<u64>,
}

impl Budget {
    /// The limits that follow from it.
    pub fn allowance(self) -> Allowance {
        let time = self.time.or(self.cases.is_none().then_some(DEFAULT_TIME));
        Allowance { time, cases: self.cases, is_firm: self.time.is_some() }
    }
}

/// Builds the program with sanitizers, when their turn comes.
pub type SanitizerBuild<'a> = &'a dyn Fn() -> Result<Runner, BuildError>;

/// Checks a program on `batches`, which are the same each time. A failure is compared with those of
/// the suite's known faults.
pub fn check<'a, I: Input + Display>(
    suite: &Suite<'a, I, String>,
    batches: &dyn Fn() -> Batches<'a, I>,
    (program, sanitizer): (&ProgramExecutor, Option<SanitizerBuild<'_>>),
    plan: &Plan<'_>,
    budget: Budget,
) -> std::io::Result<Report> {
    let whole = budget.allowance();
    let share = whole.time.filter(|_| sanitizer.is_some()).map(|time| time / SANITIZER_SHARE);
    let most = Allowance { time: whole.time.map(|it| it - share.unwrap_or_default()), ..whole };
    let mut campaign = Campaign::new(suite, &[program], batches(), plan);
    campaign.run(most);

    let (mut notes, mut sanitized) = (Vec::new(), None);
    if let Some(build) = sanitizer.filter(|_| campaign.is_clear()) {
        (plan.progress)(Stage::Building, 0);
        match build() {
            Ok(runner) => sanitized = Some(ProgramExecutor::sanitized(runner, program.limits)),
            Err(BuildError::Interrupted) => {}
            Err(BuildError::Io(error)) => return Err(error),
            Err(_) => {
                notes.push(Note::NoSanitizers);
                campaign.run(whole);
            }
        }
    }
    let mut first = campaign.finish(true);
    let again = sanitized.as_ref().map(|sanitized| {
        let cases = whole.cases.map(|cases| cases.div_ceil(SANITIZER_SHARE.into()));
        let mut again = Campaign::new(suite, &[sanitized], batches(), plan);
        again.run(Allowance { time: share, cases, is_firm: true });
        again.finish(false)
    });

    let (mut search_time, mut sanitizer_cases) = (first.time, None);
    let (mut found, mut obstacle) = (first.findings.remove(0), first.obstacle);
    if let Some(mut again) = again {
        (search_time, sanitizer_cases) = (search_time + again.time, Some(again.tally.cases));
        (found, obstacle) = (again.findings.remove(0), again.obstacle);
        let skips = again.tally.skips.into_iter();
        notes.extend(skips.map(|(skip, times)| Note::SkippedWithSanitizers(skip, times)));
    }
    let explainer = Explainer { suite, batches, program, plan };
    let verdict = match (found, obstacle) {
        (Some((input, finding)), _) => {
            let found_by = sanitized.as_ref().unwrap_or(program).build;
            Verdict::Fails(Box::new(explainer.explain(input, finding, found_by)))
        }
        (None, Some(obstacle)) => Verdict::CannotJudge(obstacle),
        (None, None) => Verdict::Pass,
    };
    let ran_out_of_time = most.time.is_some_and(|time| first.time >= time);
    if matches!(verdict, Verdict::Pass) && ran_out_of_time && first.tally.cases < FEW_CASES {
        notes.push(Note::FewInputs);
    }
    Ok(Report { verdict, tally: first.tally, sanitizer_cases, search_time, notes })
}
