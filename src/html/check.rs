//! The page of `check --html`.

use banrye_harness::check::Verdict;

use super::{Block, Card, Document};
use crate::checked::Checked;
use crate::terminal::printable;

pub fn check(checked: &Checked) -> Document {
    let (label, sentence) = checked.headline();
    let mut blocks = vec![Block::Paragraph(format!("{}.", printable(&sentence)))];
    blocks.extend(checked.caveats().into_iter().map(Block::Paragraph));
    match &checked.report.verdict {
        Verdict::Fails(found) => {
            let mut card = Card::new("The counterexample", &found.input, found.picture.as_ref())
                .text("Expected", &found.expected)
                .text("Actual", &found.actual.output);
            if let Some(other) = &found.other_run {
                card = card.text("Another run", &other.summary());
            }
            if let Some(said) = found.judgement.as_ref().and_then(|it| it.objection.as_ref()) {
                card = card.fact("the checker says", printable(said));
            }
            if let Some(mishap) = &found.actual.mishap {
                card =
                    card.fact("the program", &mishap.detail).text("Standard error", &mishap.stderr);
            }
            blocks.push(Block::Cards(vec![
                found.hints.iter().fold(card, |card, hint| card.fact("hint", printable(hint))),
            ]));
        }
        Verdict::CannotJudge(doubt) => {
            blocks.push(Block::Cards(vec![Card::new("The evidence", &doubt.evidence, None)]))
        }
        Verdict::Pass => {}
    }
    blocks.push(Block::Facts(
        checked.facts().into_iter().map(|[label, text]| (label, printable(&text))).collect(),
    ));
    Document { title: label, blocks }
}
