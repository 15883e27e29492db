//! A testlib validator for a problem whose own is of another kind. It proposes inputs, and decides nothing.

use std::io;

use banrye_core::engine::files;
use banrye_runner::Kept;

use super::contents::Contents;
use super::judges::Judges;
use crate::compare::unix_lines;
use crate::infer;

pub(super) const FILE: &str = "format.cpp";
/// More or longer tests make the inference slow, and no better.
const MAX_TESTS: usize = 24;
const MAX_BYTES: u64 = 8 << 10;

/// Infers the format from the small tests, and asks the first judge how far each value may go.
#[tracing::instrument(level = "debug", skip_all)]
pub(super) fn infer(contents: &Contents, judges: &Judges<'_>) -> Option<Kept> {
    let small = Vec::from_iter(
        contents.fixed.iter().filter(|it| it.metadata().is_ok_and(|it| it.len() <= MAX_BYTES)),
    );
    let spread = small.iter().step_by(small.len().div_ceil(MAX_TESTS).max(1));
    let texts = Vec::from_iter(
        spread.filter_map(|it| Some(unix_lines(&files::text(&files::read(it).ok()?)))),
    );
    let make = |directory: &std::path::Path| {
        let accepts = |text: &str| judges.verdict(1, text).is_some_and(|it| it.is_ok());
        let valid = Vec::from_iter(texts.iter().map(String::as_str).filter(|it| accepts(it)));
        let source = infer::probed_validator(&valid, &accepts).map_err(io::Error::other)?;
        // A judge that has broken down or been interrupted has refused everything since.
        if !accepts(valid[0]) {
            return Err(io::Error::other("the validator has stopped"));
        }
        std::fs::write(directory.join(FILE), source)
    };
    Kept::make(&(FILE, judges.fingerprint(1), &texts), make).ok()
}
