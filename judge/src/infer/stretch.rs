//! Which bounds are only what the samples happen to have. A search that finds nothing within them goes
//! somewhat beyond; `banrye_stretch.h` says how far.

use std::collections::BTreeSet;

use super::layout::Field;
use super::rules::{Length, Rules, Values, groups, number};

/// No more different values than this may well be kinds, such as directions.
const FEW_KINDS: i64 = 4;

/// The fields whose values or lengths probably go on beyond the samples'.
pub(super) fn open_fields(rules: &Rules<'_>, counts: &BTreeSet<Field>) -> BTreeSet<Field> {
    let is_open = |&field: &Field| {
        let seen = &rules.notes.values[field];
        match &rules.values[field] {
            Values::Whole(_) if counts.contains(&field) => true,
            Values::Whole(rule) => {
                let (least, greatest) = rule.range;
                let width = greatest.saturating_sub(least).saturating_add(1);
                let different = BTreeSet::from_iter(seen.iter().map(number)).len() as i64;
                let is_listed = groups(seen).any(|it| it.len() > 1);
                let are_kinds = is_listed && least <= 1 && greatest <= FEW_KINDS;
                let is_filled = different == width && seen.len() as i64 >= 2 * width;
                !(are_kinds || is_filled)
            }
            Values::Word { length: Length::Between(least, most), .. } => {
                least < most || (seen.len() == 1 && *most > 1)
            }
            _ => false,
        }
    };
    (0..rules.values.len()).filter(is_open).collect()
}
