//! Changing astronaut inputs: smaller ones for shrinking, and neighbours for the search.

use banrye_core::{Candidate, Source, blocks, lower};
use banrye_model::Point;
use banrye_model::astronaut::{BlackHole, Dimension, Input, MAX_HOLES};

use super::search::shape_of;
use crate::geometry::{clamp, lower_points, random_point};
use crate::shape::Shape;
use crate::splice::{Axis, Splice};

pub(super) fn reductions(input: &Input) -> Vec<Candidate<'_, Input>> {
    let mut all: Vec<Candidate<'_, Input>> = Vec::new();
    let mut propose = |change: Box<dyn Fn(&mut Input)>| {
        all.push(Box::new(move || {
            let mut changed = input.clone();
            change(&mut changed);
            Some(repaired(changed))
        }));
    };
    propose(Box::new(|input| input.holes.clear()));
    for (start, len) in blocks(input.holes.len()) {
        propose(Box::new(move |input| drop(input.holes.drain(start..start + len))));
    }
    for dimension in [0, 1] {
        for cut in Splice::deletions(shape_of(input.dimensions[dimension])) {
            propose(Box::new(move |input| splice_both(input, dimension, cut)));
            propose(Box::new(move |input| splice(input, dimension, cut)));
        }
    }
    for rows in lower(input.gate_rows, 1) {
        propose(Box::new(move |input| input.gate_rows = rows));
    }
    for cols in lower(input.gate_cols, 1) {
        propose(Box::new(move |input| input.gate_cols = cols));
    }
    for axis in Axis::BOTH {
        propose(Box::new(move |input| trim_gate(input, axis)));
    }
    for dimension in [0, 1] {
        for gate in lower_points(input.dimensions[dimension].gate) {
            propose(Box::new(move |input| input.dimensions[dimension].gate = gate));
        }
    }
    for (index, hole) in input.holes.iter().enumerate() {
        for at in lower_points(hole.at) {
            propose(Box::new(move |input| input.holes[index].at = at));
        }
    }
    propose(Box::new(|input| input.holes.sort()));
    all
}

pub(super) fn edited(input: &Input, source: &mut dyn Source) -> Input {
    let mut input = input.clone();
    let dimension = source.below(2);
    let chosen = source.below(input.holes.len().max(1));
    let nudged = |source: &mut dyn Source, at: Point| {
        Point::new(source.near(at.row, 1), source.near(at.col, 2))
    };
    match source.below(16) {
        0..4 if !input.holes.is_empty() => {
            input.holes[chosen].at = nudged(source, input.holes[chosen].at);
        }
        4 if !input.holes.is_empty() => input.holes[chosen] = random_hole(source, &input),
        5 if !input.holes.is_empty() => drop(input.holes.remove(chosen)),
        // Repeats change nothing, but push the black holes that matter down the list.
        6 if !input.holes.is_empty() && source.one_in(8) => {
            let repeats = source.within(0..=MAX_HOLES - input.holes.len());
            input.holes.splice(0..0, vec![input.holes[0]; repeats]);
        }
        0..8 => input.holes.push(random_hole(source, &input)),
        8 | 9 => {
            let gate = &mut input.dimensions[dimension].gate;
            *gate = nudged(source, *gate);
        }
        10 => input.gate_rows = source.near(input.gate_rows, 2),
        11 => input.gate_cols = source.near(input.gate_cols, 2),
        kind => {
            let change = Splice::random(source, shape_of(input.dimensions[dimension]));
            let apply = if kind % 2 == 0 { splice } else { splice_both };
            apply(&mut input, dimension, change);
        }
    }
    repaired(input)
}

pub(super) fn random_hole(source: &mut dyn Source, input: &Input) -> BlackHole {
    let dimension = source.below(2);
    BlackHole { dimension, at: random_point(source, shape_of(input.dimensions[dimension])) }
}

/// Changes one dimension's lines, and moves its gate and black holes along.
fn splice(input: &mut Input, dimension: usize, change: Splice) {
    let old = input.dimensions[dimension];
    let Shape { rows, cols } = change.shape(shape_of(old));
    input.dimensions[dimension] = Dimension { rows, cols, gate: change.point(old.gate) };
    for hole in input.holes.iter_mut().filter(|hole| hole.dimension == dimension) {
        hole.at = change.point(hole.at);
    }
}

/// Changes the matching lines of both dimensions, and with them the gate's size.
fn splice_both(input: &mut Input, dimension: usize, change: Splice) {
    let [here, there] = [dimension, 1 - dimension].map(|index| {
        let gate = input.dimensions[index].gate;
        change.axis.of(gate.row, gate.col)
    });
    let extent = change.axis.of(&mut input.gate_rows, &mut input.gate_cols);
    *extent = change.line(here + *extent) - change.line(here);
    let other = shape_of(input.dimensions[1 - dimension]);
    let len = change.axis.of(other.rows, other.cols);
    splice(input, dimension, change);
    if len > change.deleted {
        let start = (change.start + there).saturating_sub(here).min(len - change.deleted);
        splice(input, 1 - dimension, Splice { start, ..change });
    }
}

/// Drops the gate's first row or column, and leaves its other cells where they are.
fn trim_gate(input: &mut Input, axis: Axis) {
    *axis.of(&mut input.gate_rows, &mut input.gate_cols) -= 1;
    for Dimension { gate, .. } in &mut input.dimensions {
        *axis.of(&mut gate.row, &mut gate.col) += 1;
    }
}

/// Pulls the gate and the black holes back inside their grids.
fn repaired(mut input: Input) -> Input {
    let shapes = input.dimensions.map(shape_of);
    input.gate_rows = input.gate_rows.clamp(1, shapes[0].rows.min(shapes[1].rows));
    input.gate_cols = input.gate_cols.clamp(1, shapes[0].cols.min(shapes[1].cols));
    for Dimension { rows, cols, gate } in &mut input.dimensions {
        gate.row = gate.row.min(*rows - input.gate_rows);
        gate.col = gate.col.min(*cols - input.gate_cols);
    }
    for hole in &mut input.holes {
        hole.at = clamp(hole.at, shapes[hole.dimension]);
    }
    input
}
