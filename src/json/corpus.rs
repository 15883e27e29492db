//! `corpus list --json` and `corpus replay --json`.

use banrye_harness::corpus::{Case, Damage, Mismatch, Power, Reach};
use banrye_harness::problems::BuiltinId;
use serde_json::{Value, json};

pub fn cases(reaches: &[(BuiltinId, Reach<'_>)], damaged: &[Damage]) -> Value {
    let case = |(case, power): &(&Case, Power)| {
        let records = case
            .records
            .iter()
            .map(|it| json!({ "origin": it.origin.name(), "reason": it.reason }));
        json!({
            "problem": case.problem.name(),
            "name": case.name(),
            "domain": case.domain.name(),
            "size": case.size,
            "input": case.input,
            "answer": case.answer,
            "records": records.collect::<Vec<_>>(),
            "refutes": power.refutes,
            "reaches": power.reaches,
        })
    };
    let cases: Vec<_> = reaches.iter().flat_map(|(_, reach)| &reach.cases).map(case).collect();
    json!({ "cases": cases, "damaged": damage(damaged) })
}

pub fn replay(cases: usize, mismatches: &[Mismatch<'_>], damaged: &[Damage]) -> Value {
    let mismatch = |Mismatch { case, implementation, actual }: &Mismatch<'_>| {
        json!({
            "problem": case.problem.name(),
            "name": case.name(),
            "implementation": implementation,
            "expected": case.answer,
            "actual": actual.summary(),
        })
    };
    json!({
        "ok": mismatches.is_empty() && damaged.is_empty(),
        "cases": cases,
        "mismatches": mismatches.iter().map(mismatch).collect::<Vec<_>>(),
        "damaged": damage(damaged),
    })
}

fn damage(damaged: &[Damage]) -> Vec<Value> {
    damaged.iter().map(|it| json!({ "file": it.file, "reason": it.reason })).collect()
}
