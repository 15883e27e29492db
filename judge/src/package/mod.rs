//! Setters' packages. Each format has a loader into the one description of a problem, and nothing after
//! it knows which that was.

mod additions;
mod formats;
mod icpc;
mod library_checker;
mod loading;
mod polygon;
mod unpack;

use std::path::Path;

use banrye_core::engine::files::cannot;
use banrye_runner::is_runnable;

use crate::folder::{Contents, ContentsError, checktestdata, is_checktestdata};
use crate::{infer, saved};
pub use additions::add_test;
use formats::format_of;
use loading::{UNKNOWN_LANGUAGE, keep};

const ZIPS: [&str; 2] = ["zip", "kpp"];

/// Whether it is a file that a problem may be packed in.
pub fn is_zip(path: &Path) -> bool {
    path.is_file()
        && path.extension().is_some_and(|it| ZIPS.iter().any(|zip| it.eq_ignore_ascii_case(zip)))
}

/// A problem of the user's own, as a directory or a zip, in whatever format.
pub fn read(path: &Path) -> Result<Contents, ContentsError> {
    let absolute = path.canonicalize().map_err(cannot("read", path))?;
    let unpacked = is_zip(path).then(|| unpack::unpack(path)).transpose()?;
    let root = unpacked.as_ref().map_or(absolute.clone(), |it| unpack::root_in(it.path()));
    let mut contents = match format_of(&root) {
        Some((_, load)) => completed(load(&root).map_err(|it| it.under(&root, path))?, path)?,
        None => Contents::read(if unpacked.is_some() { &root } else { path })?,
    };
    contents.name = saved::problem_at(&absolute, absolute.file_name().unwrap_or_default());
    contents.terms.kept.extend(unpacked);
    Ok(contents)
}

/// Leaves out the validators that cannot be run here. With none, the format is a guess.
fn completed(mut contents: Contents, path: &Path) -> Result<Contents, ContentsError> {
    let mut validators = Vec::from_iter(contents.validator.take());
    validators.append(&mut contents.terms.further_validators);
    validators.retain(|it| {
        let why = match is_checktestdata(it) {
            true if checktestdata().is_none() => {
                "it needs checktestdata, which `pip install checktestdata` gives"
            }
            false if !is_runnable(it) => UNKNOWN_LANGUAGE,
            _ => return true,
        };
        contents
            .unused
            .push((it.clone(), format!("{why}; so an input may break one of its rules")));
        false
    });
    // The first objection spares the others a run, and a script may take a process for each.
    validators.sort_by_key(|it| is_checktestdata(it));
    let texts = if validators.is_empty() { contents.small_tests() } else { Vec::new() };
    if let Ok(guess) = infer::validator(&Vec::from_iter(texts.iter().map(String::as_str))) {
        let kept = keep(path, &[("validator.cpp".into(), guess.into())])?;
        validators.push(kept.path().join("validator.cpp"));
        contents.terms.kept.push(kept);
    }
    contents.use_validator(validators.first().cloned());
    contents.terms.further_validators = validators.into_iter().skip(1).collect();
    Ok(contents)
}
