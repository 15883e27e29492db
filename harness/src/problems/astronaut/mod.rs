//! Astronaut Jeongmin (BOJ 30055).

mod catalogue;
mod draw;
mod edit;
mod families;
mod inputs;
mod observe;
mod search;

use std::time::Duration;

use banrye_model::astronaut::{Answer, Dimension, Input};

use crate::builtin::behaviour::{Behaviour, Observation};
use crate::builtin::implementation::Implementation;
use crate::builtin::shape::Shape;
use crate::builtin::{About, Builtin};
use crate::picture::Picture;

/// The problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Astronaut;

impl Builtin for Astronaut {
    type Answer = Answer;

    const ABOUT: About = About {
        name: "astronaut",
        number: 30055,
        title: "우주비행사 정민",
        time_limit: Duration::from_secs(1),
        memory_limit_mib: 1024,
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

fn shape_of(Dimension { rows, cols, .. }: Dimension) -> Shape {
    Shape { rows, cols }
}
