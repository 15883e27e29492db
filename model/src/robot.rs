//! Robot vacuum (BOJ 14503): how many cells does it clean before it stops?

use std::fmt;

use crate::scanner::Scanner;
use crate::{Breach, Grid, ParseError, Point, TextInput};

/// The largest N and M.
pub const MAX_SIDE: usize = 50;
/// The smallest N and M of the strict domain.
pub const MIN_STRICT_SIDE: usize = 3;

/// What a cell is. The discriminant is its number in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::NoUninit)]
#[repr(u8)]
pub enum Tile {
    /// Floor, dirty at first.
    Floor = 0,
    /// A wall.
    Wall = 1,
}

/// Where the robot faces. The discriminant is its number in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// Towards row 0.
    North,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Towards column 0.
    West,
}

impl Heading {
    /// In the order of their numbers.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// A room and the robot in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    /// The room. Everything outside it is wall.
    pub room: Grid<Tile>,
    /// The robot's first cell, which is floor.
    pub start: Point,
    /// The robot's first heading.
    pub heading: Heading,
}

/// The number of cells cleaned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer(pub u32);

impl TextInput for Input {
    fn parse(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text);
        let rows = scanner.number("N, the number of rows", 1..=MAX_SIDE)?;
        let cols = scanner.number("M, the number of columns", 1..=MAX_SIDE)?;
        scanner.end_line("N and M")?;
        let start = Point {
            row: scanner.number("r, the robot's row", 0..=rows - 1)?,
            col: scanner.number("c, the robot's column", 0..=cols - 1)?,
        };
        let heading = Heading::ALL[scanner.number("d, the robot's heading", 0..=3)?];
        scanner.end_line("r, c and d")?;
        let mut room = Grid::filled(rows, cols, Tile::Floor);
        for row in 0..rows {
            if row == start.row || !read_clean_row(&mut scanner, room.row_mut(row)) {
                read_row(&mut scanner, row, start, room.row_mut(row))?;
            }
            scanner.end_line(format_args!("the {cols} cells of row {row}"))?;
        }
        scanner.finish()?;
        Ok(Self { room, start, heading })
    }

    fn is_well_formed(&self) -> bool {
        self.room.rows().max(self.room.cols()) <= MAX_SIDE
            && self.room.contains(self.start)
            && self.room[self.start] == Tile::Floor
    }

    fn breach(&self) -> Option<Breach> {
        let (rows, cols) = (self.room.rows(), self.room.cols());
        if rows.min(cols) < MIN_STRICT_SIDE {
            return Some(Breach::Guarantee("N and M are at least 3"));
        }
        let is_open = |row: usize| match self.room.row(row) {
            tiles if row == 0 || row == rows - 1 => tiles.contains(&Tile::Floor),
            tiles => tiles[0] == Tile::Floor || tiles[cols - 1] == Tile::Floor,
        };
        (0..rows).any(is_open).then_some(Breach::Guarantee("every border cell is a wall"))
    }

    fn cells(&self) -> usize {
        self.room.cells().len()
    }
}

/// The fast path for digits with single spaces between them and white space after them.
fn read_clean_row(scanner: &mut Scanner<'_>, tiles: &mut [Tile]) -> bool {
    let Some(bytes) = scanner.rest().as_bytes().get(..2 * tiles.len()) else { return false };
    let (pairs, _) = bytes.as_chunks::<2>();
    let (mut all_digits, mut spaces) = (true, 0);
    for (tile, &[digit, gap]) in tiles.iter_mut().zip(pairs) {
        *tile = if digit == b'1' { Tile::Wall } else { Tile::Floor };
        all_digits &= matches!(digit, b'0' | b'1');
        spaces += u8::from(gap == b' ');
    }
    let ends_line = matches!(bytes.last(), Some(b'\n' | b'\r'));
    let clean = all_digits && usize::from(spaces) + usize::from(ends_line) == tiles.len();
    if clean {
        scanner.advance(bytes.len() - 1);
    }
    clean
}

fn read_row(
    scanner: &mut Scanner<'_>,
    row: usize,
    start: Point,
    tiles: &mut [Tile],
) -> Result<(), ParseError> {
    for (col, tile) in tiles.iter_mut().enumerate() {
        let number = if Point::new(row, col) == start {
            scanner.number("floor in the robot's own cell", 0..=0)?
        } else {
            scanner.number(format_args!("the cell in row {row}, column {col}"), 0..=1)?
        };
        *tile = [Tile::Floor, Tile::Wall][number];
    }
    Ok(())
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.room.rows(), self.room.cols())?;
        writeln!(f, "{} {} {}", self.start.row, self.start.col, self.heading as u8)?;
        for at in self.room.points() {
            f.write_str(if self.room[at] == Tile::Wall { "1" } else { "0" })?;
            f.write_str(if at.col + 1 == self.room.cols() { "\n" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_row_takes_the_fast_path() {
        for text in ["1 0 1\n", "1 0 1 ", "1 0 1\r\n"] {
            let (mut scanner, mut tiles) = (Scanner::new(text), [Tile::Floor; 3]);
            assert!(read_clean_row(&mut scanner, &mut tiles));
            assert_eq!(
                (tiles, scanner.rest()),
                ([Tile::Wall, Tile::Floor, Tile::Wall], &text[5..])
            );
        }
    }
}
