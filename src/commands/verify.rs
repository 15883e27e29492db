//! `banrye verify`.

use std::time::Instant;

use anyhow::Result;
use banrye_harness::stop::Stop;
use banrye_harness::verify::{Options, Report, verify};
use banrye_harness::with_builtin;
use banrye_model::Domain;

use super::{chosen_corpus, size_cap, use_threads};
use crate::cli::{Verify, or_all};
use crate::exit::Exit;
use crate::terminal::{Page, Progress};
use crate::{html, interrupt, json};

pub fn run(args: &Verify) -> Result<Exit> {
    let (search, problems) = (&args.search, or_all(&args.problems));
    for id in &problems {
        with_builtin!(id, B => size_cap::<B>(search.max_size, Domain::Relaxed))?;
    }
    use_threads(search.jobs)?;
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
    let reports = verify(&problems, &options, &corpus, |stage, cases| progress.show(stage, cases));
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
