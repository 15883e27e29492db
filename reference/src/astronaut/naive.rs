//! The statement acted out second by second: the black holes spread, and he is everywhere that he
//! could be.

use banrye_model::astronaut::{Answer, Dimension, Input};
use banrye_model::{Point, TextInput};
use rustc_hash::FxHashSet;

/// A dimension and a cell in it.
type Place = (usize, Point);

/// The least time in which he reaches the ship, or `None` once the simulation has used up
/// `work_budget`, counted in cells times seconds. Large inputs take many seconds without one.
pub fn solve(input: &Input, work_budget: u64) -> Option<Answer> {
    let last = input.dimensions[1];
    let ship = (1, Point::new(last.rows - 1, last.cols - 1));
    let mut holes: FxHashSet<Place> = input.holes.iter().map(|h| (h.dimension, h.at)).collect();
    let mut alive: FxHashSet<Place> = [(0, Point::new(0, 0))].into_iter().collect();
    let mut in_transit: Vec<(u32, Place)> = Vec::new();

    for second in 0..(work_budget / input.cells() as u64).min(u32::MAX.into()) as u32 {
        alive.extend(in_transit.iter().filter(|trip| trip.0 == second).map(|trip| trip.1));
        in_transit.retain(|trip| trip.0 > second);
        alive.retain(|place| !holes.contains(place));
        if alive.contains(&ship) {
            return Some(Answer(Some(second)));
        }
        if holes.contains(&ship) || (alive.is_empty() && in_transit.is_empty()) {
            return Some(Answer(None));
        }

        let trips = alive.iter().filter_map(|&place| across_the_gate(input, place));
        in_transit.extend(trips.map(|place| (second + 3, place)));
        alive = alive.iter().flat_map(|&place| neighbours(input, place)).collect();
        let spawned: Vec<Place> = holes.iter().map(|&hole| downstream(input, hole)).collect();
        holes.extend(spawned);
    }
    None
}

fn neighbours(input: &Input, (d, Point { row, col }): Place) -> impl Iterator<Item = Place> {
    let Dimension { rows, cols, .. } = input.dimensions[d];
    let up = (row > 0).then(|| Point::new(row - 1, col));
    let down = (row + 1 < rows).then(|| Point::new(row + 1, col));
    let left = (col > 0).then(|| Point::new(row, col - 1));
    let right = (col + 1 < cols).then(|| Point::new(row, col + 1));
    [up, down, left, right].into_iter().flatten().map(move |at| (d, at))
}

fn across_the_gate(input: &Input, (d, at): Place) -> Option<Place> {
    let (entrance, exit) = (input.dimensions[d].gate, input.dimensions[1 - d].gate);
    let down = at.row.checked_sub(entrance.row).filter(|&down| down < input.gate_rows)?;
    let right = at.col.checked_sub(entrance.col).filter(|&right| right < input.gate_cols)?;
    Some((1 - d, Point::new(exit.row + down, exit.col + right)))
}

fn downstream(input: &Input, (d, Point { row, col }): Place) -> Place {
    let Dimension { rows, cols, .. } = input.dimensions[d];
    let next = if row % 2 == 0 && col + 1 < cols {
        Point::new(row, col + 1)
    } else if row % 2 == 1 && col > 0 {
        Point::new(row, col - 1)
    } else if row + 1 < rows {
        Point::new(row + 1, col)
    } else {
        Point::new(0, 0)
    };
    (d, next)
}
