//! Voyager: step without branches where planets are dense, and jump where they are not.
//!
//! **Stepping.** Among dense planets every turn is a coin toss, so a branch on it costs more than
//! the step. A signal is therefore three numbers: its place, its step, and the step that `\` would
//! turn it into. `\` swaps the last two, and `/` swaps and negates them: conditional moves only.
//!
//! **Jumping.** After a few empty cells in a row the signal is probably in open space, and the
//! solver skips to the next occupied cell. A row is contiguous bytes, which `memchr` searches 32 at
//! a time. A column is strided, so it is walked at first; most signals are short, and any
//! preparation would cost more than the whole answer. Once the walking has cost about as much as an
//! index would, every column is packed into bits, and the next planet is found by counting zeros.
//! A streak of like planets is a staircase, which is run down in a loop that predicts well.
//!
//! # Why it ends
//!
//! A step can be undone: cell and heading determine the previous cell and heading. So the first
//! state that a signal repeats is the one in which it set out, and no set of visited states is
//! needed. Within 4·N·M steps a signal ends, or leaves the probe's cell in its first direction.

mod columns;

use std::hint::select_unpredictable;

use banrye_model::voyager::{Answer, Cell, Direction, Input, Lifetime};
use columns::Columns;

const EMPTY: u8 = Cell::Empty as u8;
const SLASH: u8 = Cell::Slash as u8;
const BACKSLASH: u8 = Cell::Backslash as u8;
const BLACK_HOLE: u8 = Cell::BlackHole as u8;

/// This many like cells in a row start a jump.
const STREAK: u32 = 10;
/// This many first steps are taken with plain branches.
const SHORT: u32 = 6;
const ENDLESS: u32 = u32::MAX;

/// A place is the cell's index in the low half of a word, and its column in the high half. So one
/// addition moves both, and a step off any edge puts one of the two out of range.
type Place = i64;
const RIGHT: Place = 1 << 32 | 1;

fn index(place: Place) -> usize {
    place as u32 as usize
}

fn column(place: Place) -> usize {
    (place >> 32) as usize
}

#[derive(Clone, Copy)]
struct Sky<'a> {
    cells: &'a [u8],
    cols: usize,
    probe: Place,
}

impl Sky<'_> {
    /// What is there, unless it ends a signal.
    #[inline(always)]
    fn passable(self, place: Place) -> Option<u8> {
        self.cells
            .get(index(place))
            .copied()
            .filter(|&cell| column(place) < self.cols && cell != BLACK_HOLE)
    }
}

/// Solves Voyager inputs, reusing its column index.
#[derive(Default)]
pub struct Solver {
    columns: Columns,
}

impl Solver {
    /// The first direction among those that last longest.
    pub fn solve(&mut self, input: &Input) -> Answer {
        let (cells, cols) = (bytemuck::cast_slice(input.grid.cells()), input.grid.cols());
        let down = cols as Place;
        let probe = input.probe.row as Place * down + input.probe.col as Place * RIGHT;
        self.columns.forget(cells.len());
        let sky = Sky { cells, cols, probe };

        let up = self.follow(sky, -down, -RIGHT);
        let mut best = (Direction::Up, up);
        for (direction, step, turned) in [
            (Direction::Right, RIGHT, down),
            (Direction::Down, down, RIGHT),
            (Direction::Left, -RIGHT, -down),
        ] {
            if best.1 == ENDLESS {
                break;
            }
            let seconds = self.follow(sky, step, turned);
            best = select_unpredictable(seconds > best.1, (direction, seconds), best);
        }
        let lifetime =
            if best.1 == ENDLESS { Lifetime::Endless } else { Lifetime::Seconds(best.1) };
        Answer { direction: best.0, lifetime }
    }

    /// The seconds that the signal lasts, or [`ENDLESS`].
    #[inline(always)]
    fn follow(&mut self, sky: Sky<'_>, first: Place, mut turned: Place) -> u32 {
        // Most signals end within a few steps, which are not worth setting up the main loop for.
        let (mut place, mut step) = (sky.probe, first);
        for seconds in 1..=SHORT {
            place += step;
            match sky.passable(place) {
                None => return seconds,
                Some(EMPTY) => {}
                Some(SLASH) => (step, turned) = (-turned, -step),
                Some(_) => (step, turned) = (turned, step),
            }
        }
        // A loop that has closed already is noticed on its next lap.
        self.follow_far(sky, first, (place, step, turned))
    }

    #[inline(never)]
    fn follow_far(&mut self, sky: Sky<'_>, first: Place, signal: (Place, Place, Place)) -> u32 {
        let ((mut place, mut step, mut turned), mut seconds) = (signal, SHORT);
        let (mut previous, mut last_change) = (EMPTY, 0);
        loop {
            place += step;
            seconds += 1;
            let Some(cell) = sky.passable(place) else { return seconds };
            let (is_empty, is_slash) = (cell == EMPTY, cell == SLASH);
            (step, turned) = (
                select_unpredictable(
                    is_slash,
                    -turned,
                    select_unpredictable(is_empty, step, turned),
                ),
                select_unpredictable(is_slash, -step, select_unpredictable(is_empty, turned, step)),
            );
            if place == sky.probe && step == first {
                return ENDLESS;
            }
            last_change = select_unpredictable(cell == previous, last_change, seconds);
            previous = cell;
            if seconds - last_change != STREAK {
                continue;
            }
            if is_empty {
                let skipped = self.empty_cells_ahead(sky, place, step) as Place;
                let to_probe = sky.probe - place;
                if step == first
                    && to_probe % step == 0
                    && (1..=skipped).contains(&(to_probe / step))
                {
                    return ENDLESS;
                }
                (place, seconds) = (place + skipped * step, seconds + skipped as u32);
            } else {
                // Two like planets restore the heading, so these places wait for no load.
                let stair = step + if is_slash { -turned } else { turned };
                let is_alike = |place| place != sky.probe && sky.passable(place) == Some(cell);
                while is_alike(place + step) && is_alike(place + stair) {
                    (place, seconds) = (place + stair, seconds + 2);
                }
            }
        }
    }

    #[inline(never)]
    fn empty_cells_ahead(&mut self, sky: Sky<'_>, place: Place, step: Place) -> usize {
        let Sky { cells, cols, .. } = sky;
        let (here, col) = (index(place), column(place));
        if step == RIGHT {
            let ahead = &cells[here + 1..here - col + cols];
            memchr::memchr3(SLASH, BACKSLASH, BLACK_HOLE, ahead).unwrap_or(ahead.len())
        } else if step == -RIGHT {
            let ahead = &cells[here - col..here];
            memchr::memrchr3(SLASH, BACKSLASH, BLACK_HOLE, ahead)
                .map_or(col, |found| col - 1 - found)
        } else {
            self.columns.empty_cells_ahead(cells, cols, here, step > 0)
        }
    }
}
