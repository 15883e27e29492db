//! Robot vacuum (BOJ 14503).

mod catalogue;
mod draw;
mod families;
mod inputs;
mod observe;
mod room;
mod trace;

use std::sync::LazyLock;
use std::time::Duration;

use banrye_core::{Behaviour, Observation, Problem};
use banrye_model::robot::{Answer, Input};

use crate::builtin::{About, Builtin};
use crate::catalogue::Implementation;
use crate::picture::Picture;

pub use inputs::Robot;

impl Builtin for Robot {
    type Answer = Answer;

    const ABOUT: About = About {
        name: "robot",
        number: 14503,
        title: "로봇 청소기",
        time_limit: Duration::from_secs(2),
        memory_limit_mib: 512,
    };
    const IMPLEMENTATIONS: &'static [Implementation<Input, Answer>] = catalogue::IMPLEMENTATIONS;
    const BEHAVIOURS: &'static [Behaviour] = observe::BEHAVIOURS;

    fn shared() -> &'static Problem<Self::Input, Self::Answer> {
        static SHARED: LazyLock<Problem<Input, Answer>> = LazyLock::new(Robot::problem);
        &SHARED
    }

    fn observe(input: &Input) -> Observation {
        observe::observe(input)
    }

    fn draw(input: &Input) -> Picture {
        draw::draw(input)
    }
}
