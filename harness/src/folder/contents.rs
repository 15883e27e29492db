//! Which file of a folder is what, in the format of github.com/testcase-ac/testcase-ac.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_runner::{BuildOptions, Limits};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use crate::files::{self, FileError, cannot, name_of, short_hash};

const DEFAULT_MEMORY_MIB: u64 = 256;
const DEFAULT_LIMITS: Limits =
    Limits::new(Duration::from_secs(2), DEFAULT_MEMORY_MIB + MEMORY_SLACK_MIB);
/// Judges link statically and count less of the C library than resident memory does here.
const MEMORY_SLACK_MIB: u64 = 16;
const SOURCE_EXTENSIONS: [&str; 10] =
    ["cpp", "cc", "c", "py", "java", "js", "rs", "go", "kt", "cs"];

/// A problem's files and limits.
#[derive(Debug)]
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
    /// The limits, before any extra for a language.
    pub limits: Limits,
    /// Whether the correct solution may be a brute force, too slow for large inputs.
    pub is_brute_force: bool,
    pub(super) has_many_answers: bool,
    pub(super) has_no_input: bool,
    language_tags: BTreeMap<String, String>,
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

impl Default for Contents {
    fn default() -> Self {
        Self {
            name: String::new(),
            correct: Vec::new(),
            rejected: Vec::new(),
            generators: Vec::new(),
            single_generators: Vec::new(),
            fixed: Vec::new(),
            validator: None,
            checker: None,
            testlib: None,
            limits: DEFAULT_LIMITS,
            is_brute_force: false,
            has_many_answers: false,
            has_no_input: false,
            language_tags: BTreeMap::new(),
        }
    }
}

impl Contents {
    /// Reads a folder's listing and its `metadata.yaml`.
    pub fn read(folder: &Path) -> Result<Self, ContentsError> {
        let absolute = folder.canonicalize().map_err(cannot("read", folder))?;
        // Contests number their problems alike, so the name alone would mix their counterexamples.
        let name = format!(
            "{}.{}",
            name_of(&absolute),
            &short_hash(absolute.as_os_str().as_encoded_bytes())[..6]
        );
        let mut contents = Self { name, ..Self::default() };
        for path in files::list(folder)? {
            let name = name_of(&path);
            let is_source = path
                .extension()
                .is_some_and(|it| SOURCE_EXTENSIONS.iter().any(|known| it == *known));
            match name.as_str() {
                "metadata.yaml" => {
                    let bytes = std::fs::read(&path).map_err(cannot("read", &path))?;
                    contents
                        .apply_metadata(&bytes)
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
        let tag = self.language_tags.get(&name_of(path)).map_or("", String::as_str);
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

    pub(super) fn apply_metadata(&mut self, bytes: &[u8]) -> Result<(), String> {
        let text = banrye_model::encoding::decode(bytes).map_err(|error| error.to_string())?;
        check_shape(&text)?;
        let documents = YamlLoader::load_from_str(&text).map_err(|error| error.to_string())?;
        let metadata = match documents.first() {
            None | Some(Yaml::Null) => return Ok(()),
            Some(metadata @ Yaml::Hash(_)) => metadata,
            Some(_) => return Err("expected lines of the form `key: value`".into()),
        };
        // The archive writes 0 where the statement gives no limit.
        let limit = |key: &str| match &metadata[key] {
            Yaml::BadValue | Yaml::Null | Yaml::Integer(0) => Ok(None),
            Yaml::Integer(number @ 1..=10_000_000) => Ok(Some(*number as u64)),
            _ => Err(format!("{key} must be a whole number from 0 to 10000000")),
        };
        let switch = |key: &str| match &metadata[key] {
            Yaml::BadValue | Yaml::Null => Ok(false),
            value => value.as_bool().ok_or(format!("{key} must be true or false")),
        };
        let time = limit("timeLimitMs")?.map_or(DEFAULT_LIMITS.time, Duration::from_millis);
        let memory = limit("memoryLimitMb")?.unwrap_or(DEFAULT_MEMORY_MIB);
        self.limits = Limits::new(time, memory + MEMORY_SLACK_MIB);
        (self.has_many_answers, self.has_no_input) =
            (switch("isSpecialJudge")?, switch("outputOnly")?);
        let tags = metadata["codes"].as_hash().into_iter().flatten();
        self.language_tags = tags
            .filter_map(|(name, tag)| Some((name.as_str()?.into(), tag.as_str()?.into())))
            .collect();
        Ok(())
    }
}

/// Aliases can multiply a small file's size without bound, and deep nesting overflows the stack.
fn check_shape(text: &str) -> Result<(), String> {
    const MAX_DEPTH: i32 = 16;
    let (mut parser, mut depth) = (Parser::new_from_str(text), 0);
    loop {
        let (event, place) = parser.next_token().map_err(|error| error.to_string())?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::Alias(_) => {
                return Err(format!("line {}: aliases are not supported", place.line()));
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(format!("line {}: it is nested too deeply", place.line()));
        }
    }
}
