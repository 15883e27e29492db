//! The build that counts, times and edits, and what its runs say in terms of lines.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::Input;
use banrye_core::engine::oracle::Oracle;
use banrye_core::engine::outcome::{FailureKind, Outcome};
use banrye_core::engine::stop::Stop;
use banrye_runner::{BuildError, Execution, Limits, Mode, Probe, Readout, Request, Runner};

use crate::inquiry::Case;
use crate::survey::SMALL_BYTES;
use crate::syntax::Schemata;

/// After this many refusals it is built with no edits.
const MAX_REFUSALS: usize = 3;
const LIMITS: Limits = Limits { output: 16 << 20, ..Limits::new(Duration::from_secs(2), 2048) };
/// Enough for a small input. So many visits take Python about a second.
const PATIENCE: (u64, Duration) = (3_000_000, LIMITS.time);
/// A run that is known not to end has shown its lines by then.
const ENDLESS_VISITS: u64 = 100_000;
/// An edit may loop where no site sees it.
const EDIT_TIME: Duration = Duration::from_millis(100);

pub(crate) struct Probed<'p, I> {
    oracle: &'p dyn Oracle<I, String>,
    stop: &'p Stop,
    pub schemata: Schemata<'p>,
    runner: Runner,
    /// The visits and the time after which a run that counts is stopped.
    pub patience: (u64, Duration),
}

/// A case as the probe has run it.
pub(crate) struct Traced<'c, I> {
    pub case: &'c Case<I>,
    /// The visits to each site, unless it has died before it could tell.
    pub readout: Option<Readout>,
    /// What it printed, if it ended normally.
    pub output: Option<Vec<u8>>,
    time: Duration,
}

impl<I> Traced<'_, I> {
    pub fn sites(&self) -> impl Iterator<Item = usize> {
        self.readout.iter().flat_map(|it| &it.weights).map(|it| it.0)
    }

    pub fn may_reach(&self, site: usize) -> bool {
        self.readout.is_none() || self.sites().any(|it| it == site)
    }

    pub fn visits(&self) -> u64 {
        self.readout.iter().flat_map(|it| &it.weights).map(|it| it.1).sum()
    }
}

impl<'p, I: Input + Display> Probed<'p, I> {
    #[tracing::instrument(level = "debug", skip_all)]
    pub fn build(
        mut schemata: Schemata<'p>,
        (file_name, build): (&str, &dyn Fn(String) -> Result<Runner, BuildError>),
        oracle: &'p dyn Oracle<I, String>,
        stop: &'p Stop,
    ) -> Option<Self> {
        for refusals in 1..=MAX_REFUSALS + 1 {
            let text = schemata.text();
            match build(text.clone()) {
                Ok(runner) => {
                    return Some(Self { oracle, stop, schemata, runner, patience: PATIENCE });
                }
                Err(BuildError::Rejected { message, .. }) => {
                    tracing::debug!(refused = message.lines().find(|it| it.contains("error")));
                    if !schemata.heed(&text, file_name, &message) || refusals == MAX_REFUSALS {
                        schemata.leave_out_all_edits();
                    }
                }
                Err(_) => break,
            }
        }
        None
    }

    fn run(&self, probe: Probe, input: &str, limits: Limits) -> Option<Execution> {
        let (input, stop) = (probe.before(input), self.stop);
        let request = Request {
            cancelled: &|| stop.reached(),
            ..Request::new(&input, limits, Mode::Unaudited)
        };
        (!stop.reached()).then(|| self.runner.run(request).ok())?
    }

    fn passes(&self, case: &Case<I>, output: Option<&[u8]>) -> bool {
        let judge = |it| {
            self.oracle.judge(&case.input, &case.expected, &String::from_utf8_lossy(it).into())
        };
        output.is_some_and(|it| judge(it).is_ok_and(|it| it.is_accepted))
    }

    /// `None` where this build fares otherwise than the judge's, as it may with undefined behaviour.
    pub fn trace<'c>(&self, case: &'c Case<I>) -> Option<Traced<'c, I>> {
        let is_limit =
            |it: &Outcome| matches!(it.kind(), FailureKind::Timeout | FailureKind::MemoryLimit);
        if case.text.len() > SMALL_BYTES && case.failure.as_ref().is_some_and(is_limit) {
            return None;
        }
        let is_endless = case.failure.as_ref().is_some_and(|it| it.kind() == FailureKind::Timeout);
        let visits = if is_endless { ENDLESS_VISITS } else { self.patience.0 };
        let run = self.run(Probe::Count(visits), &case.text, LIMITS.with_time(self.patience.1))?;
        let (readout, output) =
            (Readout::parse(&run.stderr), run.succeeded().then_some(run.stdout));
        (self.passes(case, output.as_deref()) == case.failure.is_none()).then_some(Traced {
            case,
            readout,
            output,
            time: run.time,
        })
    }

    /// Whether it passes with an edit, and whether it does anything else than without.
    pub fn try_edit(&self, edit: usize, traced: &Traced<'_, I>, fuel: u64) -> Option<(bool, bool)> {
        let limits = LIMITS.with_time(EDIT_TIME + 3 * traced.time.min(self.patience.1 / 20));
        let run = self.run(Probe::Edit(edit, fuel), &traced.case.text, limits)?;
        let output = run.succeeded().then_some(run.stdout);
        let has_changed = output != traced.output;
        let passes = if has_changed {
            self.passes(traced.case, output.as_deref())
        } else {
            traced.case.failure.is_none()
        };
        Some((passes, has_changed && output.is_some()))
    }

    /// Each line with its share in per cent of the time or the memory on an input, the greatest first.
    pub fn profile(&self, probe: Probe, input: &str) -> Vec<(usize, u64)> {
        let readout = self.run(probe, input, LIMITS).and_then(|it| Readout::parse(&it.stderr));
        let mut by_line = BTreeMap::<usize, u64>::new();
        for (site, weight) in readout.unwrap_or_default().weights {
            self.schemata
                .line_of(site)
                .into_iter()
                .for_each(|it| *by_line.entry(it).or_default() += weight);
        }
        let total = by_line.values().sum::<u64>().max(1);
        let mut shares =
            Vec::from_iter(by_line.into_iter().map(|(line, it)| (line, 100 * it / total)));
        shares.sort_by_key(|it| std::cmp::Reverse(it.1));
        shares
    }
}
