//! A rectangle of cells, stored row by row.

use std::ops::{Index, IndexMut};

/// A cell's position, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Counted downwards.
    pub row: usize,
    /// Counted rightwards.
    pub col: usize,
}

impl Point {
    /// The cell in `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// `rows × cols` cells in one flat buffer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid whose cells are computed in reading order.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(Point { row, col })));
        }
        Self { rows, cols, cells }
    }

    /// A grid with `cell` everywhere.
    pub fn filled(rows: usize, cols: usize, cell: T) -> Self
    where
        T: Clone,
    {
        Self { rows, cols, cells: vec![cell; rows * cols] }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// All cells in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// One row's cells.
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.cols..][..self.cols]
    }

    /// One row's cells.
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.cols..][..self.cols]
    }

    /// Whether `point` is one of the cells.
    pub fn contains(&self, point: Point) -> bool {
        point.row < self.rows && point.col < self.cols
    }

    /// Every position, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<T> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Point { row, col }))
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        debug_assert!(self.contains(point));
        &self.cells[point.row * self.cols + point.col]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        debug_assert!(self.contains(point));
        &mut self.cells[point.row * self.cols + point.col]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_written_at_its_place_in_reading_order() {
        let mut grid = Grid::filled(2, 3, 0);
        for (number, point) in grid.points().enumerate() {
            grid[point] = number;
        }
        assert_eq!(grid.cells(), [0, 1, 2, 3, 4, 5]);
    }
}
