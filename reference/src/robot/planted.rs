//! A plain solver with a switch for each known mistake.

use banrye_model::robot::{Answer, Input, Tile};
use banrye_model::{Grid, Point};

use super::notes::{Spot, ahead, fuel_for, start};
use crate::Abort;

/// A mistake that the plain solver can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// When stuck, it returns to the cell that it came from, as a depth-first search does.
    Backtracking,
    /// It turns right.
    TurnsRight,
    /// It tries the cell ahead before it turns.
    LooksBeforeTurning,
    /// It turns with `(d - 1) % 4`, which is −1 for north in C and Java.
    NegativeHeading,
    /// Its range test compares the column with N.
    RowsForColumns,
    /// It will not back onto a cleaned cell.
    CleanedIsWall,
}

/// Solves the input, making `mistake` if there is one.
pub fn solve(input: &Input, mistake: Option<Mistake>) -> Result<Answer, Abort> {
    let makes = |this| mistake == Some(this);
    let (rows, cols) = (input.room.rows(), input.room.cols());
    let width = if makes(Mistake::RowsForColumns) { rows } else { cols };
    let floor_at = |(row, col): Spot| {
        let point = Point::new(row as usize, col as usize);
        if point.row >= rows || point.col >= width {
            Ok(None)
        } else if point.col >= cols {
            Err(Abort::OutsideGrid { row, col })
        } else {
            Ok((input.room[point] == Tile::Floor).then_some(point))
        }
    };
    let turns_right = match mistake {
        Some(Mistake::TurnsRight) => [1, 2, 3, 4],
        Some(Mistake::LooksBeforeTurning) => [0, -1, -2, -3],
        _ => [-1, -2, -3, -4],
    };

    let mut cleaned = Grid::filled(rows, cols, false);
    cleaned[input.start] = true;
    let (mut at, mut heading) = (start(input), input.heading as usize);
    let mut came_from = Vec::new();
    let mut fuel = fuel_for(input);
    'moves: loop {
        fuel.burn()?;
        for turn in turns_right {
            let tried = heading as i32 + turn;
            if tried < 0 && makes(Mistake::NegativeHeading) {
                return Err(Abort::OutsideDirections(tried));
            }
            let tried = tried.rem_euclid(4) as usize;
            if let Some(next) = floor_at(ahead(at, tried))?.filter(|&next| !cleaned[next]) {
                cleaned[next] = true;
                came_from.push((at, heading));
                (at, heading) = (ahead(at, tried), tried);
                continue 'moves;
            }
        }
        let behind = ahead(at, (heading + 2) % 4);
        let retreat = match mistake {
            Some(Mistake::Backtracking) => came_from.pop(),
            Some(Mistake::CleanedIsWall) => None,
            _ => floor_at(behind)?.map(|_| (behind, heading)),
        };
        match retreat {
            Some(state) => (at, heading) = state,
            None => return Ok(Answer(cleaned.cells().iter().map(|&done| u32::from(done)).sum())),
        }
    }
}
