//! Turns heaps of fuzzer artifacts into a few small texts, one for each bug.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use banrye_model::TextInput;

use super::libfuzzer::{Target, is_merely_slow};
use super::{OvernightError, candidates};
use crate::builtin::Builtin;
use crate::builtin::panel::{Panel, SEARCH_WORK};
use crate::corpus::{Corpus, Store};
use crate::files::{self, FileError, short_hash};
use crate::fuzzing::decode;
use crate::problems::BuiltinId;
use crate::with_builtin;

/// A bug may be an endless loop, which must not stop the report from being written.
const PATIENCE: Duration = Duration::from_secs(30);

/// One bug.
pub struct Finding {
    /// The target that found it.
    pub target: String,
    /// Who dissents and how, or the kind of artifact.
    pub signature: String,
    /// How many artifacts show it.
    pub artifacts: usize,
    /// The input and who answered what.
    pub description: String,
    /// The shrunk input as problem text, or for the parsers the smallest artifact.
    pub file: PathBuf,
}

pub(super) fn sort(
    work: &Path,
    directory: &Path,
    corpus: &Corpus,
) -> Result<(Vec<Finding>, Corpus), OvernightError> {
    // Candidates are worked out afresh from the fuzzers' inputs, so the old ones can go.
    let (store, mut stale) = (Store::open(directory)?, Corpus::default());
    store.read_into(&mut stale)?;
    stale.all().try_for_each(|case| store.delete(case))?;

    let mut findings = deaths(work)?;
    for target in Target::parsers() {
        findings.extend(parser_findings(&target, work)?);
    }
    for id in BuiltinId::ALL {
        let found = with_builtin!(id, B => disagreements::<B>(id, work))?;
        // Power is measured with the solver, which is under suspicion while there is a finding.
        if found.is_empty() {
            with_builtin!(id, B => candidates::offer::<B>(id, work, &store, corpus))?;
        }
        findings.extend(found);
    }
    let mut candidates = Corpus::default();
    store.read_into(&mut candidates)?;
    Ok((findings, candidates))
}

/// The files of a directory with their contents, the shortest first.
pub(super) fn contents(directory: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
    let read = |path: PathBuf| files::read(&path).map(|bytes| (path, bytes));
    let paths = files::list(directory)?.into_iter().filter(|path| !is_merely_slow(path));
    let mut all = paths.map(read).collect::<Result<Vec<_>, _>>()?;
    all.sort_by_key(|(_, bytes)| bytes.len());
    Ok(all)
}

/// `crash`, `timeout` or `oom`.
fn kind_of(artifact: &Path) -> String {
    files::name_of(artifact).split('-').next().unwrap_or_default().into()
}

/// A kill for want of memory, say, ends a fuzzer before it can save its input.
fn deaths(work: &Path) -> Result<Vec<Finding>, FileError> {
    let finding = |(file, note): (PathBuf, Vec<u8>)| Finding {
        target: files::name_of(&file),
        signature: "the fuzzer died and left no input".into(),
        artifacts: 0,
        description: String::from_utf8_lossy(&note).into_owned(),
        file,
    };
    let directory = Target::parse().death_note(work).with_file_name("");
    Ok(contents(&directory)?.into_iter().map(finding).collect())
}

fn parser_findings(target: &Target, work: &Path) -> Result<Vec<Finding>, FileError> {
    let mut by_kind = BTreeMap::<String, Finding>::new();
    for (file, bytes) in contents(&target.artifacts(work))? {
        let (signature, description) = (kind_of(&file), bytes.escape_ascii().to_string());
        let finding = Finding {
            target: target.binary.into(),
            signature: signature.clone(),
            artifacts: 0,
            description,
            file,
        };
        by_kind.entry(signature).or_insert(finding).artifacts += 1;
    }
    Ok(by_kind.into_values().collect())
}

fn disagreements<B: Builtin>(id: BuiltinId, work: &Path) -> Result<Vec<Finding>, FileError> {
    let mut by_signature = BTreeMap::<String, Vec<B::Input>>::new();
    for (path, bytes) in contents(&Target::agreement(id).artifacts(work))? {
        let input = decode::<B>(&bytes);
        let signature = match kind_of(&path) {
            kind if kind != "crash" => kind,
            _ => match Panel::<B>::new(SEARCH_WORK).agree(&input) {
                Err(found) => found.signature(),
                Ok(_) => {
                    "does not reproduce alone: fixed since, or it needs an earlier input's state"
                        .into()
                }
            },
        };
        by_signature.entry(signature).or_default().push(input);
    }

    let mut findings = Vec::new();
    for (signature, inputs) in by_signature {
        let smallest =
            inputs.iter().min_by_key(|input| input.cells()).expect("a group has a member");
        let (sender, shrunk) = mpsc::channel();
        let input = smallest.clone();
        std::thread::spawn(move || {
            sender.send(Panel::<B>::new(SEARCH_WORK).agree_or_shrink(&input).err())
        });
        let (text, description) = match shrunk.recv_timeout(PATIENCE) {
            Ok(Some(found)) => (found.input.clone(), found.to_string()),
            _ => (smallest.to_string(), smallest.to_string()),
        };
        let file = work.join("findings").join(format!("{}-{}.in", id.name(), short_hash(&text)));
        files::replace(&file, text)?;
        findings.push(Finding {
            target: id.name().into(),
            signature,
            artifacts: inputs.len(),
            description,
            file,
        });
    }
    Ok(findings)
}
