//! The pages about the harness itself: `corpus report`, `overnight` and `verify`.

use std::path::Path;

use banrye_harness::corpus::{Case, Damage, Power, Reach};
use banrye_harness::overnight::{Night, Slice};
use banrye_harness::problems::BuiltinId;
use banrye_harness::verify::{FaultReport, Report};

use super::{Block, Card, Chart, Document, Mark, MatrixRow};
use crate::terminal::overnight::{TARGET_HEADINGS, adoption, target_row};
use crate::terminal::{count, grouped, listed};

/// A page with many pictures leaves out the largest.
const MAX_DRAWN_CELLS: usize = 10_000;

pub fn corpus(reaches: &[(BuiltinId, Reach<'_>)], damaged: &[Damage]) -> Document {
    let mut blocks: Vec<_> = damaged.iter().map(|it| Block::Paragraph(it.to_string())).collect();
    for (problem, reach) in reaches {
        let row = |(index, (case, _)): (usize, &(&Case, Power))| {
            let mark = |(_, cases): &(_, Vec<usize>)| match (cases.contains(&index), cases.len()) {
                (false, _) => Mark::No,
                (true, 1) => Mark::Only,
                (true, _) => Mark::Yes,
            };
            MatrixRow {
                anchor: anchor(case),
                name: case.label.clone(),
                marks: reach.faults.iter().map(mark).collect(),
            }
        };
        let card = |(case, power): &(&Case, Power)| {
            case_card(case)
                .fact("refutes", listed(&power.refutes))
                .fact("reaches", listed(&power.reaches))
        };
        blocks.extend([
            Block::Heading(format!("{}: {}", problem.name(), count(reach.cases.len(), "case"))),
            Block::Facts(
                reach.gaps().map(|(heading, names)| (heading.into(), listed(&names))).into(),
            ),
            Block::Matrix {
                columns: reach.faults.iter().map(|(name, _)| name.to_string()).collect(),
                rows: reach.cases.iter().enumerate().map(row).collect(),
            },
            Block::Cards(reach.cases.iter().map(card).collect()),
        ]);
    }
    Document { title: "The regression corpus".into(), blocks }
}

pub fn overnight(night: &Night, corpus: &Path) -> Document {
    let targets = night.by_target();
    let mut table = vec![TARGET_HEADINGS.map(String::from).into()];
    table.extend(targets.iter().map(|slices| target_row(slices).into()));
    let findings = night.findings.iter().map(|finding| {
        Card::new(format!("{}: {}", finding.target, finding.signature), &finding.description, None)
            .fact("artifacts", finding.artifacts.to_string())
            .fact("saved as", finding.file.display().to_string())
    });
    let candidates = &night.candidates.cases;
    let mut blocks = vec![
        Block::Heading(count(night.findings.len(), "finding")),
        Block::Cards(findings.collect()),
        Block::Heading("Executions".into()),
        Block::Table(table),
        Block::Heading("Coverage over time".into()),
        Block::Charts(targets.iter().filter(|it| it.len() > 1).map(|it| coverage(it)).collect()),
        Block::Heading(count(candidates.len(), "candidate")),
    ];
    if !candidates.is_empty() {
        blocks.extend([
            Block::Paragraph(
                "Each reaches a new behaviour, or refutes a fault more compactly. To take them:"
                    .into(),
            ),
            Block::Command(adoption(night, corpus)),
            Block::Cards(
                candidates
                    .iter()
                    .map(|case| case_card(case).fact("problem", case.problem.name()))
                    .collect(),
            ),
        ]);
    }
    Document { title: "Overnight fuzzing".into(), blocks }
}

pub fn verification(reports: &[Report]) -> Document {
    let mut blocks = Vec::new();
    for report in reports {
        let card = |FaultReport { name, mistake, refutation, .. }: &FaultReport| {
            let Some(found) = refutation else {
                return Card::new(*name, "", None).fact("survived", *mistake);
            };
            let picture =
                report.problem.draw(&found.input).filter(|_| found.size <= MAX_DRAWN_CELLS);
            let size =
                count(found.size, "cell") + if found.minimal { ", proven minimal" } else { "" };
            Card::new(*name, &found.input, picture.as_ref())
                .fact("mistake", *mistake)
                .fact(found.kind.phrase(), format!("{}, {size}", found.domain))
                .text("Expected", &found.expected)
                .text("Actual", &found.actual.summary())
        };
        blocks.push(Block::Heading(format!(
            "{}: {}",
            report.problem.name(),
            count(report.cases(), "input")
        )));
        blocks.extend(report.disagreement.iter().map(|found| Block::Command(found.to_string())));
        blocks.push(Block::Cards(report.faults.iter().map(card).collect()));
    }
    Document { title: "The known faults".into(), blocks }
}

fn anchor(case: &Case) -> String {
    format!("{}-{}", case.problem.name(), case.id)
}

fn case_card(case: &Case) -> Card {
    let picture = case.problem.draw(&case.input).filter(|_| case.size <= MAX_DRAWN_CELLS);
    let card =
        Card { anchor: anchor(case), ..Card::new(&case.label, &case.input, picture.as_ref()) };
    let card =
        card.fact("case", format!("{}, {}, {}", case.id, case.domain, count(case.size, "cell")));
    let card = case
        .records
        .iter()
        .fold(card, |card, it| card.fact(&format!("kept ({})", it.origin.name()), &it.reason));
    card.text("Answer", &case.answer)
}

/// A target's features against the time that it has had.
fn coverage(slices: &[&Slice]) -> Chart {
    let total: f64 = slices.iter().map(|slice| slice.seconds).sum();
    let most = slices.iter().map(|slice| slice.features).max().unwrap_or(0).max(1);
    let (mut elapsed, mut best) = (0.0, 0);
    let points = slices.iter().map(|slice| {
        (elapsed, best) = (elapsed + slice.seconds, slice.features.max(best));
        format!(" {:.1},{:.1}", 300.0 * elapsed / total, 100.0 - 96.0 * best as f64 / most as f64)
    });
    let points = format!("0,100{}", points.collect::<String>());
    let (first, most) = (grouped(slices[0].features), grouped(most));
    let caption =
        format!("{first} features after {:.0} s, {most} after {total:.0} s", slices[0].seconds);
    Chart { title: slices[0].target.clone(), caption, points }
}
