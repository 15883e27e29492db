//! Reads the input that a user names, with errors that say where it goes wrong.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use banrye_harness::builtin::read_in;
use banrye_model::encoding::MAX_FILE_BYTES;
use banrye_model::{Domain, TextInput};

/// The contents of a file or of standard input.
pub struct UserFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl UserFile {
    /// A missing path or `-` is standard input.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard input".into(), |path| path.display().to_string());
        let cannot_read = || format!("cannot read {name}");
        let too_large = || format!("{name} is larger than 16 MiB, which no input is");
        let reader: Box<dyn Read> = match path {
            None => Box::new(io::stdin()),
            Some(path) => {
                let file = File::open(path).with_context(cannot_read)?;
                let length = file.metadata().with_context(cannot_read)?.len();
                ensure!(length <= MAX_FILE_BYTES as u64, too_large());
                Box::new(file)
            }
        };
        let mut bytes = Vec::new();
        reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
        ensure!(bytes.len() <= MAX_FILE_BYTES, too_large());
        Ok(Self { name, bytes })
    }

    /// The input that it holds, which must be valid in `domain`.
    pub fn parse<I: TextInput>(&self, domain: Domain) -> Result<I> {
        read_in(&self.bytes, domain).map_err(|message| anyhow!("{}: {message}", self.name))
    }
}
