//! The naive astronaut gives up when its budget says so, and no sooner.

use banrye_model::TextInput;
use banrye_model::astronaut::{Answer, Input};
use banrye_reference::astronaut::naive;

#[test]
fn the_budget_counts_cells_times_seconds() {
    // Eight cells, simulated at each of the seconds 0 to 5.
    let input = Input::parse("0 2 2 2 2\n1 1\n0 0\n0 0\n").unwrap();
    assert_eq!(naive::solve(&input, 8 * 6), Some(Answer(Some(5))));
    assert_eq!(naive::solve(&input, 8 * 6 - 1), None);
}
