//! Voyager 1 (BOJ 3987): which way should a probe send a signal so that it lasts longest?

use std::fmt::{self, Write};

use crate::scanner::Scanner;
use crate::{Breach, Grid, ParseError, Point, TextInput};

/// The largest N and M.
pub const MAX_SIDE: usize = 500;

/// What a cell holds. The discriminant is its character in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(u8)]
pub enum Cell {
    /// `.`
    Empty = b'.',
    /// The planet `/`.
    Slash = b'/',
    /// The planet `\`.
    Backslash = b'\\',
    /// `C`
    BlackHole = b'C',
}

impl Cell {
    /// Every kind, the plainest first.
    pub const ALL: [Self; 4] = [Self::Empty, Self::Slash, Self::Backslash, Self::BlackHole];

    /// The cell's character in the input.
    pub fn symbol(self) -> char {
        char::from(self as u8)
    }

    fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            // Korean and Japanese fonts draw `\` as a currency sign, and people type what they see.
            '₩' | '￦' | '¥' | '￥' => Some(Self::Backslash),
            _ => Self::ALL.into_iter().find(|cell| cell.symbol() == symbol),
        }
    }
}

/// A direction in which the signal can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `U`
    Up,
    /// `R`
    Right,
    /// `D`
    Down,
    /// `L`
    Left,
}

impl Direction {
    /// In the order that breaks ties.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction's letter in the answer.
    pub fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }
}

/// How long a signal lasts. An endless one is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lifetime {
    /// It ends after this many seconds.
    Seconds(u32),
    /// It never ends.
    Endless,
}

/// A star system and the probe in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    /// The star system.
    pub grid: Grid<Cell>,
    /// The probe's cell, from 0. The text counts from 1.
    pub probe: Point,
}

/// The best direction and how long its signal lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The first direction among those that last longest.
    pub direction: Direction,
    /// How long it lasts.
    pub lifetime: Lifetime,
}

impl TextInput for Input {
    fn parse(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let rows = scanner.number("N, the number of rows", 1..=MAX_SIDE)?;
        let cols = scanner.number("M, the number of columns", 1..=MAX_SIDE)?;
        scanner.end_line("N and M")?;
        let mut grid = Grid::filled(rows, cols, Cell::Empty);
        for row in 0..rows {
            if !read_ascii_row(&mut scanner, grid.row_mut(row)) {
                read_row(&mut scanner, row, grid.row_mut(row))?;
            }
            scanner.end_line(format_args!("the {cols} cells of row {}", row + 1))?;
        }
        let row = scanner.number("PR, the probe's row", 1..=rows)?;
        let col = scanner.number("PC, the probe's column", 1..=cols)?;
        scanner.end_line("PR and PC")?;
        scanner.finish()?;
        Ok(Self { grid, probe: Point::new(row - 1, col - 1) })
    }

    fn is_well_formed(&self) -> bool {
        self.grid.rows().max(self.grid.cols()) <= MAX_SIDE && self.grid.contains(self.probe)
    }

    fn breach(&self) -> Option<Breach> {
        (self.grid[self.probe] != Cell::Empty)
            .then_some(Breach::Assumption("the probe's cell is empty"))
    }

    fn cells(&self) -> usize {
        self.grid.cells().len()
    }
}

/// The fast path for a clean row. It has no early exit, so that the compiler vectorizes it.
fn read_ascii_row(scanner: &mut Scanner<'_>, cells: &mut [Cell]) -> bool {
    let Some(bytes) = scanner.rest().as_bytes().get(..cells.len()) else { return false };
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        *cell = Cell::ALL
            .into_iter()
            .fold(Cell::Empty, |found, kind| if kind as u8 == byte { kind } else { found });
    }
    let clean = bytemuck::cast_slice::<Cell, u8>(cells) == bytes;
    if clean {
        scanner.advance(bytes.len());
    }
    clean
}

fn read_row(scanner: &mut Scanner<'_>, row: usize, cells: &mut [Cell]) -> Result<(), ParseError> {
    let cols = cells.len();
    for (col, cell) in cells.iter_mut().enumerate() {
        let symbol = scanner.rest().chars().next().unwrap_or('\n');
        *cell = Cell::from_symbol(symbol).ok_or_else(|| {
            let (row, col) = (row + 1, col + 1);
            scanner.expected(format!("cell {col} of {cols} in row {row} (one of . / \\ C)"))
        })?;
        scanner.advance(symbol.len_utf8());
    }
    Ok(())
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.grid.rows(), self.grid.cols())?;
        for row in 0..self.grid.rows() {
            f.write_str(&String::from_utf8_lossy(bytemuck::cast_slice(self.grid.row(row))))?;
            f.write_char('\n')?;
        }
        writeln!(f, "{} {}", self.probe.row + 1, self.probe.col + 1)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.direction.letter())?;
        match self.lifetime {
            Lifetime::Seconds(seconds) => writeln!(f, "{seconds}"),
            Lifetime::Endless => writeln!(f, "Voyager"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_row_takes_the_fast_path() {
        let (mut scanner, mut cells) = (Scanner::new("./\\C\n"), [Cell::Empty; 4]);
        assert!(read_ascii_row(&mut scanner, &mut cells));
        assert_eq!((cells, scanner.rest()), (Cell::ALL, "\n"));
    }
}
