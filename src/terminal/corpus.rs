//! The output of the `corpus` commands.

use banrye_harness::corpus::{Added, Case, Mismatch, Power, Reach};
use banrye_harness::outcome::one_line;
use banrye_harness::problems::BuiltinId;

use super::{Page, bad, count, faint, good, listed, printable, strong};

impl Page {
    pub fn corpus_list(&mut self, problem: BuiltinId, reach: &Reach<'_>) {
        self.gap();
        self.line(format!("{}  {}", strong(problem.name()), count(reach.cases.len(), "case")));
        let mut rows = vec![
            ["case", "domain", "cells", "origin", "refutes", "reaches", "why it is kept"]
                .map(faint),
        ];
        for (case, power) in &reach.cases {
            let record =
                case.records.iter().max_by_key(|it| it.origin as u8).expect("a case has a record");
            rows.push([
                printable(&case.name()),
                case.domain.to_string(),
                case.size.to_string(),
                record.origin.name().into(),
                count(power.refutes.len(), "fault"),
                count(power.reaches.len(), "behaviour"),
                printable(&record.reason),
            ]);
        }
        self.table(&rows);
    }

    pub fn corpus_case(&mut self, case: &Case, power: &Power) {
        let (name, cells) = (printable(&case.name()), count(case.size, "cell"));
        self.line(format!("{} {}  {}, {cells}", case.problem.name(), strong(name), case.domain));
        let kept = case
            .records
            .iter()
            .map(|it| [format!("kept ({})", it.origin.name()), printable(&it.reason)]);
        let mut rows: Vec<_> = kept.collect();
        rows.push(["refutes".into(), listed(&power.refutes)]);
        rows.push(["reaches".into(), listed(&power.reaches)]);
        rows.push(["answer".into(), printable(&one_line(&case.answer))]);
        self.table(&rows);
        self.gap();
        self.excerpt(&case.input);
        self.gap();
        case.problem.draw(&case.input).iter().for_each(|picture| self.picture(picture));
    }

    pub fn corpus_addition(&mut self, added: &Added) {
        match &added.path {
            Some(path) => self.line(format!("stored {}", printable(&path.display().to_string()))),
            None => self.line(format!("already stored as {}", printable(&added.name))),
        }
        if let Some(found) = &added.disagreement {
            self.line(format!("{} {found}", bad("It exposes a bug:")));
            self.gap();
            self.line("The majority's answer is stored, so replay fails until the bug is fixed.");
        }
    }

    pub fn corpus_replay(
        &mut self,
        cases: usize,
        runs: u64,
        mismatches: &[Mismatch<'_>],
        damaged: usize,
    ) {
        for Mismatch { case, implementation, actual } in mismatches {
            let (name, stored) = (printable(&case.name()), printable(&one_line(&case.answer)));
            let (problem, actual) = (case.problem.name(), actual.summary());
            self.line(format!(
                "{problem} {name}: {implementation} gives {actual}; the stored answer is {stored}"
            ));
        }
        let verdict =
            if mismatches.is_empty() && damaged == 0 { good("ok:") } else { bad("FAILED:") };
        let (cases, runs, differing) = (count(cases, "case"), count(runs, "run"), mismatches.len());
        self.line(format!(
            "{verdict} {cases}, {runs}, {differing} with another answer, {damaged} damaged"
        ));
    }

    pub fn corpus_pruning(
        &mut self,
        problem: BuiltinId,
        total: usize,
        spare: &[&Case],
        deleted: bool,
    ) {
        let fate = match (deleted, spare.is_empty()) {
            (true, _) => "deleted",
            (false, true) => "can go",
            (false, false) => "can go with no loss of power; --corpus DIR --delete removes them",
        };
        self.line(format!(
            "{}  {} of {} {fate}",
            strong(problem.name()),
            spare.len(),
            count(total, "case")
        ));
        spare.iter().for_each(|case| self.line(format!("  {}", printable(&case.name()))));
    }

    pub fn corpus_summary(&mut self, problem: BuiltinId, reach: &Reach<'_>) {
        self.gap();
        self.line(format!("{}  {}", strong(problem.name()), count(reach.cases.len(), "case")));
        self.table(&reach.gaps().map(|(heading, names)| [heading.into(), listed(&names)]));
    }
}
