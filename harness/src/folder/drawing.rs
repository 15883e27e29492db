//! Random inputs from the validator alone.
//!
//! Every rejected attempt costs a fork, so a few tiny inputs are drawn first to learn from: which
//! numbers are counts, and which policies meet the validator's conditions. Those draws are the same
//! in every run, so each later one still depends on its seed alone.

use std::collections::BTreeMap;

use super::count::Count;
use super::structure::Site;
use super::validator::Validator;
use super::{Folder, Text};
use crate::source::{Seeded, Source};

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
    fn learn(validator: &Validator<'_>) -> Option<Self> {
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
}

impl Folder<'_> {
    /// The validator's input number `index`. Sizes grow with the index, and small ones keep coming.
    pub(super) fn drawn(&self, index: u64) -> Option<Text> {
        let lessons = self.lessons()?;
        let source: &mut dyn Source = &mut Seeded::new(self.choices.seed, index);
        let ceiling = match index {
            _ if index % 2048 == 2000 => 20_000,
            _ if index % 128 == 100 => 400,
            _ if index % 16 == 15 => 10 + index.min(1_000) as usize / 16,
            _ => 2 + index.min(80) as usize / 8,
        };
        let (seed, scale) =
            (source.below(usize::MAX), source.within(ceiling.div_ceil(3)..=ceiling));
        // Small inputs can afford to find their own way, which keeps them varied.
        let policies = lessons.policies.get(source.below(lessons.policies.len()));
        let policies =
            policies.filter(|_| scale > 8 || !source.one_in(4)).map_or("", String::as_str);
        // Too long an input is drawn again with fewer and smaller values.
        for (scale, magnitude) in [(scale, i64::MAX), (scale.min(6), 1_000), (3, 12), (1, 3)] {
            let drawn = self
                .validator
                .draw(&format!("{seed} {scale} {magnitude} {}{policies}", lessons.counts))?;
            if let Some(input) = Some(Text::new(drawn.text)).filter(|input| self.is_wanted(input)) {
                return Some(input);
            }
        }
        None
    }

    /// Whether inputs can be drawn from the validator. Finding out makes the first draws.
    pub(super) fn draws(&self) -> bool {
        self.lessons().is_some()
    }

    fn lessons(&self) -> Option<&Lessons> {
        let learn = || {
            let lessons = Lessons::learn(&self.validator);
            if lessons.is_none() && self.validator.describes() {
                self.warnings.add("no input could be drawn from the validator alone".into(), "");
            }
            lessons
        };
        self.supplies.lessons.get_or_init(learn).as_ref()
    }
}
