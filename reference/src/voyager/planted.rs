//! A plain solver with a switch for each known mistake.

use banrye_model::voyager::{Answer, Cell, Direction, Input, Lifetime};
use banrye_model::{Grid, TextInput};

use super::notes::{reflect, step};
use crate::{Abort, Fuel};

/// A mistake that the plain solver can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A signal is endless after N·M steps, plus this many: where a program counts its steps
    /// decides the last one or two.
    CutoffAtCellCount(i32),
    /// A signal is endless after this many steps.
    CutoffAt(u32),
    /// A signal is endless when it enters any cell twice.
    VisitedWithoutHeading,
    /// The outgoing heading is stored, but the incoming one is tested.
    MixedHeadings,
    /// A signal is endless when it returns to the probe.
    AnyReturn,
    /// The loop test never fires.
    NoLoopTest,
    /// `C` is empty space.
    IgnoresBlackHoles,
    /// The last step is not counted.
    LastStepUncounted,
    /// The last step is counted when it leaves the grid, but not when it enters `C`.
    BlackHoleStepUncounted,
    /// The last of the longest directions wins.
    LastTieWins,
}

/// Solves the input, making `mistake` if there is one.
pub fn solve(input: &Input, mistake: Option<Mistake>) -> Result<Answer, Abort> {
    let mut best = Answer { direction: Direction::Up, lifetime: lifetime(input, 0, mistake)? };
    for (heading, direction) in Direction::ALL.into_iter().enumerate().skip(1) {
        if best.lifetime == Lifetime::Endless {
            break;
        }
        let lifetime = lifetime(input, heading, mistake)?;
        let wins_tie = mistake == Some(Mistake::LastTieWins) && lifetime == best.lifetime;
        if lifetime > best.lifetime || wins_tie {
            best = Answer { direction, lifetime };
        }
    }
    Ok(best)
}

fn lifetime(input: &Input, first: usize, mistake: Option<Mistake>) -> Result<Lifetime, Abort> {
    let makes = |this| mistake == Some(this);
    let states = 4 * input.cells();
    let cutoff = match mistake {
        Some(Mistake::CutoffAtCellCount(extra)) => {
            (input.cells() as u32).saturating_add_signed(extra)
        }
        Some(Mistake::CutoffAt(steps)) => steps,
        _ => u32::MAX,
    };
    let remembers = makes(Mistake::VisitedWithoutHeading) || makes(Mistake::MixedHeadings);
    let rows_remembered = if remembers { input.grid.rows() } else { 0 };
    let mut left_by = Grid::filled(rows_remembered, input.grid.cols(), [false; 4]);

    // A loop test that can fire at all does so within two laps.
    let mut fuel = Fuel(2 * states + 2);
    let (mut at, mut heading, mut seconds) = (input.probe, first, 0);
    loop {
        fuel.burn()?;
        at = step(at, heading);
        seconds += 1;
        if seconds > cutoff {
            return Ok(Lifetime::Endless);
        }
        let outside = !input.grid.contains(at);
        if outside || (input.grid[at] == Cell::BlackHole && !makes(Mistake::IgnoresBlackHoles)) {
            let uncounted = makes(Mistake::LastStepUncounted)
                || (makes(Mistake::BlackHoleStepUncounted) && !outside);
            return Ok(Lifetime::Seconds(seconds - u32::from(uncounted)));
        }
        let incoming = heading;
        heading = reflect(input.grid[at], incoming);
        let endless = match mistake {
            Some(Mistake::VisitedWithoutHeading) => left_by[at].contains(&true),
            Some(Mistake::MixedHeadings) => left_by[at][incoming],
            Some(Mistake::AnyReturn) => at == input.probe,
            Some(Mistake::NoLoopTest) => false,
            // A true loop would reach any cut-off, so there is no need to wait for it.
            _ => at == input.probe && heading == first,
        };
        if endless {
            return Ok(Lifetime::Endless);
        }
        if remembers {
            left_by[at][heading] = true;
        }
    }
}
