//! Voyager 1 (BOJ 3987).

mod catalogue;
mod draw;
mod families;
mod inputs;
mod observe;
mod trace;

use std::time::Duration;

use banrye_model::voyager::{Answer, Input};

use crate::builtin::behaviour::{Behaviour, Observation};
use crate::builtin::implementation::{Implementation, Variant};
use crate::builtin::{About, Builtin};
use crate::picture::Picture;

/// The problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voyager;

impl Builtin for Voyager {
    type Answer = Answer;

    const ABOUT: About = About {
        name: "voyager",
        number: 3987,
        title: "보이저 1호",
        time_limit: Duration::from_secs(1),
        memory_limit_mib: 128,
    };
    const IMPLEMENTATIONS: &'static [Implementation<Self>] = catalogue::IMPLEMENTATIONS;
    const VARIANTS: &'static [Variant<Self>] = catalogue::VARIANTS;
    const BEHAVIOURS: &'static [Behaviour] = observe::BEHAVIOURS;

    fn observe(input: &Input) -> Observation {
        observe::observe(input)
    }

    fn draw(input: &Input) -> Picture {
        draw::draw(input)
    }
}
