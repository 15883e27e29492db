//! Setters' packages. Each format has a loader into the one description of a problem, and nothing after
//! it knows which that was.

mod additions;
mod icpc;
mod library_checker;
mod polygon;
mod unpack;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use banrye_core::engine::files::{self, cannot};
use banrye_runner::{Kept, is_runnable};

use crate::folder::{Contents, ContentsError, checktestdata, is_checktestdata};
use crate::{infer, saved};
pub use additions::add_test;

type Loader = fn(&Path) -> Result<Contents, ContentsError>;

/// The file by which each format is known.
const FORMATS: [(&str, Loader); 3] = [
    (icpc::FILE, icpc::load),
    (polygon::FILE, polygon::load),
    (library_checker::FILE, library_checker::load),
];
const ZIPS: [&str; 2] = ["zip", "kpp"];
/// With no validator, the format is guessed from this many tests of at most this length.
const GUESS_FROM: (usize, u64) = (24, 8 << 10);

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

/// A folder that has a solution of its own is one, whatever other files it has.
fn format_of(root: &Path) -> Option<(&'static str, Loader)> {
    let is_folder = || Contents::read(root).is_ok_and(|it| !it.correct.is_empty());
    FORMATS.into_iter().find(|it| root.join(it.0).is_file()).filter(|_| !is_folder())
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
    // The first sees every input, and a script takes a process for each.
    validators.sort_by_key(|it| is_checktestdata(it));
    let small =
        contents.fixed.iter().filter(|it| it.metadata().is_ok_and(|it| it.len() <= GUESS_FROM.1));
    let texts = small.take(GUESS_FROM.0).filter(|_| validators.is_empty());
    let texts = Vec::from_iter(
        texts.filter_map(|it| Some(files::text(&files::read(it).ok()?).into_owned())),
    );
    if let Ok(guess) = infer::validator(&Vec::from_iter(texts.iter().map(String::as_str))) {
        let kept = keep(path, &[("validator.cpp".into(), guess.into())])?;
        validators.push(kept.path().join("validator.cpp"));
        contents.terms.kept.push(kept);
    }
    contents.use_validator(validators.first().cloned());
    contents.terms.further_validators = validators.into_iter().skip(1).collect();
    Ok(contents)
}

const UNKNOWN_LANGUAGE: &str = "it is in no language that banrye builds";

fn invalid(path: &Path, reason: impl Display) -> ContentsError {
    ContentsError::Invalid { path: path.into(), reason: reason.to_string() }
}

/// What a package has and banrye lacks is refused, since any verdict could be wrong.
fn unsupported(path: &Path, what: &str) -> ContentsError {
    invalid(path, format!("{what} not supported"))
}

/// Writes files that the package at `path` implies and does not hold.
fn keep(path: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<Kept, ContentsError> {
    Ok(Kept::holding(files).map_err(cannot("prepare", path))?)
}

/// A file that a package's own text names. It must be within the package.
fn within(root: &Path, file: &Path, name: &str) -> Result<PathBuf, ContentsError> {
    let is_plain = Path::new(name)
        .components()
        .all(|it| matches!(it, std::path::Component::Normal(_) | std::path::Component::CurDir));
    is_plain
        .then(|| root.join(name))
        .ok_or_else(|| invalid(file, format!("`{name}` leads out of the package")))
}
