//! The notes' programs. Each keeps a *turn counter*: turn left and try the cell ahead, and after
//! four failures back up.

use banrye_model::TextInput;
use banrye_model::robot::{Answer, Input, MAX_SIDE, Tile};
use rustc_hash::FxHashSet;

use crate::{Abort, Fuel};

const DIRTY: u8 = Tile::Floor as u8;
const WALL: u8 = Tile::Wall as u8;
const CLEANED: u8 = 9;

/// What version 2's uninitialised total holds at the start, in this model.
const STACK_GARBAGE: u32 = 21_845;

/// A row and a column, which may lie outside the room.
pub(super) type Spot = (i32, i32);

/// Version 1: marks a separate visited array, and counts it at the end. It reads the cell ahead
/// before its range test.
pub fn version_1(input: &Input) -> Result<Answer, Abort> {
    let map = Map::new(input);
    let mut visited = [[false; MAX_SIDE]; MAX_SIDE];
    visited[input.start.row][input.start.col] = true;
    drive(input, |look, (row, col)| {
        let floor = map.read((row, col))? == DIRTY;
        let seen = &mut visited[row as usize][col as usize];
        Ok(floor && (look == Look::Behind || !std::mem::replace(seen, true)))
    })?;
    let rows = visited[..input.room.rows()].iter();
    Ok(Answer(rows.flat_map(|row| &row[..input.room.cols()]).map(|&seen| u32::from(seen)).sum()))
}

/// Version 2 with its total zeroed: writes 9 into the map, and counts as it goes. It too reads
/// before its range test, and it backs up with none.
pub fn version_2_zeroed(input: &Input) -> Result<Answer, Abort> {
    mark_the_map(input, Map::read)
}

/// Version 2 as written, with its total never initialised. Its stray reads go unreported, as they
/// did in the original, so that this model shows that one fault in both domains.
pub fn version_2(input: &Input) -> Result<Answer, Abort> {
    let Answer(cleaned) = mark_the_map(input, |map, spot| Ok(map.read(spot).unwrap_or(WALL)))?;
    Ok(Answer(STACK_GARBAGE + cleaned))
}

/// The attempt with no range tests, reporting its first read outside the room. A range test after
/// a checked read can never matter, so this runs just as version 2 with its total zeroed does.
pub fn attempt_3_checked(input: &Input) -> Result<Answer, Abort> {
    mark_the_map(input, Map::read)
}

/// The attempt with no range tests, where everything outside the room reads as dirty floor.
pub fn attempt_3_unbounded(input: &Input) -> Result<Answer, Abort> {
    on_the_plane(input, true)
}

/// Our reconstruction of how that attempt could leave even a walled room: it backs up without
/// testing for a wall.
pub fn attempt_3_reconstructed(input: &Input) -> Result<Answer, Abort> {
    on_the_plane(input, false)
}

fn mark_the_map(
    input: &Input,
    read: impl Fn(&Map, Spot) -> Result<u8, Abort>,
) -> Result<Answer, Abort> {
    let mut map = Map::new(input);
    map.cells[input.start.row][input.start.col] = CLEANED;
    let mut total = 1;
    drive(input, |look, (row, col)| match (look, read(&map, (row, col))?) {
        (Look::Ahead, DIRTY) => {
            map.cells[row as usize][col as usize] = CLEANED;
            total += 1;
            Ok(true)
        }
        (Look::Ahead, _) => Ok(false),
        (Look::Behind, cell) => Ok(cell != WALL),
    })?;
    Ok(Answer(total))
}

fn on_the_plane(input: &Input, walls_stop_it: bool) -> Result<Answer, Abort> {
    let map = Map::new(input);
    let mut cleaned: FxHashSet<Spot> = [start(input)].into_iter().collect();
    drive(input, |look, spot| {
        let floor = map.read(spot) != Ok(WALL);
        Ok(match look {
            Look::Ahead => floor && cleaned.insert(spot),
            Look::Behind => floor || !walls_stop_it,
        })
    })?;
    Ok(Answer(cleaned.len() as u32))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Ahead,
    Behind,
}

/// The turn-counter loop. `enters` decides whether the robot moves to a cell, and cleans it.
fn drive(
    input: &Input,
    mut enters: impl FnMut(Look, Spot) -> Result<bool, Abort>,
) -> Result<(), Abort> {
    let (mut at, mut heading) = (start(input), input.heading as usize);
    let mut fuel = fuel_for(input);
    let mut turns = 0;
    loop {
        heading = (heading + 3) % 4;
        if enters(Look::Ahead, ahead(at, heading))? {
            at = ahead(at, heading);
        } else if turns < 3 {
            turns += 1;
            continue;
        } else if enters(Look::Behind, ahead(at, (heading + 2) % 4))? {
            at = ahead(at, (heading + 2) % 4);
        } else {
            return Ok(());
        }
        turns = 0;
        fuel.burn()?;
    }
}

/// A correct robot makes at most N·M forward moves, and backs up in a straight line between them.
pub(super) fn fuel_for(input: &Input) -> Fuel {
    Fuel(input.cells() * (input.room.rows().max(input.room.cols()) + 1))
}

pub(super) fn start(input: &Input) -> Spot {
    (input.start.row as i32, input.start.col as i32)
}

#[inline]
pub(super) fn ahead((row, col): Spot, heading: usize) -> Spot {
    (row + [-1, 0, 1, 0][heading], col + [0, 1, 0, -1][heading])
}

/// The notes' zeroed 50×50 array, with the room in its top left corner.
struct Map {
    cells: [[u8; MAX_SIDE]; MAX_SIDE],
    rows: usize,
    cols: usize,
}

impl Map {
    #[inline]
    fn new(input: &Input) -> Self {
        let (rows, cols) = (input.room.rows(), input.room.cols());
        let mut map = Self { cells: [[DIRTY; MAX_SIDE]; MAX_SIDE], rows, cols };
        for (row, line) in map.cells[..rows].iter_mut().enumerate() {
            for (cell, &tile) in line.iter_mut().zip(input.room.row(row)) {
                *cell = tile as u8;
            }
        }
        map
    }

    #[inline]
    fn read(&self, (row, col): Spot) -> Result<u8, Abort> {
        if (row as usize) < self.rows && (col as usize) < self.cols {
            Ok(self.cells[row as usize][col as usize])
        } else {
            Err(Abort::OutsideGrid { row, col })
        }
    }
}
