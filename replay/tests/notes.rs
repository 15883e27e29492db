//! Where the notes' programs go wrong, they do so as the notes describe.

use banrye_model::TextInput;
use banrye_model::robot::Answer;
use banrye_reference::robot::notes as robot;
use banrye_reference::{Abort, voyager};

fn input<I: TextInput>(text: &str) -> I {
    I::parse(&text.replace(',', "\n")).unwrap()
}

#[test]
fn the_debug_print_shows_the_stop_counter_at_each_arrival() {
    let printed = |text| {
        let mut printed = Vec::new();
        voyager::notes::first_attempt(&input(text), |count| printed.push(count));
        printed
    };
    assert_eq!(printed(r"2 2, /\, \., 2 2"), [0, 0]);
    assert_eq!(printed(r"3 2, /\, .., \/, 2 1"), [0, 1, 2, 3]);
}

#[test]
fn the_uninitialised_total_is_too_high_by_a_constant() {
    assert_eq!(robot::version_2(&input("1 1, 0 0 0, 0")), Ok(Answer(21_846)));
    assert_eq!(robot::version_2(&input("1 2, 0 0 0, 0 0")), Ok(Answer(21_847)));
}

#[test]
fn a_read_outside_an_open_room_is_reported_on_each_side() {
    for (heading, row, col) in [(0, 0, -1), (1, -1, 0), (2, 0, 1), (3, 1, 0)] {
        let room = input(&format!("1 1, 0 0 {heading}, 0"));
        for program in [robot::version_1, robot::version_2_zeroed, robot::attempt_3_checked] {
            assert_eq!(program(&room), Err(Abort::OutsideGrid { row, col }));
        }
    }
}

#[test]
fn a_robot_that_leaves_the_room_never_stops() {
    assert_eq!(robot::attempt_3_unbounded(&input("1 1, 0 0 0, 0")), Err(Abort::NoHalt));
    let walled = input("3 3, 1 1 0, 1 1 1, 1 0 1, 1 1 1");
    assert_eq!(robot::attempt_3_reconstructed(&walled), Err(Abort::NoHalt));
}
