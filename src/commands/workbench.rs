//! What a command needs in order to build and run external programs.

use anyhow::{Context, Result};
use banrye_harness::check::Plan;
use banrye_harness::stop::Stop;
use banrye_runner::{Builder, Limits, Subreaper, Workspace};

use crate::cli::Search;
use crate::interrupt;
use crate::terminal::Progress;

/// Runners must be dropped before it, which they are when they are declared after it.
pub struct Workbench {
    pub progress: Progress,
    pub builder: Builder,
    pub stop: Stop,
    /// Last, because it kills every child that is left, and the workspace's janitor is one.
    _subreaper: Subreaper,
}

impl Workbench {
    pub fn open() -> Result<Self> {
        let (interrupt, subreaper) = (interrupt::catch()?, Subreaper::open());
        let workspace =
            Workspace::create(interrupt.clone()).context("cannot make a temporary directory")?;
        let (builder, stop) = (Builder::new(&workspace), Stop::on(interrupt));
        Ok(Self { progress: Progress::start(), builder, stop, _subreaper: subreaper })
    }

    pub fn plan(&self, search: &Search, limits: Limits) -> Plan {
        let (budget, cases, jobs) = (search.budget, search.cases, super::cores(search.jobs));
        Plan { budget, cases, jobs, limits, stop: self.stop.clone() }
    }
}
