//! The search that traced builds of the program and a reference guide.

use std::fmt::Display;
use std::sync::OnceLock;
use std::time::Duration;

use banrye_core::Space;
use banrye_core::engine::lane::Lane;
use banrye_core::engine::pool::Pool;
use banrye_core::engine::{Input, Seeded};
use banrye_runner::Runner;

use crate::program::Guides;

/// The traced builds are begun once the workers have spent this long in vain, and then their search gets
/// this much of the time, in per cent.
const UNGUIDED: Duration = Duration::from_millis(1_500);
const GUIDED_SHARE: u32 = 20;

/// How to have the program and a reference guide the search.
pub struct Guidance<'t, I> {
    /// Builds those of them that can, with tracing.
    pub build: &'t (dyn Fn() -> Vec<Runner> + Sync),
    /// The inputs to begin with.
    pub seeds: &'t [I],
    /// Fixes the random choices.
    pub seed: u64,
    /// No input is larger.
    pub max_size: usize,
}

impl<I: Input + Display> Guidance<'_, I> {
    /// It is issued once the `guides` are there, whose builds it will `begin`.
    pub(super) fn lane<'l>(
        &'l self,
        space: &'l dyn Space<Input = I>,
        guides: &'l OnceLock<Guides>,
        begin: impl Fn() + Send + 'l,
    ) -> Lane<'l, I> {
        let make = move || {
            let source = Seeded::new(self.seed, u64::MAX);
            let mut pool = Pool::new(space, guides.wait(), source, self.max_size);
            self.seeds
                .iter()
                .filter(|it| space.size(it) <= self.max_size)
                .for_each(|it| _ = pool.adopt(it));
            pool
        };
        Lane::guided(make, GUIDED_SHARE, move |spent| {
            (spent >= UNGUIDED).then(&begin);
            guides.get().is_some_and(|it| !it.0.is_empty())
        })
    }
}
