//! Hands out batches, and books their results in the same order, whichever worker finishes first.
//! So a subject's suspect is always its *first* bad input, and the counts are the same for any
//! number of workers.

use std::collections::{BTreeMap, VecDeque};
use std::iter::Peekable;

use super::executor::Executor;
use super::finding::Finding;
use super::lane::Lanes;
use super::plan::Allowance;
use super::skip::Skip;
use super::sources::{Batch, Batches};
use super::tally::Tally;
use super::trial::Suspect;
use super::worker::{BatchResult, Open};

/// How far the workers may run ahead of a slow batch. It bounds the results that wait in memory.
const WINDOW: u64 = 4096;

/// What is known of a subject.
pub(super) enum Standing<I, A> {
    Open,
    Suspected(Suspect<I, A>),
    Refuted(I, Box<Finding>),
}

type Subject<'a, I, A> = (&'a dyn Executor<I, A>, Standing<I, A>);

pub(super) struct Ledger<'a, I, A> {
    pub subjects: Vec<Subject<'a, I, A>>,
    pub tally: Tally,
    pub conflict: Option<(I, Skip)>,
    pub batches: Peekable<Batches<'a, I>>,
    pub lanes: Lanes<'a, I>,
    /// Whether the references are under test too.
    tests_references: bool,
    issued: u64,
    /// The length of each batch that is not booked yet, the oldest first.
    unbooked: VecDeque<u64>,
    /// Results that wait for an earlier one.
    waiting: BTreeMap<u64, BatchResult<I, A>>,
    /// Cancelled for an earlier suspect's sake. They must run if that one is dismissed.
    postponed: BTreeMap<u64, Batch<'a, I>>,
}

impl<'a, I: 'a, A> Ledger<'a, I, A> {
    pub fn new(
        subjects: &[&'a dyn Executor<I, A>],
        batches: Batches<'a, I>,
        tests_references: bool,
    ) -> Self {
        let subjects = subjects.iter().map(|&it| (it, Standing::Open)).collect();
        let (tally, conflict, issued, unbooked, waiting, postponed) = Default::default();
        let batches = batches.peekable();
        Self {
            subjects,
            tally,
            conflict,
            batches,
            lanes: Lanes::default(),
            tests_references,
            issued,
            unbooked,
            waiting,
            postponed,
        }
    }

    pub fn open(&self) -> Open<'a, I, A> {
        let open =
            self.subjects.iter().enumerate().filter(|(_, it)| matches!(it.1, Standing::Open));
        open.map(|(index, it)| (index, it.0)).collect()
    }

    /// Whether a process is under suspicion, so that nothing else may run.
    pub fn is_halted(&self) -> bool {
        self.subjects.iter().any(|it| matches!(it.1, Standing::Suspected(_)) && it.0.is_process())
    }

    /// Whether no further input could change the result.
    pub fn is_settled(&self) -> bool {
        let mut failed = self.subjects.iter().filter(|it| !matches!(it.1, Standing::Open));
        let is_all_known = match self.tests_references {
            true => self.conflict.is_some(),
            false => failed.clone().count() == self.subjects.len(),
        };
        is_all_known || failed.any(|(subject, _)| !subject.is_known_fault())
    }

    /// Whether what comes next depends on results that other workers have yet to bring.
    pub fn must_wait(&mut self, allowance: Allowance, first_failure: u64) -> bool {
        let unbooked = self.unbooked.len() as u64;
        let may_be_enough = allowance.cases.is_some_and(|most| {
            let next = self.batches.peek().map_or(1, |it| it.length);
            self.tally.cases + self.unbooked.iter().sum::<u64>() + next > most
        });
        unbooked > 0
            && self.postponed.keys().next().is_none_or(|&index| index > first_failure)
            && (unbooked >= WINDOW || may_be_enough || first_failure != u64::MAX)
    }

    pub fn issue(&mut self, allowance: Allowance, is_late: bool) -> Option<(u64, Batch<'a, I>)> {
        if let Some(postponed) = self.postponed.pop_first() {
            return Some(postponed);
        }
        let room = allowance.cases.map_or(u64::MAX, |most| most.saturating_sub(self.tally.cases));
        let is_timely = |it: &Batch<'_, I>| !is_late || (it.is_essential && !allowance.is_firm);
        let beside = match allowance.cases {
            _ if room == 0 || (is_late && allowance.is_firm) => None,
            Some(_) => self.lanes.by_turn(self.issued),
            None => self.lanes.by_time(self.issued, is_late),
        };
        let mut batch = beside.or_else(|| self.batches.next_if(|it| room > 0 && is_timely(it)))?;
        if batch.length > room {
            (batch.inputs, batch.completes_size) =
                (Box::new(batch.inputs.take(room as usize)), None);
        }
        self.issued += 1;
        self.unbooked.push_back(batch.length);
        Some((self.issued - 1, batch))
    }

    pub fn receive(&mut self, index: u64, result: Result<BatchResult<I, A>, Batch<'a, I>>) {
        match result {
            Ok(done) => drop(self.waiting.insert(index, done)),
            Err(batch) => drop(self.postponed.insert(index, batch)),
        }
        self.book();
    }

    /// Books the results that are next in order.
    pub fn book(&mut self) {
        while !self.is_halted()
            && !self.is_settled()
            && let Some(done) = self.waiting.remove(&(self.issued - self.unbooked.len() as u64))
        {
            self.unbooked.pop_front();
            self.tally.merge(done.kind, done.tally);
            self.conflict = self.conflict.take().or(done.conflict);
            for (index, suspect) in done.suspects {
                if let standing @ Standing::Open = &mut self.subjects[index].1 {
                    *standing = Standing::Suspected(suspect);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::lane::Lane;
    use crate::engine::oracle::Rigour;
    use crate::engine::outcome::FailureKind::Crash;
    use crate::engine::plan::Plan;
    use crate::engine::testing::{Process, WILLING, batch};
    use crate::engine::worker::Worker;

    type Toy<'a> = Ledger<'a, Vec<u8>, u32>;

    const UNLIMITED: Allowance = Allowance { time: None, cases: None, is_firm: false };
    const NO_FAILURE: u64 = u64::MAX;

    fn ledger<'a>(subjects: &[&'a dyn Executor<Vec<u8>, u32>], batches: &'a [&str]) -> Toy<'a> {
        Ledger::new(subjects, Box::new(batches.iter().map(|it| batch(it))), false)
    }

    fn cases(cases: u64) -> Allowance {
        Allowance { cases: Some(cases), ..UNLIMITED }
    }

    /// The next batch's place and result, which the ledger has yet to hear.
    fn run_next(ledger: &mut Toy<'_>, allowance: Allowance) -> (u64, BatchResult<Vec<u8>, u32>) {
        let (index, batch) = ledger.issue(allowance, false).unwrap();
        let (suite, plan) = (&WILLING.suite(), &Plan::quiet(Rigour::Quick, 0));
        (
            index,
            Worker { suite, plan, open: ledger.open(), cancelled: &|| false }
                .run(batch)
                .ok()
                .unwrap(),
        )
    }

    #[test]
    fn the_suspect_is_the_first_in_the_schedule_and_nothing_after_it_is_booked() {
        let (subject, other) =
            (Process::failing(Crash, |it| it.len() > 1).known_fault(), Process::scripted(&[None]));
        let mut ledger = ledger(&[&subject, &other], &["1", "22", "33"]);
        let results = [(); 3].map(|()| run_next(&mut ledger, UNLIMITED));
        results.into_iter().rev().for_each(|(index, done)| ledger.receive(index, Ok(done)));
        assert!(matches!(&ledger.subjects[0].1, Standing::Suspected(it) if it.input == [2, 2]));
        assert_eq!((ledger.tally.cases, ledger.is_halted(), ledger.is_settled()), (2, true, false));
    }

    #[test]
    fn a_cancelled_batch_keeps_its_place_and_waits_for_the_failure_before_it() {
        let subject = Process::scripted(&[None]);
        let mut ledger = ledger(&[&subject], &["1", "2", "3"]);
        let [_, (index, cancelled)] = [(); 2].map(|()| ledger.issue(UNLIMITED, false).unwrap());
        assert!(!ledger.must_wait(UNLIMITED, NO_FAILURE) && ledger.must_wait(UNLIMITED, 1));
        ledger.receive(index, Err(cancelled));
        assert!(ledger.must_wait(UNLIMITED, 0) && !ledger.must_wait(UNLIMITED, 2));
        assert_eq!([(); 2].map(|()| ledger.issue(UNLIMITED, false).unwrap().0), [1, 2]);
    }

    #[test]
    fn a_batch_that_may_pass_the_number_of_cases_waits_for_the_others_and_is_then_cut() {
        let subject = Process::scripted(&[None]);
        for (most, waits, exhausted) in [(7, true, None), (8, false, Some(1))] {
            let mut ledger = ledger(&[&subject], &[]);
            let last = Batch { completes_size: Some(1), ..batch("6 7 8") };
            ledger.batches =
                (Box::new([batch("1 2"), batch("3 4 5"), last, batch("9")].into_iter())
                    as Batches<'_, _>)
                    .peekable();
            for waits in [false, waits, true] {
                let (index, done) = run_next(&mut ledger, cases(most));
                assert_eq!(ledger.must_wait(cases(most), NO_FAILURE), waits);
                ledger.receive(index, Ok(done));
            }
            assert_eq!((ledger.tally.cases, ledger.tally.exhausted), (most, exhausted));
            assert!(
                !ledger.must_wait(cases(most), NO_FAILURE)
                    && ledger.issue(cases(most), false).is_none()
            );
        }
    }

    #[test]
    fn past_the_time_only_essential_batches_are_issued_and_none_if_it_is_firm() {
        let issued = |allowance, is_late| {
            let two = |kind| {
                Box::new(
                    [batch("1").essential(), batch("2")].map(|it| Batch { kind, ..it }).into_iter(),
                )
            };
            let mut ledger: Toy<'_> = Ledger::new(&[], two("own"), false);
            let is_open = Box::new(|_| true);
            ledger.lanes.add(
                Lane { batches: two("lane"), share: 25, width: 9, is_open, needs_clock: false },
                9,
            );
            Vec::from_iter(std::iter::from_fn(|| Some(ledger.issue(allowance, is_late)?.1.kind)))
        };
        let firm = Allowance { is_firm: true, ..UNLIMITED };
        assert_eq!(issued(firm, false), ["lane", "lane", "own", "own"]);
        assert_eq!(issued(UNLIMITED, true), ["lane", "own"]);
        assert_eq!(
            [issued(firm, true), issued(cases(0), false), issued(cases(9), false)],
            [vec![], vec![], vec!["own"; 2]]
        );
    }
}
