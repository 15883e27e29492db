//! Which cells of each column are occupied, one bit a row.

use banrye_model::voyager::MAX_SIDE;

use super::EMPTY;

const WORDS: usize = MAX_SIDE.div_ceil(64);

#[derive(Default)]
pub(super) struct Columns {
    /// Little-endian words, kept as bytes because they are filled eight rows at a time.
    occupied: Vec<[[u8; 8]; WORDS]>,
}

impl Columns {
    pub fn pack(&mut self, cells: &[u8], cols: usize) {
        self.occupied.clear();
        self.occupied.resize(cols, [[0; 8]; WORDS]);
        for (band, rows) in cells.chunks(8 * cols).enumerate() {
            // Eight rows become one byte a column, in a loop that the compiler vectorizes.
            let mut bytes = [0; MAX_SIDE];
            for (bit, row) in rows.chunks_exact(cols).enumerate() {
                for (byte, &cell) in bytes.iter_mut().zip(row) {
                    *byte |= if cell == EMPTY { 0 } else { 1 << bit };
                }
            }
            for (column, byte) in self.occupied.iter_mut().zip(bytes) {
                column[band / 8][band % 8] = byte;
            }
        }
    }

    /// The nearest occupied row below `row`.
    #[inline]
    pub fn below(&self, row: usize, col: usize) -> Option<usize> {
        let mut mask = !1 << (row % 64);
        (row / 64..WORDS).find_map(|word| {
            let bits = self.word(col, word) & std::mem::replace(&mut mask, !0);
            (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize)
        })
    }

    /// The nearest occupied row above `row`.
    #[inline]
    pub fn above(&self, row: usize, col: usize) -> Option<usize> {
        let mut mask = (1 << (row % 64)) - 1;
        (0..=row / 64).rev().find_map(|word| {
            let bits = self.word(col, word) & std::mem::replace(&mut mask, !0);
            bits.checked_ilog2().map(|bit| word * 64 + bit as usize)
        })
    }

    #[inline]
    fn word(&self, col: usize, word: usize) -> u64 {
        u64::from_le_bytes(self.occupied[col][word])
    }
}
