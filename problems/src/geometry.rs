//! Points in grids, and steps across them.

use banrye_core::{Source, lower};
use banrye_model::{Grid, Point};

use crate::shape::Shape;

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
