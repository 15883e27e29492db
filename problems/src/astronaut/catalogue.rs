//! Every implementation of the problem, with what is known to be wrong in the faulty ones.

use banrye_core::{Abort, fuel_left};
use banrye_model::astronaut::{Answer, Input};
use banrye_reference::astronaut::planted::Mistake;
use banrye_reference::astronaut::{naive, notes, planted};
use banrye_solvers::astronaut::Solver;

use crate::catalogue::{Fault, Implementation, planted, with_scratch};

pub(super) const IMPLEMENTATIONS: &[Implementation<Input, Answer>] = &[
    Implementation {
        name: "solver",
        summary: "Floods whole rows at once, in order of lateness.",
        fault: None,
        function: with_scratch!(Solver, solve),
    },
    Implementation {
        name: "naive",
        summary: "Spreads the black holes second by second.",
        fault: None,
        function: || Box::new(|input| naive::solve(input, fuel_left()).ok_or(Abort::OutOfFuel)),
    },
    Implementation {
        name: "notes-fifo",
        summary: "The notes' FIFO search, which queues a cell again when its time improves.",
        fault: None,
        function: with_scratch!(notes::FifoSearch, solve),
    },
    Implementation {
        name: "tie-is-safe",
        summary: "It lets him enter a cell in the same second as a black hole.",
        fault: Fault::strict("His arrival must be strictly earlier than the black hole's."),
        function: planted!(Mistake::TieIsSafe),
    },
    Implementation {
        name: "one-way-gate",
        summary: "It uses the gate only from dimension 1 to dimension 2.",
        fault: Fault::strict(
            "Allow the trip back: going out and back again can pass a black hole.",
        ),
        function: planted!(Mistake::OneWayGate),
    },
    Implementation {
        name: "visited-when-queued",
        summary: "It marks a cell visited when it is queued, so a gate arrival hides a faster walk.",
        fault: Fault::strict(
            "Keep the best time for each cell, and queue it again when that improves.",
        ),
        function: planted!(Mistake::VisitedWhenQueued),
    },
    Implementation {
        name: "unchecked-gate-arrival",
        summary: "It does not test for a black hole where the gate puts him down.",
        fault: Fault::strict("Test the arrival cell at the time of departure plus 3."),
        function: planted!(Mistake::UncheckedGateArrival),
    },
    Implementation {
        name: "trip-cancelled",
        summary: "It cancels a trip when a black hole reaches the departure cell.",
        fault: Fault::strict("He is safe during the trip: test only the arrival cell."),
        function: planted!(Mistake::TripCancelled),
    },
    Implementation {
        name: "gate-after-walking",
        summary: "It tests for the gate only after a walking step, and misses it at time 0.",
        fault: Fault::strict(
            "Test for the gate when a cell is taken from the queue, the start included.",
        ),
        function: planted!(Mistake::GateOnlyAfterWalking),
    },
    Implementation {
        name: "never-is-cells",
        summary: "It uses N·M+1 as the time of a cell that is never swallowed.",
        fault: Fault::strict("Time spent in the other dimension counts too: use a real infinity."),
        function: planted!(Mistake::NeverIsCellCount),
    },
    Implementation {
        name: "no-wrap-around",
        summary: "Its stream stops at the last cell.",
        fault: Fault::strict("Let the last cell of the stream lead to (0,0)."),
        function: planted!(Mistake::NoWrapAround),
    },
];
