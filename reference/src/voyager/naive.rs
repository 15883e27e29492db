//! The statement acted out: one cell a second, remembering every state.

use banrye_model::voyager::Direction::{self, Down, Left, Right, Up};
use banrye_model::voyager::{Answer, Cell, Input, Lifetime};
use rustc_hash::FxHashSet;

/// The first direction among those that last longest.
pub fn solve(input: &Input) -> Answer {
    let mut best = Answer { direction: Up, lifetime: lifetime(input, Up) };
    for direction in [Right, Down, Left] {
        let lifetime = lifetime(input, direction);
        if lifetime > best.lifetime {
            best = Answer { direction, lifetime };
        }
    }
    best
}

/// How long a signal sent in `heading` lasts.
pub fn lifetime(input: &Input, mut heading: Direction) -> Lifetime {
    let mut at = input.probe;
    let mut seen = FxHashSet::default();
    let mut seconds = 0;
    loop {
        seconds += 1;
        match heading {
            Up if at.row > 0 => at.row -= 1,
            Down if at.row + 1 < input.grid.rows() => at.row += 1,
            Left if at.col > 0 => at.col -= 1,
            Right if at.col + 1 < input.grid.cols() => at.col += 1,
            _ => return Lifetime::Seconds(seconds),
        }
        heading = match (input.grid[at], heading) {
            (Cell::BlackHole, _) => return Lifetime::Seconds(seconds),
            (Cell::Empty, _) => heading,
            (Cell::Slash, Up) | (Cell::Backslash, Down) => Right,
            (Cell::Slash, Right) | (Cell::Backslash, Left) => Up,
            (Cell::Slash, Down) | (Cell::Backslash, Up) => Left,
            (Cell::Slash, Left) | (Cell::Backslash, Right) => Down,
        };
        if !seen.insert((at, heading)) {
            return Lifetime::Endless;
        }
    }
}
