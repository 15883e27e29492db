//! Voyager: jump from planet to planet.
//!
//! Nothing happens to a signal between planets, so the solver looks for the next occupied cell and
//! adds the distance. Every planet turns the signal by a right angle, so the legs alternate:
//! along a row, along a column, along a row.
//!
//! - A row is contiguous bytes, which `memchr` searches 32 at a time.
//! - A column is strided. Most signals are short, and any preparation would cost more than the
//!   whole answer, so columns are walked cell by cell at first. Once the walking has cost about as
//!   much as an index would, the solver packs every column into bits, and from then on finds the
//!   next planet by counting zeros.
//!
//! # Why it ends
//!
//! A step can be undone: cell and heading determine the previous cell and heading. So the first
//! state that a signal repeats has no earlier twin before it, and is the state in which it set out.
//! A signal therefore ends, or leaves the probe's cell in its first direction again, within 4·N·M
//! steps. No set of visited states is needed: a loop shows when the signal finishes its *first leg*
//! for the second time, at the same planet and going the same way.

mod columns;

use banrye_model::voyager::{Answer, Cell, Direction, Input, Lifetime};
use columns::Columns;

const EMPTY: u8 = Cell::Empty as u8;
const SLASH: u8 = Cell::Slash as u8;
const BACKSLASH: u8 = Cell::Backslash as u8;
const BLACK_HOLE: u8 = Cell::BlackHole as u8;

/// A plain loop beats a call to `memchr` over this many cells.
const NEAR: usize = 8;

/// Solves Voyager inputs, reusing its column index.
#[derive(Default)]
pub struct Solver {
    columns: Columns,
}

impl Solver {
    /// The first direction among those that last longest.
    pub fn solve(&mut self, input: &Input) -> Answer {
        let cells: &[u8] = bytemuck::cast_slice(input.grid.cells());
        let mut sky = Sky {
            cells,
            rows: input.grid.rows(),
            cols: input.grid.cols(),
            columns: &mut self.columns,
            walking_left: Some(cells.len() / 8 + 512),
        };
        let (row, col) = (input.probe.row, input.probe.col);
        let mut best = (Direction::Up, 0);
        // Written out four times, so that each copy is compiled for its own first direction.
        macro_rules! send {
            ($($direction:ident)*) => {$(
                let direction = Direction::$direction;
                match sky.follow(Signal { row, col, direction, seconds: 0 }) {
                    None => return Answer { direction, lifetime: Lifetime::Endless },
                    Some(seconds) if seconds > best.1 => best = (direction, seconds),
                    Some(_) => {}
                }
            )*};
        }
        send!(Up Right Down Left);
        Answer { direction: best.0, lifetime: Lifetime::Seconds(best.1 as u32) }
    }
}

#[derive(Clone, Copy)]
struct Signal {
    row: usize,
    col: usize,
    direction: Direction,
    seconds: usize,
}

struct Sky<'a> {
    cells: &'a [u8],
    rows: usize,
    cols: usize,
    columns: &'a mut Columns,
    /// How many more cells to walk along columns before packing them; `None` once they are packed.
    walking_left: Option<usize>,
}

impl Sky<'_> {
    /// The seconds that the signal lasts, or `None` if it is endless.
    #[inline(always)]
    fn follow(&mut self, mut signal: Signal) -> Option<usize> {
        if !self.leg(&mut signal) {
            return Some(signal.seconds);
        }
        let first = (signal.row, signal.col, signal.direction);
        // Only every second leg runs along the same axis as the first.
        while self.leg(&mut signal) && self.leg(&mut signal) {
            if (signal.row, signal.col, signal.direction) == first {
                return None;
            }
        }
        Some(signal.seconds)
    }

    /// Moves the signal to the next planet and turns it. Returns false if it ends on the way.
    #[inline(always)]
    fn leg(&mut self, signal: &mut Signal) -> bool {
        use Direction::{Down, Left, Right, Up};
        let Signal { row, col, .. } = *signal;
        let here = row * self.cols + col;
        let (distance, cell, after_slash, after_backslash) = match signal.direction {
            Up => {
                let (distance, cell) = self.along_column::<false>(row, col);
                signal.row = row.wrapping_sub(distance);
                (distance, cell, Right, Left)
            }
            Down => {
                let (distance, cell) = self.along_column::<true>(row, col);
                signal.row = row + distance;
                (distance, cell, Left, Right)
            }
            Left => {
                let (distance, cell) = leftwards(&self.cells[here - col..here]);
                signal.col = col.wrapping_sub(distance);
                (distance, cell, Down, Up)
            }
            Right => {
                let (distance, cell) = rightwards(&self.cells[here + 1..here - col + self.cols]);
                signal.col = col + distance;
                (distance, cell, Up, Down)
            }
        };
        signal.seconds += distance;
        match cell {
            SLASH => signal.direction = after_slash,
            BACKSLASH => signal.direction = after_backslash,
            _ => return false,
        }
        true
    }

    /// The distance to the next occupied cell of the column, and that cell.
    #[inline(always)]
    fn along_column<const DOWN: bool>(&mut self, row: usize, col: usize) -> (usize, u8) {
        let room = if DOWN { self.rows - 1 - row } else { row };
        let (cells, cols) = (self.cells, self.cols);
        let cell_at = |distance: usize| {
            cells[if DOWN { row + distance } else { row - distance } * cols + col]
        };
        for distance in 1..=room.min(2) {
            if cell_at(distance) != EMPTY {
                return (distance, cell_at(distance));
            }
        }
        let distance = match self.walking_left {
            Some(left) => {
                let distance = (3..room + 1).find(|&distance| cell_at(distance) != EMPTY);
                self.walking_left = left.checked_sub(distance.unwrap_or(0));
                if self.walking_left.is_none() {
                    self.columns.pack(cells, cols);
                }
                distance
            }
            None if DOWN => self.columns.below(row, col).map(|found| found - row),
            None => self.columns.above(row, col).map(|found| row - found),
        };
        distance.map_or((room + 1, BLACK_HOLE), |distance| (distance, cell_at(distance)))
    }
}

/// The distance to the first occupied cell of `ahead`, and that cell. The edge of the grid ends a
/// signal just as a black hole does, so it is reported as one.
#[inline(always)]
fn rightwards(ahead: &[u8]) -> (usize, u8) {
    let found = match ahead.iter().take(NEAR).position(|&cell| cell != EMPTY) {
        None if ahead.len() > NEAR => memchr::memchr3(SLASH, BACKSLASH, BLACK_HOLE, ahead),
        near => near,
    };
    found.map_or((ahead.len() + 1, BLACK_HOLE), |at| (at + 1, ahead[at]))
}

/// The mirror image of [`rightwards`].
#[inline(always)]
fn leftwards(ahead: &[u8]) -> (usize, u8) {
    let found = match ahead.iter().rev().take(NEAR).position(|&cell| cell != EMPTY) {
        None if ahead.len() > NEAR => memchr::memrchr3(SLASH, BACKSLASH, BLACK_HOLE, ahead),
        near => near.map(|skipped| ahead.len() - 1 - skipped),
    };
    found.map_or((ahead.len() + 1, BLACK_HOLE), |at| (ahead.len() - at, ahead[at]))
}
