//! The result of `check` with its surroundings, as the terminal, JSON and HTML all present it.

use std::path::PathBuf;

use banrye_harness::check::{Build, Counterexample, Report, Verdict};
use banrye_harness::compare::{Basis, Comparison};

use crate::terminal::{behaviours_reached, count, grouped};

pub struct Checked {
    pub report: Report,
    pub program: String,
    pub seed: u64,
    pub interrupted: bool,
    /// Whether the user gave `--compare`.
    pub is_comparison_chosen: bool,
    /// What size is measured in: `cell` or `token`.
    pub unit: &'static str,
    /// The kind of warm host that was in use at the end.
    pub host: Option<&'static str>,
    /// How many behaviours there are, and those not reached. A folder has none.
    pub behaviours: Option<(usize, Vec<&'static str>)>,
    pub saved: Option<PathBuf>,
    pub reproduce: Option<String>,
}

impl Checked {
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.report.verdict {
            Verdict::Fails(found) => Some(found),
            _ => None,
        }
    }

    /// How the counterexample's output was judged, or else the strictest way in which any was.
    pub fn basis(&self) -> Option<Basis> {
        match self.counterexample() {
            Some(found) => found.judgement.as_ref().map(|it| it.basis),
            None => self.report.tally.basis,
        }
    }

    fn comparison(&self, basis: Basis) -> &'static str {
        match basis {
            Basis::Text(Comparison::Tokens) => "by tokens; spacing does not count",
            Basis::Text(Comparison::Lines) if self.is_comparison_chosen => "by lines",
            Basis::Text(Comparison::Lines) => {
                "by lines where the answer is a picture or is aligned; see --compare"
            }
            Basis::Text(Comparison::Exact) => "exactly, byte for byte",
            Basis::Checker => "by the checker",
        }
    }

    /// The verdict in a few words, and the rest of the sentence.
    pub fn headline(&self) -> (String, String) {
        let (program, inputs) = (&self.program, count(self.report.tally.cases, "input"));
        let seconds = self.report.search_time.as_secs_f64();
        match &self.report.verdict {
            Verdict::Fails(found) => {
                let only = if found.build == Build::Sanitizer {
                    " in the sanitizer build only"
                } else {
                    ""
                };
                let size = count(found.size, self.unit);
                (
                    format!("{}{only}", found.kind.phrase()),
                    format!("{program} fails on an input of {size} ({})", found.smallness),
                )
            }
            Verdict::CannotJudge(doubt) => ("cannot judge".into(), doubt.reason.clone()),
            Verdict::Pass => {
                let label =
                    if self.interrupted { "interrupted" } else { "no counterexample found" };
                (
                    label.into(),
                    format!("{program} passed {inputs} in {seconds:.1} s (seed {})", self.seed),
                )
            }
        }
    }

    /// What limits the meaning of a finding.
    pub fn caveats(&self) -> Vec<String> {
        let Some(found) = self.counterexample() else { return Vec::new() };
        let relaxed = found.breach.iter().map(|it| {
            format!("This input is not strict: it breaks {it}. A judge will not use it.")
        });
        let sanitizer = "The judge's build gives the right answer on it, here and by luck.";
        relaxed.chain((found.build == Build::Sanitizer).then(|| sanitizer.into())).collect()
    }

    /// Labelled lines on the search: how the failure was found, or what a pass covered.
    pub fn facts(&self) -> Vec<[String; 2]> {
        let Report { tally, sanitizer_cases, search_time, notes, .. } = &self.report;
        let mut facts = Vec::new();
        let mut fact = |label: &str, text: String| facts.push([label.to_owned(), text]);
        if let Some(found) = self.counterexample() {
            let (inputs, seconds) = (count(tally.cases, "input"), search_time.as_secs_f64());
            let shrunk = format!(", and shrunk from {}", count(found.found_size, self.unit));
            let shrunk = if found.found_size > found.size { &shrunk[..] } else { "" };
            fact("found", format!("after {inputs} in {seconds:.2} s (seed {}){shrunk}", self.seed));
            fact("trust", found.vouched_by.clone());
        } else if tally.cases > 0 {
            let kinds: Vec<_> = tally
                .kinds
                .iter()
                .map(|(kind, cases)| format!("{} {kind}", grouped(*cases)))
                .collect();
            fact(
                "inputs",
                format!(
                    "{}; the largest had {}",
                    kinds.join(", "),
                    count(tally.largest, self.unit)
                ),
            );
            if let Some(size) = tally.exhausted {
                fact("exhausted", format!("every input of up to {}", count(size, self.unit)));
            }
            if let Some((total, missed)) = &self.behaviours {
                fact("reached", behaviours_reached(*total, missed));
            }
            if let Some(cases) = sanitizer_cases.filter(|&cases| cases > 0) {
                fact("sanitizers", format!("the first {} again", count(cases, "input")));
            }
            let how = self.host.map_or("cold".into(), |host| {
                format!("warm, in {host}, with checks against cold runs")
            });
            fact(
                "ran",
                format!("{how}; the slowest run took {:.2} s", tally.slowest.as_secs_f64()),
            );
        }
        self.basis().iter().for_each(|&basis| fact("compared", self.comparison(basis).into()));

        for (doubt, times) in &tally.doubts {
            fact("skipped", format!("{}: {}", count(*times, "input"), doubt.reason));
        }
        notes.iter().for_each(|note| fact("note", note.clone()));
        self.saved.iter().for_each(|path| fact("saved", format!("{} and .out", path.display())));
        self.reproduce.iter().for_each(|command| fact("again", command.clone()));
        facts
    }
}
