//! Which file of a folder is what, in the format of github.com/testcase-ac/testcase-ac.

use std::path::{Path, PathBuf};

use banrye_runner::{BuildOptions, Limits};

use super::metadata::Metadata;
use crate::check::saved;
use crate::files::{self, FileError, cannot, name_of};

const SOURCE_EXTENSIONS: [&str; 10] =
    ["cpp", "cc", "c", "py", "java", "js", "rs", "go", "kt", "cs"];

/// A problem's files and limits.
#[derive(Debug, Default)]
pub struct Contents {
    /// The name under which its counterexamples are saved.
    pub name: String,
    /// The correct solutions. The first that builds gives the expected answers.
    pub correct: Vec<PathBuf>,
    /// Solutions that are known to be wrong.
    pub rejected: Vec<PathBuf>,
    /// Programs that take a seed and print an input.
    pub generators: Vec<PathBuf>,
    /// Programs that print one input.
    pub single_generators: Vec<PathBuf>,
    /// Inputs as files.
    pub fixed: Vec<PathBuf>,
    /// The input validator.
    pub validator: Option<PathBuf>,
    /// The judge of outputs, where several are right.
    pub checker: Option<PathBuf>,
    /// The directory that holds the real `testlib.h`.
    pub testlib: Option<PathBuf>,
    /// Whether the correct solution may be a brute force, too slow for large inputs.
    pub is_brute_force: bool,
    pub(super) metadata: Metadata,
}

/// Why a folder cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ContentsError {
    /// A file could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// A file is not as the format says.
    #[error("{}: {reason}", path.display())]
    Invalid {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        reason: String,
    },
}

impl Contents {
    /// Reads a folder's listing and its `metadata.yaml`.
    pub fn read(folder: &Path) -> Result<Self, ContentsError> {
        let absolute = folder.canonicalize().map_err(cannot("read", folder))?;
        let name = saved::problem_at(&absolute, absolute.file_name().unwrap_or_default());
        let mut contents = Self { name, ..Self::default() };
        for path in files::list(folder)? {
            let name = name_of(&path);
            let is_source = path
                .extension()
                .is_some_and(|it| SOURCE_EXTENSIONS.iter().any(|known| it == *known));
            match name.as_str() {
                "metadata.yaml" => {
                    contents.metadata = Metadata::parse(&files::read(&path)?)
                        .map_err(|reason| ContentsError::Invalid { path, reason })?;
                }
                "validator.cpp" => contents.validator = Some(path),
                "checker.cpp" => contents.checker = Some(path),
                _ if is_source && name.starts_with("correct") => contents.correct.push(path),
                _ if is_source && name.starts_with("rejected") => contents.rejected.push(path),
                _ if is_source && name.starts_with("generator") => contents.generators.push(path),
                _ if is_source && name.starts_with("singlegen") => {
                    contents.single_generators.push(path)
                }
                _ if is_source || name.contains(".out") => {}
                _ if name.starts_with("testcase")
                    || name.ends_with(".in")
                    || name.contains(".in.") =>
                {
                    contents.fixed.push(path)
                }
                _ => {}
            }
        }
        contents.look_for_testlib(&absolute);
        Ok(contents)
    }

    /// The limits, before any extra for a language.
    pub fn limits(&self) -> Limits {
        self.metadata.limits()
    }

    /// Looks in `directory`, and in `third_party/testlib` of each directory from it upwards.
    pub fn look_for_testlib(&mut self, directory: &Path) {
        let Ok(directory) = std::path::absolute(directory.join(".")) else { return };
        let above = directory.ancestors().map(|ancestor| ancestor.join("third_party/testlib"));
        let mut places = std::iter::once(directory.clone()).chain(above);
        self.testlib =
            self.testlib.take().or_else(|| places.find(|it| it.join("testlib.h").is_file()));
    }

    /// The stored answer of a fixed input or a single generator, if there is one.
    pub(super) fn answer_file(source: &Path) -> Option<PathBuf> {
        let name = name_of(source);
        let names = [name.replacen(".in", ".out", 1), format!("{name}.out")];
        names.iter().map(|it| source.with_file_name(it)).find(|it| it != source && it.is_file())
    }

    /// How to build one of the folder's programs, given its language tag.
    pub fn build_options(&self, path: &Path) -> BuildOptions {
        let tag = self.metadata.language_tags.get(&name_of(path)).map_or("", String::as_str);
        let standard = match tag {
            "cpp14" | "cpp17" | "cpp20" | "cpp23" => Some(tag.replace("cpp", "gnu++")),
            "c99" | "c11" => Some(tag.replace('c', "gnu")),
            _ => None,
        };
        let pypy = (tag == "pypy3" && banrye_runner::is_installed(tag)).then(|| tag.to_owned());
        let include_first = Vec::from_iter(self.testlib.clone());
        BuildOptions {
            standard,
            interpreter: Vec::from_iter(pypy),
            include_first,
            ..BuildOptions::default()
        }
    }
}
