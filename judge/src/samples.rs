//! Samples as people have them: files in a directory, or the JSON of an editor or a browser extension.

use std::path::{Path, PathBuf};

use banrye_core::engine::files::{self, FileError, name_of};
use serde::Deserialize;

use crate::compare::unix_lines;
use crate::folder::Contents;
use crate::infer::{self, InferError};

/// Where tools keep them, within a problem's directory: oj, cph, and people.
const USUAL_DIRECTORIES: [&str; 4] = ["test", ".cph", "tests", "samples"];

/// A problem's samples, and its limits where those are known. Competitive Companion sends this, and cph
/// stores it as a `.prob`.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Samples {
    /// The problem's title.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    /// Files that nearly are samples, each with why it is none.
    #[serde(skip)]
    pub unused: Vec<(PathBuf, String)>,
}

#[derive(Debug, Deserialize)]
struct Sample {
    input: String,
    #[serde(default)]
    output: String,
    /// That of its file, if it has had one.
    #[serde(skip)]
    stem: Option<String>,
}

/// Why there are no samples.
#[derive(Debug, thiserror::Error)]
pub enum SamplesError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// What is there is of no use.
    #[error("{0}")]
    Invalid(String),
    /// They give no format.
    #[error(transparent)]
    Format(#[from] InferError),
}

fn invalid(path: &Path, why: impl std::fmt::Display) -> SamplesError {
    SamplesError::Invalid(format!("{}: {why}", path.display()))
}

fn text_of(path: &Path) -> Result<String, SamplesError> {
    Ok(files::exact_text(&files::read(path)?).map_err(|why| invalid(path, why))?.into_owned())
}

impl Samples {
    /// From a problem in JSON.
    pub fn parse(json: &str) -> Result<Self, String> {
        let samples: Self =
            serde_json::from_str(json).map_err(|it| format!("it is no problem in JSON: {it}"))?;
        match (samples.interactive, samples.tests.is_empty()) {
            (true, _) => Err("the problem is interactive, so its samples are no inputs; it needs an --interactor".into()),
            (_, true) => Err("the problem has no sample".into()),
            _ => Ok(samples),
        }
    }

    /// From a directory, or from one file in it.
    pub fn read(path: &Path) -> Result<Self, SamplesError> {
        if path.extension().is_some_and(|it| it == "prob" || it == "json") && !path.is_dir() {
            return Self::parse(&text_of(path)?).map_err(|why| invalid(path, why));
        } else if !path.is_dir() {
            return Err(invalid(path, "it is neither a directory of samples nor a .prob file"));
        }
        let mut unused = Vec::new();
        for directory in [path.to_owned()]
            .into_iter()
            .chain(USUAL_DIRECTORIES.map(|it| path.join(it)))
            .filter(|it| it.is_dir())
        {
            let contents = Contents::read(&directory)
                .map_err(|error| SamplesError::Invalid(error.to_string()))?;
            let sample = |input: &PathBuf| {
                let output = contents
                    .answers
                    .get(input)
                    .map(|it| text_of(it))
                    .transpose()?
                    .unwrap_or_default();
                let stem = name_of(input)
                    .strip_suffix(".in")
                    .filter(|it| !it.contains('.'))
                    .map(String::from);
                Ok(Sample { input: text_of(input)?, output, stem })
            };
            let tests =
                contents.fixed.iter().map(sample).collect::<Result<Vec<_>, SamplesError>>()?;
            unused.extend(
                contents
                    .unused
                    .into_iter()
                    .filter(|it| it.0.is_file() && banrye_runner::Language::of(&it.0).is_none()),
            );
            if !tests.is_empty() {
                return Ok(Self { tests, unused, ..Self::default() });
            }
            // cph's files are hidden.
            let entries =
                std::fs::read_dir(&directory).into_iter().flatten().flatten().map(|it| it.path());
            match &Vec::from_iter(
                entries.filter(|it| it.extension().is_some_and(|it| it == "prob")),
            )[..]
            {
                [] => {}
                [only] => return Self::read(only),
                _ => {
                    return Err(invalid(
                        &directory,
                        "it has several .prob files: name the one that is meant",
                    ));
                }
            }
        }
        let near = unused.first().map(|(path, why)| format!(" ({}: {why})", name_of(path)));
        Err(invalid(
            path,
            format!("it has no sample: no NAME.in, and no .prob file{}", near.unwrap_or_default()),
        ))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.tests.len()
    }

    /// The names and texts of a problem folder's files, with a validator if one `is_to_be_inferred`.
    pub fn files(&self, is_to_be_inferred: bool) -> Result<Vec<(String, String)>, SamplesError> {
        let tidy = |text: &str| unix_lines(text).trim_end_matches('\n').to_owned() + "\n";
        let (mut files, has_names) = (Vec::new(), self.tests.iter().all(|it| it.stem.is_some()));
        for (Sample { input, output, stem }, number) in self.tests.iter().zip(1..) {
            let stem = stem.clone().filter(|_| has_names).unwrap_or(format!("sample_{number}"));
            files.push((format!("{stem}.in"), tidy(input)));
            // cph keeps an empty output for a test whose answer nobody has typed.
            files
                .extend((!output.trim().is_empty()).then(|| (format!("{stem}.out"), tidy(output))));
        }
        if is_to_be_inferred {
            let inputs = Vec::from_iter(self.tests.iter().map(|it| unix_lines(&it.input)));
            let inputs = Vec::from_iter(inputs.iter().map(String::as_str));
            files.push(("validator.cpp".into(), infer::validator(&inputs)?));
        }
        // JSON's strings are YAML's too.
        let quoted = |text: &str| {
            serde_json::Value::from(text.replace(|c: char| c.is_control(), " ")).to_string()
        };
        let limit = |key, value: Option<f64>| {
            value.filter(|it| (1.0..=1e7).contains(it)).map(|it| format!("{key}: {}\n", it.round()))
        };
        let lines = [
            (!self.name.is_empty()).then(|| format!("title: {}\n", quoted(&self.name))),
            (!self.url.is_empty()).then(|| format!("# {}\n", quoted(&self.url))),
            limit("timeLimitMs", self.time_limit),
            limit("memoryLimitMb", self.memory_limit),
        ];
        let metadata = String::from_iter(lines.into_iter().flatten());
        files.extend((!metadata.is_empty()).then(|| ("metadata.yaml".into(), metadata)));
        Ok(files)
    }
}
