//! A folder as a problem for the shrinker.

use std::rc::Rc;

use banrye_model::Domain;

use super::walk::Walk;
use super::{Folder, Text, reduce};
use crate::problem::{Candidate, Coverage, Problem, Visitor};
use crate::source::Source;

impl Problem for Folder<'_> {
    type Input = Text;

    fn print(&self, input: &Text) -> String {
        input.text.to_string()
    }

    fn size(&self, input: &Text) -> usize {
        input.tokens
    }

    fn clutter(&self, input: &Text) -> u64 {
        input.text.len() as u64
    }

    fn admits(&self, input: &Text, _: Domain) -> bool {
        self.validator.admits(&input.text)
    }

    fn smaller<'a>(&'a self, input: &'a Text) -> Vec<Candidate<'a, Text>> {
        let edits = reduce::edits(&Rc::new(self.validator.structure(&input.text)));
        let candidate = |edit: reduce::Edit| -> Candidate<'a, Text> {
            Box::new(move || {
                self.validator.repair(Some(edit()).filter(|text| **text != *input.text)?)
            })
        };
        edits.into_iter().map(candidate).collect()
    }

    fn mutate(&self, input: &Text, source: &mut dyn Source) -> Option<Text> {
        if !source.one_in(3) {
            return self.neighbour(input, source);
        }
        // The first candidates are the deletions, without which no walk would ever get smaller.
        let candidates = self.smaller(input);
        candidates.get(source.below(candidates.len() / 2 + 1))?()
    }

    /// Smaller means fewer tokens, or as many in fewer bytes.
    fn enumerate_below(
        &self,
        input: &Text,
        _: Domain,
        limit: u64,
        visit: Visitor<'_, Text>,
    ) -> Coverage {
        if self.contents.metadata.has_no_input {
            return Coverage::Complete;
        }
        let mut walk =
            Walk::new(&self.validator, input.tokens, input.text.len().saturating_sub(1), limit);
        let is_smaller =
            |other: &Text| (other.tokens, other.text.len()) < (input.tokens, input.text.len());
        let finished = walk.by_ref().filter(is_smaller).try_for_each(visit).is_continue();
        if finished && walk.is_complete() { Coverage::Complete } else { Coverage::Partial }
    }
}

impl Folder<'_> {
    /// The input with one value changed.
    pub(super) fn neighbour(&self, input: &Text, source: &mut dyn Source) -> Option<Text> {
        self.validator.repair(reduce::mutation(&self.validator.structure(&input.text), source)?)
    }
}
