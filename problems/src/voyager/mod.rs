//! Voyager 1 (BOJ 3987).

mod catalogue;
mod draw;
mod families;
mod inputs;
mod observe;
mod trace;

use std::sync::LazyLock;
use std::time::Duration;

use banrye_core::{Behaviour, Observation, Problem};
use banrye_model::voyager::{Answer, Input};

use crate::builtin::{About, Builtin};
use crate::catalogue::Implementation;
use crate::picture::Picture;

pub use inputs::Voyager;

impl Builtin for Voyager {
    type Answer = Answer;

    const ABOUT: About = About {
        name: "voyager",
        number: 3987,
        title: "보이저 1호",
        time_limit: Duration::from_secs(1),
        memory_limit_mib: 128,
    };
    const IMPLEMENTATIONS: &'static [Implementation<Input, Answer>] = catalogue::IMPLEMENTATIONS;
    const VARIANTS: &'static [Implementation<Input, Answer>] = catalogue::VARIANTS;
    const BEHAVIOURS: &'static [Behaviour] = observe::BEHAVIOURS;

    fn shared() -> &'static Problem<Self::Input, Self::Answer> {
        static SHARED: LazyLock<Problem<Input, Answer>> = LazyLock::new(Voyager::problem);
        &SHARED
    }

    fn observe(input: &Input) -> Observation {
        observe::observe(input)
    }

    fn draw(input: &Input) -> Picture {
        draw::draw(input)
    }
}
