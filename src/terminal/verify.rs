//! The report of `verify`.

use std::time::Duration;

use banrye_harness::builtin::fault::Refutation;
use banrye_harness::outcome::one_line;
use banrye_harness::verify::{FaultReport, Report};

use super::{Page, bad, behaviours_reached, count, faint, good, grouped, strong, wary};
use crate::exit::Exit;

/// A longer counterexample is left to `--json`.
const MAX_INPUT_CHARS: usize = 160;

impl Page {
    pub fn verification(&mut self, reports: &[Report], exit: Exit, seed: u64, elapsed: Duration) {
        for report in reports {
            self.gap();
            self.coverage(report);
            self.gap();
            self.faults(&report.faults);
            if let Some(found) = &report.disagreement {
                self.gap();
                self.line(format!("{} {found}", bad("DISAGREEMENT:")));
            }
        }
        let faults = || reports.iter().flat_map(|report| &report.faults);
        let refuted = faults().filter(|fault| fault.refutation.is_some()).count();
        let disagreements = reports.iter().filter(|report| report.disagreement.is_some()).count();
        let verdict = match exit {
            Exit::Clean => good("ok:"),
            Exit::Interrupted => wary("interrupted:"),
            _ => bad("FAILED:"),
        };
        self.gap();
        self.line(format!(
            "{verdict} {} in {}; {refuted} of {} refuted ({:.1} s, seed {seed})",
            count(disagreements, "disagreement"),
            count(reports.iter().map(Report::cases).sum::<u64>(), "input"),
            count(faults().count(), "known fault"),
            elapsed.as_secs_f64(),
        ));
    }

    fn coverage(&mut self, report: &Report) {
        let [strict, relaxed] = &report.sound;
        let note = |name| if relaxed.contains(name) { "" } else { " (strict only)" };
        let sound: Vec<_> = strict.iter().map(|name| format!("{name}{}", note(name))).collect();
        self.line(strong(report.problem.name()));
        let mut rows = vec![["compared".to_owned(), sound.join(", ")]];
        for sweep in &report.sweeps {
            let (done, class) = (grouped(sweep.done), &sweep.description);
            rows.push(match sweep.done == sweep.total {
                true => ["exhausted".into(), format!("every {class} ({done})")],
                false => [
                    wary("cut short"),
                    format!("every {class} ({done} of {})", grouped(sweep.total)),
                ],
            });
        }
        let counts = report.counts;
        let [corpus, extreme, random, guided, skips] =
            [counts.corpus, counts.extreme, counts.random, counts.guided, counts.naive_skips]
                .map(grouped);
        let searched = format!(
            "{corpus} corpus, {extreme} extreme, {random} random and {guided} guided inputs"
        );
        rows.push(["searched".into(), searched]);
        if counts.naive_skips > 0 {
            let note = format!("the naive reference on {skips} of them, past its work budget");
            rows.push(["skipped".into(), note]);
        }
        rows.push([
            "reached".into(),
            behaviours_reached(report.behaviours, &report.behaviours_missed),
        ]);
        self.table(&rows);
    }

    fn faults(&mut self, faults: &[FaultReport]) {
        let heading =
            ["known fault", "what happened", "domain", "cells", "counterexample (, ends a line)"];
        let mut rows = vec![heading.map(faint)];
        for FaultReport { name, domain, refutation, .. } in faults {
            let Some(found) = refutation else {
                rows.push([
                    name.to_string(),
                    bad("SURVIVED"),
                    domain.to_string(),
                    "".into(),
                    "".into(),
                ]);
                continue;
            };
            let size = grouped(found.size as u64) + if found.minimal { " minimal" } else { "" };
            let what = found.kind.phrase().into();
            rows.push([name.to_string(), what, found.domain.to_string(), size, inline(found)]);
        }
        self.table(&rows);
    }
}

fn inline(found: &Refutation) -> String {
    let lines: Vec<_> = found.input.lines().collect();
    let input = match found.input.len() {
        ..=MAX_INPUT_CHARS => lines.join(", "),
        _ => format!("{}, … (see --json)", lines[0]),
    };
    let (actual, expected) = (found.actual.summary(), one_line(&found.expected));
    match found.actual.mishap {
        Some(_) => format!("{input}  {}", faint(format!("→ {actual}"))),
        None => format!("{input}  {}", faint(format!("→ prints {actual}, not {expected}"))),
    }
}
