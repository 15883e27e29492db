//! When black holes reach the cells of a dimension, in closed form.
//!
//! Number the cells along the stream. A cell at position `p` is swallowed at time `p − h`, where
//! `h` is the nearest listed black hole at or before it. The stream is a circle, so the last black
//! hole also stands one full lap before itself.

use banrye_model::astronaut::{Dimension, Input};

use super::row::Row;

/// The source of a dimension without black holes: so far upstream that it never arrives.
const FAR_UPSTREAM: isize = -(1 << 28);

#[derive(Default)]
pub(super) struct Stream {
    rows: usize,
    cols: usize,
    /// Ascending positions, from one before the first cell to one after the last.
    sources: Vec<isize>,
}

impl Stream {
    #[inline]
    pub fn load(&mut self, input: &Input, dimension: usize) {
        let Dimension { rows, cols, .. } = input.dimensions[dimension];
        (self.rows, self.cols) = (rows, cols);
        self.sources.clear();
        self.sources.push(FAR_UPSTREAM);
        for hole in input.holes.iter().filter(|hole| hole.dimension == dimension) {
            self.sources.push(self.position(hole.at.row, hole.at.col));
        }
        self.sources.sort_unstable();
        if let [lap_before, .., last] = self.sources.as_mut_slice() {
            *lap_before = *last - (rows * cols) as isize;
        }
        self.sources.push(isize::MAX);
    }

    /// When the bottom right cell is swallowed.
    #[inline]
    pub fn bottom_right_deadline(&self) -> usize {
        let position = self.position(self.rows - 1, self.cols - 1);
        (position - self.sources[self.source_of(position)]) as usize
    }

    /// A cursor for the rows from `top` downwards.
    #[inline]
    pub fn rows_from(&self, top: usize) -> Safety<'_> {
        let source = self.source_of((top * self.cols) as isize);
        Safety { cols: self.cols as isize, sources: &self.sources[source..] }
    }

    #[inline]
    fn position(&self, row: usize, col: usize) -> isize {
        (row * self.cols + if row.is_multiple_of(2) { col } else { self.cols - 1 - col }) as isize
    }

    #[inline]
    fn source_of(&self, position: isize) -> usize {
        self.sources.partition_point(|&source| source <= position) - 1
    }
}

pub(super) struct Safety<'a> {
    cols: isize,
    /// The sources that are not yet behind us.
    sources: &'a [isize],
}

impl Safety<'_> {
    /// The cells of `row` that are still free when he enters column `c` at `time_in_column_0 + c`.
    #[inline(always)]
    pub fn safe_cells<const W: usize>(&mut self, row: usize, time_in_column_0: isize) -> Row<W> {
        let (cols, row_start) = (self.cols, row as isize * self.cols);
        while self.sources[1] <= row_start {
            self.sources = &self.sources[1..];
        }
        let mut safe = Row::NONE;
        for pair in self.sources.windows(2) {
            // Offsets from the row's upstream end. The cell at `k` is swallowed at `k − source`.
            let (source, end) = (pair[0] - row_start, (pair[1] - row_start).min(cols));
            let begin = source.max(0);
            if row % 2 == 1 {
                // He moves against the stream, and meets the black hole halfway.
                let first_safe = (time_in_column_0 + cols - 1 + source).div_euclid(2) + 1;
                let begin = first_safe.clamp(begin, end);
                safe = safe | Row::span((cols - end) as usize, (cols - begin) as usize);
            } else if time_in_column_0 < -source {
                // He moves with the stream at its own speed, so his lead never changes.
                safe = safe | Row::span(begin as usize, end as usize);
            }
            if end == cols {
                break;
            }
        }
        safe
    }
}
