//! One task's share of a round: checking inputs, and what that turned up.

use crate::builtin::Builtin;
use crate::builtin::behaviour::BehaviourSet;
use crate::builtin::fault::Quarry;
use crate::builtin::implementation::Implementation;
use crate::builtin::panel::{Disagreement, Panel, SEARCH_WORK};

/// A known fault, and the first input that refuted it.
pub(super) struct Hunt<B: Builtin> {
    pub entry: &'static Implementation<B>,
    pub witness: Option<B::Input>,
}

pub(super) struct Tally<B: Builtin> {
    panel: Panel<B>,
    /// The faults not yet refuted, each with its index among the hunts.
    alive: Vec<(usize, Quarry<B>)>,
    pub cases: u64,
    pub naive_skips: u64,
    pub behaviours: BehaviourSet,
    pub witnesses: Vec<(usize, B::Input)>,
    pub disagreement: Option<(B::Input, Disagreement)>,
}

impl<B: Builtin> Tally<B> {
    pub fn new(hunts: &[Hunt<B>]) -> Self {
        let alive = hunts.iter().enumerate().filter(|(_, hunt)| hunt.witness.is_none());
        Self {
            panel: Panel::new(SEARCH_WORK),
            alive: alive.map(|(index, hunt)| (index, Quarry::new(hunt.entry))).collect(),
            cases: 0,
            naive_skips: 0,
            behaviours: BehaviourSet::default(),
            witnesses: Vec::new(),
            disagreement: None,
        }
    }

    pub fn check(&mut self, input: &B::Input) {
        self.cases += 1;
        match self.panel.agree(input) {
            Err(found) => drop(self.disagreement.get_or_insert_with(|| (input.clone(), found))),
            Ok(agreed) => {
                self.naive_skips += u64::from(agreed.naive_skipped);
                self.alive.retain_mut(|(index, quarry)| {
                    let refuted = quarry.fails_on(input, agreed.answer).is_some();
                    self.witnesses.extend(refuted.then(|| (*index, input.clone())));
                    !refuted
                });
            }
        }
    }

    pub fn check_and_observe(&mut self, input: &B::Input) {
        self.check(input);
        self.behaviours.merge(B::observe(input).behaviours);
    }
}
