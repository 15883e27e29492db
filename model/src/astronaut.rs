//! Astronaut Jeongmin (BOJ 30055): reach the ship across two dimensions before the black holes do.

use std::fmt;

use crate::scanner::Scanner;
use crate::{Breach, ParseError, Point, TextInput};

/// The largest side of a dimension.
pub const MAX_SIDE: usize = 200;
/// The largest K.
pub const MAX_HOLES: usize = 100;

/// One of the two grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dimension {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
    /// The gate's top left cell.
    pub gate: Point,
}

/// A black hole that is there at time 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlackHole {
    /// 0 or 1. The text counts from 1.
    pub dimension: usize,
    /// Its cell.
    pub at: Point,
}

/// Both dimensions, the gate between them and the first black holes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    /// He starts in the first; the ship is in the second.
    pub dimensions: [Dimension; 2],
    /// A, the gate's height.
    pub gate_rows: usize,
    /// B, the gate's width.
    pub gate_cols: usize,
    /// As listed, duplicates included.
    pub holes: Vec<BlackHole>,
}

/// The least time in which he reaches the ship, if he can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer(pub Option<u32>);

impl TextInput for Input {
    fn parse(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let count = scanner.number("K, the number of black holes", 0..=MAX_HOLES)?;
        let mut dimensions = [Dimension { rows: 0, cols: 0, gate: Point::default() }; 2];
        for (d, dimension) in (1..).zip(&mut dimensions) {
            dimension.rows = scanner.number(format_args!("N{d}, a height"), 1..=MAX_SIDE)?;
            dimension.cols = scanner.number(format_args!("M{d}, a width"), 1..=MAX_SIDE)?;
        }
        scanner.end_line("K and the four sizes")?;

        let [first, second] = dimensions;
        let gate_rows = scanner.number("A, the gate's height", 1..=first.rows.min(second.rows))?;
        let gate_cols = scanner.number("B, the gate's width", 1..=first.cols.min(second.cols))?;
        scanner.end_line("A and B")?;
        for (d, Dimension { rows, cols, gate }) in (1..).zip(&mut dimensions) {
            let (lowest, rightmost) = (*rows - gate_rows, *cols - gate_cols);
            gate.row = scanner.number(format_args!("R{d}, the gate's top row"), 0..=lowest)?;
            gate.col = scanner.number(format_args!("C{d}, its left column"), 0..=rightmost)?;
            scanner.end_line(format_args!("R{d} and C{d}"))?;
        }

        let mut holes = Vec::with_capacity(count);
        for k in 1..=count {
            let name = format_args!("black hole {k} of {count}");
            let dimension = scanner.number(format_args!("the dimension of {name}"), 1..=2)? - 1;
            let Dimension { rows, cols, .. } = dimensions[dimension];
            let row = scanner.number(format_args!("the row of {name}"), 0..=rows - 1)?;
            let col = scanner.number(format_args!("the column of {name}"), 0..=cols - 1)?;
            scanner.end_line(name)?;
            holes.push(BlackHole { dimension, at: Point { row, col } });
        }
        scanner.finish()?;
        Ok(Self { dimensions, gate_rows, gate_cols, holes })
    }

    fn is_well_formed(&self) -> bool {
        let holds_gate = |d: &Dimension| {
            d.rows.max(d.cols) <= MAX_SIDE
                && d.gate.row + self.gate_rows <= d.rows
                && d.gate.col + self.gate_cols <= d.cols
        };
        let is_inside = |hole: &BlackHole| {
            let dimension = self.dimensions.get(hole.dimension);
            dimension.is_some_and(|d| hole.at.row < d.rows && hole.at.col < d.cols)
        };
        self.gate_rows.min(self.gate_cols) >= 1
            && self.dimensions.iter().all(holds_gate)
            && self.holes.len() <= MAX_HOLES
            && self.holes.iter().all(is_inside)
    }

    fn breach(&self) -> Option<Breach> {
        if self.dimensions.iter().any(|d| d.rows % 2 == 1 || d.cols % 2 == 1) {
            return Some(Breach::Guarantee("all four sizes are even"));
        }
        self.holes
            .contains(&BlackHole { dimension: 0, at: Point::new(0, 0) })
            .then_some(Breach::Assumption("the start is free of black holes"))
    }

    fn cells(&self) -> usize {
        self.dimensions.iter().map(|d| d.rows * d.cols).sum()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.dimensions;
        let count = self.holes.len();
        writeln!(f, "{count} {} {} {} {}", first.rows, first.cols, second.rows, second.cols)?;
        writeln!(f, "{} {}", self.gate_rows, self.gate_cols)?;
        for Dimension { gate, .. } in self.dimensions {
            writeln!(f, "{} {}", gate.row, gate.col)?;
        }
        for hole in &self.holes {
            writeln!(f, "{} {} {}", hole.dimension + 1, hole.at.row, hole.at.col)?;
        }
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(seconds) => writeln!(f, "{seconds}"),
            None => writeln!(f, "hing..."),
        }
    }
}
