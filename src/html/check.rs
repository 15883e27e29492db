//! The page of `check --html`.

use banrye_judge::check::Verdict;

use super::document::{Block, Card, Document};
use crate::wording::Checked;
use crate::wording::text::printable;

pub fn check(checked: &Checked) -> Document {
    let (label, sentence) = checked.headline();
    let mut blocks = vec![Block::Paragraph(format!("{}.", printable(&sentence)))];
    blocks.extend(checked.caveats().into_iter().map(Block::Paragraph));
    match &checked.report.verdict {
        Verdict::Fails(found) => {
            let (found, picture) = (&found.finding, checked.picture());
            let card =
                Card::new("The counterexample", &found.input, picture.as_ref()).outputs(found);
            let outline = checked.outline.iter().flatten();
            let card = outline.fold(card, |card, line| card.fact("outline", line));
            let card = checked.hints().into_iter().fold(card, |card, hint| card.fact("hint", hint));
            blocks.push(Block::Cards(vec![card]));
        }
        Verdict::CannotJudge(skip) => {
            blocks.push(Block::Cards(vec![Card::new("The evidence", &skip.evidence, None)]))
        }
        Verdict::Pass => {}
    }
    blocks.push(Block::Facts(
        checked.facts().into_iter().map(|[label, text]| (label, printable(&text))).collect(),
    ));
    Document { title: label, blocks }
}
