//! `banrye verify FOLDER`: is the folder itself to be trusted?

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use banrye_runner::Mode;
use rayon::prelude::*;

use super::Folder;
use super::workshop::gist;
use crate::check::{Counterexample, Doubt, Exam, Examinee, Plan, Progress, Verdict, Weight, check};
use crate::files::name_of;

/// How many inputs are drawn to see whether the validator can generate.
pub const DRAWS: u64 = 100;
/// On how many inputs the correct solutions are compared, unless the user says.
const AGREEMENT_CASES: u64 = 200;

/// What an audit found.
pub struct Audit {
    /// How many fixed inputs there are.
    pub fixed: usize,
    /// A sentence for each that is invalid.
    pub invalid: Vec<String>,
    /// The correct solutions that were built.
    pub correct: usize,
    /// The inputs on which they and the stored answers all agreed.
    pub agreed: u64,
    /// A crash or a disagreement among them.
    pub doubt: Option<Doubt>,
    /// How many distinct valid inputs [`DRAWS`] draws gave, if there is a validator.
    pub distinct_draws: Option<usize>,
    /// Each rejected solution, with its counterexample or the reason why there is none.
    pub rejected: Vec<(String, Result<Box<Counterexample>, String>)>,
    /// Anything else.
    pub warnings: Vec<String>,
}

impl Audit {
    /// Whether something is wrong. A validator that cannot generate is no fault of the folder's.
    pub fn has_finding(&self) -> bool {
        !self.invalid.is_empty()
            || self.doubt.is_some()
            || self.rejected.iter().any(|(_, found)| found.is_err())
    }
}

/// Audits a folder. The plan's budget holds for the agreement and for each rejected solution.
pub fn audit(folder: &Folder<'_>, plan: &Plan, progress: Progress<'_>) -> io::Result<Audit> {
    progress("checking the fixed inputs", 0);
    let refusal = |(path, text): &(PathBuf, String)| {
        folder.validated(text).err().map(|reason| format!("{}: {reason}", name_of(path)))
    };
    let invalid = folder.supplies.fixed.iter().filter_map(refusal).collect();

    folder.prepare();

    progress("drawing from the validator", 0);
    let draws = (0..DRAWS).into_par_iter().filter(|_| !plan.stop.interrupted());
    let drawn: BTreeSet<_> = draws.filter_map(|index| folder.drawn(index)).collect();
    let is_really_valid =
        |input: &&super::Text| folder.validator.last_word(&input.text).is_none_or(|it| it.is_ok());
    let distinct_draws = folder
        .contents
        .validator
        .as_ref()
        .map(|_| drawn.par_iter().filter(is_really_valid).count());

    let (agreed, doubt) = compare_the_correct(folder, plan, progress);
    let refute = |path: &Path| -> io::Result<_> {
        if folder.answers.references.is_empty() {
            return Ok(Err("cannot be judged".into()));
        }
        let judge = match folder.workshop.solution(path) {
            Ok(judge) => judge,
            Err(error) => return Ok(Err(format!("does not build: {}", gist(&error)))),
        };
        let plan = Plan {
            limits: judge.program().allowance(plan.limits),
            stop: plan.stop.clone(),
            ..*plan
        };
        let report =
            check(folder, &[], Examinee { judge: &judge, sanitizer: None }, &plan, progress)?;
        Ok(match report.verdict {
            Verdict::Fails(found) => Ok(found),
            Verdict::Pass => Err(format!("survived {} inputs", report.tally.cases)),
            Verdict::CannotJudge(doubt) => Err(format!("cannot be judged: {}", doubt.reason)),
        })
    };
    let rejected = folder
        .contents
        .rejected
        .iter()
        .map(|path| Ok((name_of(path), refute(path)?)))
        .collect::<io::Result<_>>()?;
    let (fixed, correct) = (folder.supplies.fixed.len(), folder.answers.references.len());
    Ok(Audit {
        fixed,
        invalid,
        correct,
        agreed,
        doubt,
        distinct_draws,
        rejected,
        warnings: folder.warnings(),
    })
}

fn compare_the_correct(
    folder: &Folder<'_>,
    plan: &Plan,
    progress: Progress<'_>,
) -> (u64, Option<Doubt>) {
    if folder.answers.references.is_empty() {
        return (0, Some(Doubt::new(Weight::Fault, "there is no correct solution")));
    }
    let stop = plan.stop.after(plan.time());
    let tickets = folder.tickets().take(plan.cases.unwrap_or(AGREEMENT_CASES) as usize);
    let mut agreed = 0;
    let broken =
        |is_over| folder.breakdown(is_over).or_else(|| folder.answers.outvoting.get().cloned());
    let timely = tickets.take_while(|_| !stop.reached() && broken(false).is_none());
    let mut excuse = None;
    for input in timely.filter_map(|ticket| (ticket.make)()) {
        progress("comparing the correct solutions", agreed);
        match folder.vote(&input, Mode::Audited) {
            Ok(_) => agreed += 1,
            Err(doubt) if doubt.weight == Weight::Routine => excuse = excuse.or(Some(doubt)),
            Err(doubt) if folder.has_last_word(&input).is_ok() => return (agreed, Some(doubt)),
            Err(_) => {}
        }
    }
    let is_whole = !stop.interrupted();
    (agreed, broken(is_whole).or(excuse.filter(|_| agreed == 0 && is_whole)))
}
