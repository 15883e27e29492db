//! Turns heaps of fuzzer bytes into a few small texts: findings, and candidates for the corpus.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use banrye_model::{Domain, TextInput};
use rayon::prelude::*;

use super::OvernightError;
use super::libfuzzer::{Target, is_merely_slow};
use crate::builtin::Builtin;
use crate::builtin::fault::Quarry;
use crate::builtin::implementation::Implementation;
use crate::builtin::panel::{Panel, SEARCH_WORK};
use crate::corpus::{Corpus, Origin, Power, Reach, Record};
use crate::files::{self, FileError, cannot, short_hash};
use crate::fuzzing::decode;
use crate::problems::BuiltinId;
use crate::shrink::{Effort, shrink};
use crate::stop::Stop;
use crate::with_builtin;

/// Larger inputs are not worth reviewing, and the extreme families build them anyway.
const MAX_CANDIDATE_CELLS: usize = 400;
/// A bug may be an endless loop, which must not stop the report from being written.
const PATIENCE: Duration = Duration::from_secs(30);

/// One bug.
pub struct Finding {
    /// The target that found it.
    pub target: &'static str,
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
    let mut stale = Corpus::default();
    stale.read_directory(directory)?;
    stale.cases.iter().try_for_each(crate::corpus::delete)?;

    let mut findings = Vec::new();
    for target in Target::parsers() {
        findings.extend(parser_findings(&target, work)?);
    }
    for id in BuiltinId::ALL {
        let found = with_builtin!(id, B => disagreements::<B>(id, work))?;
        // Power is measured with the solver, which is under suspicion while there is a finding.
        if found.is_empty() {
            with_builtin!(id, B => offer_candidates::<B>(id, work, directory, corpus))?;
        }
        findings.extend(found);
    }
    let mut candidates = Corpus::default();
    candidates.read_directory(directory)?;
    Ok((findings, candidates))
}

/// The files of a directory with their contents, the shortest first.
fn contents(directory: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
    let read =
        |path: PathBuf| fs::read(&path).map_err(cannot("read", &path)).map(|bytes| (path, bytes));
    let paths = files::list(directory)?.into_iter().filter(|path| !is_merely_slow(path));
    let mut all = paths.map(read).collect::<Result<Vec<_>, _>>()?;
    all.sort_by_key(|(_, bytes)| bytes.len());
    Ok(all)
}

/// `crash`, `timeout` or `oom`.
fn kind_of(artifact: &Path) -> String {
    files::name_of(artifact).split('-').next().unwrap_or_default().into()
}

fn parser_findings(target: &Target, work: &Path) -> Result<Vec<Finding>, FileError> {
    let mut by_kind = BTreeMap::<String, Finding>::new();
    for (file, bytes) in contents(&target.artifacts(work))? {
        let (signature, description) = (kind_of(&file), bytes.escape_ascii().to_string());
        let finding = Finding {
            target: target.binary,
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
            target: id.name(),
            signature,
            artifacts: inputs.len(),
            description,
            file,
        });
    }
    Ok(findings)
}

fn offer_candidates<B: Builtin>(
    id: BuiltinId,
    work: &Path,
    directory: &Path,
    corpus: &Corpus,
) -> Result<(), OvernightError> {
    let mut kept = contents(&Target::agreement(id).inputs(work))?;
    kept.extend(contents(&Target::hunt(id, "").artifacts(work))?);
    let inputs = kept.par_iter().map(|(_, bytes)| decode::<B>(bytes));
    let readable = inputs.filter(|input| input.cells() <= MAX_CANDIDATE_CELLS);
    let mut pool: Vec<_> = readable.map(|input| (Power::of::<B>(&input), input)).collect();
    pool.sort_by_key(|(_, input)| input.cells());
    let reach = Reach::of::<B>(corpus.of(id));
    let effort = Effort::in_process(Stop::default());

    let mut offers: Vec<(B::Input, &str, Vec<String>, String)> = Vec::new();
    let refutation = |(name, refuting): &(&'static str, Vec<usize>)| {
        let (_, input) = pool.iter().find(|(power, _)| power.refutes.contains(name))?;
        let mut quarry = Quarry::<B>::new(Implementation::named(name)?);
        let found = quarry.refute(input.clone(), effort.clone()).ok()??;
        let is_better = refuting.iter().all(|&case| found.size < reach.cases[case].0.size);
        is_better.then_some((*name, B::Input::parse(&found.input).ok()?))
    };
    for (name, input) in reach.faults.par_iter().filter_map(refutation).collect::<Vec<_>>() {
        match offers.iter_mut().find(|offer| offer.0 == input) {
            Some((_, _, faults, _)) => faults.push(name.into()),
            None => offers.push((input, name, vec![name.into()], String::new())),
        }
    }
    for (_, _, faults, reason) in &mut offers {
        *reason = format!("The smallest input found that refutes {}.", faults.join(" and "));
    }

    let unreached =
        B::BEHAVIOURS.iter().enumerate().filter(|(_, it)| reach.unreached.contains(&it.name));
    for (index, behaviour) in unreached {
        let reaches = |power: &Power| power.reaches.contains(&behaviour.name);
        let Some((_, input)) = pool.iter().find(|(power, _)| reaches(power)) else { continue };
        let domain = if behaviour.relaxed_only { Domain::Relaxed } else { Domain::Strict };
        let shows = |input: &B::Input| B::observe(input).behaviours.has(index);
        let input = shrink(&B::default(), input.clone(), domain, effort.clone(), shows).input;
        if offers.iter().all(|offer| offer.0 != input) {
            offers.push((input, behaviour.name, Vec::new(), behaviour.meaning.into()));
        }
    }

    for (input, label, faults, reason) in offers {
        corpus.add::<B>(directory, &input, label, Record::new(Origin::Fuzzer, reason, faults))?;
    }
    Ok(())
}
