//! The switches of the astronaut's references, which no stored answer depends on.

use banrye_model::TextInput;
use banrye_model::astronaut::{Answer, Input};
use banrye_reference::astronaut::{naive, planted};

#[test]
fn the_naive_budget_counts_cells_times_seconds() {
    // Eight cells, simulated at each of the seconds 0 to 5.
    let input = Input::parse("0 2 2 2 2\n1 1\n0 0\n0 0\n").unwrap();
    assert_eq!(naive::solve(&input, 8 * 6), Some(Answer(Some(5))));
    assert_eq!(naive::solve(&input, 8 * 6 - 1), None);
}

#[test]
fn a_stream_that_does_not_wrap_around_spares_the_ship() {
    let input = Input::parse("1 2 2 2 2\n1 1\n0 0\n0 0\n2 1 0\n").unwrap();
    assert_eq!(planted::solve(&input, None), Ok(Answer(None)));
    assert_eq!(planted::solve(&input, Some(planted::Mistake::NoWrapAround)), Ok(Answer(Some(5))));
}
