//! `banrye corpus`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use banrye_harness::builtin::Builtin;
use banrye_harness::corpus::{self, Case, Origin, Power, Reach, Record, Store};
use banrye_harness::problems::BuiltinId;
use banrye_harness::{files, fuzzing, with_builtin};
use banrye_model::TextInput;

use crate::cli::corpus::{Add, Cases, Corpus};
use crate::cli::or_all;
use crate::exit::Exit;
use crate::input::UserFile;
use crate::terminal::{self, Page};
use crate::{html, json, shipped};

/// How libFuzzer's artifacts are named.
const ARTIFACT_PREFIXES: [&str; 6] =
    ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];

pub fn run(command: &Corpus) -> Result<Exit> {
    let mut page = Page::default();
    let exit = carry_out(command, &mut page);
    // What was stored or deleted before an error is still news.
    page.print()?;
    exit
}

fn carry_out(command: &Corpus, page: &mut Page) -> Result<Exit> {
    let mut exit = Exit::Clean;
    match command {
        Corpus::List { cases, json } => {
            let stored = shipped::with(cases.corpus.as_deref())?;
            let reaches = measure(&stored, &cases.problems);
            if *json {
                json::print(&json::corpus::cases(&reaches, &stored.damaged))?;
            } else {
                reaches.iter().for_each(|(id, reach)| page.corpus_list(*id, reach));
            }
        }
        Corpus::Show { case, corpus } => {
            let stored = shipped::with(corpus.as_deref())?;
            let case = find(&stored, case)?;
            page.corpus_case(
                case,
                &with_builtin!(case.problem, B => Power::of::<B>(&case.typed::<B>())),
            );
        }
        Corpus::Add(args) => exit = with_builtin!(args.problem, B => add::<B>(args, page))?,
        Corpus::Replay { cases, json } => exit = replay(cases, *json, page)?,
        Corpus::Prune { problems, corpus, delete } => {
            prune(problems, corpus.as_deref(), *delete, page)?
        }
        Corpus::Report { cases, html } => {
            let stored = shipped::with(cases.corpus.as_deref())?;
            let reaches = measure(&stored, &cases.problems);
            reaches.iter().for_each(|(id, reach)| page.corpus_summary(*id, reach));
            if let Some(path) = html {
                html::corpus(&reaches, &stored.damaged).write(path)?;
            }
        }
    }
    Ok(exit)
}

fn measure<'a>(stored: &'a corpus::Corpus, problems: &[BuiltinId]) -> Vec<(BuiltinId, Reach<'a>)> {
    let reach = |id| (id, with_builtin!(id, B => Reach::of::<B>(stored.of(id))));
    or_all(problems).into_iter().map(reach).collect()
}

/// `known` with the store's cases added, and a warning for each damaged one.
fn read_store(store: &Store, mut known: corpus::Corpus) -> Result<corpus::Corpus> {
    store.read_into(&mut known)?;
    known.damaged.iter().for_each(terminal::warn);
    Ok(known)
}

fn prune(problems: &[BuiltinId], own: Option<&Path>, delete: bool, page: &mut Page) -> Result<()> {
    let store = own.filter(|it| delete && it.is_dir()).map(Store::open).transpose()?;
    let stored = match (&store, own) {
        (Some(store), _) => read_store(store, corpus::Corpus::default())?,
        (None, Some(own)) => shipped::only(own)?,
        (None, None) => shipped::with(None)?,
    };
    for (id, reach) in measure(&stored, problems) {
        let spare = corpus::prunable(&reach);
        if let Some(store) = &store {
            spare.iter().try_for_each(|case| store.delete(case))?;
        }
        page.corpus_pruning(id, reach.cases.len(), &spare, delete);
    }
    Ok(())
}

fn find<'a>(stored: &'a corpus::Corpus, words: &[String]) -> Result<&'a Case> {
    let (wanted, problem) = words.split_last().context("name a case")?;
    let known = |name: &String| {
        BuiltinId::find(name).with_context(|| format!("there is no problem `{name}`"))
    };
    let problem = problem.first().map(known).transpose()?;
    let name = files::name_of(Path::new(wanted));
    let name = name.trim_end_matches(".in");
    let candidates = stored.all().filter(|case| problem.is_none_or(|id| id == case.problem));
    match candidates
        .filter(|it| it.label == name || it.name().starts_with(name))
        .collect::<Vec<_>>()[..]
    {
        [case] => Ok(case),
        [] => bail!("no case is called `{wanted}`; `banrye corpus list` names them"),
        ref several => {
            let names: Vec<_> =
                several.iter().map(|it| format!("{} {}", it.problem.name(), it.name())).collect();
            bail!("`{wanted}` could be any of: {}", names.join(", "))
        }
    }
}

fn add<B: Builtin>(args: &Add, page: &mut Page) -> Result<Exit> {
    // Read them all first, so that one bad file stores nothing.
    let paths = if args.files.is_empty() { &["-".into()][..] } else { &args.files };
    let inputs = paths.iter().map(|path| read::<B>(path, args)).collect::<Result<Vec<_>>>()?;
    let store = Store::open(&args.corpus)?;
    let mut stored = read_store(&store, shipped::with(None)?)?;
    let mut exit = Exit::Clean;
    for (input, file_label) in inputs {
        let origin = if args.bug { Origin::Bug } else { Origin::Person };
        let reason = args.reason.clone().unwrap_or("No reason was given.".into());
        let label = args.label.as_ref().unwrap_or(&file_label);
        let record = Record::new(input.domain(), origin, reason, Vec::new());
        let added = store.add::<B>(&mut stored, &input, label, record)?;
        if added.disagreement.is_some() {
            exit = Exit::Finding;
        }
        page.corpus_addition(&added);
    }
    Ok(exit)
}

/// Any bytes decode as an artifact, so only the name decides. Otherwise a typing mistake in a text
/// would be stored as some unrelated input.
fn read<B: Builtin>(path: &Path, args: &Add) -> Result<(B::Input, String)> {
    let (file, name) = (UserFile::read(Some(path))?, files::name_of(path));
    let is_hash =
        |text: &str| text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let hash =
        ARTIFACT_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name);
    if args.artifact || is_hash(hash) {
        return Ok((fuzzing::decode::<B>(&file.bytes), "artifact".into()));
    }
    let label = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok((file.parse(args.domain.get())?, label))
}

fn replay(cases: &Cases, as_json: bool, page: &mut Page) -> Result<Exit> {
    let stored = shipped::with(cases.corpus.as_deref())?;
    let (mut mismatches, mut replayed, mut runs) = (Vec::new(), 0, 0);
    for id in or_all(&cases.problems) {
        let (found, ran) = with_builtin!(id, B => corpus::replay::<B>(stored.of(id)));
        mismatches.extend(found);
        replayed += stored.of(id).count();
        runs += ran;
    }
    if as_json {
        json::print(&json::corpus::replay(replayed, &mismatches, &stored.damaged))?;
    } else {
        page.corpus_replay(replayed, runs, &mismatches, stored.damaged.len());
    }
    Ok(match (mismatches.is_empty(), stored.damaged.is_empty()) {
        (false, _) => Exit::Finding,
        (true, false) => Exit::Usage,
        (true, true) => Exit::Clean,
    })
}
