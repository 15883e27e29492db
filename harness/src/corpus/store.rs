//! Adding cases to a directory, and deleting them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Case, Corpus, Origin, Record, StoredFile};
use crate::builtin::Builtin;
use crate::builtin::panel::{Disagreement, PROOF_WORK, Panel};
use crate::files::{self, FileError, short_hash};
use crate::outcome::same_tokens;
use crate::problems::BuiltinId;

const MAX_LABEL_CHARS: usize = 40;

/// What adding a case did.
pub struct Added {
    /// The case's name.
    pub name: String,
    /// The input file, unless the case was a duplicate and nothing was written.
    pub path: Option<PathBuf>,
    /// Present if the sound implementations disagree. The majority's answer was stored.
    pub disagreement: Option<Disagreement>,
}

/// Why a case could not be added.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// A file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// No answer has a majority.
    #[error("there is no answer to store, because {0}")]
    NoAnswer(Disagreement),
    /// Another answer is stored already.
    #[error("{} holds another answer, and was left alone; delete it if it is wrong", .0.display())]
    OtherAnswer(PathBuf),
}

/// A corpus directory that is being changed. Other processes wait to read or change it, so none
/// sees half a case, and none deletes a case that another is pinning.
pub struct Store {
    root: PathBuf,
    /// Absent where the file system has no locks.
    _lock: Option<File>,
}

impl Store {
    /// Makes the directory if need be, and waits for its lock.
    pub fn open(root: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(root).map_err(files::cannot("write", root))?;
        let lock = File::open(root).ok().filter(|directory| directory.lock().is_ok());
        if lock.is_some() {
            BuiltinId::ALL.iter().for_each(|id| files::remove_staged(&root.join(id.name())));
        }
        Ok(Self { root: root.to_owned(), _lock: lock })
    }

    /// Adds its cases to `corpus`.
    pub fn read_into(&self, corpus: &mut Corpus) -> Result<(), FileError> {
        corpus.read_unlocked(&self.root)
    }

    /// Deletes a case's files.
    pub fn delete(&self, case: &Case) -> Result<(), FileError> {
        case.files.iter().try_for_each(|path| match fs::remove_file(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
            result => result.map_err(files::cannot("delete", path)),
        })
    }

    /// Stores `input`, unless it is `known` already. A known case is stored again only to pin it,
    /// or to record that it exposes a bug. What is stored becomes known.
    pub fn add<B: Builtin>(
        &self,
        known: &mut Corpus,
        input: &B::Input,
        label: &str,
        mut record: Record,
    ) -> Result<Added, StoreError> {
        let (answer, disagreement) = match Panel::<B>::new(PROOF_WORK).agree(input) {
            Ok(agreed) => (agreed.answer.to_string(), None),
            Err(found) => {
                record.origin = Origin::Bug;
                let Some(answer) = found.majority() else {
                    return Err(StoreError::NoAnswer(found));
                };
                (answer.to_owned(), Some(found))
            }
        };

        let text = input.to_string();
        let problem = BuiltinId::find(B::ABOUT.name).expect("a built-in problem has an id");
        let twin = known.cases.get(&(problem, short_hash(&text)));
        let name =
            twin.map_or_else(|| format!("{}-{}", short_hash(&text), slug(label)), Case::name);
        let adds_nothing = |twin: &Case| match record.origin {
            Origin::Fuzzer => true,
            Origin::Person => twin.is_pinned(),
            Origin::Bug => twin.records.iter().any(|it| it.origin == Origin::Bug),
        };
        if twin.is_some_and(adds_nothing) {
            return Ok(Added { name, path: None, disagreement });
        }

        let path =
            |extension: &str| self.root.join(B::ABOUT.name).join(format!("{name}.{extension}"));
        if !files::create(&path("out"), &answer)? {
            let stored = files::read(&path("out"))?;
            if !same_tokens(&String::from_utf8_lossy(&stored), &answer) {
                return Err(StoreError::OtherAnswer(path("out")));
            }
        }
        let record = record.text();
        let record_path = path(&format!("{}.toml", &short_hash(&record)[..6]));
        files::replace(&record_path, record)?;
        files::replace(&path("in"), text)?;
        let written = [path("in"), path("out"), record_path];
        known.read(problem, written.map(|path| StoredFile { path, embedded: None }));
        Ok(Added { path: Some(path("in")), name, disagreement })
    }
}

/// A label's letters and digits, with dashes between the words.
fn slug(label: &str) -> String {
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_lowercase();
    if slug.is_empty() { "case".into() } else { slug.chars().take(MAX_LABEL_CHARS).collect() }
}
