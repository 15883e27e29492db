//! Astronaut: flood whole rows at once, in order of lateness.
//!
//! Black holes never go away, so only the earliest arrival in each cell matters: this is a shortest
//! path search. A wavefront by *time* suits bit-parallel code badly, because it runs diagonally and
//! has one cell in each row. So the search goes by *lateness* instead:
//!
//! ```text
//! lateness = time − (row − gate's row) − (column − gate's column)
//! ```
//!
//! A step down or right leaves it unchanged, a step up or left adds 2, and a trip through the gate
//! adds 3 (this is A* with the distance to the ship as its estimate). All cells of one lateness are
//! found in one pass from top to bottom. A row is a bit mask: it takes the cells reached in the row
//! above, and one addition carries them rightwards through every run of open cells. Then it seeds
//! the passes that come 2 and 3 later. Most inputs need four passes.
//!
//! Black-hole times are never stored. Between two listed black holes they rise by one a cell along
//! the stream, so the cells of a row that are safe at a given lateness are a few intervals, known
//! in closed form (see the `stream` module).
//!
//! # Why it ends
//!
//! Only a newly reached cell seeds later passes, and a cell is reached once. The search stops when
//! no seeds are waiting, or as soon as the ship would be swallowed before he could get there.

mod row;
mod stream;

use banrye_model::astronaut::{Answer, Dimension, Input};
use row::Row;
use stream::Stream;

const STEP_BACK: usize = 2;
const GATE_TRIP: usize = 3;
/// Seeds wait at most [`GATE_TRIP`] passes, so this many slots are reused in a ring.
const SLOTS: usize = GATE_TRIP + 1;

/// Solves astronaut inputs, reusing its masks.
#[derive(Default)]
pub struct Solver {
    streams: [Stream; 2],
    narrow: Flood<1>,
    wide: Flood<4>,
}

impl Solver {
    /// The least time in which he reaches the ship.
    pub fn solve(&mut self, input: &Input) -> Answer {
        for (dimension, stream) in self.streams.iter_mut().enumerate() {
            stream.load(input, dimension);
        }
        Answer(if input.dimensions.iter().all(|dimension| dimension.cols <= 64) {
            self.narrow.run(input, &self.streams)
        } else {
            self.wide.run(input, &self.streams)
        })
    }
}

/// The search over rows of `W` words.
#[derive(Default)]
struct Flood<const W: usize> {
    /// The rows of both dimensions, one after the other.
    rows: Vec<RowState<W>>,
    /// For each dimension and slot, the first and last row that has seeds.
    seeded: [[Option<(usize, usize)>; SLOTS]; 2],
}

#[derive(Clone, Copy)]
struct RowState<const W: usize> {
    reached: Row<W>,
    seeds: [Row<W>; SLOTS],
}

impl<const W: usize> Flood<W> {
    fn run(&mut self, input: &Input, streams: &[Stream; 2]) -> Option<u32> {
        let [first, second] = input.dimensions;
        let start = first.gate.row + first.gate.col;
        let to_ship = (second.rows - 1 - second.gate.row) + (second.cols - 1 - second.gate.col);
        let too_late = streams[1].bottom_right_deadline().saturating_sub(to_ship);
        if start + GATE_TRIP >= too_late {
            return None;
        }

        self.rows.clear();
        let untouched = RowState { reached: Row::NONE, seeds: [Row::NONE; SLOTS] };
        self.rows.resize(first.rows + second.rows, untouched);
        self.seeded = Default::default();
        self.seed(input, 0, start, 0, Row::span(0, 1));

        let mut last_busy = start;
        for lateness in start..too_late {
            for dimension in [1, 0] {
                let Some(rows) = self.seeded[dimension][lateness % SLOTS].take() else { continue };
                last_busy = lateness;
                self.pass(input, dimension, &streams[dimension], lateness, rows);
                if self.rows[first.rows + second.rows - 1].reached.has(second.cols - 1) {
                    return Some((lateness + to_ship) as u32);
                }
            }
            if lateness >= last_busy + GATE_TRIP {
                break;
            }
        }
        None
    }

    /// Reaches every cell of `dimension` that has this lateness.
    #[inline]
    fn pass(
        &mut self,
        input: &Input,
        dimension: usize,
        stream: &Stream,
        lateness: usize,
        (top, bottom): (usize, usize),
    ) {
        let Dimension { rows, gate, .. } = input.dimensions[dimension];
        let exit = input.dimensions[1 - dimension].gate;
        let gate_columns = Row::span(gate.col, gate.col + input.gate_cols);
        let offset = dimension * input.dimensions[0].rows;
        let mut safety = stream.rows_from(top);
        let mut fresh = Row::NONE;
        for row in top..rows {
            if row > bottom && fresh.is_empty() {
                break;
            }
            let time_in_column_0 = (lateness + row) as isize - (gate.row + gate.col) as isize;
            let state = &mut self.rows[offset + row];
            let seeds = std::mem::replace(&mut state.seeds[lateness % SLOTS], Row::NONE);
            let entered = (seeds | fresh).without(state.reached);
            if entered.is_empty() {
                fresh = Row::NONE;
                continue;
            }
            let open = safety.safe_cells(row, time_in_column_0).without(state.reached);
            fresh = (entered & open).spread_right(open);
            state.reached = state.reached | fresh;

            self.seed(input, dimension, lateness + STEP_BACK, row, fresh.one_left());
            if row > 0 {
                self.seed(input, dimension, lateness + STEP_BACK, row - 1, fresh);
            }
            if (gate.row..gate.row + input.gate_rows).contains(&row) {
                let arrivals = (fresh & gate_columns).moved(gate.col, exit.col);
                let exit_row = row - gate.row + exit.row;
                self.seed(input, 1 - dimension, lateness + GATE_TRIP, exit_row, arrivals);
            }
        }
    }

    /// Lets the pass of `lateness` try `cells`, unless he has been there already.
    #[inline(always)]
    fn seed(
        &mut self,
        input: &Input,
        dimension: usize,
        lateness: usize,
        row: usize,
        cells: Row<W>,
    ) {
        let state = &mut self.rows[dimension * input.dimensions[0].rows + row];
        let cells = cells.without(state.reached);
        if !cells.is_empty() {
            let slot = lateness % SLOTS;
            state.seeds[slot] = state.seeds[slot] | cells;
            let (top, bottom) = self.seeded[dimension][slot].unwrap_or((row, row));
            self.seeded[dimension][slot] = Some((top.min(row), bottom.max(row)));
        }
    }
}
