//! The page of `corpus report`.

use banrye_harness::corpus::{Case, Damage, Power, Reach};
use banrye_harness::problems::BuiltinId;

use super::{Block, Card, Document, MAX_DRAWN_CELLS, Mark, MatrixRow};
use crate::terminal::{count, listed};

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

fn anchor(case: &Case) -> String {
    format!("{}-{}", case.problem.name(), case.id)
}

pub(super) fn case_card(case: &Case) -> Card {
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
