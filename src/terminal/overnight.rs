//! The summary of an overnight run.

use std::path::Path;

use banrye_harness::overnight::{Night, Slice};

use super::{Page, bad, count, faint, good, grouped, printable, wary};

pub const TARGET_HEADINGS: [&str; 6] =
    ["target", "seconds", "executions", "a second", "edges", "features"];

/// One target's row, here and in the page.
pub fn target_row(slices: &[&Slice]) -> [String; 6] {
    let seconds: f64 = slices.iter().map(|slice| slice.seconds).sum();
    let executions: u64 = slices.iter().map(|slice| slice.executions).sum();
    let most = |measure: fn(&&Slice) -> u64| grouped(slices.iter().map(measure).max().unwrap_or(0));
    let rate = grouped((executions as f64 / seconds) as u64);
    let (edges, features) = (most(|it| it.edges), most(|it| it.features));
    [slices[0].target.clone(), grouped(seconds as u64), grouped(executions), rate, edges, features]
}

/// The command that takes the candidates into the corpus.
pub fn adoption(night: &Night, corpus: &Path) -> String {
    super::shell_line([
        "cp".as_ref(),
        "-R".as_ref(),
        night.candidates_directory.join(".").as_os_str(),
        corpus.as_os_str(),
    ])
}

impl Page {
    pub fn overnight(&mut self, night: &Night, corpus: &Path, report: &Path, interrupted: bool) {
        if !night.resumed_after.is_zero() {
            self.line(format!(
                "Went on with a run that was interrupted after {:.0?}.",
                night.resumed_after
            ));
        }
        let mut rows = vec![TARGET_HEADINGS.map(faint)];
        rows.extend(night.by_target().iter().map(|slices| target_row(slices)));
        self.table(&rows);
        for finding in &night.findings {
            self.gap();
            let artifacts = count(finding.artifacts, "artifact");
            self.line(format!(
                "{} {}, {} ({artifacts})",
                bad("FINDING:"),
                finding.target,
                finding.signature
            ));
            self.excerpt(&finding.description);
            self.line(format!("  saved as {}", printable(&finding.file.display().to_string())));
        }
        self.gap();
        let verdict = match (interrupted, night.findings.is_empty()) {
            (true, _) => wary("interrupted:"),
            (false, true) => good("ok:"),
            (false, false) => bad("FAILED:"),
        };
        let (findings, candidates) = (night.findings.len(), night.candidates.all().count());
        self.line(format!(
            "{verdict} {}, {}",
            count(findings, "finding"),
            count(candidates, "candidate")
        ));
        self.line(format!("Report: {}", printable(&report.display().to_string())));
        if candidates > 0 {
            self.line(format!("To take the candidates: {}", adoption(night, corpus)));
        }
        if interrupted {
            self.line("The same command goes on from here.");
        }
    }
}
