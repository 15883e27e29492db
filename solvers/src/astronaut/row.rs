//! A set of cells of one row. Column `c` is bit `c`, so "right" is towards the high bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy)]
pub(super) struct Row<const W: usize>([u64; W]);

impl<const W: usize> Row<W> {
    pub const NONE: Self = Self([0; W]);

    /// The columns `from..to`.
    #[inline(always)]
    pub fn span(from: usize, to: usize) -> Self {
        let from_column = |column: usize, word: usize| {
            u64::MAX.unbounded_shl(column.saturating_sub(64 * word) as u32)
        };
        Self(from_fn(|word| from_column(from, word) & !from_column(to, word)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn has(self, col: usize) -> bool {
        self.0[col / 64] >> (col % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Extends each cell rightwards to the end of its run in `open`, which must contain it.
    ///
    /// Adding a bit to a run of ones clears the run from that bit upwards.
    #[inline(always)]
    pub fn spread_right(self, open: Self) -> Self {
        let mut carry = false;
        let sum = Self(from_fn(|word| {
            let sum;
            (sum, carry) = open.0[word].carrying_add(self.0[word], carry);
            sum
        }));
        open.without(sum) | self
    }

    #[inline(always)]
    pub fn one_left(self) -> Self {
        self.moved(1, 0)
    }

    /// Shifts the cells so that column `from` lands on column `to`.
    #[inline(always)]
    pub fn moved(self, from: usize, to: usize) -> Self {
        let word_at = |word: isize| self.0.get(word as usize).map_or(0, |&bits| u128::from(bits));
        let shift = from as isize - to as isize;
        let (words, bits) = (shift.div_euclid(64), shift.rem_euclid(64));
        Self(from_fn(|word| {
            let low = word as isize + words;
            ((word_at(low + 1) << 64 | word_at(low)) >> bits) as u64
        }))
    }
}

impl<const W: usize> BitAnd for Row<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Row<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}
