//! Building a room from its inside.

use banrye_model::robot::{Heading, Input, Tile};
use banrye_model::{Grid, Point};

use crate::shape::Shape;

pub(super) fn inside(shape: Shape, border: usize) -> Shape {
    Shape { rows: shape.rows - 2 * border, cols: shape.cols - 2 * border }
}

/// A room with `border` rings of wall around `inner`. `start` and the points given to `tile` count
/// from the inside, and `tile` is not asked about the start.
pub(super) fn room(
    inner: Shape,
    border: usize,
    start: Point,
    heading: Heading,
    mut tile: impl FnMut(Point) -> Tile,
) -> Input {
    let room =
        Grid::from_fn(inner.rows + 2 * border, inner.cols + 2 * border, |at| {
            match Point::new(at.row.wrapping_sub(border), at.col.wrapping_sub(border)) {
                at if at == start => Tile::Floor,
                at if at.row < inner.rows && at.col < inner.cols => tile(at),
                _ => Tile::Wall,
            }
        });
    Input { room, start: Point::new(start.row + border, start.col + border), heading }
}
