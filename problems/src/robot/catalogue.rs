//! Every implementation of the problem, with what is known to be wrong in the faulty ones.

use banrye_model::robot::{Answer, Input};
use banrye_reference::robot::planted::Mistake;
use banrye_reference::robot::{naive, notes, planted};
use banrye_solvers::robot::Solver;

use crate::catalogue::{Fault, Implementation, modelled, planted, with_scratch};

pub(super) const IMPLEMENTATIONS: &[Implementation<Input, Answer>] = &[
    Implementation {
        name: "solver",
        summary: "A state machine on a padded map.",
        fault: None,
        function: with_scratch!(Solver, solve),
    },
    Implementation {
        name: "naive",
        summary: "Follows the robot's rules line by line.",
        fault: None,
        function: || Box::new(|input| Ok(naive::solve(input))),
    },
    Implementation {
        name: "notes-1",
        summary: "The notes' version 1 reads the cell ahead before its range test.",
        fault: Fault::relaxed("Test the range before reading the cell."),
        function: || Box::new(|input| modelled(notes::version_1(input))),
    },
    Implementation {
        name: "notes-2-zeroed",
        summary: "The notes' version 2, with its total zeroed, reads the cell ahead before its range test.",
        fault: Fault::relaxed("Test the range before reading the cell."),
        function: || Box::new(|input| modelled(notes::version_2_zeroed(input))),
    },
    Implementation {
        name: "notes-2",
        summary: "The notes' version 2 never initialises its total of cleaned cells.",
        fault: Fault::strict("Start the total at 0."),
        function: || Box::new(|input| modelled(notes::version_2(input))),
    },
    Implementation {
        name: "notes-3-checked",
        summary: "The notes' early attempt has no range tests, and reads outside an open room.",
        fault: Fault::relaxed("Treat everything outside the room as wall."),
        function: || Box::new(|input| modelled(notes::attempt_3_checked(input))),
    },
    Implementation {
        name: "notes-3-unbounded",
        summary: "The notes' early attempt has no range tests, and takes the outside for dirty floor.",
        fault: Fault::relaxed("Treat everything outside the room as wall."),
        function: || Box::new(|input| modelled(notes::attempt_3_unbounded(input))),
    },
    Implementation {
        name: "notes-3-reconstructed",
        summary: "Our reconstruction of the notes' early attempt backs up without testing for a wall.",
        fault: Fault::strict("Stop when the cell behind is a wall."),
        function: || Box::new(|input| modelled(notes::attempt_3_reconstructed(input))),
    },
    Implementation {
        name: "backtracking",
        summary: "When stuck, it returns the way it came, as a depth-first search does.",
        fault: Fault::strict(
            "Back up one cell against the current heading, and stop for good at a wall.",
        ),
        function: planted!(Mistake::Backtracking),
    },
    Implementation {
        name: "turns-right",
        summary: "It turns right.",
        fault: Fault::strict("Turn left: the next heading is (d + 3) % 4."),
        function: planted!(Mistake::TurnsRight),
    },
    Implementation {
        name: "looks-before-turning",
        summary: "It tries the cell ahead before it turns.",
        fault: Fault::strict("Turn left first, even when the cell ahead is dirty."),
        function: planted!(Mistake::LooksBeforeTurning),
    },
    Implementation {
        name: "negative-heading",
        summary: "It turns with (d - 1) % 4, which is negative for north in C and Java.",
        fault: Fault::strict("Turn with (d + 3) % 4."),
        function: planted!(Mistake::NegativeHeading),
    },
    Implementation {
        name: "rows-for-columns",
        summary: "Its range test compares the column with N.",
        fault: Fault::strict("Compare the column with M."),
        function: planted!(Mistake::RowsForColumns),
    },
    Implementation {
        name: "cleaned-is-wall",
        summary: "It treats a cleaned cell as a wall when it backs up.",
        fault: Fault::strict("Mark cleaned cells differently from walls; only a wall stops it."),
        function: planted!(Mistake::CleanedIsWall),
    },
];
