//! How near the inputs that were run have come to the validator's bounds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use parking_lot::Mutex;
use serde::Serialize;

use crate::structure::Site;

/// Neither a pattern nor an `int` can name more, so a bound here or beyond is no bound.
const UNBOUNDED: [i128; 3] = [i32::MAX as i128, i64::MAX as i128, u64::MAX as i128];
const ANY_NUMBER: RangeInclusive<i128> = i64::MIN as i128..=u64::MAX as i128;

/// One read of a validator. The fields that are serialized are part of the promised JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Bound {
    /// The validator's name for the value, or else its number among the reads.
    pub name: String,
    /// Whether it bounds a text's length rather than a number.
    pub is_length: bool,
    /// The least that the read has allowed.
    pub lower: i128,
    /// The most that it has allowed.
    pub upper: i128,
    /// The least that was run.
    pub least: i128,
    /// The greatest that was run.
    pub greatest: i128,
    #[serde(skip)]
    site: Site,
    /// Whether its ends have been other in other inputs, as those of a label are.
    #[serde(skip)]
    varies: (bool, bool),
}

impl Bound {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.splitn(8, ' ').skip(1);
        let (site, is_length) = (words.next()?.parse().ok()?, words.next()? == "t");
        let mut number = || words.next()?.parse().ok().filter(|it| ANY_NUMBER.contains(it));
        let [lower, upper, least, greatest] = [number()?, number()?, number()?, number()?];
        let name = String::new();
        Some(Self { name, is_length, lower, upper, least, greatest, site, varies: (false, false) })
    }

    /// Whether no input has had its greatest value. An end that depends on other values counts as
    /// reached from halfway, since the value that it depends on has a bound of its own.
    pub fn falls_short(&self) -> bool {
        let slack = if self.varies.1 { (self.upper - self.lower) / 2 } else { 0 };
        self.greatest < self.upper - slack && !UNBOUNDED.contains(&self.upper)
    }

    /// The same of its least value.
    pub fn stays_above(&self) -> bool {
        let is_open =
            self.lower < 0 && [-1, 0].iter().any(|it| UNBOUNDED.contains(&(it - self.lower)));
        self.least > self.lower && !self.varies.0 && !is_open
    }
}

#[derive(Default)]
pub(super) struct Reach(Mutex<Vec<Bound>>);

impl Reach {
    /// Adds an input, by the `bound` lines of its reply.
    pub fn note(&self, lines: &str) {
        for (line, seen) in lines.lines().filter_map(|line| Some((line, Bound::parse(line)?))) {
            let mut all = self.0.lock();
            let Some(it) = all.iter_mut().find(|it| it.site == seen.site) else {
                let number = all.len() + 1;
                let name = name_in(line).map_or_else(|| format!("value {number}"), String::from);
                all.push(Bound { name, ..seen });
                continue;
            };
            it.varies =
                (it.varies.0 || it.lower != seen.lower, it.varies.1 || it.upper != seen.upper);
            (it.lower, it.upper) = (it.lower.min(seen.lower), it.upper.max(seen.upper));
            (it.least, it.greatest) = (it.least.min(seen.least), it.greatest.max(seen.greatest));
        }
    }

    pub fn all(&self) -> Vec<Bound> {
        self.0.lock().clone()
    }
}

fn name_in(line: &str) -> Option<&str> {
    line.splitn(8, ' ').nth(7).filter(|it| !it.is_empty())
}

/// What to call the value of each read, as a sentence would.
pub(super) fn names_by_site(lines: &str) -> BTreeMap<Site, String> {
    let name = |(line, number): (&str, usize)| {
        let bound = Bound::parse(line)?;
        let name = name_in(line).map_or_else(|| format!("value {number}"), String::from);
        Some((bound.site, if bound.is_length { format!("the length of {name}") } else { name }))
    };
    lines.lines().zip(1..).filter_map(name).collect()
}

/// The names of the numbers on an input's first line, if it has them all.
pub(super) fn names_of_first_line(input: &str, lines: &str) -> Option<Vec<String>> {
    let mut lines = lines.lines();
    let name = |token: &str| {
        let line = lines.next()?;
        let is_it =
            |it: Bound| !it.is_length && it.least == it.greatest && token == it.least.to_string();
        name_in(line).filter(|_| Bound::parse(line).is_some_and(is_it)).map(String::from)
    };
    input.lines().next()?.split(' ').map(name).collect()
}
