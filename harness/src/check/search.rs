//! Runs the sequence of inputs on all workers, until one looks bad.
//!
//! Results are booked in the order of the sequence, whichever worker finishes first. So the suspect
//! is always the *first* bad input, and the counts are the same for any number of workers.

use std::collections::BTreeMap;
use std::io;
use std::iter::Peekable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use banrye_runner::Mode;
use parking_lot::{Condvar, Mutex};

use super::trial::{Attempt, Trial, Tried};
use super::{Doubt, Exam, InputOf, Progress, Tally, Ticket, Tickets, Weight};
use crate::compare::Basis;
use crate::problem::Problem;

/// How far the workers may run ahead of a slow input. It bounds the results that wait in memory.
const WINDOW: u64 = 4096;

/// However short the budget, a pass has run something. Finding that may take this much longer.
const GRACE: Duration = Duration::from_secs(3);

/// When to stop searching.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// Whether the time limit holds for essential inputs too.
    pub is_firm: bool,
}

/// An input on which the program seems to fail.
pub(super) struct Suspect<Input> {
    pub input: Input,
    pub expected: String,
    pub attempt: Attempt,
}

struct Finished<Input> {
    kind: &'static str,
    completes_size: Option<usize>,
    result: Entry<Input>,
}

enum Entry<Input> {
    Passed {
        size: usize,
        time: Duration,
        basis: Option<Basis>,
    },
    Failed(Box<Suspect<Input>>),
    Doubted(Doubt),
    NoInput,
    /// It was cancelled for an earlier suspect's sake, and must run if that one is dismissed.
    Postponed(Input),
    Broken(io::Error),
}

pub(super) struct Search<'a, E: Exam> {
    tickets: Peekable<Tickets<'a, InputOf<E>>>,
    issued: u64,
    booked: u64,
    /// Results that wait for an earlier one.
    waiting: BTreeMap<u64, Finished<InputOf<E>>>,
    /// The suspect or error that has been booked, and has stopped the workers.
    halt: Option<io::Result<Suspect<InputOf<E>>>>,
    pub tally: Tally,
    pub time: Duration,
    /// The CPU time of the quickest cold run: what starting the program costs.
    pub typical_time: Option<Duration>,
}

impl<'a, E: Exam> Search<'a, E> {
    pub fn new(tickets: Tickets<'a, InputOf<E>>) -> Self {
        Self {
            tickets: tickets.peekable(),
            issued: 0,
            booked: 0,
            waiting: BTreeMap::new(),
            halt: None,
            tally: Tally::default(),
            time: Duration::ZERO,
            typical_time: None,
        }
    }

    /// Goes on to the next suspect, or to the end of the allowance.
    pub fn run(
        &mut self,
        trial: &Trial<'_, E>,
        allowance: Allowance,
        progress: Progress<'_>,
    ) -> io::Result<Option<Suspect<InputOf<E>>>> {
        self.book();
        let began = Instant::now();
        let left = allowance.time.map(|time| time.saturating_sub(self.time));
        let [deadline, last_call] =
            [left, left.map(|left| left + GRACE)].map(|time| trial.plan.stop.after(time));
        let first_failure = AtomicU64::new(u64::MAX);
        let (shared, booked_more) = (Mutex::new(&mut *self), Condvar::new());
        let worker = || {
            let mut search = shared.lock();
            loop {
                let is_over = |it: &Self| {
                    it.halt.is_some()
                        || trial.plan.stop.interrupted()
                        || it.tally.is_hopeless()
                        || trial.exam.breakdown(false).is_some()
                };
                while !is_over(&search) && search.must_wait(allowance, first_failure.load(Relaxed))
                {
                    booked_more.wait_for(&mut search, Duration::from_millis(50));
                }
                let next = if is_over(&search) {
                    None
                } else {
                    let stop = if search.tally.cases == 0 { &last_call } else { &deadline };
                    search.next(allowance, stop.reached())
                };
                let Some((index, ticket)) = next else { return };
                drop(search);

                let Ticket { kind, completes_size, make, .. } = ticket;
                let cancelled = || first_failure.load(Relaxed) < index;
                let (result, cold_time) = match make() {
                    Some(input) => try_input(trial, input, true, &cancelled),
                    None => (Entry::NoInput, None),
                };
                if matches!(result, Entry::Failed(_) | Entry::Broken(_)) {
                    first_failure.fetch_min(index, Relaxed);
                }

                search = shared.lock();
                search.typical_time = search.typical_time.into_iter().chain(cold_time).min();
                search.waiting.insert(index, Finished { kind, completes_size, result });
                search.book();
                booked_more.notify_all();
                progress("searching", search.tally.cases);
            }
        };
        std::thread::scope(|scope| (0..trial.plan.jobs).for_each(|_| drop(scope.spawn(worker))));
        self.time += began.elapsed();
        self.halt.take().transpose()
    }

    /// Whether what comes next depends on results that other workers have yet to bring.
    fn must_wait(&self, allowance: Allowance, first_failure: u64) -> bool {
        let unbooked = self.issued - self.booked;
        let may_be_enough = allowance.cases.is_some_and(|most| self.tally.cases + unbooked >= most);
        unbooked > 0
            && self.postponed().is_none_or(|index| index > first_failure)
            && (unbooked >= WINDOW || may_be_enough || first_failure != u64::MAX)
    }

    fn postponed(&self) -> Option<u64> {
        self.waiting
            .iter()
            .find(|(_, it)| matches!(it.result, Entry::Postponed(_)))
            .map(|(&index, _)| index)
    }

    fn next(
        &mut self,
        allowance: Allowance,
        is_late: bool,
    ) -> Option<(u64, Ticket<'a, InputOf<E>>)> {
        if let Some((index, finished)) =
            self.postponed().and_then(|index| self.waiting.remove_entry(&index))
        {
            let Entry::Postponed(input) = finished.result else {
                unreachable!("it was just seen to be")
            };
            return Some((
                index,
                Ticket {
                    completes_size: finished.completes_size,
                    ..Ticket::ready(finished.kind, input)
                },
            ));
        }
        if allowance.cases.is_some_and(|most| self.tally.cases >= most) {
            return None;
        }
        let is_wanted = |it: &Ticket<'_, _>| !is_late || (it.essential && !allowance.is_firm);
        let ticket = self.tickets.next_if(is_wanted)?;
        self.issued += 1;
        Some((self.issued - 1, ticket))
    }

    /// Books the results that are next in order.
    fn book(&mut self) {
        while let Some(next) = self.waiting.first_entry().filter(|it| *it.key() == self.booked) {
            if self.halt.is_some() || matches!(next.get().result, Entry::Postponed(_)) {
                return;
            }
            let Finished { kind, completes_size, result } = next.remove();
            self.booked += 1;
            let tally = &mut self.tally;
            match result {
                Entry::Passed { size, time, basis } => {
                    tally.pass(kind, size, (time, basis), completes_size)
                }
                Entry::Failed(suspect) => {
                    tally.count(kind);
                    self.halt = Some(Ok(*suspect));
                }
                Entry::Broken(error) => self.halt = Some(Err(error)),
                Entry::Doubted(doubt) => tally.dismiss(doubt),
                Entry::NoInput | Entry::Postponed(_) => tally.miss(),
            }
        }
    }
}

/// Also returns the CPU time, if the run was cold and passed.
fn try_input<E: Exam>(
    trial: &Trial<'_, E>,
    input: InputOf<E>,
    may_retry: bool,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> (Entry<InputOf<E>>, Option<Duration>) {
    let expected = match trial.exam.expected(&input) {
        _ if trial.plan.stop.interrupted() => return (Entry::Postponed(input), None),
        Ok(expected) => expected,
        Err(doubt) => return (Entry::Doubted(doubt), None),
    };
    let entry = match trial.attempt(&input, &expected, (Mode::Audited, trial.limits()), cancelled) {
        Err(error) => Entry::Broken(error),
        Ok(Tried::Cancelled) => Entry::Postponed(input),
        Ok(Tried::Doubted(doubt)) => Entry::Doubted(doubt),
        Ok(Tried::Judged(Attempt { failure: None, execution, judgement, .. })) => {
            trial.exam.passed(&input);
            let (size, time) = (trial.exam.problem().size(&input), execution.time);
            let basis = judgement.map(|it| it.basis);
            return (Entry::Passed { size, time, basis }, (!execution.warm).then_some(time));
        }
        Ok(Tried::Judged(attempt)) => match trial.corroborate(&input, &expected, &attempt) {
            Ok(()) => Entry::Failed(Box::new(Suspect { input, expected, attempt })),
            Err(doubt) if doubt.weight == Weight::Outdated && may_retry => {
                return try_input(trial, input, false, cancelled);
            }
            Err(doubt) => Entry::Doubted(doubt),
        },
    };
    (entry, None)
}
