//! Phrases for stored cases.

use banrye_core::engine::corpus::{Case, Reach};
use banrye_problems::BuiltinId;
use banrye_problems::picture::Picture;

use super::text::{count, listed};

/// What a problem's sizes count.
pub fn unit(problem: &str) -> &'static str {
    if BuiltinId::find(problem).is_some() { "cell" } else { "token" }
}

pub fn size(case: &Case) -> String {
    count(case.size, unit(&case.problem))
}

pub fn picture(case: &Case) -> Option<Picture> {
    BuiltinId::find(&case.problem)?.draw(&case.input)
}

/// The weak spots of a problem's cases. One whose programs are not at hand has none to show.
pub fn gaps(reach: &Reach) -> Vec<[String; 2]> {
    let by_one_case =
        reach.faults.iter().filter(|(_, cases)| cases.len() == 1).map(|it| it.0.clone());
    let (has_faults, is_builtin) =
        (!reach.faults.is_empty(), BuiltinId::find(&reach.problem).is_some());
    let gaps = [
        (has_faults, "faults that nothing refutes", &reach.surviving),
        (has_faults, "faults that only one case refutes", &by_one_case.collect()),
        (is_builtin, "faults left to the extreme families", &reach.left_to_extremes),
        (is_builtin, "behaviours that no case reaches", &reach.unreached),
    ];
    gaps.iter()
        .filter(|it| it.0)
        .map(|(_, heading, names)| [heading.to_string(), listed(names)])
        .collect()
}
