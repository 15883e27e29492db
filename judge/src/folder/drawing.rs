//! Random inputs from the validator alone.
//!
//! Every rejected attempt costs a run, so a few tiny inputs are drawn first to learn from: which
//! numbers are counts, and which policies meet the validator's conditions. Those draws are the same
//! in every run, so each later one still depends on its seed alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use banrye_core::Source;
use banrye_core::engine::Seeded;

use super::text::Text;
use super::validator::Validator;
use crate::structure::{Count, Site, Structure};

const ATTEMPTS: usize = 4;
const LESSONS: usize = 8;
/// A validator from which this many draws in a row fail is not drawn from.
const HOPELESS: u64 = 12;

/// Nor is one whose first draws run out of time this often.
const MAX_SLOW_DRAWS: u32 = 2;

/// A number of vertices with such a bound costs a program time, though the input is short.
const COSTLY_BOUNDS: RangeInclusive<i128> = 5_000..=10_000_000;
/// So it stays as small as a count in all draws but one in this many. That makes graphs dense too.
const WITH_MANY_LABELS: usize = 16;

/// The themes of `Shape` in `banrye_shapes.h`, the most telling first. The last mixes them.
pub(super) const THEMES: usize = 15;
/// Where draws fail, an input of about so many tokens is grown in their place.
const FIRST_GROWN_SIZE: usize = 100;

/// One input to grow.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub seed: usize,
    /// About the most tokens.
    pub size: usize,
    pub theme: usize,
    /// The counts that stay low, a bit for each in their order.
    pub low: i64,
}

/// What the first draws have shown, as arguments for later requests.
pub(super) struct Lessons {
    pub count_sites: Vec<Site>,
    counts: String,
    /// Likewise the numbers that bound labels, and count nothing.
    label_bounds: String,
    policies: Vec<String>,
    /// Whether only shapes meet the conditions, such as a wall round a grid.
    needs_shapes: bool,
}

impl Lessons {
    pub fn learn(validator: &Validator<'_>) -> Option<Self> {
        let mut policies: Vec<String> = Vec::new();
        // For each site, how often its value was the length of a list, less how often it was not.
        let mut votes = BTreeMap::<Site, i32>::new();
        let mut bounding = BTreeMap::<Site, BTreeSet<i128>>::new();
        for seed in 0..2 * HOPELESS {
            let is_in_vain = seed == HOPELESS || validator.slow_draws() >= MAX_SLOW_DRAWS;
            if policies.len() == LESSONS || (is_in_vain && policies.is_empty()) {
                break;
            }
            let magnitude = [7, 40, 7, i64::MAX][seed as usize % 4];
            let earlier = policies.last().filter(|_| seed % 2 == 1).map_or("", String::as_str);
            let Some((drawn, picked)) =
                validator.draw(&[format!("{seed} 6 {magnitude} {earlier}")]).remove(0)
            else {
                continue;
            };
            policies.push(picked.replace('\n', " "));
            let structure = validator.structure(&drawn);
            for at in (0..structure.atoms.len().min(64))
                .filter(|&at| (3..1_000).contains(&structure.value(at)))
            {
                let counts =
                    !Count::of(&structure, at, structure.value(at) as usize).lists.is_empty();
                *votes.entry(structure.atoms[at].site).or_default() += if counts { 1 } else { -3 };
                if bounds_labels(&structure, at) {
                    bounding
                        .entry(structure.atoms[at].site)
                        .or_default()
                        .insert(structure.value(at));
                }
            }
        }
        let count_sites = Vec::from_iter(votes.into_iter().filter(|it| it.1 > 0).map(|it| it.0));
        let word = |site: &Site| format!("count {site} ");
        let counts = count_sites.iter().map(word).collect();
        // With one value alone, a constant bound may have been equal by chance.
        bounding.retain(|site, values| values.len() > 1 && !count_sites.contains(site));
        let label_bounds = bounding.keys().map(word).collect();
        let needs_shapes = policies.is_empty();
        policies.extend(needs_shapes.then(String::new));
        let lessons = Self { count_sites, counts, label_bounds, policies, needs_shapes };
        let grows = |seed| lessons.shaped(validator, Seeded::new(seed, 0), FIRST_GROWN_SIZE);
        let is_quick = validator.slow_draws() < MAX_SLOW_DRAWS;
        (!needs_shapes || (is_quick && (0..HOPELESS).find_map(grows).is_some())).then_some(lessons)
    }

    fn shaped(&self, validator: &Validator<'_>, mut source: Seeded, size: usize) -> Option<Text> {
        let seed = source.below(usize::MAX);
        self.grow(validator, Order { seed, size, theme: THEMES - 1, low: 0 })
    }

    /// For each source, an input whose counts go up to about its ceiling, and for which `is_wanted` holds.
    pub fn draw(
        &self,
        validator: &Validator<'_>,
        draws: Vec<(Seeded, usize)>,
        is_wanted: impl Fn(&Text) -> bool,
    ) -> Vec<Option<Text>> {
        if self.needs_shapes {
            let grown = |(source, side)| self.shaped(validator, source, 3 * side * side);
            return draws.into_iter().map(|it| grown(it).filter(&is_wanted)).collect();
        }
        let mut attempts: Vec<_> = draws
            .into_iter()
            .map(|(mut source, ceiling)| self.attempts(&mut source, ceiling).into_iter())
            .collect();
        let (mut inputs, mut open) =
            (vec![None; attempts.len()], Vec::from_iter(0..attempts.len()));
        for _ in 0..ATTEMPTS {
            let drawn =
                validator.draw(&Vec::from_iter(open.iter().flat_map(|&at| attempts[at].next())));
            let mut drawn = drawn.into_iter().map(|it| it.map(|(input, _)| input));
            open.retain(|&at| {
                let Some(input) = drawn.next().flatten() else { return false };
                inputs[at] = Some(input).filter(&is_wanted);
                inputs[at].is_none()
            });
        }
        inputs
    }

    /// An input that follows these choices as far as the validator lets it.
    pub fn redraw(
        &self,
        validator: &Validator<'_>,
        source: &mut dyn Source,
        choices: &str,
    ) -> Option<Text> {
        let (seed, policies) =
            (source.below(usize::MAX), &self.policies[source.below(self.policies.len())]);
        validator.redraw(&format!("{seed} 6 {} {}{policies}", i64::MAX, self.counts), choices)
    }

    /// A large input.
    pub fn grow(
        &self,
        validator: &Validator<'_>,
        Order { seed, size, theme, low }: Order,
    ) -> Option<Text> {
        validator.grow(&format!("{seed} {size} {theme} {} {}", low.cast_unsigned(), self.counts))
    }

    /// The arguments of a draw, and of those with fewer and smaller values for when it is too long.
    fn attempts(&self, source: &mut dyn Source, ceiling: usize) -> [String; ATTEMPTS] {
        let (seed, scale) =
            (source.below(usize::MAX), source.within(ceiling.div_ceil(3)..=ceiling));
        // Small inputs can afford to find their own way, which keeps them varied.
        let policies = self.policies.get(source.below(self.policies.len()));
        let policies =
            policies.filter(|_| scale > 8 || !source.one_in(4)).map_or("", String::as_str);
        let has_few_labels = self.label_bounds.is_empty() || !source.one_in(WITH_MANY_LABELS);
        let labels = if has_few_labels { &self.label_bounds } else { "" };
        let sizes = [(scale, i64::MAX), (scale.min(6), 1_000), (3, 12), (1, 3)];
        sizes.map(|(scale, magnitude)| {
            format!("{seed} {scale} {magnitude} {}{labels}{policies}", self.counts)
        })
    }
}

fn bounds_labels(structure: &Structure, at: usize) -> bool {
    let Some(own) = structure.atoms[at].number else { return false };
    let mut later = structure.atoms[at + 1..].iter().filter_map(|it| it.number);
    COSTLY_BOUNDS.contains(&own.hi) && later.any(|it| (own.value - 1..=own.value).contains(&it.hi))
}
