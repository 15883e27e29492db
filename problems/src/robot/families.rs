//! Robot inputs that chance would not build.

use banrye_model::Point;
use banrye_model::robot::{Heading, Input, MIN_STRICT_SIDE, Tile};

use super::room::{inside, room};
use crate::inputs::Family;
use crate::shape::Shape;

pub(super) const FAMILIES: &[Family<Input>] = &[
    Family { name: "empty", build: |shape| design(shape, centre, |_, _| false) },
    Family { name: "empty-from-corner", build: |shape| design(shape, far_corner, |_, _| false) },
    Family { name: "corridors", build: |shape| design(shape, origin, corridors) },
    Family { name: "spiral", build: |shape| design(shape, origin, spiral) },
    Family {
        name: "comb",
        build: |shape| design(shape, origin, |at, _| at.row > 0 && at.col % 2 == 1),
    },
    Family {
        name: "pillars",
        build: |shape| design(shape, origin, |at, _| at.row * at.col % 2 == 1),
    },
    Family { name: "full", build: |shape| design(shape, far_corner, |_, _| true) },
];

/// A room that is walled if it has the space. Both functions see the inside only.
fn design(shape: Shape, start: fn(Shape) -> Point, is_wall: fn(Point, Shape) -> bool) -> Input {
    let border = usize::from(shape.rows.min(shape.cols) >= MIN_STRICT_SIDE);
    let inner = inside(shape, border);
    let tile = |at| if is_wall(at, inner) { Tile::Wall } else { Tile::Floor };
    room(inner, border, start(inner), Heading::North, tile)
}

fn origin(_: Shape) -> Point {
    Point::new(0, 0)
}

fn centre(shape: Shape) -> Point {
    Point::new(shape.rows / 2, shape.cols / 2)
}

fn far_corner(shape: Shape) -> Point {
    Point::new(shape.rows - 1, shape.cols - 1)
}

/// Every second row is a wall, with its gap at alternate ends.
fn corridors(at: Point, shape: Shape) -> bool {
    at.row % 2 == 1 && at.col != if at.row % 4 == 1 { shape.cols - 1 } else { 0 }
}

/// Every second ring is a wall. Just below the diagonal each ring is inverted, which joins them.
fn spiral(Point { row, col }: Point, shape: Shape) -> bool {
    let ring = row.min(col).min(shape.rows - 1 - row).min(shape.cols - 1 - col);
    (ring % 2 == 1) != (row == col + 1 && col == ring)
}
