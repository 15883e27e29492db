//! Every implementation of the problem, with what is known to be wrong in the faulty ones.

use banrye_core::Abort;
use banrye_model::voyager::{Answer, Input};
use banrye_reference::voyager::planted::Mistake;
use banrye_reference::voyager::{naive, notes, planted};
use banrye_solvers::voyager::Solver;

use crate::catalogue::{Fault, Implementation, Instance, planted, with_scratch};

pub(super) const IMPLEMENTATIONS: &[Implementation<Input, Answer>] = &[
    Implementation {
        name: "solver",
        summary: "Jumps from planet to planet.",
        fault: None,
        function: with_scratch!(Solver, solve),
    },
    Implementation {
        name: "naive",
        summary: "Moves one cell a second, with a set of seen states.",
        fault: None,
        function: || Box::new(|input| Ok(naive::solve(input))),
    },
    Implementation {
        name: "notes-1-no-print",
        summary: "The notes' first attempt without its debug print: no padding, a stop counter.",
        fault: None,
        function: || Box::new(|input| Ok(notes::first_attempt(input, |_| {}))),
    },
    Implementation {
        name: "notes-2",
        summary: "The notes' accepted program: a border of black holes, and the first step before the loop.",
        fault: None,
        function: with_scratch!(notes::Padded, step_first),
    },
    Implementation {
        name: "notes-3",
        summary: "The notes' accepted variant, in which setting out counts as an arrival.",
        fault: None,
        function: with_scratch!(notes::Padded, test_first),
    },
    Implementation {
        name: "notes-1",
        summary: "A leftover debug print shows the stop counter at each return to the probe.",
        fault: Fault::strict(
            "Remove the print; the loop condition is right, and no padding is needed.",
        ),
        function: || Box::new(with_debug_print),
    },
    Implementation {
        name: "cutoff-cells",
        summary: "It calls a signal endless after N·M steps.",
        fault: Fault::strict(
            "A finite signal can last almost 2·N·M seconds: wait 4·N·M, or test for a repeated cell and heading.",
        ),
        function: planted!(Mistake::CutoffAtCellCount(1)),
    },
    Implementation {
        name: "cutoff-10000",
        summary: "It calls a signal endless after 10,000 steps.",
        fault: Fault::strict(
            "A finite signal can last about 498,000 seconds: test for a repeated cell and heading.",
        ),
        function: planted!(Mistake::CutoffAt(10_000)),
    },
    Implementation {
        name: "cutoff-250000",
        summary: "It calls a signal endless after 250,000 steps.",
        fault: Fault::strict(
            "A finite signal can last about 498,000 seconds: test for a repeated cell and heading.",
        ),
        function: planted!(Mistake::CutoffAt(250_000)),
    },
    Implementation {
        name: "visited-no-heading",
        summary: "It marks cells visited without the heading, so a crossing looks like a loop.",
        fault: Fault::strict(
            "Call it endless only when it is in the same cell with the same heading again.",
        ),
        function: planted!(Mistake::VisitedWithoutHeading),
    },
    Implementation {
        name: "mixed-headings",
        summary: "It stores the heading after a reflection, but tests the one before.",
        fault: Fault::strict(
            "Store and test the same heading, both before or both after the reflection.",
        ),
        function: planted!(Mistake::MixedHeadings),
    },
    Implementation {
        name: "any-return",
        summary: "It calls any return to the probe's cell endless.",
        fault: Fault::strict(
            "A signal may cross that cell sideways: compare the heading with the first one too.",
        ),
        function: planted!(Mistake::AnyReturn),
    },
    Implementation {
        name: "no-loop-test",
        summary: "Its test for an endless signal never fires.",
        fault: Fault::strict(
            "Stop when the signal is in the probe's cell with its first heading again.",
        ),
        function: planted!(Mistake::NoLoopTest),
    },
    Implementation {
        name: "ignores-black-holes",
        summary: "It lets the signal pass through `C`.",
        fault: Fault::strict("End the signal when it enters `C`, and count that step."),
        function: planted!(Mistake::IgnoresBlackHoles),
    },
    Implementation {
        name: "last-step-uncounted",
        summary: "It does not count the last step.",
        fault: Fault::strict("The step that leaves the grid or enters `C` takes a second too."),
        function: planted!(Mistake::LastStepUncounted),
    },
    Implementation {
        name: "hole-step-uncounted",
        summary: "It counts the step off the grid, but not the step into `C`.",
        fault: Fault::strict("Count the step before looking at what the cell holds."),
        function: planted!(Mistake::BlackHoleStepUncounted),
    },
    Implementation {
        name: "last-tie-wins",
        summary: "Among equally long directions it keeps the last.",
        fault: Fault::strict(
            "Try U, R, D, L in that order, and replace the best only on a strictly longer time.",
        ),
        function: planted!(Mistake::LastTieWins),
    },
];

fn with_debug_print(input: &Input) -> Result<Answer, Abort> {
    let mut printed = String::new();
    let answer = notes::first_attempt(input, |count| printed += &format!("{count}\n"));
    if printed.is_empty() { Ok(answer) } else { Err(Abort::Printed(format!("{printed}{answer}"))) }
}

const fn cutoff_cells(function: fn() -> Instance<Input, Answer>) -> Implementation<Input, Answer> {
    Implementation { name: "cutoff-cells", summary: "", fault: None, function }
}

pub(super) const VARIANTS: &[Implementation<Input, Answer>] = &[
    cutoff_cells(planted!(Mistake::CutoffAtCellCount(2))),
    cutoff_cells(planted!(Mistake::CutoffAtCellCount(0))),
    cutoff_cells(planted!(Mistake::CutoffAtCellCount(-1))),
];
