//! `verify FOLDER --json`.

use std::path::Path;

use banrye_harness::check::Counterexample;
use banrye_harness::folder::audit::Audit;
use serde_json::{Value, json};

use crate::exit::Exit;

pub fn audits(audits: &[(&Path, Result<Audit, String>)], exit: Exit) -> Value {
    let folder = |(path, audit): &(&Path, Result<Audit, String>)| match audit {
        Err(reason) => json!({ "path": path.to_string_lossy(), "ok": false, "error": reason }),
        Ok(audit) => json!({
            "path": path.to_string_lossy(),
            "ok": !audit.has_finding(),
            "error": null,
            "fixed_inputs": audit.fixed,
            "invalid_inputs": audit.invalid,
            "distinct_draws": audit.distinct_draws,
            "correct_solutions": audit.correct,
            "agreed_cases": audit.agreed,
            "disagreement": audit.doubt.as_ref().map(super::doubt),
            "rejected": audit.rejected.iter().map(rejected).collect::<Vec<_>>(),
            "warnings": audit.warnings,
        }),
    };
    json!({
        "ok": exit == Exit::Clean,
        "interrupted": exit == Exit::Interrupted,
        "folders": audits.iter().map(folder).collect::<Vec<_>>(),
    })
}

fn rejected((name, found): &(String, Result<Box<Counterexample>, String>)) -> Value {
    let counterexample = found.as_ref().ok().map(|found| {
        json!({
            "kind": found.kind.name(),
            "input": found.input,
            "size": found.size,
            "size_before_shrinking": found.found_size,
            "minimal": found.minimal,
        })
    });
    json!({ "name": name, "counterexample": counterexample, "reason": found.as_ref().err() })
}
