//! The page of `verify`.

use banrye_harness::verify::{FaultReport, Report};

use super::{Block, Card, Document, MAX_DRAWN_CELLS};
use crate::terminal::count;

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
