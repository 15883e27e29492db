//! Gathers what can be said about a confirmed failure, running the program some more to that end.

use std::io;
use std::time::Duration;

use banrye_runner::Mode;

use super::confirm::Confirmed;
use super::examine::Examination;
use super::{Build, Counterexample, Exam, InputOf, hints};
use crate::outcome::{FailureKind, Outcome};
use crate::problem::{Coverage, Problem};

const HINT_BUDGET: Duration = Duration::from_secs(3);
/// How many other inputs are tried to see what the failures have in common.
const SURVEY_INPUTS: usize = 48;
const SURVEY_MAX_SIZE: usize = 2_500;

impl<E: Exam> Examination<'_, E> {
    pub fn explain(
        &self,
        found: Confirmed<InputOf<E>>,
        below: Coverage,
        found_size: usize,
        vouched_by: String,
    ) -> io::Result<Counterexample> {
        (self.progress)("looking for an explanation", 0);
        let (exam, problem) = (self.trial.exam, self.trial.exam.problem());
        let Confirmed { mut kind, input, expected, mut attempt, other_run } = found;
        let mut build = self.trial.build;
        let mut hints = Vec::new();
        if let Some(judge) = self.judge {
            let plain = judge.confirm(input.clone(), expected.clone(), None)?;
            hints.extend(hints::from_sanitizer(&attempt.outcome, plain.is_none()));
            if let Some(plain) = plain {
                (kind, attempt, build) = (plain.kind, plain.attempt, Build::Judge);
            }
        }
        let program = self.judge.unwrap_or(self.trial).runner.program();
        hints.extend(
            program
                .warning
                .as_ref()
                .filter(|_| kind != FailureKind::WrongAnswer)
                .map(hints::from_warning),
        );
        let source = program.source.as_ref();
        let unread =
            source.filter(|_| !attempt.execution.read_input).and_then(|it| it.local_input());
        let is_silent =
            attempt.outcome.output.trim().is_empty() && kind == FailureKind::WrongAnswer;
        let unprinted = source.filter(|_| is_silent).and_then(|it| it.local_output());
        hints.extend(unread.iter().map(hints::from_local_input));
        hints.extend(unprinted.iter().map(hints::from_local_output));
        let local_file = unread.or(unprinted);
        if local_file.is_none() {
            hints.extend(hints::from_one_run(&expected, &attempt.outcome));
        }
        if local_file.is_none()
            && kind != FailureKind::Unstable
            && build == Build::Judge
            && self.judge.is_none()
        {
            hints.extend(self.survey(&input, &expected, &attempt.outcome));
        }

        // What enumeration showed of one build says nothing of the other.
        let below = if build == self.trial.build { below } else { Coverage::Partial };
        let (below, smallness) = self.smallness(&input, below);
        let (domain, breach) = exam.domain(&input);
        Ok(Counterexample {
            kind,
            input: problem.print(&input),
            size: problem.size(&input),
            found_size,
            expected,
            actual: attempt.outcome,
            judgement: attempt.judgement,
            other_run,
            minimal: below == Coverage::Complete,
            smallness,
            domain,
            breach,
            build,
            vouched_by,
            hints,
            picture: exam.draw(&input),
        })
    }

    /// How much below `input` is known not to fail, and a phrase that says so.
    fn smallness(&self, input: &InputOf<E>, below: Coverage) -> (Coverage, String) {
        match (self.trial.exam.cannot_shrink(), below) {
            (Some(reason), _) => {
                (Coverage::Partial, format!("the smallest failure seen; not shrunk, as {reason}"))
            }
            (_, Coverage::Complete) => (below, "proven minimal".into()),
            _ if self.nothing_is_smaller(input) != Coverage::Partial => {
                (Coverage::Complete, "proven minimal".into())
            }
            (_, Coverage::UpToListOrder) => {
                (below, "no smaller input fails, unless repeats or order in its list matter".into())
            }
            _ if self.trial.plan.stop.interrupted() => (below, "shrinking was interrupted".into()),
            (_, Coverage::Partial) => (below, "shrunk, but not proven minimal".into()),
        }
    }

    /// Complete only if there is no smaller valid input at all.
    fn nothing_is_smaller(&self, input: &InputOf<E>) -> Coverage {
        let (problem, domain) = (self.trial.exam.problem(), self.trial.exam.domain(input).0);
        problem.enumerate_below(input, domain, 64, &mut |_| std::ops::ControlFlow::Break(()))
    }

    /// Hints from how the program does on other inputs.
    fn survey(&self, input: &InputOf<E>, expected: &str, outcome: &Outcome) -> Vec<String> {
        let (exam, problem) = (self.trial.exam, self.trial.exam.problem());
        let is_timeout = outcome.mishap.as_ref().is_some_and(|it| it.kind == FailureKind::Timeout);
        let left =
            (self.trial.limits().time + self.spare_time()).saturating_sub(self.began.elapsed());
        let stop = self.trial.plan.stop.after(Some(if is_timeout { left } else { HINT_BUDGET }));
        let run = |input: &InputOf<E>| {
            let expected = (!stop.reached()).then(|| exam.expected(input))?.ok()?;
            let how = (Mode::Hasty, self.hasty_limits(FailureKind::Timeout, problem.size(input)));
            let attempt = self.trial.judged(input, &expected, how).ok()??;
            Some((expected, attempt))
        };
        let lookalike =
            exam.lookalike(input, outcome, &mut |input| run(input).map(|(_, it)| it.outcome));

        if outcome.mishap.is_some() || hints::offset(expected, &outcome.output).is_none() {
            return Vec::from_iter(lookalike);
        }
        let mut wrong = vec![(expected.to_owned(), outcome.output.clone())];
        let tickets = exam.tickets().take(SURVEY_INPUTS).take_while(|_| !stop.reached());
        let others = tickets.filter_map(|it| (it.make)());
        for other in others.filter(|it| it != input && problem.size(it) <= SURVEY_MAX_SIZE) {
            let failed = run(&other).filter(|(_, attempt)| attempt.failure.is_some());
            wrong.extend(failed.map(|(expected, attempt)| (expected, attempt.outcome.output)));
        }
        hints::from_many_runs(&wrong).into_iter().chain(lookalike).collect()
    }
}
