//! Shrinking and mutation for any input that is a grid with one marked cell.

use banrye_core::{Candidate, Source, blocks};
use banrye_model::{Grid, Point};

use crate::geometry::{clamp, lower_points, random_point, shape_of};
use crate::splice::Splice;

/// Cells are simplified one by one only when at most this many are not plain.
const FEW_CELLS: usize = 4096;

/// An input that is a grid with one marked cell.
pub(super) trait Marked: Clone {
    type Cell: Copy + PartialEq + 'static;
    /// Every kind of cell, the plainest first.
    const CELLS: &'static [Self::Cell];

    fn parts(&self) -> (&Grid<Self::Cell>, Point);
    fn with(&self, grid: Grid<Self::Cell>, mark: Point) -> Self;

    fn clutter(&self) -> u64 {
        let (grid, mark) = self.parts();
        let busy = grid.cells().iter().filter(|&&cell| cell != Self::CELLS[0]).count();
        (busy as u64) << 16 | (mark.row + mark.col) as u64
    }

    fn spliced(&self, splice: Splice) -> Self {
        let (grid, mark) = self.parts();
        let grid = splice.grid(grid, Self::CELLS[0]);
        let mark = clamp(splice.point(mark), shape_of(&grid));
        self.with(grid, mark)
    }

    fn painted(&self, points: impl IntoIterator<Item = Point>, cell: Self::Cell) -> Self {
        let (grid, mark) = self.parts();
        let mut grid = grid.clone();
        points.into_iter().for_each(|at| grid[at] = cell);
        self.with(grid, mark)
    }

    /// Deletes lines, then clears cells in blocks and singly, then moves the mark.
    fn reductions(&self) -> Vec<Candidate<'_, Self>> {
        let (grid, mark) = self.parts();
        let mut all: Vec<Candidate<'_, Self>> = Vec::new();
        for splice in Splice::deletions(shape_of(grid)) {
            all.push(Box::new(move || Some(self.spliced(splice))));
        }
        let busy: std::rc::Rc<[Point]> =
            grid.points().filter(|&at| grid[at] != Self::CELLS[0]).collect();
        for (start, len) in blocks(busy.len()).filter(|&(_, len)| len * FEW_CELLS >= busy.len()) {
            let busy = busy.clone();
            let block = move || busy[start..start + len].to_vec();
            all.push(Box::new(move || Some(self.painted(block(), Self::CELLS[0]))));
        }
        for mark in lower_points(mark) {
            all.push(Box::new(move || Some(self.with(grid.clone(), mark))));
        }
        all
    }

    /// Changes a cell, moves the mark, or changes the shape.
    fn edited(&self, source: &mut dyn Source) -> Self {
        let (grid, _) = self.parts();
        let shape = shape_of(grid);
        match source.below(8) {
            0..5 => self.painted([random_point(source, shape)], source.pick(Self::CELLS)),
            5 => self.with(grid.clone(), random_point(source, shape)),
            _ => self.spliced(Splice::random(source, shape)),
        }
    }
}
