//! Tries each edit on a few inputs, and those that do well on more.

use std::fmt::Display;

use banrye_core::engine::Input;
use banrye_core::engine::stop::Stop;
use rayon::prelude::*;

use crate::probed::{Probed, Traced};
use crate::survey::spread;

/// How many failing and passing inputs each round has. Few edits get beyond the first.
const ROUNDS: [(usize, usize); 3] = [(6, 0), (12, 20), (150, 250)];
/// An edit that takes this many times the program's own steps has made an endless loop.
const FUEL_FACTOR: u64 = 4;
const SPARE_FUEL: u64 = 20_000;

pub(crate) fn fuel_for(visits: u64) -> u64 {
    FUEL_FACTOR * visits + SPARE_FUEL
}

/// How an edit has fared in its last round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tried {
    pub edit: usize,
    pub failing: usize,
    /// Of the failing inputs, those that now pass, and those with another output.
    pub mended: usize,
    pub changed: usize,
    pub passing: usize,
    pub broken: usize,
    /// Whether the first failing input is among the mended.
    pub mends_first: bool,
    pub round: usize,
}

impl Tried {
    pub fn is_flawless(&self) -> bool {
        self.mended == self.failing && self.broken == 0
    }
}

#[tracing::instrument(level = "debug", skip_all, fields(edits))]
pub(crate) fn try_edits<I: Input + Display>(
    probed: &Probed<'_, I>,
    edits: usize,
    (failing, passing): (&[Traced<'_, I>], &[Traced<'_, I>]),
    stop: &Stop,
) -> Vec<Tried> {
    let most_visits = passing.iter().map(Traced::visits).max().unwrap_or(0);
    let round = |edit: usize, round: usize| {
        let (site, mut tried) = (
            probed.schemata.site_of(edit).filter(|_| !stop.reached())?,
            Tried { edit, round, ..Tried::default() },
        );
        let result = |traced: &Traced<'_, I>| {
            // A run that has not ended says nothing of the steps that it should take.
            let visits = if traced.output.is_some() { traced.visits() } else { most_visits };
            match traced.may_reach(site) {
                true => probed.try_edit(edit, traced, fuel_for(visits)),
                false => Some((traced.case.failure.is_none(), false)),
            }
        };
        for traced in spread(failing, ROUNDS[round].0) {
            let (passes, has_changed) = result(traced)?;
            tried.mends_first |= passes && tried.failing == 0;
            tried.failing += 1;
            tried.mended += usize::from(passes);
            tried.changed += usize::from(has_changed);
        }
        for traced in spread(passing, ROUNDS[round].1.max(1)).take(ROUNDS[round].1) {
            tried.passing += 1;
            tried.broken += usize::from(!result(traced)?.0);
        }
        Some(tried)
    };
    // In their order, so that the likeliest have been tried when the time is up.
    let mut all: Vec<_> = (0..edits).par_bridge().filter_map(|edit| round(edit, 0)).collect();
    all.sort_by_key(|it| it.edit);
    let mut advance = |to: usize, is_due: fn(&Tried) -> bool| {
        let due = all.iter_mut().filter(|it| it.round + 1 == to && is_due(it));
        due.par_bridge().for_each(|it| *it = round(it.edit, to).unwrap_or(*it));
        all.iter().any(|it| it.round == 2 && it.is_flawless())
    };
    advance(1, |it| it.mended > 0);
    if !advance(2, Tried::is_flawless) {
        advance(1, |it| it.changed > 0);
    }
    all.retain(|it| it.round > 0);
    all
}
