//! The robot's rules, line by line.

use banrye_model::Point;
use banrye_model::robot::Heading::{self, East, North, South, West};
use banrye_model::robot::{Answer, Input, Tile};
use rustc_hash::FxHashSet;

/// The number of cells cleaned.
pub fn solve(input: &Input) -> Answer {
    let (mut at, mut heading) = (input.start, input.heading);
    let mut cleaned = FxHashSet::default();
    loop {
        cleaned.insert(at);
        let dirty = |heading| floor_ahead(input, at, heading).filter(|at| !cleaned.contains(at));
        if [North, East, South, West].into_iter().any(|heading| dirty(heading).is_some()) {
            heading = left_of(heading);
            if let Some(ahead) = dirty(heading) {
                at = ahead;
            }
        } else if let Some(behind) = floor_ahead(input, at, left_of(left_of(heading))) {
            at = behind;
        } else {
            return Answer(cleaned.len() as u32);
        }
    }
}

fn left_of(heading: Heading) -> Heading {
    match heading {
        North => West,
        West => South,
        South => East,
        East => North,
    }
}

/// The next cell in `heading`, unless it is a wall or outside the room.
fn floor_ahead(input: &Input, Point { row, col }: Point, heading: Heading) -> Option<Point> {
    let ahead = match heading {
        North => Point::new(row.checked_sub(1)?, col),
        East => Point::new(row, col + 1),
        South => Point::new(row + 1, col),
        West => Point::new(row, col.checked_sub(1)?),
    };
    (input.room.contains(ahead) && input.room[ahead] == Tile::Floor).then_some(ahead)
}
