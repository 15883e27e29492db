//! `banrye list`.

use anyhow::Result;

use crate::cli::{List, or_all};
use crate::exit::Exit;
use crate::json;
use crate::terminal::Page;

pub fn run(args: &List) -> Result<Exit> {
    let problems = or_all(&args.problems);
    if args.json {
        let entries = problems.iter().copied().map(json::catalogue);
        json::print(&serde_json::json!({ "problems": entries.collect::<Vec<_>>() }))?;
    } else {
        let mut page = Page::default();
        problems.iter().for_each(|&id| page.catalogue(id));
        page.print()?;
    }
    Ok(Exit::Clean)
}
