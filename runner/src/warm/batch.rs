//! Many inputs in one request, through memory that the host shares. `hosts/snapshot.h` has the layout.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::Duration;

use crate::platform;

/// The most inputs in one batch.
pub const MAX_CASES: usize = 64;
const BYTES: u64 = 1 << 20;
/// The count, the number that are done, and each case's length, output's end and time.
const HEADER_WORDS: usize = 2 + 3 * MAX_CASES;

pub(crate) struct Batch(pub File);

impl Batch {
    pub fn create(directory: &Path) -> io::Result<Self> {
        let file = platform::anonymous_file(directory)?;
        file.set_len(BYTES)?;
        Ok(Self(file))
    }

    /// Each of `inputs` is short enough to be run warm.
    pub fn put(&self, inputs: &[&[u8]]) -> io::Result<()> {
        let words = [inputs.len(), 0].into_iter().chain(inputs.iter().map(|input| input.len()));
        let mut bytes: Vec<_> = words.flat_map(|word| (word as u32).to_ne_bytes()).collect();
        bytes.resize(4 * HEADER_WORDS, 0);
        inputs.iter().for_each(|input| bytes.extend_from_slice(input));
        self.0.write_all_at(&bytes, 0)
    }

    /// The part of `output` that each finished case printed, and its time. The program can write to
    /// this memory too, so whatever does not fit ends the list.
    pub fn results<'a>(&self, output: &'a [u8]) -> io::Result<Vec<(&'a [u8], Duration)>> {
        let mut bytes = [0; 4 * HEADER_WORDS];
        self.0.read_exact_at(&mut bytes, 0)?;
        let word = |at: usize| u32::from_ne_bytes(bytes.as_chunks().0[at]) as usize;
        let result = |case: usize| {
            let ends = 2 + MAX_CASES + case;
            let start = if case == 0 { 0 } else { word(ends - 1) };
            Some((
                output.get(start..word(ends))?,
                Duration::from_micros(word(ends + MAX_CASES) as u64),
            ))
        };
        Ok((0..word(1).min(MAX_CASES)).map_while(result).collect())
    }
}
