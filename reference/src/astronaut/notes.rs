//! The notes' program: black-hole times by a breadth-first search along the stream, then a plain
//! FIFO search in which a cell is queued again whenever its time improves.

use std::collections::VecDeque;

use banrye_model::astronaut::{Answer, Input};

use super::space::{NEVER, Place, Space};

/// The program's arrays and queue.
#[derive(Default)]
pub struct FifoSearch {
    swallowed: Vec<u32>,
    arrival: Vec<u32>,
    queue: VecDeque<Place>,
}

impl FifoSearch {
    /// The least time in which he reaches the ship.
    pub fn solve(&mut self, input: &Input) -> Answer {
        let Self { swallowed, arrival, queue } = self;
        let space = Space::new(input);
        space.spread_holes(true, swallowed, queue);
        if swallowed[space.index(Place::START)] == 0 {
            return Answer(None);
        }

        arrival.clear();
        arrival.resize(swallowed.len(), NEVER);
        arrival[space.index(Place::START)] = 0;
        queue.push_back(Place::START);
        while let Some(place) = queue.pop_front() {
            let now = arrival[space.index(place)];
            let mut reach = |next: Place, time: u32| {
                let index = space.index(next);
                if time < swallowed[index] && time < arrival[index] {
                    arrival[index] = time;
                    queue.push_back(next);
                }
            };
            space.for_each_neighbour(place, |next| reach(next, now + 1));
            if let Some(next) = space.across_the_gate(place) {
                reach(next, now + 3);
            }
        }
        Answer(Some(arrival[space.index(space.ship())]).filter(|&time| time != NEVER))
    }
}
