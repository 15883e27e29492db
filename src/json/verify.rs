//! `verify --json`.

use std::time::Duration;

use banrye_harness::builtin::panel::Disagreement;
use banrye_harness::verify::{FaultReport, Report};
use serde_json::{Map, Value, json};

use crate::exit::Exit;

pub fn verification(reports: &[Report], exit: Exit, seed: u64, elapsed: Duration) -> Value {
    json!({
        "ok": exit == Exit::Clean,
        "interrupted": exit == Exit::Interrupted,
        "seed": seed,
        "seconds": super::seconds(elapsed),
        "problems": reports.iter().map(problem).collect::<Vec<_>>(),
    })
}

fn problem(report: &Report) -> Value {
    let enumerations = report.sweeps.iter().map(|sweep| {
        let complete = sweep.done == sweep.total;
        json!({ "inputs": sweep.description, "cases": sweep.done, "complete": complete })
    });
    json!({
        "name": report.problem.name(),
        "cases": report.cases(),
        "enumerations": enumerations.collect::<Vec<_>>(),
        "corpus_cases": report.counts.corpus,
        "extreme_cases": report.counts.extreme,
        "random_cases": report.counts.random,
        "guided_cases": report.counts.guided,
        "naive_skips": report.counts.naive_skips,
        "behaviours_missed": report.behaviours_missed,
        "disagreement": report.disagreement.as_ref().map(disagreement),
        "faults": report.faults.iter().map(fault).collect::<Vec<_>>(),
    })
}

fn disagreement(found: &Disagreement) -> Value {
    let answers =
        found.answers.iter().map(|(name, outcome)| (name.to_string(), outcome.summary().into()));
    let answers: Map<_, _> = answers.collect();
    json!({ "input": found.input, "domain": found.domain.name(), "answers": answers })
}

fn fault(fault: &FaultReport) -> Value {
    let counterexample = fault.refutation.as_ref().map(|found| {
        json!({
            "kind": found.kind.name(),
            "input": found.input,
            "expected": found.expected,
            "actual": found.actual.output,
            "detail": found.actual.mishap.as_ref().map(|mishap| &mishap.detail),
            "size": found.size,
            "minimal": found.minimal,
            "domain": found.domain.name(),
        })
    });
    json!({ "name": fault.name, "counterexample": counterexample })
}
