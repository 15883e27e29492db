//! A fuzzer's bytes as a valid input, and back.
//!
//! The first byte picks the domain, a few more the shape, and then there is about one for each
//! cell, so a small mutation is a small change.
//!
//! A fuzzer mutates a slow input as often as a fast one, so large inputs would eat the run. The
//! hash of the bytes therefore caps the size: nearly always low, now and then not at all. The cap
//! changes nothing for an input that is below it anyway.

use std::hash::BuildHasher;

use arbitrary::Unstructured;
use banrye_model::{Domain, TextInput};
use rustc_hash::FxBuildHasher;

use crate::builtin::Inputs;
use crate::builtin::generate::{generate, ungenerate};
use crate::source::{Source, Tape};

const USUAL_CAP: usize = 128;
/// Once in 2⁸ executions: every robot room, and a word's width in the other problems.
const LUCKY: (u32, usize) = (8, 2_500);
/// Once in 2¹⁴ executions there is no cap.
const UNCAPPED_BITS: u32 = 14;

/// The valid input that any bytes stand for.
pub fn decode<B: Inputs>(bytes: &[u8]) -> B::Input {
    let source: &mut dyn Source = &mut Unstructured::new(bytes);
    let domain = source.pick(&Domain::ALL);
    generate::<B>(source, domain, cap(bytes))
}

/// Bytes that decode to `input`.
pub fn encode<B: Inputs>(input: &B::Input) -> Vec<u8> {
    let mut tape = Tape::default();
    tape.below(Domain::ALL.len(), Domain::Relaxed as usize);
    ungenerate::<B>(input, &mut tape);
    // Bytes after the last draw change only the hash.
    let padded = |nonce: u32| [&tape.0[..], &nonce.to_le_bytes()].concat();
    let needed = input.cells().max(B::GRIDS * B::shape(input).cells());
    (0..).map(padded).find(|bytes| cap(bytes) >= needed).expect("one hash in 2¹⁴ lifts the cap")
}

/// Whether these bytes are among the few that may take long.
pub(super) fn is_lucky(bytes: &[u8]) -> bool {
    cap(bytes) > USUAL_CAP
}

/// At least `n` for one in 2ⁿ byte strings.
pub(super) fn luck(bytes: &[u8]) -> u32 {
    FxBuildHasher.hash_one(bytes).trailing_ones()
}

fn cap(bytes: &[u8]) -> usize {
    match luck(bytes) {
        UNCAPPED_BITS.. => usize::MAX,
        luck if luck >= LUCKY.0 => LUCKY.1,
        _ => USUAL_CAP,
    }
}
