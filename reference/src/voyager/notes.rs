//! The notes' three programs. Each counts the signal's arrivals at the probe's cell, and calls the
//! signal endless when that *stop counter* passes 3.

use banrye_model::Point;
use banrye_model::voyager::{Answer, Cell, Direction, Input, Lifetime};

const STOP_COUNT: u32 = 3;

/// Directions are numbered U, R, D, L.
const STEP: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The first attempt: no padding, and bounds tested in the loop condition.
///
/// `print` is its leftover debug print, which gets the stop counter at each arrival.
pub fn first_attempt(input: &Input, mut print: impl FnMut(u32)) -> Answer {
    best_direction(|mut heading| {
        let mut at = step(input.probe, heading);
        let (mut seconds, mut arrivals) = (1, 0);
        while input.grid.contains(at) && input.grid[at] != Cell::BlackHole {
            if at == input.probe {
                print(arrivals);
                arrivals += 1;
                if arrivals > STOP_COUNT {
                    return Lifetime::Endless;
                }
            }
            heading = reflect(input.grid[at], heading);
            at = step(at, heading);
            seconds += 1;
        }
        Lifetime::Seconds(seconds)
    })
}

/// The two accepted programs, which surround the grid with black holes.
#[derive(Default)]
pub struct Padded {
    cells: Vec<Cell>,
    width: usize,
}

impl Padded {
    /// The second program: the signal takes its first step, then the loop inspects and moves.
    pub fn step_first(&mut self, input: &Input) -> Answer {
        let probe = self.load(input);
        best_direction(|mut heading| {
            let mut at = step(probe, heading);
            let (mut seconds, mut arrivals) = (1, 0);
            while self.cell(at) != Cell::BlackHole {
                arrivals += u32::from(at == probe);
                if arrivals > STOP_COUNT {
                    return Lifetime::Endless;
                }
                heading = reflect(self.cell(at), heading);
                at = step(at, heading);
                seconds += 1;
            }
            Lifetime::Seconds(seconds)
        })
    }

    /// The third program: it tests for the probe before each move, so setting out counts as one.
    pub fn test_first(&mut self, input: &Input) -> Answer {
        let probe = self.load(input);
        best_direction(|mut heading| {
            let (mut at, mut seconds, mut arrivals) = (probe, 0, 0);
            loop {
                arrivals += u32::from(at == probe);
                if arrivals > STOP_COUNT {
                    return Lifetime::Endless;
                }
                at = step(at, heading);
                seconds += 1;
                if self.cell(at) == Cell::BlackHole {
                    return Lifetime::Seconds(seconds);
                }
                heading = reflect(self.cell(at), heading);
            }
        })
    }

    /// Returns the probe's place in the padded grid.
    fn load(&mut self, input: &Input) -> Point {
        let (rows, cols) = (input.grid.rows(), input.grid.cols());
        self.width = cols + 2;
        self.cells.clear();
        self.cells.resize((rows + 2) * self.width, Cell::BlackHole);
        for row in 0..rows {
            self.cells[(row + 1) * self.width + 1..][..cols].copy_from_slice(input.grid.row(row));
        }
        Point::new(input.probe.row + 1, input.probe.col + 1)
    }

    fn cell(&self, at: Point) -> Cell {
        self.cells[at.row * self.width + at.col]
    }
}

/// Tries U, R, D and L, and stops at the first endless one.
fn best_direction(mut lifetime_of: impl FnMut(usize) -> Lifetime) -> Answer {
    let mut best = Answer { direction: Direction::Up, lifetime: Lifetime::Seconds(0) };
    for (heading, direction) in Direction::ALL.into_iter().enumerate() {
        let lifetime = lifetime_of(heading);
        if lifetime > best.lifetime {
            best = Answer { direction, lifetime };
        }
        if lifetime == Lifetime::Endless {
            break;
        }
    }
    best
}

/// A step off the top or left wraps around to a huge index, which no grid contains.
#[inline]
pub(super) fn step(at: Point, heading: usize) -> Point {
    let (down, right) = STEP[heading];
    Point::new(at.row.wrapping_add_signed(down), at.col.wrapping_add_signed(right))
}

#[inline]
pub(super) fn reflect(cell: Cell, heading: usize) -> usize {
    match cell {
        Cell::Slash => heading ^ 1,
        Cell::Backslash => 3 - heading,
        Cell::Empty | Cell::BlackHole => heading,
    }
}
