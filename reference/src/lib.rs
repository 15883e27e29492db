//! What the optimized solvers are compared with. For each problem:
//!
//! - `naive`: the statement acted out literally, short enough to check by eye;
//! - `notes`: the programs of the blog posts that the project began from;
//! - `planted`: one plain solver with a switch for each known mistake.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON and the stored
//! files; anything here may change in any release.
//!
//! Nothing here shares logic with the solvers, and a `naive` module shares none with its
//! neighbours. Faulty programs run on fuel and checked reads, so none hangs or has undefined
//! behaviour: they end with an [`Abort`].

pub mod astronaut;
pub mod robot;
pub mod voyager;

/// Why a modelled program gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abort {
    /// It took more steps than any halting run can.
    NoHalt,
    /// It read a cell outside the N×M grid.
    OutsideGrid {
        /// The row index that it used.
        row: i32,
        /// The column index that it used.
        col: i32,
    },
    /// It read its table of four directions with this index.
    OutsideDirections(i32),
}

/// A budget of steps that stands in for an endless loop.
struct Fuel(usize);

impl Fuel {
    #[inline]
    fn burn(&mut self) -> Result<(), Abort> {
        self.0 = self.0.checked_sub(1).ok_or(Abort::NoHalt)?;
        Ok(())
    }
}
