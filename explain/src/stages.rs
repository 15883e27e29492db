//! The order of an explanation. The two builds take longest, so they run beside the survey. The
//! strongest evidence comes next, so that whatever the budget cuts off is the least.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::Input;
use banrye_core::engine::oracle::Rigour;
use banrye_core::engine::outcome::FailureKind;
use banrye_core::engine::stop::Stop;
use banrye_judge::check::{Counterexample, Hint, Inputs, Task};
use banrye_judge::program::Build;
use banrye_runner::{Probe, Purpose, Runner};

use crate::checks::{self, Remark};
use crate::explanation::{Explanation, Reason};
use crate::inquiry::{Case, Inquiry, Rebuild};
use crate::probed::{Probed, Traced};
use crate::ranking::Ranking;
use crate::survey::{SMALL_BYTES, Survey, spread};
use crate::syntax::{self, Dialect, Edit, Parsed, Schemata, small_edits};
use crate::trials::{Tried, try_edits};
use crate::{growth, near_miss, others, repair, shared};

const PROFILE_TIME: Duration = Duration::from_millis(500);
/// A line with less of the time or the memory, in per cent, is not named.
const NOTABLE_SHARE: u64 = 10;
/// Each takes a build.
const MAX_PROOFS: usize = 3;
const MAX_TRACED: usize = 250;
/// Trying edits ends with this part of the budget left, for the proof of the best.
const PROOF_SHARE: u32 = 4;

/// Explains the failure of a task's program within `budget`. `others` are the further ones that are known.
#[tracing::instrument(level = "debug", skip_all)]
pub fn explain<I: Input + Display>(
    task: &Task<'_, '_, I>,
    rebuild: Rebuild<'_>,
    (found, others): (&Counterexample, &[Counterexample]),
    (stop, budget): (&Stop, Duration),
) -> Explanation {
    let (Task { suite, program, anatomy, builder, .. }, finding) = (task, &found.finding);
    let Ok(input) = suite.space.parse(&finding.input) else { return Explanation::default() };
    let unknown = finding
        .witnesses
        .answer
        .is_empty()
        .then(|| suite.oracle.expected(&input, Rigour::Glance).ok());
    let expected = unknown.flatten().unwrap_or_else(|| finding.expected.clone());
    let lead = Case {
        input,
        text: finding.input.clone(),
        expected,
        failure: Some(finding.actual.clone()),
    };
    let (late, stop) = (stop.after(Some(budget - budget / PROOF_SHARE)), stop.after(Some(budget)));
    let inquiry = &Inquiry { suite, program, anatomy: *anatomy, rebuild, stop, finding, lead };
    let parsed = inquiry.source().and_then(|it| Parsed::new(&it.text, Dialect::of(it.language)?));
    let is_small = finding.input.len() <= SMALL_BYTES;
    let is_limit = matches!(finding.kind, FailureKind::Timeout | FailureKind::MemoryLimit);
    let edits = parsed
        .iter()
        .filter(|_| is_small || !is_limit)
        .flat_map(|it| small_edits(it, &finding.expected));
    let edits = Vec::from_iter(edits);

    builder.until(&|| inquiry.stop.reached(), || {
        let (survey, probed, remarks) = std::thread::scope(|scope| {
            let probed = scope.spawn(|| {
                // A probe is told what to do on its standard input, which an interactor has taken.
                let parsed = parsed.as_ref().filter(|_| !program.runner.has_partner())?;
                let build = |text| inquiry.build(Purpose::Probe, Some(text));
                Probed::build(
                    Schemata::new(parsed, &edits),
                    (&inquiry.file_name(), &build),
                    suite.oracle,
                    &inquiry.stop,
                )
            });
            let has_checks =
                parsed.as_ref().is_some_and(|it| it.dialect.is_c() || it.dialect == Dialect::Rust);
            let checked = scope
                .spawn(move || has_checks.then(|| inquiry.build(Purpose::Checked, None).ok())?);
            let survey = Survey::take(inquiry, (task.batches)(Inputs::AtHand));
            let checked: Option<Runner> = checked.join().expect("a build does not panic");
            let checked = checked.filter(|_| is_small || !is_limit);
            let remarks = checked.map(|it| checks::checked(inquiry, &it, &survey.passing));
            (survey, probed.join().expect("a build does not panic"), remarks.unwrap_or_default())
        });
        let mut stages = Stages {
            inquiry,
            found,
            survey: &survey,
            probed: probed.as_ref(),
            ranking: Ranking::default(),
        };
        // Where no input has ended in time, further ones would only take long too.
        let may_pass = finding.kind != FailureKind::Timeout || !survey.passing.is_empty();
        let failing = stages.traced(if may_pass { &survey.failing } else { &survey.failing[..1] });
        let passing = stages.traced(&survey.passing);
        let remarks = stages.direct_evidence(remarks, (&failing, &passing));
        let growth =
            (finding.kind == FailureKind::Timeout).then(|| growth::measure(inquiry)).flatten();
        let near_miss =
            (found.build == Build::Judge && may_pass).then(|| near_miss::find(inquiry)).flatten();
        let trials = probed
            .as_ref()
            .filter(|_| !failing.is_empty())
            .map(|it| try_edits(it, edits.len(), (&failing, &passing), &late));
        let trials = trials.unwrap_or_default();
        let is_mended = parsed
            .as_ref()
            .is_some_and(|it| stages.mend(it, &remarks, (&edits, &trials), &failing));
        stages.guess((&edits, &trials), (&failing, &passing));

        let known = Vec::from_iter([found].into_iter().chain(others).map(|it| &it.finding));
        let may_have_others = !is_mended || !survey.corners.is_empty();
        let corners_only =
            Survey { failing: Vec::new(), passing: Vec::new(), corners: survey.corners.clone() };
        let others = may_have_others.then(|| {
            others::find(
                inquiry,
                if is_mended { &corners_only } else { &survey },
                (probed.as_ref(), &passing),
                &known,
            )
        });
        let quantities = |cases: &mut dyn Iterator<Item = &Case<I>>| {
            let timely = cases.map(|it| {
                (!inquiry.stop.reached()).then_some(inquiry.anatomy?.quantities(&it.input))
            });
            timely.collect::<Option<Vec<_>>>()
        };
        let failing = quantities(&mut survey.failing.iter().chain(&survey.corners));
        Explanation {
            lines: stages.ranking.into_clues(),
            growth,
            near_miss,
            shared: failing
                .zip(quantities(&mut survey.passing.iter()))
                .and_then(|it| shared::find(&it.0, &it.1)),
            others: others
                .into_iter()
                .flatten()
                .map(|it| Counterexample::bare(it, Build::Judge))
                .collect(),
        }
    })
}

type Runs<'r, 'c, I> = (&'r [Traced<'c, I>], &'r [Traced<'c, I>]);

/// The stages that find lines.
struct Stages<'s, I> {
    inquiry: &'s Inquiry<'s, I>,
    found: &'s Counterexample,
    survey: &'s Survey<I>,
    probed: Option<&'s Probed<'s, I>>,
    ranking: Ranking,
}

impl<'s, I: Input + Display> Stages<'s, I> {
    fn traced(&self, cases: &'s [Case<I>]) -> Vec<Traced<'s, I>> {
        let stop = self.inquiry.stop.within(Some(PROFILE_TIME));
        let timely = spread(cases, MAX_TRACED).take_while(|_| !stop.reached());
        timely.filter_map(|it| self.probed?.trace(it)).collect()
    }

    fn lines_of(&self, traced: &Traced<'_, I>) -> Option<BTreeSet<usize>> {
        traced.readout.as_ref()?;
        Some(traced.sites().filter_map(|it| self.probed?.schemata.line_of(it)).collect())
    }

    /// Adds what was seen on the counterexample itself. Returns the remarks on numbers and arrays.
    fn direct_evidence(
        &mut self,
        mut remarks: Vec<Remark>,
        (failing, passing): Runs<'_, '_, I>,
    ) -> Vec<Remark> {
        let Self { inquiry, probed, ref mut ranking, .. } = *self;
        let readout = failing
            .first()
            .filter(|it| it.case.input == inquiry.lead.input)
            .and_then(|it| it.readout.as_ref());
        for hint in &self.found.hints {
            if let Hint::LocalInput(file) | Hint::LocalOutput(file) = hint {
                ranking.add(file.line, Reason::LocalFile);
            }
        }
        // What follows the first may be its effect.
        remarks.truncate(2);
        for (Remark { line, text }, lag) in remarks.iter().zip([0.0, -0.5]) {
            ranking.add(*line, Reason::Check(text.clone()));
            ranking.lean(*line, lag);
        }
        if let Some(Remark { line, text }) =
            checks::crash(inquiry).filter(|it| remarks.iter().all(|known| known.line != it.line))
        {
            ranking.add(
                line,
                Reason::Crash { message: text, values: readout.and_then(|it| it.values.clone()) },
            );
        }
        let is_habit = |site| {
            2 * passing
                .iter()
                .filter_map(|it| it.readout.as_ref()?.narrowed)
                .filter(|it| it.0 == site)
                .count()
                > passing.len()
        };
        if let Some((site, value)) = readout.and_then(|it| it.narrowed).filter(|it| !is_habit(it.0))
            && let Some(line) = probed.and_then(|it| it.schemata.line_of(site))
        {
            ranking.add(line, Reason::Narrowed(value));
            remarks.push(Remark { line, text: "integer overflow".into() });
        }
        let (probe, reason): (_, fn(u64) -> Reason) = match inquiry.finding.kind {
            FailureKind::Timeout => (Probe::Time(PROFILE_TIME), Reason::Time),
            FailureKind::MemoryLimit => {
                (Probe::Memory(inquiry.program.limits.memory / 2), Reason::Memory)
            }
            _ => return remarks,
        };
        let shares = probed.map(|it| it.profile(probe, &inquiry.lead.text)).unwrap_or_default();
        shares
            .into_iter()
            .filter(|it| it.1 >= NOTABLE_SHARE)
            .for_each(|(line, share)| ranking.add(line, reason(share)));
        remarks
    }

    /// Looks for an edit that passes everything, and returns whether there is one.
    fn mend(
        &mut self,
        parsed: &Parsed<'_>,
        remarks: &[Remark],
        (edits, trials): (&[Edit], &[Tried]),
        failing: &[Traced<'_, I>],
    ) -> bool {
        let mut flawless = Vec::from_iter(
            trials
                .iter()
                .filter(|it| it.is_flawless())
                .map(|it| (it.round, edits[it.edit].clone())),
        );
        flawless.sort_by_key(|(round, it)| {
            (std::cmp::Reverse(*round), remarks.iter().all(|remark| remark.line != it.line))
        });
        let mut candidates = Vec::from_iter(flawless.into_iter().take(2).map(|it| it.1));
        if let Some(remark) = remarks.first().filter(|_| parsed.dialect.is_c()) {
            candidates
                .extend(syntax::widened(parsed, remark.line).filter(|_| remark.is_overflow()));
            let mut arrays = syntax::enlarged(parsed, remark.line);
            arrays.retain(|_| remark.is_out_of_range());
            arrays.sort_by_key(|it| !remark.text.contains(&format!("'{}'", it.0)));
            for (name, edits) in arrays {
                self.ranking.add(
                    edits[0].line,
                    Reason::Declared { name: name.into(), used_on: remark.line },
                );
                candidates.extend(edits);
            }
        }
        if self.prove(parsed, candidates) {
            return true;
        } else if !parsed.dialect.is_c()
            || (!remarks.is_empty() && self.found.build == Build::Judge)
        {
            return false;
        }
        let ran = failing.first().and_then(|it| self.lines_of(it));
        // A missing `return` is warned of at a brace.
        let is_code =
            |line: usize| parsed.text.lines().nth(line - 1).is_some_and(|it| it.trim() != "}");
        let mut warnings = checks::warnings(self.inquiry);
        warnings.retain(|it| {
            ran.as_ref().is_none_or(|ran| ran.contains(&it.line) || !is_code(it.line))
        });
        warnings.iter().for_each(|it| self.ranking.add(it.line, Reason::Warning(it.text.clone())));
        let started = warnings
            .iter()
            .filter_map(|it| syntax::initialised(parsed, it.uninitialised()?, it.line));
        self.prove(parsed, started.collect())
    }

    fn prove(&mut self, parsed: &Parsed<'_>, candidates: Vec<Edit>) -> bool {
        // The judge's build is right on such an input with or without an edit.
        let candidates = candidates
            .iter()
            .filter(|_| self.found.build == Build::Judge || self.survey.failing.len() > 1);
        let proven = candidates
            .take(MAX_PROOFS)
            .find_map(|it| repair::prove(self.inquiry, parsed, it, self.survey));
        proven.map(|it| self.ranking.add(it.edit.line, Reason::Mended(it))).is_some()
    }

    fn guess(&mut self, (edits, trials): (&[Edit], &[Tried]), (failing, passing): Runs<'_, '_, I>) {
        const PRINTING: [&str; 5] = ["print", "cout", "puts", "write", "putchar"];
        const ROUTINE: [&str; 8] =
            ["import ", "cin", "scanf", "input", "stdin", "sync_with", "return 0", "def "];
        let [failing, passing] = [failing, passing]
            .map(|runs| Vec::from_iter(runs.iter().filter_map(|it| self.lines_of(it))));
        self.ranking.add_coverage(&failing, &passing);
        self.ranking.add_trials(edits, trials);
        let is_about_form = self.found.hints.iter().any(Hint::is_about_form);
        for (code, line) in self.inquiry.source().iter().flat_map(|it| it.text.lines()).zip(1..) {
            let has = |words: &[&str]| words.iter().any(|it| code.contains(it));
            match (has(&PRINTING), has(&ROUTINE)) {
                (true, _) if is_about_form => self.ranking.lean(line, 0.6),
                (false, true) => self.ranking.lean(line, -0.1),
                _ => {}
            }
        }
    }
}
