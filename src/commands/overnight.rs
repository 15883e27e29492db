//! `banrye overnight`.

use anyhow::Result;
use banrye_harness::overnight::{self, Options};
use banrye_harness::stop::Stop;

use super::cores;
use crate::cli::Overnight;
use crate::exit::Exit;
use crate::terminal::{Page, Progress};
use crate::{html, interrupt, shipped};

pub fn run(args: &Overnight) -> Result<Exit> {
    let options = Options {
        work: args.work.clone(),
        budget: args.budget,
        jobs: cores(args.jobs),
        seed: args.seed,
        stop: Stop::on(interrupt::catch()?),
    };
    let progress = Progress::start();
    progress.show("building the fuzz targets", 0);
    let fuzzers = overnight::Fuzzers::build(".".as_ref())?;
    let corpus = shipped::only(&args.corpus)?;
    let night =
        overnight::run(&fuzzers, &options, &corpus, |stage, cases| progress.show(stage, cases))?;
    drop(progress);

    let report = args.work.join("report.html");
    html::overnight(&night, &args.corpus).write(&report)?;
    let mut page = Page::default();
    page.overnight(&night, &args.corpus, &report, options.stop.interrupted());
    page.print()?;
    Ok(Exit::of(options.stop.interrupted(), !night.findings.is_empty()))
}
