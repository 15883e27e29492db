//! The order in which a folder's inputs are tried.

use super::text::SMALL_BYTES;
use super::walk::Walk;
use super::{Folder, Supplies, Text};
use crate::check::{Ticket, Tickets};
use crate::source::{Seeded, Source};

/// Fixed inputs and single generators that may be large wait for this many small inputs.
const SMALL_FIRST: u64 = 48;
/// Generators are slow and their inputs large, so after this many inputs they get fewer turns.
const EARLY: u64 = 400;
const MAX_ENUMERATED: u64 = 200_000;

impl Folder<'_> {
    pub(super) fn is_wanted(&self, input: &Text) -> bool {
        self.choices.max_size.is_none_or(|most| input.tokens <= most)
            && self.answers.is_within_reach(&input.text)
    }

    /// One valid input, for `banrye gen`.
    pub fn any_input(&self) -> Option<Text> {
        let drawn =
            (64..96).filter(|_| self.validator.describes()).find_map(|index| self.drawn(index));
        drawn.or_else(|| {
            let (random, fixed): (Vec<_>, Vec<_>) =
                self.sequence().take(200).partition(|it| it.kind == "generated");
            random.into_iter().chain(fixed).find_map(|ticket| (ticket.make)())
        })
    }

    pub(super) fn sequence(&self) -> Tickets<'_, Text> {
        if self.contents.metadata.has_no_input {
            return Box::new(std::iter::once(Ticket {
                completes_size: Some(0),
                ..Ticket::ready("empty", Text::new(String::new()))
            }));
        }
        let Supplies { generators, single_generators, fixed, .. } = &self.supplies;
        let fixed =
            fixed.iter().map(move |it| (it.1.len(), self.ticket("fixed", || self.fixed(it))));
        let (small, large): (Vec<_>, Vec<_>) =
            fixed.partition(|(length, _)| *length <= SMALL_BYTES);
        let singles = single_generators
            .iter()
            .map(move |it| self.ticket("generated once", || self.generated(it, None)));
        let late: Vec<_> = large.into_iter().map(|(_, it)| it).chain(singles).collect();

        let (describes, has_samples) = (self.validator.describes(), !small.is_empty());
        let random = move |turns: std::ops::Range<u64>| {
            turns.take_while(move |_| describes || !generators.is_empty()).map(move |index| {
                let spacing = if index < EARLY { 4 } else { 32 };
                match generators.get(
                    (index / if describes { spacing } else { 1 }) as usize
                        % generators.len().max(1),
                ) {
                    Some(generator) if !describes || index % spacing == 1 => {
                        // Generators commonly read their seed into an `int`.
                        let seed =
                            (Seeded::new(self.choices.seed, index).below(i32::MAX as usize)) as u64;
                        self.ticket("generated", move || self.generated(generator, Some(seed)))
                    }
                    _ if has_samples && index % 8 == 6 => {
                        self.ticket("mutated", move || self.mutated(index))
                    }
                    _ => self.ticket("drawn", move || self.drawn(index)),
                }
            })
        };
        let small = small.into_iter().map(|(_, it)| it);
        Box::new(
            small
                .chain(self.enumerated())
                .chain(random(0..SMALL_FIRST))
                .chain(late)
                .chain(random(SMALL_FIRST..u64::MAX)),
        )
    }

    fn ticket<'t>(
        &'t self,
        kind: &'static str,
        make: impl FnOnce() -> Option<Text> + Send + 't,
    ) -> Ticket<'t, Text> {
        Ticket::lazy(kind, move || make().filter(|input| self.is_wanted(input)))
    }

    /// A fixed input with a few values changed. It keeps what a validator's loose pattern would
    /// not.
    fn mutated(&self, index: u64) -> Option<Text> {
        let source: &mut dyn Source = &mut Seeded::new(self.choices.seed, index);
        let small: Vec<_> =
            self.supplies.fixed.iter().filter(|(_, text)| text.len() <= SMALL_BYTES).collect();
        let start = self.validated(&small.get(source.below(small.len().max(1)))?.1).ok()?;
        let changed = (0..source.within(1..=4))
            .fold(start.clone(), |input, _| self.neighbour(&input, source).unwrap_or(input));
        (changed != start && self.validator.admits(&changed.text)).then_some(changed)
    }

    /// The inputs that `--exhaust` asks for.
    fn enumerated(&self) -> impl Iterator<Item = Ticket<'_, Text>> + Send {
        self.choices.exhaust.into_iter().flat_map(move |tokens| {
            let tokens = tokens.min(self.choices.max_size.unwrap_or(tokens));
            let mut walk = Walk::new(&self.validator, tokens, i32::MAX as usize, MAX_ENUMERATED);
            let mut next = walk.next();
            std::iter::from_fn(move || {
                let input = std::mem::replace(&mut next, walk.next());
                if next.is_none() && !walk.is_complete() {
                    let what = format!("the enumeration of inputs of up to {tokens} tokens");
                    self.warnings.add(format!("{what} could not be completed"), "");
                }
                let completes_size = (next.is_none() && walk.is_complete()).then_some(tokens);
                Some(Ticket {
                    essential: true,
                    completes_size,
                    ..Ticket::ready("enumerated", input?)
                })
            })
        })
    }
}
