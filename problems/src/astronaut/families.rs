//! Astronaut inputs that chance would not build.

use banrye_model::Point;
use banrye_model::astronaut::{BlackHole, Dimension, Input, MAX_HOLES};

use crate::inputs::Family;
use crate::shape::Shape;

pub(super) const FAMILIES: &[Family<Input>] = &[
    Family { name: "longest-walk", build: longest_walk },
    Family { name: "all-gate", build: all_gate },
    Family { name: "last-hole-matters", build: last_hole_matters },
    Family { name: "crowded", build: crowded },
    Family { name: "slow-stream", build: slow_stream },
    Family { name: "sealed-gate", build: sealed_gate },
    Family { name: "small-exit", build: small_exit },
];

fn far_corner(shape: Shape) -> Point {
    Point::new(shape.rows - 1, shape.cols - 1)
}

/// Two grids of one shape with a one-cell gate. A black hole on the start is left out.
fn design(
    shape: Shape,
    gates: [Point; 2],
    holes: impl IntoIterator<Item = (usize, Point)>,
) -> Input {
    let holes = holes.into_iter().filter(|&hole| hole != (0, Point::default()));
    Input {
        dimensions: gates.map(|gate| Dimension { rows: shape.rows, cols: shape.cols, gate }),
        gate_rows: 1,
        gate_cols: 1,
        holes: holes.map(|(dimension, at)| BlackHole { dimension, at }).collect(),
    }
}

/// He crosses both grids from corner to corner.
fn longest_walk(shape: Shape) -> Input {
    design(shape, [far_corner(shape), Point::default()], [])
}

/// Every cell is a gate cell.
fn all_gate(shape: Shape) -> Input {
    let input = design(shape, [Point::default(); 2], []);
    Input { gate_rows: shape.rows, gate_cols: shape.cols, ..input }
}

/// The hundredth black hole takes the ship; the others are behind him.
fn last_hole_matters(shape: Shape) -> Input {
    let behind = std::iter::repeat_n((0, far_corner(shape)), MAX_HOLES - 1);
    design(shape, [Point::default(); 2], behind.chain([(1, far_corner(shape))]))
}

/// A hundred black holes are scattered over both grids, and the gate is large.
fn crowded(shape: Shape) -> Input {
    let scattered = (1..=MAX_HOLES.min(shape.cells() / 16)).map(|k| {
        // Odd rows flow away from the right edge, which leaves him a chance.
        let row = (k * 37 % shape.rows) | 1;
        (k % 2, Point::new(row.min(shape.rows - 1), k * 61 % shape.cols / 2))
    });
    let input = design(shape, [Point::default(); 2], scattered);
    Input { gate_rows: shape.rows.div_ceil(2), gate_cols: shape.cols, ..input }
}

/// A black hole on the gate's exit: he is never let through, and the stream takes N·M seconds.
fn slow_stream(shape: Shape) -> Input {
    design(shape, [Point::default(); 2], [(1, Point::default())])
}

/// A black hole sweeps the second row against him, and the gate lies behind it.
fn sealed_gate(shape: Shape) -> Input {
    let second_row = 1.min(shape.rows - 1);
    let holes = [(0, Point::new(second_row, shape.cols - 1)), (0, Point::new(second_row, 0))];
    design(shape, [Point::new(shape.rows - 1, 0), Point::new(0, shape.cols - 1)], holes)
}

/// A long walk ends in a tiny second dimension, at a time far above its number of cells.
fn small_exit(shape: Shape) -> Input {
    let mut input = longest_walk(shape);
    (input.dimensions[1].rows, input.dimensions[1].cols) = (shape.rows.min(2), shape.cols.min(2));
    input
}
