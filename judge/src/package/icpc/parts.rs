//! Where a package's programs and settings are.

use std::path::{Path, PathBuf};

use banrye_core::engine::files::{self, name_of};
use yaml_rust2::Yaml;

use crate::folder::ContentsError;
use crate::package::loading::{invalid, unsupported};
use crate::yaml;

pub(super) const OUTPUT_VALIDATORS: [&str; 2] = ["output_validator", "output_validators"];

/// What the parts of the loader share.
pub(super) struct Package<'a> {
    pub root: &'a Path,
    /// Where its programs are, with any constants filled in.
    pub programs: &'a Path,
    pub is_legacy: bool,
    /// Each `{{name}}`, with its value.
    pub constants: Vec<(String, String)>,
}

impl Package<'_> {
    /// The settings in a file, which need not exist.
    pub fn settings(&self, path: &Path) -> Result<Yaml, ContentsError> {
        let bytes = if path.is_file() { files::read(path)? } else { Vec::new() };
        yaml::fields(&with_constants(bytes, &self.constants)).map_err(|why| invalid(path, why))
    }

    /// Its directory is the program, or holds it.
    pub fn output_validator(&self) -> Result<Option<PathBuf>, ContentsError> {
        let [one, several] = OUTPUT_VALIDATORS.map(|it| self.programs.join(it));
        match (&parts_of(&one)[..], &parts_of(&several)[..]) {
            ([], []) => Ok(None),
            ([only], _) | ([], [only]) if !only.ends_with("run") => Ok(Some(only.clone())),
            ([], _) => Err(unsupported(&several, "several output validators are")),
            _ => Ok(Some(one)),
        }
    }
}

/// What a directory holds, in order, without what the format says to ignore.
pub(super) fn parts_of(directory: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(directory).into_iter().flatten().flatten().map(|it| it.path());
    let mut parts = Vec::from_iter(
        entries.filter(|it| !name_of(it).starts_with(['.', '-']) && !it.ends_with("__pycache__")),
    );
    parts.sort();
    parts
}

pub(super) fn with_constants(bytes: Vec<u8>, constants: &[(String, String)]) -> Vec<u8> {
    let filled =
        |text| constants.iter().fold(text, |text: String, (name, value)| text.replace(name, value));
    String::from_utf8(bytes).map_or_else(|it| it.into_bytes(), |it| filled(it).into())
}
