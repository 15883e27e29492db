//! Dijkstra's search with a switch for each known mistake.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use banrye_model::astronaut::{Answer, Input};

use super::space::{NEVER, Place, Space};
use crate::Abort;

/// A mistake that the plain solver can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// He may enter a cell in the same second as a black hole.
    TieIsSafe,
    /// The gate leads only from dimension 1 to dimension 2.
    OneWayGate,
    /// A cell's first queued time is final.
    VisitedWhenQueued,
    /// Arrivals through the gate are not tested for black holes.
    UncheckedGateArrival,
    /// A black hole on the departure cell cancels a trip.
    TripCancelled,
    /// The gate is tested only after a walking step.
    GateOnlyAfterWalking,
    /// N·M+1 stands for "never swallowed".
    NeverIsCellCount,
    /// The stream ends at its last cell.
    NoWrapAround,
}

/// Solves the input, making `mistake` if there is one. No mistake here makes it abort.
pub fn solve(input: &Input, mistake: Option<Mistake>) -> Result<Answer, Abort> {
    let makes = |this| mistake == Some(this);
    let space = Space::new(input);
    let mut swallowed = Vec::new();
    space.spread_holes(!makes(Mistake::NoWrapAround), &mut swallowed, &mut VecDeque::new());
    let is_safe = |place: Place, time: u32| {
        let dimension = input.dimensions[place.dimension];
        let deadline = match swallowed[space.index(place)] {
            NEVER if makes(Mistake::NeverIsCellCount) => {
                (dimension.rows * dimension.cols) as u32 + 1
            }
            deadline => deadline,
        };
        time < deadline || (time == deadline && makes(Mistake::TieIsSafe))
    };

    let mut arrival = vec![NEVER; swallowed.len()];
    let mut queue = BinaryHeap::new();
    if is_safe(Place::START, 0) {
        arrival[space.index(Place::START)] = 0;
        queue.push(Reverse((0, Place::START)));
    }
    while let Some(Reverse((now, place))) = queue.pop() {
        if place == space.ship() {
            return Ok(Answer(Some(now)));
        }
        if now > arrival[space.index(place)] {
            continue;
        }
        let mut reach = |next: Place, time: u32| {
            let best = &mut arrival[space.index(next)];
            if time < *best && (*best == NEVER || !makes(Mistake::VisitedWhenQueued)) {
                *best = time;
                queue.push(Reverse((time, next)));
            }
        };
        space.for_each_neighbour(place, |next| {
            if is_safe(next, now + 1) {
                reach(next, now + 1);
            }
        });
        let Some(next) = space.across_the_gate(place) else { continue };
        let departs = match mistake {
            Some(Mistake::OneWayGate) => place.dimension == 0,
            Some(Mistake::TripCancelled) => is_safe(place, now + 3),
            Some(Mistake::GateOnlyAfterWalking) => now > 0,
            _ => true,
        };
        if departs && (is_safe(next, now + 3) || makes(Mistake::UncheckedGateArrival)) {
            reach(next, now + 3);
        }
    }
    Ok(Answer(None))
}
