//! Which file of a folder is what, in the format of github.com/testcase-ac/testcase-ac.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use banrye_runner::{BuildOptions, Confinement, Language, Limits};

use super::metadata::Metadata;
use super::roles::{Role, answer_names, near_miss};
use crate::archive::TESTLIB_DIRECTORY;
use crate::{infer, saved};
use banrye_core::engine::files::{self, FileError, cannot, name_of};

/// The directories in which banrye itself keeps inputs.
const OWN_DIRECTORIES: [&str; 2] = ["counterexamples", "corpus"];

/// A problem's files and limits.
#[derive(Debug, Default)]
pub struct Contents {
    /// The name under which its counterexamples are saved.
    pub name: String,
    /// The correct solutions.
    pub correct: Vec<PathBuf>,
    /// Solutions that are known to be wrong.
    pub rejected: Vec<PathBuf>,
    /// Programs that take a seed and print an input.
    pub generators: Vec<PathBuf>,
    /// Programs that print one input.
    pub single_generators: Vec<PathBuf>,
    /// Inputs as files.
    pub fixed: Vec<PathBuf>,
    /// The file of the answer to each fixed input or single generator that has one.
    pub answers: BTreeMap<PathBuf, PathBuf>,
    /// The input validator.
    pub validator: Option<PathBuf>,
    /// The judge of outputs, where several are right.
    pub checker: Option<PathBuf>,
    /// The directory that holds the real `testlib.h`.
    pub testlib: Option<PathBuf>,
    /// Whether the correct solution may be a brute force, too slow for large inputs.
    pub is_brute_force: bool,
    /// Files that nearly have a role, each with why it has none.
    pub unused: Vec<(PathBuf, String)>,
    /// Its format in a few lines, if its validator is a guess from samples.
    pub inferred: Option<Vec<String>>,
    pub(super) metadata: Metadata,
    /// Where it is, if it is someone else's and its programs are to be confined.
    confined: Option<PathBuf>,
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
        Self::of_files(folder, files::list(folder)?)
    }

    /// The same for someone else's folder, in which no link may lead out.
    pub fn read_foreign(folder: &Path, can_confine: bool) -> Result<Self, ContentsError> {
        let absolute = folder.canonicalize().map_err(cannot("read", folder))?;
        let is_inside =
            |path: &PathBuf| path.canonicalize().is_ok_and(|it| it.starts_with(&absolute));
        let (inside, outside): (Vec<_>, Vec<_>) =
            files::list(folder)?.into_iter().partition(is_inside);
        let mut contents = Self::of_files(folder, inside)?;
        contents.unused.extend(
            outside.into_iter().map(|it| (it, "it is a link that leads out of the folder".into())),
        );
        Ok(Self { confined: can_confine.then_some(absolute), ..contents })
    }

    fn of_files(folder: &Path, paths: Vec<PathBuf>) -> Result<Self, ContentsError> {
        let absolute = folder.canonicalize().map_err(cannot("read", folder))?;
        let name = saved::problem_at(&absolute, absolute.file_name().unwrap_or_default());
        let mut contents = Self { name, ..Self::default() };
        let (mut metadata, mut answers) = (None, BTreeMap::new());
        let sources = paths.iter().filter(|path| Language::of(path).is_some());
        let built: Vec<_> = sources.map(|source| source.with_extension("")).collect();
        // What is built from a source beside it is left alone: the source has the role.
        for path in paths.iter().filter(|path| !built.contains(path)).cloned() {
            let unused = &mut contents.unused;
            let mut fill = |slot: &mut Option<PathBuf>, path| match slot {
                Some(first) => unused.push((path, format!("{} has that role", name_of(first)))),
                None => *slot = Some(path),
            };
            match Role::of(&path) {
                Some(Role::Correct) => contents.correct.push(path),
                Some(Role::Rejected) => contents.rejected.push(path),
                Some(Role::Generator) => contents.generators.push(path),
                Some(Role::SingleGenerator) => contents.single_generators.push(path),
                Some(Role::Input) => contents.fixed.push(path),
                Some(Role::Validator) => fill(&mut contents.validator, path),
                Some(Role::Checker) => fill(&mut contents.checker, path),
                Some(Role::Metadata) => fill(&mut metadata, path),
                Some(Role::Answer) => drop(answers.insert(name_of(&path).to_lowercase(), path)),
                None => unused.extend(near_miss(&path).map(|why| (path, why))),
            }
        }
        if let Some(path) = metadata {
            contents.metadata = Metadata::parse(&files::read(&path)?)
                .map_err(|reason| ContentsError::Invalid { path, reason })?;
            contents.metadata.check_tags(&paths);
        }
        contents.use_validator(contents.validator.clone());
        contents.pair(answers);
        contents.note_directories_of_inputs(folder);
        contents.look_for_testlib(&absolute);
        Ok(contents)
    }

    /// Makes this file its validator.
    pub fn use_validator(&mut self, path: Option<PathBuf>) {
        let source = path.as_deref().and_then(|it| files::read(it).ok());
        (self.inferred, self.validator) =
            (source.and_then(|it| infer::summary_in(&files::text(&it))), path);
    }

    /// Adds the inputs of another folder, and its validator and limits where this has none.
    pub fn add_samples(&mut self, samples: Self) {
        self.fixed.extend(samples.fixed);
        self.answers.extend(samples.answers);
        self.metadata.default_to(&samples.metadata);
        self.use_validator(self.validator.clone().or(samples.validator));
    }

    /// Whether several outputs may be right for all that it says, with no checker to tell.
    pub fn may_lack_a_checker(&self) -> bool {
        self.checker.is_none() && (self.metadata.has_many_answers || !self.metadata.is_from_a_judge)
    }

    /// What the program at `path` may read, if it is to be confined. The user's own are not.
    pub fn confinement(&self, path: &Path) -> Option<Confinement> {
        let folder = self
            .confined
            .clone()
            .filter(|it| path.canonicalize().is_ok_and(|path| path.starts_with(it)))?;
        Some([folder].into_iter().chain(self.testlib.clone()).collect())
    }

    /// Gives each input its answer, out of `answers` by their names in lower case.
    fn pair(&mut self, mut answers: BTreeMap<String, PathBuf>) {
        for source in self.fixed.iter().chain(&self.single_generators) {
            let answer = answer_names(source).find_map(|name| answers.remove(&name));
            self.answers.extend(answer.map(|answer| (source.clone(), answer)));
        }
        let why = "it is the answer to no input of the same name";
        self.unused.extend(answers.into_values().map(|path| (path, why.into())));
    }

    fn note_directories_of_inputs(&mut self, folder: &Path) {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
        for directory in
            entries.filter(|it| it.is_dir() && !OWN_DIRECTORIES.contains(&&*name_of(it)))
        {
            let inside = files::list(&directory).unwrap_or_default();
            if inside.iter().any(|path| Role::of(path).is_some()) {
                self.unused.push((directory, "only the folder's own files are read".into()));
            }
        }
    }

    /// The limits, before any extra for a language.
    pub fn limits(&self) -> Limits {
        self.metadata.limits()
    }

    /// Looks in `directory`, and in `third_party/testlib` of each directory from it upwards.
    pub fn look_for_testlib(&mut self, directory: &Path) {
        let Ok(directory) = std::path::absolute(directory.join(".")) else { return };
        let above = directory.ancestors().map(|ancestor| ancestor.join(TESTLIB_DIRECTORY));
        let mut places = std::iter::once(directory.clone()).chain(above);
        self.testlib =
            self.testlib.take().or_else(|| places.find(|it| it.join("testlib.h").is_file()));
    }

    /// The language tag of the file at `path`, if that is one of the folder's solutions.
    pub fn tag_of(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let is_it = |own: &&PathBuf| own.canonicalize().is_ok_and(|own| own == path);
        self.build_options(self.correct.iter().chain(&self.rejected).find(is_it)?).tag
    }

    /// How to build one of the folder's programs, given its language tag.
    pub fn build_options(&self, path: &Path) -> BuildOptions {
        // The others are then built as they would be outside the folder, and only once.
        let names_testlib =
            files::read(path).is_ok_and(|it| it.windows(7).any(|it| it == b"testlib"));
        BuildOptions {
            tag: self.metadata.language_tags.get(&name_of(path)).cloned(),
            include_first: Vec::from_iter(self.testlib.clone().filter(|_| names_testlib)),
            confinement: self.confinement(path),
            ..BuildOptions::default()
        }
    }
}
