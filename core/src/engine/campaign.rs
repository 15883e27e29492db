//! The one loop. `check`, `verify`, `overnight` and the library's tests all run it.
//!
//! Workers *search* until an input looks bad. That *suspect* is then examined: confirmed, shrunk and
//! vouched for. One that does not hold up is dismissed, and the search goes on. A process is examined
//! at once, with the workers stopped; functions are examined side by side at the end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::examine::{examine, shrink_conflict};
use super::executor::Executor;
use super::finding::Finding;
use super::lane::Lane;
use super::ledger::{Ledger, Standing};
use super::plan::{Allowance, Plan, Stage};
use super::skip::Skip;
use super::sources::Batches;
use super::suite::{Answer, Suite};
use super::tally::Tally;
use super::trial::Trial;
use super::worker::Worker;
use crate::space::Input;

/// However short the budget, a pass has run something. Finding that may take this much longer.
const GRACE: Duration = Duration::from_secs(3);

/// A search for a failure of each of some subjects. It can be run in instalments.
pub struct Campaign<'a, I, A> {
    suite: Suite<'a, I, A>,
    plan: Plan<'a>,
    ledger: Ledger<'a, I, A>,
    time: Duration,
}

/// What a campaign has found.
pub struct Report<I> {
    /// What it ran.
    pub tally: Tally,
    /// The search time.
    pub time: Duration,
    /// For each subject, its counterexample unless it has survived.
    pub findings: Vec<Option<(I, Finding)>>,
    /// Where the references were under test, the shrunk input on which they conflict.
    pub conflict: Option<(I, Skip)>,
    /// Why a subject's survival means nothing.
    pub obstacle: Option<Skip>,
}

impl<'a, I: Input, A: Answer> Campaign<'a, I, A> {
    /// One that has run nothing yet.
    pub fn new<'b: 'a>(
        suite: &Suite<'a, I, A>,
        subjects: &[&'a dyn Executor<I, A>],
        batches: Batches<'b, I>,
        plan: &Plan<'a>,
    ) -> Self {
        let ledger = Ledger::new(subjects, shortened(batches), plan.tests_references());
        Self { suite: suite.clone(), plan: plan.clone(), ledger, time: Duration::ZERO }
    }

    /// The same, with these lanes beside its schedule.
    pub fn beside<'b: 'a>(mut self, lanes: impl IntoIterator<Item = Lane<'b, I>>) -> Self {
        for Lane { batches, share, width, is_open, needs_clock } in lanes {
            let lane = Lane { batches: shortened(batches), share, width, is_open, needs_clock };
            self.ledger.lanes.add(lane, self.plan.jobs);
        }
        self
    }

    /// Searches until the result is settled or the allowance is used.
    pub fn run(&mut self, allowance: Allowance) -> &mut Self {
        self.search(allowance);
        while self.ledger.is_halted() {
            self.examine_suspects(&Plan { jobs: 1, ..self.plan.clone() });
            self.search(allowance);
        }
        self
    }

    /// The search time so far.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// What has been run so far.
    pub fn tally(&self) -> &Tally {
        &self.ledger.tally
    }

    /// Whether some subject has passed everything so far.
    pub fn has_survivor(&self) -> bool {
        !self.ledger.open().is_empty()
    }

    /// Whether nothing has failed or broken down so far, and the user has not interrupted.
    pub fn is_clear(&self) -> bool {
        !is_over(&self.ledger, &self.suite, &self.plan)
            && obstacle(&self.ledger, &self.suite, true).is_none()
    }

    /// The subjects that are refuted so far, by name.
    pub fn findings(&self) -> impl Iterator<Item = (&str, &I)> {
        self.ledger.subjects.iter().filter_map(|(subject, standing)| match standing {
            Standing::Refuted(input, _) => Some((subject.name(), input)),
            _ => None,
        })
    }

    /// Whether the next batch is essential, or `None` if there is nothing left to do.
    pub fn next_is_essential(&mut self) -> Option<bool> {
        let is_over = is_over(&self.ledger, &self.suite, &self.plan);
        self.ledger.batches.peek().filter(|_| !is_over).map(|batch| batch.is_essential)
    }

    /// Examines what is still to be examined. Only a search that `is_whole` counts against the
    /// problem's own programs for what they have not done.
    pub fn finish(mut self, is_whole: bool) -> Report<I> {
        self.examine_suspects(&self.plan.clone());
        let Self { suite, plan, ledger, time } = self;
        let obstacle = obstacle(&ledger, &suite, is_whole && !plan.stop.interrupted());
        let conflict = ledger.conflict.filter(|_| plan.tests_references());
        let finding = |(_, standing)| match standing {
            Standing::Refuted(input, finding) => Some((input, *finding)),
            _ => None,
        };
        let findings: Vec<_> = ledger.subjects.into_iter().map(finding).collect();
        let matters = plan.tests_references() || findings.iter().any(Option::is_none);
        Report {
            conflict: conflict.map(|found| shrink_conflict(&suite, found, &plan)),
            obstacle: obstacle.filter(|_| matters),
            tally: ledger.tally,
            findings,
            time,
        }
    }

    #[tracing::instrument(level = "debug", skip_all, fields(problem = self.suite.name))]
    fn search(&mut self, allowance: Allowance) {
        let Self { suite, plan, ledger, time } = self;
        ledger.book();
        let (began, left) = (Instant::now(), allowance.time.map(|it| it.saturating_sub(*time)));
        let [deadline, last_call] = [left, left.map(|it| it + GRACE)].map(|it| plan.stop.after(it));
        let first_failure = AtomicU64::new(u64::MAX);
        let (shared, booked_more) = (Mutex::new(&mut *ledger), Condvar::new());
        plan.on_each_job(&|| {
            let mut ledger = shared.lock();
            while !is_over(&ledger, suite, plan) {
                if ledger.must_wait(allowance, first_failure.load(Relaxed)) {
                    booked_more.wait_for(&mut ledger, Duration::from_millis(50));
                    continue;
                }
                let stop = if ledger.tally.cases == 0 { &last_call } else { &deadline };
                let Some((index, batch)) = ledger.issue(allowance, stop.reached()) else { return };
                let open = ledger.open();
                let halts = open.iter().any(|(_, subject)| subject.is_process());
                drop(ledger);

                let cancelled = &|| first_failure.load(Relaxed) < index;
                let issued_at = Instant::now();
                let result = Worker { suite, plan, open, cancelled }.run(batch);
                if halts && result.as_ref().is_ok_and(|done| !done.suspects.is_empty()) {
                    first_failure.fetch_min(index, Relaxed);
                }

                ledger = shared.lock();
                ledger.lanes.charge(index, issued_at.elapsed());
                ledger.receive(index, result);
                booked_more.notify_all();
                (plan.progress)(Stage::Searching, ledger.tally.cases);
            }
        });
        *time += began.elapsed();
        tracing::debug!(kinds = ?ledger.tally.kinds, skips = ledger.tally.skips.len());
    }

    fn examine_suspects(&mut self, plan: &Plan<'_>) {
        let (suite, ledger) = (&self.suite, &mut self.ledger);
        let (queue, dismissed) = (Mutex::new(ledger.subjects.iter_mut()), Mutex::new(Vec::new()));
        plan.on_each_job(&|| {
            for (subject, standing) in std::iter::from_fn(|| queue.lock().next()) {
                let trial = Trial { subject: *subject, oracle: suite.oracle };
                *standing = match std::mem::replace(standing, Standing::Open) {
                    Standing::Suspected(suspect) => {
                        match examine(suite.space, &trial, suspect, plan) {
                            Ok((input, finding)) => Standing::Refuted(input, Box::new(finding)),
                            Err(skip) => {
                                dismissed.lock().push(skip);
                                Standing::Open
                            }
                        }
                    }
                    other => other,
                };
            }
        });
        dismissed.into_inner().into_iter().for_each(|skip| ledger.tally.skip(skip, 1));
    }
}

#[expect(clippy::map_identity, reason = "it shortens each batch's lifetime")]
fn shortened<'a, 'b: 'a, I: Input>(batches: Batches<'b, I>) -> Batches<'a, I> {
    Box::new(batches.map(|batch| batch))
}

fn obstacle<I, A>(
    ledger: &Ledger<'_, I, A>,
    suite: &Suite<'_, I, A>,
    is_whole: bool,
) -> Option<Skip> {
    suite.oracle.breakdown(is_whole).or_else(|| ledger.tally.obstacle(is_whole))
}

fn is_over<I, A>(ledger: &Ledger<'_, I, A>, suite: &Suite<'_, I, A>, plan: &Plan<'_>) -> bool {
    ledger.is_halted()
        || ledger.is_settled()
        || plan.stop.interrupted()
        || ledger.tally.is_hopeless()
        || suite.oracle.breakdown(false).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::oracle::Rigour;
    use crate::engine::outcome::FailureKind;
    use crate::engine::schedule::{Pace, schedule};
    use crate::engine::sources::Sources;
    use crate::engine::stop::Stop;
    use crate::engine::testing::*;

    fn run<'a>(
        suite: &Suite<'a, Vec<u8>, u32>,
        subjects: &[&'a dyn Executor<Vec<u8>, u32>],
        (rigour, jobs): (Rigour, usize),
    ) -> Report<Vec<u8>> {
        let batches = schedule(suite.space, None, Sources::default(), settings(Pace::Process));
        let plan = Plan { jobs, ..Plan::quiet(rigour, 0) };
        let mut campaign = Campaign::new(suite, subjects, batches, &plan);
        campaign.run(Allowance { cases: Some(999), ..Allowance::default() });
        campaign.finish(true)
    }

    #[test]
    fn the_first_failure_is_the_same_for_any_number_of_workers() {
        let problem = sums().known_fault("rare", |it| sum(it) + u32::from(it.ends_with(&[7])));
        let suite = problem.suite();
        let results = [1, 2, 7].map(|jobs| {
            let report = run(&suite, &suite.faults, (Rigour::Quick, jobs));
            let (input, found) = report.findings[0].clone().unwrap();
            (report.tally.cases, found.size_before_shrinking, input)
        });
        assert!(
            results.iter().all(|it| *it == results[0] && it.0 > 1 && it.2 == [7]),
            "{results:?}"
        );
    }

    #[test]
    fn the_number_of_cases_is_exact_though_batches_grow() {
        let (problem, subject) = (sums(), Process::scripted(&[None]));
        assert_eq!(
            [1, 3]
                .map(|jobs| run(&problem.suite(), &[&subject], (Rigour::Quick, jobs)).tally.cases),
            [999; 2]
        );
    }

    #[test]
    fn a_failure_that_does_not_show_again_is_dismissed_and_the_search_goes_on() {
        const NOW_AND_THEN: [Option<FailureKind>; 4] =
            [Some(FailureKind::MemoryLimit), None, None, None];
        let (problem, subject) = (sums(), Process::scripted(&NOW_AND_THEN));
        let report = run(&problem.suite(), &[&subject], (Rigour::Quick, 1));
        assert!(report.findings[0].is_none() && report.obstacle.is_none());
        assert_eq!((report.tally.cases, report.tally.skips[0].1 > 100), (999, true));
    }

    #[test]
    fn references_that_conflict_accuse_no_subject_and_their_input_is_shrunk() {
        let wrong = |it: &Vec<u8>| sum(it) + u32::from(it.contains(&5));
        let problem = sums().reference("wrong", wrong).known_fault("alike", wrong);
        let suite = problem.suite();
        let checked = run(&suite, &suite.faults, (Rigour::Quick, 2));
        assert!(
            checked.findings[0].is_none() && checked.obstacle.unwrap().disagreement().is_some()
        );
        assert_eq!(run(&suite, &suite.faults, (Rigour::Search, 2)).conflict.unwrap().0, [5]);
    }

    fn on<'a>(
        suite: &Suite<'a, Vec<u8>, u32>,
        subjects: &[&'a dyn Executor<Vec<u8>, u32>],
        words: &'a str,
        plan: &Plan<'a>,
    ) -> Campaign<'a, Vec<u8>, u32> {
        Campaign::new(suite, subjects, Box::new(words.split(' ').map(batch)), plan)
    }

    #[test]
    fn it_runs_in_instalments_and_says_how_things_stand() {
        let subject = Process::failing(FailureKind::Crash, |it| it.contains(&3));
        let mut campaign =
            on(&WILLING.suite(), &[&subject], "1 2 43 5", &Plan::quiet(Rigour::Quick, 0));
        let mut after = |cases| {
            let it = campaign.run(Allowance { cases: Some(cases), ..Allowance::default() });
            let found =
                Vec::from_iter(it.findings().map(|(name, input)| format!("{name} {input:?}")));
            (it.tally().cases, it.is_clear(), it.has_survivor(), it.next_is_essential(), found)
        };
        assert_eq!(after(0), (0, false, true, Some(false), vec![]));
        assert_eq!(after(2), (2, true, true, Some(false), vec![]));
        assert_eq!(after(9), (3, false, false, None, vec!["process [3]".into()]));
    }

    #[test]
    fn with_no_time_at_all_a_pass_has_still_run_something() {
        let subject = Process::scripted(&[None]);
        let mut campaign =
            on(&WILLING.suite(), &[&subject], "1 2 3", &Plan::quiet(Rigour::Quick, 0));
        campaign.run(Allowance { time: Some(Duration::ZERO), ..Allowance::default() });
        assert_eq!(campaign.tally().cases, 1);
    }

    #[test]
    fn a_breakdown_voids_a_pass_but_not_a_finding_nor_a_search_that_was_cut_short() {
        let obstacle = |is_over, ends: &[End], (is_whole, is_interrupted): (bool, bool)| {
            let refuses = |asked, _: &[u8]| {
                [true, is_over].iter().any(|&is_over| asked == Asked::Breakdown { is_over })
            };
            let (oracle, subject) = (Refusing(&refuses), Process::scripted(ends));
            let stop = Stop::on(std::sync::Arc::new(is_interrupted.into()));
            let mut campaign = on(
                &oracle.suite(),
                &[&subject],
                "1 2",
                &Plan { stop, ..Plan::quiet(Rigour::Quick, 0) },
            );
            campaign.run(Allowance::default());
            (campaign.tally().cases, campaign.finish(is_whole).obstacle.is_some())
        };
        assert_eq!(obstacle(false, &[None], (false, false)), (0, true));
        assert_eq!(obstacle(true, &[None], (true, false)), (2, true));
        assert_eq!(obstacle(true, &[None], (false, false)), (2, false));
        assert_eq!(obstacle(true, &[None], (true, true)), (0, false));
        assert_eq!(obstacle(true, &[Some(FailureKind::Crash)], (true, false)), (1, false));
    }

    #[test]
    fn with_a_number_of_cases_a_lane_gets_a_few_turns_unless_it_needs_a_clock() {
        for needs_clock in [false, true] {
            let (subject, words) = (Process::scripted(&[None]), ["1"; 200].join(" "));
            let batches = Box::new(std::iter::repeat_with(|| crate::engine::sources::Batch {
                kind: "lane",
                ..batch("2")
            }));
            let lane =
                Lane { batches, share: 50, width: 1, is_open: Box::new(|_| true), needs_clock };
            let mut campaign =
                on(&WILLING.suite(), &[&subject], &words, &Plan::quiet(Rigour::Quick, 0))
                    .beside([lane]);
            let turns = campaign
                .run(Allowance { cases: Some(200), ..Allowance::default() })
                .tally()
                .of_kind("lane");
            assert!(if needs_clock { turns == 0 } else { (2..10).contains(&turns) }, "{turns}");
        }
    }
}
