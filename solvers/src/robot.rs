//! Robot: a state machine on a padded map.
//!
//! The room is copied into a flat map with a ring of wall around it and a fixed stride, so a
//! neighbour is a constant offset away and no step needs a range test.
//!
//! The statement turns the robot one quarter at a time. That only fixes an order of preference:
//! left, behind, right, ahead. So one move is "go to the first dirty cell in that order, or else
//! back up". The move is compiled once for each heading, which makes every offset a constant and
//! keeps the heading in the program counter: no step waits for a table look-up.
//!
//! # Why it ends
//!
//! A forward move cleans a cell, which can happen N·M times. Between two of them the robot only
//! backs up in a straight line, and meets the ring of wall within 50 moves.

use banrye_model::robot::{Answer, Heading, Input, Tile};

const STRIDE: usize = 64;
/// A power of two, so that masking a position proves to the compiler that it is in range.
const POSITIONS: usize = STRIDE * STRIDE;

const DIRTY: u8 = Tile::Floor as u8;
const WALL: u8 = Tile::Wall as u8;
const CLEAN: u8 = 2;

/// Position `p` is stored at `p + STRIDE`, so that its neighbours are at offsets from 0 upwards.
const HERE: usize = STRIDE;
const NEIGHBOUR: [usize; 4] = [HERE - STRIDE, HERE + 1, HERE + STRIDE, HERE - 1];

type Map = [u8; POSITIONS + 2 * STRIDE];

/// Solves robot inputs, reusing its map.
pub struct Solver {
    map: Box<Map>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { map: Box::new([WALL; _]) }
    }
}

impl Solver {
    /// The number of cells cleaned.
    pub fn solve(&mut self, input: &Input) -> Answer {
        self.load(input);
        let position = input.start.row * STRIDE + input.start.col;
        self.map[position + HERE] = CLEAN;
        let mut robot = Robot { map: &mut self.map, position, cleaned: 1 };
        let mut heading = Some(input.heading);
        while let Some(facing) = heading {
            heading = match facing {
                Heading::North => robot.step::<0>(),
                Heading::East => robot.step::<1>(),
                Heading::South => robot.step::<2>(),
                Heading::West => robot.step::<3>(),
            };
        }
        Answer(robot.cleaned)
    }

    /// The row above the room and the last column are never written, so they are still wall. What
    /// an earlier, larger room left beyond the ring cannot be reached.
    fn load(&mut self, input: &Input) {
        let cols = input.room.cols();
        let (lines, _) = self.map[HERE..].as_chunks_mut::<STRIDE>();
        let tiles: &[u8] = bytemuck::cast_slice(input.room.cells());
        for (line, row) in lines.iter_mut().zip(tiles.chunks_exact(cols)) {
            line[..cols].copy_from_slice(row);
            line[cols] = WALL;
        }
        lines[input.room.rows()] = [WALL; STRIDE];
    }
}

struct Robot<'a> {
    map: &'a mut Map,
    position: usize,
    cleaned: u32,
}

impl Robot<'_> {
    /// Makes one move, and returns the new heading, or `None` if the robot stops.
    #[inline(always)]
    fn step<const FACING: usize>(&mut self) -> Option<Heading> {
        let position = self.position % POSITIONS;
        for quarter_turns_right in [3, 2, 1, 0] {
            let heading = (FACING + quarter_turns_right) % 4;
            let next = position + NEIGHBOUR[heading];
            if self.map[next] == DIRTY {
                self.map[next] = CLEAN;
                self.cleaned += 1;
                self.position = next - HERE;
                return Some(Heading::ALL[heading]);
            }
        }
        let behind = position + NEIGHBOUR[(FACING + 2) % 4];
        if self.map[behind] == WALL {
            return None;
        }
        self.position = behind - HERE;
        Some(Heading::ALL[FACING])
    }
}
