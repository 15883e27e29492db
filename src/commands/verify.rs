//! `banrye verify`.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use banrye_harness::folder::Choices;
use banrye_harness::folder::audit::{Audit, audit};
use banrye_harness::problems::BuiltinId;
use banrye_harness::stop::Stop;
use banrye_harness::verify::{Options, Report, verify};
use banrye_harness::with_builtin;
use banrye_model::Domain;

use super::bench::Bench;
use super::problem::{Named, folder_choices, with_folder};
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
    ensure!(args.html.is_none(), "--html applies to the built-in problems only");
    let bench = Bench::open()?;
    let mut audits = Vec::new();
    for &path in folders.iter().take_while(|_| !bench.stop.interrupted()) {
        let choices =
            Choices { inputs_suffice: true, ..folder_choices(&args.search, &args.folder) };
        let progress = |stage: &str, cases| {
            bench.progress.show(&format!("{}: {stage}", path.display()), cases)
        };
        let audited = with_folder(path, &args.folder.testlib, choices, &bench, |folder| {
            Ok(audit(
                folder,
                &bench.builder,
                &bench.plan(&args.search, folder.limits()),
                &progress,
            )?)
        });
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

fn cross_check(problems: &[BuiltinId], args: &Verify) -> Result<Exit> {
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
