//! What a build that only guides the search says of a run.
//!
//! A *feature* is a hash of a place in the code, and of a level: the bits in the count of an edge, or
//! in the least gap between the sides of a comparison. So a new edge, a costlier loop and a nearer
//! miss are each a new feature. They are printed as one line among the program's own output.

const MARK: &[u8] = b"\0trace";
const DIGITS: usize = 4;

/// The features in the output of a program that was built with [`Purpose::Guide`](crate::Purpose).
pub fn features(output: &[u8]) -> impl Iterator<Item = u16> {
    let start = output.windows(MARK.len()).rposition(|it| it == MARK);
    let line = start.map_or(&[][..], |at| &output[at + MARK.len()..]);
    line.as_chunks::<DIGITS>()
        .0
        .iter()
        .map_while(|it| u16::from_str_radix(str::from_utf8(it).ok()?, 16).ok())
}
