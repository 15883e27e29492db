//! The page of `check --html`.

use banrye_judge::check::{Counterexample, Verdict};

use super::document::{Block, Card, Document};
use crate::wording::Checked;
use crate::wording::corners::unusual;
use crate::wording::text::printable;

pub fn check(checked: &Checked) -> Document {
    let (label, sentence) = checked.headline();
    let mut blocks = vec![Block::Paragraph(format!("{}.", printable(&sentence)))];
    blocks.extend(checked.caveats().into_iter().map(|it| Block::Paragraph(printable(&it))));
    blocks.extend(
        checked
            .inferred
            .iter()
            .map(|it| Block::Command(Vec::from_iter(it.iter().map(|it| printable(it))).join("\n"))),
    );
    let outputs = if checked.is_interactive { Card::dialogue } else { Card::outputs };
    match &checked.report.verdict {
        Verdict::Fails(found) => {
            let (found, picture) = (&found.finding, checked.picture());
            let card =
                outputs(Card::new("The counterexample", &found.input, picture.as_ref()), found);
            let outline = checked.outline.iter().flatten();
            let card = outline.fold(card, |card, line| card.fact("outline", line));
            let card = checked.hints().into_iter().fold(card, |card, hint| card.fact("hint", hint));
            let card =
                checked.patterns().into_iter().fold(card, |card, hint| card.fact("hint", hint));
            let near_miss = checked.near_miss().into_iter();
            let card = near_miss
                .fold(card, |card, it| card.text("One step away, it passes", &it.join("\n")));
            blocks.push(Block::Cards(vec![card]));
            let snippets = checked.snippets(false);
            blocks.extend((!snippets.is_empty()).then(|| Block::Heading("Where to look".into())));
            blocks.extend(snippets.into_iter().map(Block::Command));
            let other = |it: &Counterexample| {
                let card = Card::new(format!("Also: {}", it.finding.kind), &it.finding.input, None);
                unusual(it)
                    .into_iter()
                    .fold(outputs(card, &it.finding), |card, it| card.fact("unusual", it))
            };
            blocks.push(Block::Cards(checked.report.others.iter().map(other).collect()));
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
