//! Edits to grids, for shrinking and mutating, and the steps across them that tracing takes.

use banrye_model::{Grid, Point};

use crate::builtin::generate::Shape;
use crate::problem::Candidate;
use crate::shrink::{blocks, lower};
use crate::source::Source;

/// Cells are simplified one by one only when at most this many are not plain.
const FEW_CELLS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Rows,
    Cols,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Rows, Self::Cols];

    pub fn of<T>(self, row: T, col: T) -> T {
        if self == Self::Rows { row } else { col }
    }
}

/// Deleting or inserting whole rows or columns, and what that does to coordinates.
#[derive(Clone, Copy)]
pub(super) struct Splice {
    pub axis: Axis,
    pub start: usize,
    pub deleted: usize,
    pub inserted: usize,
}

impl Splice {
    /// Every deletion worth trying in a grid of `shape`, the widest first.
    pub fn deletions(shape: Shape) -> Vec<Self> {
        let along = |axis: Axis| {
            let len = axis.of(shape.rows, shape.cols);
            let proper = blocks(len).filter(move |&(_, deleted)| deleted < len);
            proper.map(move |(start, deleted)| Self { axis, start, deleted, inserted: 0 })
        };
        let mut all: Vec<_> = Axis::BOTH.into_iter().flat_map(along).collect();
        all.sort_by_key(|splice| std::cmp::Reverse(splice.deleted));
        all
    }

    /// Deletes or inserts one or two lines somewhere.
    pub fn random(source: &mut dyn Source, shape: Shape) -> Self {
        let axis = source.pick(&Axis::BOTH);
        let (len, width) = (axis.of(shape.rows, shape.cols), source.within(1..=2));
        let (deleted, inserted) =
            if width < len && source.one_in(2) { (width, 0) } else { (0, width) };
        Self { axis, start: source.within(0..=len - deleted), deleted, inserted }
    }

    /// Where a line, or the boundary before it, ends up. A deleted one goes to the cut.
    pub fn line(self, index: usize) -> usize {
        if index < self.start {
            index
        } else {
            index.saturating_sub(self.deleted).max(self.start) + self.inserted
        }
    }

    pub fn shape(self, Shape { rows, cols }: Shape) -> Shape {
        let Point { row, col } = self.point(Point::new(rows, cols));
        Shape { rows: row, cols: col }
    }

    pub fn point(self, mut point: Point) -> Point {
        let index = self.axis.of(&mut point.row, &mut point.col);
        *index = self.line(*index);
        point
    }

    /// The grid, with `plain` in the new cells.
    fn grid<T: Copy>(self, grid: &Grid<T>, plain: T) -> Grid<T> {
        let Shape { rows, cols } = self.shape(shape_of(grid));
        Grid::from_fn(rows, cols, |mut at| {
            let index = self.axis.of(&mut at.row, &mut at.col);
            match index.checked_sub(self.start) {
                Some(past) if past < self.inserted => return plain,
                Some(_) => *index = *index + self.deleted - self.inserted,
                None => {}
            }
            grid[at]
        })
    }
}

pub(super) fn shape_of<T>(grid: &Grid<T>) -> Shape {
    Shape { rows: grid.rows(), cols: grid.cols() }
}

pub(super) fn random_point(source: &mut dyn Source, shape: Shape) -> Point {
    Point::new(source.below(shape.rows), source.below(shape.cols))
}

/// The cell numbered `index` in reading order.
pub(super) fn nth_point(index: usize, shape: Shape) -> Point {
    Point::new(index / shape.cols, index % shape.cols)
}

/// The nearest cell of a grid of `shape`.
pub(super) fn clamp(point: Point, shape: Shape) -> Point {
    Point::new(point.row.min(shape.rows - 1), point.col.min(shape.cols - 1))
}

/// The same point moved towards the top, or towards the left.
pub(super) fn lower_points(Point { row, col }: Point) -> impl Iterator<Item = Point> {
    let higher = lower(row, 0).map(move |row| Point { row, col });
    higher.chain(lower(col, 0).map(move |col| Point { row, col }))
}

/// The next cell in a heading numbered clockwise from up, if the grid has one.
pub(super) fn next_cell(Point { row, col }: Point, heading: usize, shape: Shape) -> Option<Point> {
    let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][heading];
    let next = Point::new(row.checked_add_signed(down)?, col.checked_add_signed(right)?);
    (next.row < shape.rows && next.col < shape.cols).then_some(next)
}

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
