//! `check --json`.

use banrye_harness::check::{Build, Counterexample, Verdict};
use banrye_harness::compare::Basis;
use serde_json::{Map, Value, json};

use crate::checked::Checked;

/// A program's output is cut to this many bytes.
const MAX_OUTPUT_BYTES: usize = 64 << 10;

pub fn check(checked: &Checked) -> Value {
    let (report, tally) = (&checked.report, &checked.report.tally);
    let (verdict, reason) = match &report.verdict {
        Verdict::Fails(found) => (found.kind.name(), None),
        Verdict::CannotJudge(doubt) => ("cannot-judge", Some(super::doubt(doubt))),
        Verdict::Pass if checked.interrupted => ("interrupted", None),
        Verdict::Pass => ("pass", None),
    };
    let skipped =
        tally.doubts.iter().map(|(doubt, cases)| json!({ "reason": doubt.reason, "cases": cases }));
    let kinds = tally.kinds.iter().map(|&(kind, cases)| (kind.into(), cases.into()));
    json!({
        "verdict": verdict,
        "seed": checked.seed,
        "cases": tally.cases,
        "search_seconds": super::seconds(report.search_time),
        "counterexample": checked.counterexample().map(|found| counterexample(found, checked)),
        "reason": reason,
        "error": null,
        "comparison": checked.basis().map(Basis::name),
        "cases_by_kind": kinds.collect::<Map<_, _>>(),
        "sanitizer_cases": report.sanitizer_cases,
        "exhausted_size": tally.exhausted,
        "behaviours_missed": checked.behaviours.as_ref().map(|(_, missed)| missed),
        "skipped": skipped.collect::<Vec<_>>(),
        "warm": checked.host.is_some(),
        "notes": report.notes,
    })
}

fn counterexample(found: &Counterexample, checked: &Checked) -> Value {
    let (output, mishap) = (&found.actual.output, found.actual.mishap.as_ref());
    json!({
        "input": found.input,
        "expected": found.expected,
        "actual": output[..output.floor_char_boundary(MAX_OUTPUT_BYTES)],
        "minimal": found.minimal,
        "domain": found.domain.name(),
        "build": if found.build == Build::Judge { "judge" } else { "sanitizer" },
        "hints": found.hints,
        "size": found.size,
        "size_before_shrinking": found.found_size,
        "breaks": found.breach,
        "detail": mishap.map(|it| &it.detail),
        "stderr": mishap.map(|it| &it.stderr),
        "checker_says": found.judgement.as_ref().and_then(|it| it.objection.as_ref()),
        "vouched_by": found.vouched_by,
        "saved": checked.saved.as_ref().map(|path| path.to_string_lossy()),
        "reproduce": checked.reproduce,
    })
}
