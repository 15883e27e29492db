//! Every solution against every test, beside what its package expects.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use banrye_core::engine::files;
use banrye_core::engine::plan::{Plan, Stage};
use banrye_runner::{BuildError, Builder, Kept, Limits, Purpose};
use parking_lot::Mutex;
use rayon::prelude::*;

use super::cases::{self, Case};
use super::referee::{self, Cell, Obstacle};
use crate::folder::builds::{FolderBuilder, TestlibSource, gist};
use crate::folder::checker::Checker;
use crate::folder::terms::{Expectation, Solution, Timing, Verdict};
use crate::folder::warnings::FolderError;
use crate::folder::{Contents, Options, interactor};
use crate::program::ProgramExecutor;

/// The time that a solution gets while the limit is still to be set by it.
const UNLIMITED: Duration = Duration::from_secs(30);
const CELLS: &str = "cells.json";

/// The verdicts of a problem's solutions on its tests.
pub struct Table {
    /// The tests.
    pub cases: Vec<Case>,
    /// The solutions.
    pub rows: Vec<Row>,
    /// The limit, before any extra for a language.
    pub time_limit: Duration,
    /// Whether the package leaves it to follow from its solutions' times.
    pub is_limit_inferred: bool,
    /// The files that are not used, each with why.
    pub warnings: Vec<String>,
}

/// One solution.
pub struct Row {
    /// As its package calls it.
    pub name: String,
    /// For each test. Once it has timed out as expected, the larger ones are not run.
    pub cells: Vec<Option<Cell>>,
    /// How it is not what its package says.
    pub unmet: Option<Unmet>,
    /// What this machine lacks to run it.
    pub lack: Option<String>,
    /// How the checker or the interactor has failed, which is no fault of the solution's.
    pub obstacle: Option<String>,
    /// Whether the cells are those of an earlier run, since nothing has changed.
    pub is_remembered: bool,
    pub(super) solution: Solution,
}

/// How a solution differs from what is expected.
pub enum Unmet {
    /// It is marked as wrong, and passes every test.
    GetsThrough,
    /// On the test of this number it has a verdict that it may not have.
    Forbidden(usize),
    /// It fails, but nowhere in one of these ways.
    Lacks(Vec<Verdict>),
    /// It does not build, and this is the gist.
    Unbuilt(String),
}

impl Row {
    /// The verdicts of which it is to get one; with a correct solution, on every test.
    pub fn expected(&self) -> Vec<Verdict> {
        let all = &self.solution.expectations;
        let is_allowed = |verdict: &Verdict| {
            let whole = all.iter().filter(|it| it.tests.is_none());
            whole.clone().all(|it| it.permitted.contains(verdict))
                && (*verdict != Verdict::Accepted || !self.solution.is_wrong())
        };
        let is_required = |verdict: &Verdict| {
            all.iter().filter(|it| it.tests.is_none()).all(|it| it.required.contains(verdict))
        };
        let allowed = Vec::from_iter(Verdict::ALL.into_iter().filter(is_allowed));
        Some(Vec::from_iter(allowed.iter().copied().filter(is_required)))
            .filter(|it| !it.is_empty())
            .unwrap_or(allowed)
    }

    /// The test that tells most: the first that fails as expected, or else the first that fails.
    pub fn deciding(&self) -> Option<(usize, &Cell)> {
        let expected = self.expected();
        let failing = self.run().filter(|it| it.1.verdict != Verdict::Accepted);
        match self.unmet {
            Some(Unmet::Forbidden(at)) => self.run().find(|it| it.0 == at),
            _ => failing.min_by_key(|it| !expected.contains(&it.1.verdict)),
        }
    }

    /// Its verdict on the whole, if there is one.
    pub fn verdict(&self) -> Option<Verdict> {
        let passes = self.cells.iter().all(Option::is_some).then_some(Verdict::Accepted);
        self.deciding().map(|it| it.1.verdict).or(passes)
    }

    /// The longest time that it has taken.
    pub fn slowest(&self) -> Option<Duration> {
        self.run().map(|it| it.1.time()).max()
    }

    fn run(&self) -> impl Iterator<Item = (usize, &Cell)> + Clone {
        self.cells.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
    }

    fn held_to_expectations(&self) -> Option<Unmet> {
        let unmet = |expected: &Expectation| {
            let mut covered = self.run().filter(|it| expected.covers(it.0));
            if let Some((at, _)) =
                covered.clone().find(|it| !expected.permitted.contains(&it.1.verdict))
            {
                return Some(Unmet::Forbidden(at));
            }
            (!covered.any(|it| expected.required.contains(&it.1.verdict)))
                .then(|| Unmet::Lacks(expected.required.clone()))
        };
        match self.solution.is_wrong() && self.run().all(|it| it.1.verdict == Verdict::Accepted) {
            true => Some(Unmet::GetsThrough),
            false => self.solution.expectations.iter().find_map(unmet),
        }
    }
}

impl Table {
    /// Builds and runs whatever has changed since the last time. An interrupt leaves gaps.
    #[tracing::instrument(level = "debug", skip_all)]
    pub fn fill(
        contents: &Contents,
        builder: &Builder,
        options: &Options,
        testlib: TestlibSource<'_>,
        plan: &Plan<'_>,
    ) -> Result<Self, FolderError> {
        let builds = FolderBuilder { builder, contents, options, testlib };
        let (partner, checker) =
            (interactor::build(builds).map_err(std::sync::Arc::new)?, Checker::new(builds));
        let build = |solution: Solution| {
            let built = builds.solution(&solution.path, Purpose::Cold, &partner);
            (solution, built)
        };
        let (cases, (built, judges)) = rayon::join(
            || cases::all(builds, &partner, plan),
            || {
                rayon::join(
                    || contents.solutions().into_par_iter().map(build).collect::<Vec<_>>(),
                    || checker.fingerprint(),
                )
            },
        );
        if let Some(Err(error)) = checker.program.as_ref().map(|it| it.get()) {
            return Err(error.clone().into());
        }
        let cases = cases?;
        let terms = format!(
            "{:?}",
            (
                judges,
                partner.as_ref().map(|it| it.fingerprint()),
                Vec::from_iter(cases.iter().map(Case::key))
            )
        );
        let round =
            Round { cases: &cases, checker: &checker, terms, plan, done: AtomicU64::new(0) };

        let timing = contents.terms.timing;
        let bounding = |it: &Solution| {
            let expectations =
                it.expectations.iter().filter(|it| it.sets_the_limit && timing.is_some());
            Solution { path: it.path.clone(), expectations: expectations.cloned().collect() }
        };
        let (first, rest): (Vec<_>, Vec<_>) = built
            .into_iter()
            .partition(|it| bounding(&it.0).expectations.iter().any(|it| it.tests.is_none()));
        // One that sets the limit on some tests only may be meant to time out on the others.
        let partial =
            rest.iter().map(|it| bounding(&it.0)).filter(|it| !it.expectations.is_empty());
        let trials = round.run(partial.map(build).collect(), Some(UNLIMITED), contents);
        let mut rows = round.run(first, Some(UNLIMITED), contents);
        let inferred = timing.map(|it| limit_for(rows.iter().chain(&trials), it));
        rows.extend(round.run(rest, inferred, contents));
        rows.sort_by_key(|it| (!it.solution.is_correct(), it.name.clone()));
        let unused = contents
            .unused
            .iter()
            .map(|(path, why)| format!("{} is not used: {why}", contents.label(path)));
        let time_limit = inferred.unwrap_or(contents.limits().time);
        Ok(Self {
            cases,
            rows,
            time_limit,
            is_limit_inferred: inferred.is_some(),
            warnings: unused.collect(),
        })
    }
}

fn limit_for<'r>(
    rows: impl Iterator<Item = &'r Row>,
    Timing { multiplier, resolution }: Timing,
) -> Duration {
    let times = rows.flat_map(|row| {
        let counts = |at: usize| {
            row.solution.expectations.iter().any(|it| it.sets_the_limit && it.covers(at))
        };
        row.run()
            .filter(move |it| counts(it.0) && it.1.verdict != Verdict::Timeout)
            .map(|it| it.1.time())
    });
    let needed = times.max().unwrap_or_default().mul_f64(multiplier);
    resolution.mul_f64(needed.div_duration_f64(resolution).ceil().max(1.0))
}

struct Round<'r, 'c> {
    cases: &'r [Case],
    checker: &'r Checker<'c>,
    /// Whatever a verdict depends on beside the solution and its limits.
    terms: String,
    plan: &'r Plan<'r>,
    done: AtomicU64,
}

/// A row that is being filled.
struct Entrant {
    row: Mutex<Row>,
    program: Option<(ProgramExecutor, Limits)>,
    key: String,
    obstacle: OnceLock<Obstacle>,
}

impl Round<'_, '_> {
    fn run(
        &self,
        built: Vec<(Solution, Result<ProgramExecutor, BuildError>)>,
        time: Option<Duration>,
        contents: &Contents,
    ) -> Vec<Row> {
        let entrants = Vec::from_iter(built.into_iter().map(|it| self.enter(it, time, contents)));
        let mut order = Vec::from_iter(0..self.cases.len());
        order.sort_by_key(|&at| self.cases[at].bytes);
        // Solutions take turns, so that a timeout is known before that solution's next test begins.
        let runs = order.iter().flat_map(|&at| entrants.iter().map(move |it| (it, at)));
        runs.par_bridge().for_each(|(entrant, at)| self.run_one(entrant, at));
        entrants.into_iter().map(|it| self.conclude(it)).collect()
    }

    fn enter(
        &self,
        (solution, built): (Solution, Result<ProgramExecutor, BuildError>),
        time: Option<Duration>,
        contents: &Contents,
    ) -> Entrant {
        let (name, cells) = (contents.label(&solution.path), vec![None; self.cases.len()]);
        let mut row = Row {
            name,
            cells,
            unmet: None,
            lack: None,
            obstacle: None,
            is_remembered: false,
            solution,
        };
        let (mut program, mut key) = (None, String::new());
        match built {
            Err(error @ BuildError::Rejected { .. }) => {
                row.unmet = Some(Unmet::Unbuilt(gist(&error)))
            }
            Err(error) => row.lack = Some(gist(&error)),
            Ok(built) => {
                let limits = time.map_or(built.limits, |it| built.limits.with_time(it));
                key = format!(
                    "{:?}",
                    (
                        &self.terms,
                        built.runner.program().fingerprint(),
                        limits,
                        &row.solution.expectations
                    )
                );
                let remembered = Kept::find(&key).and_then(|it| {
                    serde_json::from_slice(&files::read(&it.path().join(CELLS)).ok()?).ok()
                });
                match remembered {
                    Some(cells) => (row.cells, row.is_remembered) = (cells, true),
                    None => program = Some((built, limits)),
                }
            }
        }
        Entrant { row: Mutex::new(row), program, key, obstacle: OnceLock::new() }
    }

    fn run_one(&self, entrant: &Entrant, at: usize) {
        let Some((program, limits)) = &entrant.program else { return };
        let forbids_a_timeout = {
            let row = entrant.row.lock();
            let has_timed_out = row.run().any(|it| it.1.verdict == Verdict::Timeout);
            let is_open = matches!(row.held_to_expectations(), Some(Unmet::Lacks(_)));
            if (has_timed_out && !is_open)
                || !row.solution.expectations.iter().any(|it| it.covers(at))
                || entrant.obstacle.get().is_some()
                || self.plan.stop.interrupted()
            {
                return;
            }
            row.solution
                .expectations
                .iter()
                .any(|it| it.covers(at) && !it.permitted.contains(&Verdict::Timeout))
        };
        let judge = || referee::judge(self.checker, (program, *limits), &self.cases[at]);
        // One slow run may be this machine's doing.
        let is_doubtful = |it: &Cell| {
            it.verdict == Verdict::Timeout && forbids_a_timeout && limits.time < UNLIMITED
        };
        let again = || match program.runner.program().lacks {
            Some(it) => Err(Obstacle::Lack(format!(
                "it is too slow without {it}, which is not on the PATH"
            ))),
            None => judge(),
        };
        match judge().and_then(|it| if is_doubtful(&it) { again() } else { Ok(it) }) {
            Ok(cell) => entrant.row.lock().cells[at] = Some(cell),
            Err(obstacle) => drop(entrant.obstacle.set(obstacle)),
        }
        (self.plan.progress)(Stage::Testing, self.done.fetch_add(1, Relaxed) + 1);
    }

    fn conclude(&self, entrant: Entrant) -> Row {
        let mut row = entrant.row.into_inner();
        match entrant.obstacle.into_inner() {
            _ if entrant.program.is_none() => {}
            _ if self.plan.stop.interrupted() => {}
            Some(Obstacle::Lack(what)) => {
                (row.lack, row.cells) = (Some(what), vec![None; self.cases.len()])
            }
            Some(Obstacle::Fault(why)) => row.obstacle = Some(why),
            None => {
                row.unmet = row.held_to_expectations();
                // A surprise is not kept, so that it is looked at again.
                if row.unmet.is_none() {
                    let _ = Kept::make(&entrant.key, |it| {
                        std::fs::write(it.join(CELLS), serde_json::to_vec(&row.cells)?)
                    });
                }
            }
        }
        row
    }
}
