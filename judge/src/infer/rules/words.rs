//! The rules of a field that holds anything but integers.

use std::collections::BTreeSet;

use super::{ENOUGH_FOR_A_RELATION, Length, Rules, Values, groups};
use crate::infer::layout::Count;
use crate::infer::reading::Seen;

/// With this many letters of one case, all of them are taken to be allowed.
const MANY_LETTERS: usize = 14;

impl Rules<'_> {
    /// The count that each of these words has as its length.
    pub(super) fn length(&self, seen: &[Seen<'_>]) -> Option<Count> {
        let fits = |count: &Count| {
            count.fields().into_iter().all(|it| self.number_rule(it).is_some())
                && seen.iter().all(|it| count.value(&it.scope) == Some(it.token.len()))
        };
        let fields = || (0..self.values.len()).rev();
        let alone =
            [0, -1].into_iter().flat_map(|more| fields().map(move |it| Count::Of(it, more)));
        let sums = fields().skip(1).map(|it| Count::Sum(it, it + 1));
        alone.chain(sums.filter(|_| seen.iter().any(|it| it.token.len() > 4))).find(fits)
    }

    pub(super) fn other(&self, seen: &[Seen<'_>], is_text: bool) -> Values {
        let words = BTreeSet::from_iter(seen.iter().map(|it| it.token));
        let decimals = |it: &&str| it.split_once('.').map_or(0, |it| it.1.len());
        let real = |it: &&str| {
            it.parse::<f64>().ok().filter(|_| {
                it.len() < 16
                    && it.bytes().all(|it| b"0123456789.-".contains(&it))
                    && !it.ends_with('.')
                    && !it.starts_with('.')
            })
        };
        if let Some(reals) = words
            .iter()
            .map(real)
            .collect::<Option<Vec<_>>>()
            .filter(|_| !is_text && words.iter().any(|it| it.contains('.')))
        {
            let (least, greatest) =
                reals.iter().fold((f64::MAX, f64::MIN), |(lo, hi), &it| (lo.min(it), hi.max(it)));
            let places = [words.iter().map(decimals).min(), words.iter().map(decimals).max()];
            return Values::Real(least, greatest, places.map(Option::unwrap_or_default));
        }
        let mut letters = BTreeSet::from_iter(words.iter().flat_map(|it| it.chars()));
        let (shortest, longest) = (
            words.iter().map(|it| it.len()).min().unwrap_or(1),
            words.iter().map(|it| it.len()).max().unwrap_or(1),
        );
        let length = self.length(seen).filter(|_| longest > 1);
        let has_digits = letters.iter().any(char::is_ascii_digit);
        let is_mixed = has_digits && !letters.iter().all(char::is_ascii_digit);
        let is_grid = length.is_some() && !letters.contains(&' ') && !(is_mixed && longest <= 3)
            || (shortest == longest
                && seen.len() > 2
                && letters.len() <= 5
                && !is_mixed
                && longest > 2
                && words.len() > 2);
        let is_of = |class: fn(&char) -> bool| letters.iter().all(class);
        let is_plain = is_of(char::is_ascii_alphabetic)
            || is_of(char::is_ascii_digit)
            || (letters.len() <= 4 && !is_mixed && !letters.contains(&' '));
        let is_keyword = words.len() <= 6
            && (seen.len() >= 2 * words.len() && seen.len() > 3
                || (seen.len() > words.len() && letters.len() > 3));
        if !letters.iter().all(|it| it.is_ascii_graphic() || *it == ' ')
            || (!is_grid && is_keyword)
            || words.is_empty()
        {
            return Values::OneOf(words.into_iter().map(String::from).collect());
        }
        if !is_grid && !is_plain {
            let places = || {
                (0..longest).map(|at| {
                    BTreeSet::from_iter(words.iter().map(|it| char::from(it.as_bytes()[at])))
                })
            };
            let is_one_class = |it: BTreeSet<char>| {
                it.len() == 1
                    || it.iter().all(char::is_ascii_digit)
                    || it.iter().all(char::is_ascii_alphabetic)
            };
            // The digits of a time or a date do not mix.
            let is_template = shortest == longest && words.len() > 1 && places().all(is_one_class);
            return match is_template
                && !(has_digits && letters.iter().any(|&it| ":-/".contains(it)))
            {
                true => Values::Template(places().collect()),
                false => Values::OneOf(words.into_iter().map(String::from).collect()),
            };
        }
        // A start or a goal, which every grid has once.
        let times = |letter: char| {
            BTreeSet::from_iter(
                groups(seen)
                    .map(|it| it.iter().map(|it| it.token.matches(letter).count()).sum::<usize>()),
            )
        };
        let has_marks =
            is_grid && (3..9).contains(&letters.len()) && groups(seen).any(|it| it.len() > 1);
        let mark = |&letter: &char| match Vec::from_iter(times(letter))[..] {
            [times] if times == 1 || (times == 2 && groups(seen).count() > 1) => {
                Some((letter, times))
            }
            _ => None,
        };
        let counted = Vec::from_iter(letters.iter().filter(|_| has_marks).filter_map(mark));
        for alphabet in ['a'..='z', 'A'..='Z'] {
            if letters.range(alphabet.clone()).count() >= MANY_LETTERS {
                letters.extend(alphabet);
            }
        }
        let are_names = letters.len() > 3 && letters.iter().all(char::is_ascii_lowercase);
        let is_distinct = (!is_grid || (are_names && counted.is_empty()))
            && groups(seen).any(|it| it.len() >= ENOUGH_FOR_A_RELATION)
            && groups(seen)
                .all(|it| BTreeSet::from_iter(it.iter().map(|it| it.token)).len() == it.len());
        let is_name = |word: &&str| {
            word.char_indices().all(|(at, it)| it.is_ascii_uppercase() == (at == 0))
                && word.len() > 1
        };
        let is_numeral = |word: &&str| {
            word.len() > 10 && !word.starts_with('0') && word.bytes().all(|it| it.is_ascii_digit())
        };
        let initials = if length.is_some() {
            None
        } else if words.iter().all(is_name) {
            Some(letters.extract_if(.., char::is_ascii_uppercase).collect())
        } else {
            words.iter().all(is_numeral).then(|| &letters - &BTreeSet::from(['0']))
        };
        Values::Word {
            letters,
            initials,
            length: length.map_or(Length::Between(shortest, longest), Length::Of),
            counted,
            is_distinct,
        }
    }
}
