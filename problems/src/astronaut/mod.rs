//! Astronaut Jeongmin (BOJ 30055).

mod catalogue;
mod draw;
mod edit;
mod families;
mod inputs;
mod observe;
mod search;

use std::sync::LazyLock;
use std::time::Duration;

use banrye_core::{Behaviour, Observation, Problem};
use banrye_model::astronaut::{Answer, Input};

use crate::builtin::{About, Builtin};
use crate::catalogue::Implementation;
use crate::picture::Picture;

pub use inputs::Astronaut;

impl Builtin for Astronaut {
    type Answer = Answer;

    const ABOUT: About = About {
        name: "astronaut",
        number: 30055,
        title: "우주비행사 정민",
        time_limit: Duration::from_secs(1),
        memory_limit_mib: 1024,
    };
    const IMPLEMENTATIONS: &'static [Implementation<Input, Answer>] = catalogue::IMPLEMENTATIONS;
    const BEHAVIOURS: &'static [Behaviour] = observe::BEHAVIOURS;

    fn shared() -> &'static Problem<Self::Input, Self::Answer> {
        static SHARED: LazyLock<Problem<Input, Answer>> = LazyLock::new(Astronaut::problem);
        &SHARED
    }

    fn observe(input: &Input) -> Observation {
        observe::observe(input)
    }

    fn draw(input: &Input) -> Picture {
        draw::draw(input)
    }
}
