//! Robot vacuum (BOJ 14503).

mod catalogue;
mod draw;
mod families;
mod inputs;
mod observe;
mod trace;

use std::time::Duration;

use banrye_model::robot::{Answer, Input};

use crate::builtin::behaviour::{Behaviour, Observation};
use crate::builtin::implementation::Implementation;
use crate::builtin::{About, Builtin};
use crate::picture::Picture;

/// The problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Robot;

impl Builtin for Robot {
    type Answer = Answer;

    const ABOUT: About = About {
        name: "robot",
        number: 14503,
        title: "로봇 청소기",
        time_limit: Duration::from_secs(2),
        memory_limit_mib: 512,
    };
    const IMPLEMENTATIONS: &'static [Implementation<Self>] = catalogue::IMPLEMENTATIONS;
    const BEHAVIOURS: &'static [Behaviour] = observe::BEHAVIOURS;

    fn observe(input: &Input) -> Observation {
        observe::observe(input)
    }

    fn draw(input: &Input) -> Picture {
        draw::draw(input)
    }
}
