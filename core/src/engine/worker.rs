//! Running one batch on the subjects that are still open.

use super::executor::{Executor, Request, Run};
use super::plan::Plan;
use super::skip::{Severity, Skip, SkipReason};
use super::sources::Batch;
use super::suite::{Answer, Suite};
use super::tally::Tally;
use super::trial::{Suspect, Trial};
use crate::space::{Domain, Input};

/// Subjects, each with its number in the campaign.
pub(super) type Open<'a, I, A> = Vec<(usize, &'a dyn Executor<I, A>)>;

/// What came of a batch.
pub(super) struct BatchResult<I, A> {
    pub kind: &'static str,
    pub tally: Tally,
    /// The first failure of each subject that has failed.
    pub suspects: Vec<(usize, Suspect<I, A>)>,
    /// The first input on which the references conflict.
    pub conflict: Option<(I, Skip)>,
}

/// What is known of a batch's inputs from running them together, in their order.
struct Ahead<A> {
    answers: std::vec::IntoIter<Option<A>>,
    /// By subject.
    runs: Vec<(usize, std::vec::IntoIter<Option<Run<A>>>)>,
}

/// The same of one input.
type Known<A> = (Option<A>, Vec<(usize, Run<A>)>);

impl<A> Ahead<A> {
    fn next(&mut self) -> Known<A> {
        let runs = self.runs.iter_mut().filter_map(|(index, runs)| Some((*index, runs.next()??)));
        (self.answers.next().flatten(), runs.collect())
    }
}

pub(super) struct Worker<'w, 'a, I, A> {
    pub suite: &'w Suite<'a, I, A>,
    pub plan: &'w Plan<'a>,
    pub open: Open<'a, I, A>,
    pub cancelled: &'w (dyn Fn() -> bool + Sync),
}

impl<'a, I: Input, A: Answer> Worker<'_, 'a, I, A> {
    /// A process's batch may be cancelled, and then comes back to be run later.
    pub fn run(mut self, mut batch: Batch<'a, I>) -> Result<BatchResult<I, A>, Batch<'a, I>> {
        let (tally, suspects) = Default::default();
        let mut done = BatchResult { kind: batch.kind, tally, suspects, conflict: None };
        let sound_subjects = self.sound_subjects();
        let mut ahead = (batch.length > 1).then(|| self.run_together(&mut batch));
        while let Some((input, behaviours)) = batch.inputs.next() {
            let known = ahead.as_mut().map(Ahead::next).unwrap_or_default();
            let mut tried = self.try_input(&input, known, &mut done);
            if tried.as_ref().is_err_and(|it| matches!(it.reason, SkipReason::Outvoted)) {
                tried = self.try_input(&input, Known::default(), &mut done);
            }
            match tried {
                Ok(()) => {
                    let observe = || Some(self.suite.feedback?.observe(&input).behaviours);
                    done.tally.behaviours.merge(behaviours.or_else(observe).unwrap_or_default());
                    done.tally.largest = done.tally.largest.max(self.suite.space.size(&input));
                    done.tally.cases += 1;
                    self.suite.oracle.note_run(&input);
                }
                Err(skip)
                    if matches!(skip.reason, SkipReason::Cancelled)
                        || self.plan.stop.interrupted() =>
                {
                    let inputs = Box::new(std::iter::once((input, behaviours)).chain(batch.inputs));
                    return Err(Batch { inputs, ..batch });
                }
                Err(skip) => {
                    if skip.severity == Severity::Conflict && done.conflict.is_none() {
                        done.conflict = Some((input, skip.clone()));
                    }
                    done.tally.skip(skip, 1);
                }
            }
            let is_settled = match self.plan.tests_references() {
                true => done.conflict.is_some(),
                false => self.open.is_empty(),
            };
            if is_settled || (!done.suspects.is_empty() && self.sound_subjects() < sound_subjects) {
                return Ok(done);
            }
        }
        done.tally.exhausted = batch.completes_size;
        Ok(done)
    }

    fn run_together(&self, batch: &mut Batch<'a, I>) -> Ahead<A> {
        let made: Vec<_> = batch.inputs.by_ref().collect();
        let inputs: Vec<_> = made.iter().map(|(input, _)| input).collect();
        let answers = self.suite.oracle.expected_many(&inputs, self.plan.rigour).into_iter();
        let runs = self
            .open
            .iter()
            .map(|(index, it)| (*index, it.run_many(&inputs).into_iter()))
            .collect();
        batch.inputs = Box::new(made.into_iter());
        Ahead { answers, runs }
    }

    fn sound_subjects(&self) -> usize {
        self.open.iter().filter(|(_, subject)| !subject.is_known_fault()).count()
    }

    fn try_input(
        &mut self,
        input: &I,
        (answer, mut runs): Known<A>,
        done: &mut BatchResult<I, A>,
    ) -> Result<(), Skip> {
        let expected =
            answer.map_or_else(|| self.suite.oracle.expected(input, self.plan.rigour), Ok)?;
        let (mut domain, mut set_aside) = (None, None);
        let how = Request { cancelled: Some(self.cancelled), ..Request::default() };
        self.open.retain(|&(index, subject)| {
            let mut domain = || *domain.get_or_insert_with(|| Domain::of(self.suite.space, input));
            if subject.domain() == Domain::Strict && domain() == Domain::Relaxed {
                return true;
            }
            let trial = Trial { subject, oracle: self.suite.oracle };
            let run = runs.iter().position(|it| it.0 == index).map(|at| runs.swap_remove(at).1);
            let run = run.map_or_else(|| subject.run(input, how), Ok);
            let judged = run.and_then(|run| trial.judge(input, &expected, run)).and_then(|it| {
                match &it.result {
                    Ok(_) => Ok(it),
                    Err(actual) => trial.oracle.corroborate(input, &expected, actual).map(|()| it),
                }
            });
            match judged {
                Ok(attempt) if attempt.result.is_err() => {
                    let (input, expected) = (input.clone(), expected.clone());
                    done.suspects.push((index, Suspect { input, expected, attempt }));
                    return false;
                }
                Ok(attempt) => {
                    done.tally.slowest = done.tally.slowest.max(attempt.time);
                    done.tally.basis = done.tally.basis.max(attempt.judgement.map(|it| it.basis));
                }
                Err(skip) => _ = set_aside.get_or_insert(skip),
            }
            true
        });
        set_aside.map_or(Ok(()), Err)
    }
}
