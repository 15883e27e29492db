//! The geometry that the notes' program and the planted faults have in common.

use std::collections::VecDeque;

use banrye_model::TextInput;
use banrye_model::astronaut::{Dimension, Input};

pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub dimension: usize,
    row: usize,
    col: usize,
}

impl Place {
    pub const START: Self = Self { dimension: 0, row: 0, col: 0 };
}

pub(super) struct Space<'a> {
    input: &'a Input,
    first_index: [usize; 2],
}

impl<'a> Space<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self { input, first_index: [0, input.dimensions[0].rows * input.dimensions[0].cols] }
    }

    #[inline]
    pub fn index(&self, Place { dimension, row, col }: Place) -> usize {
        self.first_index[dimension] + row * self.input.dimensions[dimension].cols + col
    }

    pub fn ship(&self) -> Place {
        let Dimension { rows, cols, .. } = self.input.dimensions[1];
        Place { dimension: 1, row: rows - 1, col: cols - 1 }
    }

    #[inline]
    pub fn for_each_neighbour(&self, place: Place, mut visit: impl FnMut(Place)) {
        let Dimension { rows, cols, .. } = self.input.dimensions[place.dimension];
        for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
            let row = place.row.wrapping_add_signed(down);
            let col = place.col.wrapping_add_signed(right);
            if row < rows && col < cols {
                visit(Place { row, col, ..place });
            }
        }
    }

    #[inline]
    pub fn across_the_gate(&self, place: Place) -> Option<Place> {
        let dimension = place.dimension ^ 1;
        let from = self.input.dimensions[place.dimension].gate;
        let to = self.input.dimensions[dimension].gate;
        let (down, right) = (place.row.wrapping_sub(from.row), place.col.wrapping_sub(from.col));
        (down < self.input.gate_rows && right < self.input.gate_cols).then(|| Place {
            dimension,
            row: to.row + down,
            col: to.col + right,
        })
    }

    /// Fills `times` with the second at which each cell is swallowed. `queue` is scratch space.
    pub fn spread_holes(&self, wraps: bool, times: &mut Vec<u32>, queue: &mut VecDeque<Place>) {
        times.clear();
        times.resize(self.input.cells(), NEVER);
        for hole in &self.input.holes {
            let place = Place { dimension: hole.dimension, row: hole.at.row, col: hole.at.col };
            times[self.index(place)] = 0;
            queue.push_back(place);
        }
        while let Some(place) = queue.pop_front() {
            let Dimension { rows, cols, .. } = self.input.dimensions[place.dimension];
            let sideways = place.col.wrapping_add_signed([1, -1][place.row % 2]);
            let next = match place {
                _ if sideways < cols => Place { col: sideways, ..place },
                _ if place.row + 1 < rows => Place { row: place.row + 1, ..place },
                _ if wraps => Place { row: 0, col: 0, ..place },
                _ => continue,
            };
            if times[self.index(next)] == NEVER {
                times[self.index(next)] = times[self.index(place)] + 1;
                queue.push_back(next);
            }
        }
    }
}
