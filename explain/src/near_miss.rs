//! A passing input that differs from the counterexample as little as can be found.

use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::executor::Request;
use banrye_core::engine::{Input, Seeded};

use crate::inquiry::Inquiry;
use crate::survey::SMALL_BYTES;

const TIME: Duration = Duration::from_millis(400);
const CANDIDATES: usize = 150;
/// More than a changed count with a line of its list is no single step.
const MAX_TOKENS: usize = 6;

pub(crate) fn find<I: Input + Display>(inquiry: &Inquiry<'_, I>) -> Option<String> {
    let (space, lead) = (inquiry.suite.space, &inquiry.lead);
    let (stop, source) = (inquiry.stop.within(Some(TIME)), &mut Seeded::new(0, 1));
    (lead.text.len() <= SMALL_BYTES).then_some(())?;
    let mutated = (0..CANDIDATES).map(|_| space.mutate(&lead.input, source));
    let all = space.smaller(&lead.input).take(CANDIDATES).map(|it| it()).chain(mutated);
    let making = inquiry.stop.within(Some(TIME / 2));
    let measured = all
        .take_while(|_| !making.reached())
        .flatten()
        .map(|it| (distance(&lead.text, &it.to_string()), it));
    let mut near =
        Vec::from_iter(measured.filter(|((tokens, _), _)| (1..=MAX_TOKENS).contains(tokens)));
    near.sort();
    near.dedup();
    let timely = near.into_iter().map(|it| it.1).take_while(|_| !stop.reached());
    let mut passing = timely
        .filter(|it| space.is_valid(it))
        .filter_map(|it| inquiry.case(it))
        .filter(|it| it.failure.is_none());
    let trial = inquiry.trial(inquiry.program);
    passing
        .find(|it| {
            trial.attempt(&it.input, &it.expected, Request::FRESH).is_ok_and(|it| it.result.is_ok())
        })
        .map(|it| it.text)
}

/// How many tokens are changed, added or dropped, and then how much the changed ones differ.
fn distance(from: &str, to: &str) -> (usize, u128) {
    let [from, to] = [from, to].map(|it| Vec::from_iter(it.split_ascii_whitespace()));
    let gap = |(a, b): (&&str, &&str)| match a.parse::<i128>().ok().zip(b.parse().ok()) {
        Some((a, b)) => a.abs_diff(b),
        None => {
            (a.bytes().zip(b.bytes()).filter(|it| it.0 != it.1).count() + a.len().abs_diff(b.len()))
                as u128
        }
    };
    // A change of length counts extra, since what is dropped cannot be marked.
    let (mut tokens, mut amount) = (usize::from(from.len() != to.len()), 0_u128);
    for change in similar::capture_diff_slices(similar::Algorithm::Myers, &from, &to) {
        let (kind, old, new) = change.as_tag_tuple();
        if kind != similar::DiffTag::Equal {
            tokens += old.len().max(new.len());
            amount = from[old].iter().zip(&to[new]).map(gap).fold(amount, u128::saturating_add);
        }
    }
    (tokens, amount)
}

#[cfg(test)]
mod tests {
    use super::distance;

    #[test]
    fn a_step_counts_tokens_first_and_then_amounts() {
        assert_eq!(distance("2\n5 9\n", "2\n5 7\n"), (1, 2));
        assert_eq!(distance("3\n5 9 6\n", "2\n5 9\n"), (3, 1));
        assert_eq!(distance("..#\n", ".##\n"), (1, 1));
    }
}
