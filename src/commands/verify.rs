//! `banrye verify`.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use banrye_harness::folder::audit::{Audit, audit};
use banrye_harness::folder::{Choices, Contents};
use banrye_harness::problems::BuiltinId;
use banrye_harness::stop::Stop;
use banrye_harness::verify::{Options, Report, verify};
use banrye_harness::{files, with_builtin};
use banrye_model::Domain;

use super::problem::{
    BUILTINS, FOLDERS, Named, folder_choices, refuse_if_missing, warn_if_ignored, with_folder,
};
use super::workbench::Workbench;
use super::{chosen_corpus, size_cap, use_threads};
use crate::cli::{Verify, or_all};
use crate::exit::Exit;
use crate::terminal::{Page, Progress};
use crate::{html, interrupt, json};

pub fn run(args: &Verify) -> Result<Exit> {
    let (mut builtins, mut folders) = (Vec::new(), Vec::new());
    for problem in &args.problems {
        match Named::resolve(problem)? {
            Named::Builtin(id) => builtins.push(id),
            Named::Folder(path) => folders.push(path),
        }
    }
    ensure!(
        builtins.is_empty() || folders.is_empty(),
        "verify built-in problems and folders in separate commands"
    );
    use_threads(args.search.jobs)?;
    if folders.is_empty() {
        cross_check(&or_all(&builtins), args)
    } else {
        audit_all(&folders, args)
    }
}

/// A folder that cannot be used is reported, and does not keep the others from being audited.
fn audit_all(folders: &[&Path], args: &Verify) -> Result<Exit> {
    ensure!(args.html.is_none(), "--html applies to {BUILTINS} only");
    warn_if_ignored("--corpus", args.corpus.corpus.is_some(), BUILTINS);
    let bench = Workbench::open()?;
    let mut audits = Vec::new();
    for &path in folders.iter().take_while(|_| !bench.stop.interrupted()) {
        let audited = audit_one(path, args, &bench);
        audits.push((path, audited.map_err(|error| format!("{error:#}"))));
    }
    bench.progress.clear();

    let has_finding = audits.iter().any(|(_, audit)| audit.as_ref().is_ok_and(Audit::has_finding));
    let exit = match Exit::of(bench.stop.interrupted(), has_finding) {
        Exit::Clean if audits.iter().any(|(_, audit)| audit.is_err()) => Exit::Usage,
        exit => exit,
    };
    if args.json {
        json::print(&json::audits(&audits, exit))?;
    } else {
        let mut page = Page::default();
        audits.iter().for_each(|(path, audit)| page.audit(path, audit));
        page.print()?;
    }
    Ok(exit)
}

fn audit_one(path: &Path, args: &Verify, bench: &Workbench) -> Result<Audit> {
    let choices = Choices { inputs_suffice: true, ..folder_choices(&args.search, &args.folder) };
    let progress =
        |stage: &str, cases| bench.progress.show(&format!("{}: {stage}", path.display()), cases);
    with_folder(Contents::read(path)?, (&choices, &args.folder.testlib), bench, |folder| {
        let audit =
            audit(folder, &bench.plan(&args.search, folder.contents().limits()), &progress)?;
        audit.doubt.iter().try_for_each(refuse_if_missing)?;
        Ok(audit)
    })
}

fn cross_check(problems: &[BuiltinId], args: &Verify) -> Result<Exit> {
    warn_if_ignored("--tolerance", args.folder.tolerance.is_some(), FOLDERS);
    warn_if_ignored("--compare", args.folder.compare.is_some(), FOLDERS);
    args.html.as_deref().map(files::probe).transpose()?;
    let search = &args.search;
    for id in problems {
        with_builtin!(id, B => size_cap::<B>(search.max_size, Domain::Relaxed))?;
    }
    let options = Options {
        seed: search.seed,
        budget: search.budget,
        cases: search.cases,
        max_size: search.max_size,
        exhaust: search.exhaust.map(usize::from),
        stop: Stop::on(interrupt::catch()?),
    };

    let corpus = chosen_corpus(&args.corpus)?;
    let began = Instant::now();
    let progress = Progress::start();
    let reports = verify(problems, &options, &corpus, |stage, cases| progress.show(stage, cases));
    drop(progress);

    let exit = Exit::of(options.stop.interrupted(), reports.iter().any(Report::has_finding));
    if args.json {
        json::print(&json::verification(&reports, exit, options.seed, began.elapsed()))?;
    } else {
        let mut page = Page::default();
        page.verification(&reports, exit, options.seed, began.elapsed());
        page.print()?;
    }
    if let Some(path) = &args.html {
        html::verification(&reports).write(path)?;
    }
    Ok(exit)
}
