//! Running one subject on one input, and judging the result.

use std::time::Duration;

use super::executor::{Executor, Request, Run};
use super::oracle::{Judgement, Oracle};
use super::outcome::{FailureKind, Outcome};
use super::skip::Skip;

/// Of an output that has been judged, this much more than the expected one is kept.
const SURPLUS_BYTES: usize = 1 << 20;

/// A subject before an oracle.
pub struct Trial<'a, I, A> {
    /// What is under test.
    pub subject: &'a dyn Executor<I, A>,
    /// Who judges it.
    pub oracle: &'a dyn Oracle<I, A>,
}

/// One run, judged.
pub struct Attempt<A> {
    /// The answer if it is accepted, and else what the subject did.
    pub result: Result<A, Box<Outcome>>,
    /// Present if it gave an answer.
    pub judgement: Option<Judgement>,
    /// See [`Run::time`].
    pub time: Duration,
    /// See [`Run::is_warm`].
    pub is_warm: bool,
}

/// An input on which a subject seems to fail.
pub struct Suspect<I, A> {
    /// The input.
    pub input: I,
    /// Its answer.
    pub expected: A,
    /// The failing run.
    pub attempt: Attempt<A>,
}

impl<A> Attempt<A> {
    /// How it has failed, if it has.
    pub fn failure(&self) -> Option<FailureKind> {
        self.result.as_ref().err().map(|outcome| outcome.kind())
    }
}

impl<I, A: Clone> Trial<'_, I, A> {
    /// Runs the subject, and judges what it does.
    pub fn attempt(&self, input: &I, expected: &A, how: Request<'_>) -> Result<Attempt<A>, Skip> {
        self.judge(input, expected, self.subject.run(input, how)?)
    }

    pub(super) fn judge(&self, input: &I, expected: &A, run: Run<A>) -> Result<Attempt<A>, Skip> {
        let Run { result, time, is_warm } = run;
        let start_of = |output: &str| {
            Outcome::start_of(output, self.oracle.print(expected).len() + SURPLUS_BYTES)
        };
        let (result, judgement) = match result {
            Err(it) if it.output.len() <= SURPLUS_BYTES => (Err(it), None),
            Err(it) => {
                (Err(Box::new(Outcome { abnormal: it.abnormal, ..start_of(&it.output) })), None)
            }
            Ok(answer) => match self.oracle.judge(input, expected, &answer)? {
                it if it.is_accepted => (Ok(answer), Some(it)),
                it => (Err(Box::new(start_of(&self.oracle.print(&answer)))), Some(it)),
            },
        };
        Ok(Attempt { result, judgement, time, is_warm })
    }

    /// What the subject did, accepted or not.
    pub fn outcome(&self, result: Result<A, Box<Outcome>>) -> Outcome {
        result.map_or_else(|it| *it, |answer| Outcome::printed(self.oracle.print(&answer).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{DIGITS, Process};

    #[test]
    fn a_flood_of_output_is_cut_and_its_lines_are_counted_but_how_it_ended_is_kept() {
        let problem = crate::Problem::new("lines", DIGITS)
            .print_answers(|&it: &u32| "1234567\n".repeat(it as usize));
        let trial = Trial { subject: &Process::scripted(&[]), oracle: problem.suite().oracle };
        let (surplus, crash) =
            (SURPLUS_BYTES / 8, Outcome::aborted(FailureKind::Crash, String::new()));
        let run = Run { result: Ok(99), time: Duration::ZERO, is_warm: false };
        assert_eq!(trial.judge(&vec![2], &2, run).unwrap().result.unwrap_err().omitted_lines, 0);
        let flood = Outcome { output: "1234567\n".repeat(surplus + 5), ..crash };
        for (result, kind) in [
            (Ok(surplus as u32 + 5), FailureKind::WrongAnswer),
            (Err(flood.into()), FailureKind::Crash),
        ] {
            let run = Run { result, time: Duration::ZERO, is_warm: false };
            let kept = trial.judge(&vec![2], &2, run).unwrap().result.unwrap_err();
            assert_eq!(
                (kept.kind(), kept.output.len() / 8, kept.omitted_lines),
                (kind, surplus + 2, 3)
            );
        }
    }
}
