//! `banrye list`.

use anyhow::Result;
use banrye_harness::with_builtin;

use crate::cli::{List, or_all};
use crate::exit::Exit;
use crate::json;
use crate::terminal::Page;

pub fn run(args: &List) -> Result<Exit> {
    let problems = or_all(&args.problems);
    if args.json {
        let entries = problems.iter().map(|id| with_builtin!(id, B => json::catalogue::<B>()));
        json::print(&serde_json::json!({ "problems": entries.collect::<Vec<_>>() }))?;
    } else {
        let mut page = Page::default();
        problems.iter().for_each(|id| with_builtin!(id, B => page.catalogue::<B>()));
        page.print()?;
    }
    Ok(Exit::Clean)
}
