//! The corpus that is embedded in the binary, joined with a user's own.

use std::path::Path;

use anyhow::{Result, ensure};
use banrye_harness::corpus::{Corpus, StoredFile};
use banrye_harness::problems::BuiltinId;
use include_dir::{Dir, include_dir};

use crate::terminal;

static SHIPPED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// The shipped cases and those in `own`.
pub fn with(own: Option<&Path>) -> Result<Corpus> {
    let mut corpus = Corpus::default();
    for problem in BuiltinId::ALL {
        let files = SHIPPED.get_dir(problem.name()).into_iter().flat_map(Dir::files);
        corpus.read(
            problem,
            files.map(|it| StoredFile { path: it.path().into(), embedded: Some(it.contents()) }),
        );
    }
    own.map_or(Ok(()), |own| read(&mut corpus, own))?;
    Ok(corpus)
}

/// The cases in `directory` and no others.
pub fn only(directory: &Path) -> Result<Corpus> {
    let mut corpus = Corpus::default();
    read(&mut corpus, directory)?;
    Ok(corpus)
}

fn read(corpus: &mut Corpus, directory: &Path) -> Result<()> {
    ensure!(directory.is_dir(), "the corpus {} is not a directory", directory.display());
    corpus.read_directory(directory)?;
    corpus.damaged.iter().for_each(terminal::warn);
    Ok(())
}
