//! How far a value may go, in few questions.

use std::collections::BTreeSet;

pub(super) const MAX_VALUE: i64 = i64::MAX;
/// No count or length is tried beyond this.
pub(super) const MAX_SIZE: i64 = 1_000_000;

/// The values that statements take for bounds.
pub(super) fn ladder() -> BTreeSet<i64> {
    let decimal =
        (0..19).flat_map(|power| (1..10).filter_map(move |it| 10i64.pow(power).checked_mul(it)));
    let binary = (5..63).map(|power| 1 << power).flat_map(|it| [it - 1, it]);
    decimal.chain(binary).chain([0, 15, 25, 250, 2_500, 25_000, 250_000, MAX_VALUE]).collect()
}

/// The furthest value from `start` towards `end` that `holds`. With `is_costly`, no far one is tried before
/// nearer ones have held.
pub(super) fn furthest(start: i64, end: i64, is_costly: bool, holds: &dyn Fn(i64) -> bool) -> i64 {
    let (sign, ladder) = (if end < start { -1 } else { 1 }, ladder());
    let holds = |it: i64| holds(sign * it);
    let (start, end) = (sign * start, sign * end);
    let both = ladder.iter().rev().map(|it| -it).chain(ladder.iter().copied());
    let mut rungs = Vec::from_iter(both.filter(|it| start < *it && *it <= end));
    if start >= end || !holds(start + 1) {
        return sign * start;
    }
    let mut good = start + 1;
    while let Some(&far) =
        rungs.get(if is_costly { 8.min(rungs.len().saturating_sub(1)) } else { rungs.len() / 2 })
    {
        if holds(far) {
            good = good.max(far);
            rungs.retain(|&it| it > far);
        } else {
            rungs.retain(|&it| it < far);
            good = rungs[..rungs.partition_point(|&it| holds(it))]
                .last()
                .map_or(good, |&it| good.max(it));
            let mut bad = rungs.iter().copied().find(|&it| it > good).unwrap_or(far);
            let mut next = good + 1;
            while next < bad {
                if holds(next) {
                    good = next
                } else {
                    bad = next
                }
                next = good.midpoint(bad).max(good + 1);
            }
            break;
        }
    }
    sign * good
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_is_found_exactly_whether_or_not_it_is_round() {
        for (least, greatest) in
            [(-1000, 1000), (0, 7), (3, 123_456), (-MAX_VALUE, MAX_VALUE), (5, 6)]
        {
            for is_costly in [false, true] {
                let ends = [-MAX_VALUE, MAX_VALUE]
                    .map(|end| furthest(5, end, is_costly, &|it| (least..=greatest).contains(&it)));
                assert_eq!(ends, [least, greatest]);
            }
        }
    }
}
