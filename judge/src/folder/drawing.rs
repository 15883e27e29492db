//! Random inputs from the validator alone.
//!
//! Every rejected attempt costs a fork, so a few tiny inputs are drawn first to learn from: which
//! numbers are counts, and which policies meet the validator's conditions. Those draws are the same
//! in every run, so each later one still depends on its seed alone.

use std::collections::BTreeMap;

use banrye_core::Source;

use super::text::Text;
use super::validator::Validator;
use crate::structure::{Count, Site};

const LESSONS: usize = 8;
/// A validator from which this many draws in a row fail is not drawn from.
const HOPELESS: u64 = 12;

/// Nor is one whose first draws run out of time this often.
const MAX_SLOW_DRAWS: u32 = 2;

/// What the first draws have shown, as arguments for later requests.
pub(super) struct Lessons {
    counts: String,
    policies: Vec<String>,
}

impl Lessons {
    pub fn learn(validator: &Validator<'_>) -> Option<Self> {
        let mut policies: Vec<String> = Vec::new();
        // For each site, how often its value was the length of a list, less how often it was not.
        let mut votes = BTreeMap::<Site, i32>::new();
        for seed in 0..2 * HOPELESS {
            let is_in_vain = seed == HOPELESS || validator.slow_draws() >= MAX_SLOW_DRAWS;
            if policies.len() == LESSONS || (is_in_vain && policies.is_empty()) {
                break;
            }
            let magnitude = [7, 40, 7, i64::MAX][seed as usize % 4];
            let earlier = policies.last().filter(|_| seed % 2 == 1).map_or("", String::as_str);
            let Some(drawn) = validator.draw(&format!("{seed} 6 {magnitude} {earlier}")) else {
                continue;
            };
            policies.push(drawn.atoms.replace('\n', " "));
            let structure = validator.structure(&drawn.text);
            for at in (0..structure.atoms.len().min(64))
                .filter(|&at| (3..1_000).contains(&structure.value(at)))
            {
                let counts =
                    !Count::of(&structure, at, structure.value(at) as usize).lists.is_empty();
                *votes.entry(structure.atoms[at].site).or_default() += if counts { 1 } else { -3 };
            }
        }
        let counts =
            votes.iter().filter(|(_, votes)| **votes > 0).map(|(site, _)| format!("count {site} "));
        (!policies.is_empty()).then(|| Self { counts: counts.collect(), policies })
    }

    /// An input whose counts go up to about `ceiling`, and for which `is_wanted` holds.
    pub fn draw(
        &self,
        validator: &Validator<'_>,
        (source, ceiling): (&mut dyn Source, usize),
        is_wanted: impl Fn(&Text) -> bool,
    ) -> Option<Text> {
        let (seed, scale) =
            (source.below(usize::MAX), source.within(ceiling.div_ceil(3)..=ceiling));
        // Small inputs can afford to find their own way, which keeps them varied.
        let policies = self.policies.get(source.below(self.policies.len()));
        let policies =
            policies.filter(|_| scale > 8 || !source.one_in(4)).map_or("", String::as_str);
        // Too long an input is drawn again with fewer and smaller values.
        let attempts = [(scale, i64::MAX), (scale.min(6), 1_000), (3, 12), (1, 3)];
        let draw = |(scale, magnitude)| {
            validator.draw(&format!("{seed} {scale} {magnitude} {}{policies}", self.counts))
        };
        attempts.into_iter().map_while(draw).map(|drawn| Text::new(drawn.text)).find(is_wanted)
    }
}
