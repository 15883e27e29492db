//! The implementations that are sound in a domain agree on it.

use std::cell::RefCell;

use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::explore::Explorer;
use banrye_harness::builtin::family::extremes;
use banrye_harness::builtin::panel::{Panel, SEARCH_WORK};
use banrye_harness::builtin::sweep::{self, Block};
use banrye_harness::problems::{Astronaut, Robot, Voyager};
use banrye_harness::source::Seeded;
use banrye_model::Domain;
use banrye_reference::{astronaut, robot, voyager};
use proptest::prelude::*;

use crate::{for_each_problem, for_inputs, seed};

for_each_problem!(on_generated_inputs, on_extreme_inputs, on_guided_inputs, on_the_smallest_inputs);

fn on_generated_inputs<B: Builtin>() {
    let panel = RefCell::new(Panel::<B>::new(SEARCH_WORK));
    for domain in Domain::ALL {
        for max_size in [100, 400, 2_000, usize::MAX] {
            for_inputs::<B>(domain, max_size, |input| match panel.borrow_mut().agree(input) {
                Ok(_) => Ok(()),
                Err(found) => Err(TestCaseError::fail(found.to_string())),
            });
        }
    }
}

fn agree_on<B: Builtin>(inputs: impl Iterator<Item = B::Input>) {
    let mut panel = Panel::<B>::new(SEARCH_WORK);
    let ran = inputs.map(|input| panel.agree_or_shrink(&input).unwrap_or_else(|it| panic!("{it}")));
    assert!(ran.count() > 0);
}

fn on_extreme_inputs<B: Builtin>() {
    agree_on::<B>(extremes::<B>(Domain::Relaxed, usize::MAX).iter().map(|member| member.build()));
}

fn on_guided_inputs<B: Builtin>() {
    for domain in Domain::ALL {
        let mut explorer = Explorer::<B>::new(Seeded::new(seed(), 0), domain, usize::MAX);
        agree_on::<B>((0..5_000).map(|_| explorer.step().0));
    }
}

fn on_the_smallest_inputs<B: Builtin>() {
    agree_on::<B>(sweep::up_to::<B>(6, Domain::Relaxed).into_iter().flat_map(Block::into_inputs));
}

/// Otherwise a fault could be "refuted" by a bug that has nothing to do with its mistake.
#[test]
fn the_plain_solvers_are_right_with_no_mistake_switched_on() {
    for_inputs::<Voyager>(Domain::Relaxed, 2_000, |input| {
        prop_assert_eq!(voyager::planted::solve(input, None), Ok(voyager::naive::solve(input)));
        Ok(())
    });
    for_inputs::<Astronaut>(Domain::Relaxed, 400, |input| {
        prop_assert_eq!(
            astronaut::planted::solve(input, None).ok(),
            astronaut::naive::solve(input, u64::MAX)
        );
        Ok(())
    });
    for_inputs::<Robot>(Domain::Relaxed, 2_500, |input| {
        prop_assert_eq!(robot::planted::solve(input, None), Ok(robot::naive::solve(input)));
        Ok(())
    });
}

/// An explanation that contradicted the expected answer would be worse than none.
#[test]
fn the_drawings_end_where_the_answers_do() {
    for_inputs::<Astronaut>(Domain::Relaxed, 400, |input| {
        let drawn = Astronaut::draw(input).steps.last().map(|step| step.time);
        prop_assert_eq!(drawn, astronaut::naive::solve(input, u64::MAX).unwrap().0);
        Ok(())
    });
    for_inputs::<Robot>(Domain::Relaxed, 400, |input| {
        let cells: std::collections::BTreeSet<_> =
            Robot::draw(input).steps.iter().map(|it| it.at).collect();
        prop_assert_eq!(cells.len() as u32, robot::naive::solve(input).0);
        Ok(())
    });
    for_inputs::<Voyager>(Domain::Relaxed, 400, |input| {
        let (picture, answer) = (Voyager::draw(input), voyager::naive::solve(input));
        let told = &picture.story[1 + answer.direction as usize];
        prop_assert!(picture.boards[0].title.ends_with(answer.direction.letter()));
        let ending = match answer.lifetime {
            banrye_model::voyager::Lifetime::Seconds(seconds) => format!(" after {seconds} s."),
            banrye_model::voyager::Lifetime::Endless => " never ends.".into(),
        };
        prop_assert!(told.ends_with(&ending), "{}", told);
        Ok(())
    });
}
