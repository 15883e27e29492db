//! Each built-in problem's input and answer types, text format and limits.
//!
//! **Internal to banrye.** The promised interface is the command line, its JSON and the stored
//! files; anything here may change in any release.
//!
//! There is no neighbour, reflection or stream helper in this crate, on purpose: the solvers and
//! the references both depend on it, and a bug that both sides share is invisible to a
//! differential test.

pub mod astronaut;
mod domain;
mod error;
mod grid;
pub mod robot;
mod scanner;
pub mod voyager;

use std::fmt::{Debug, Display};
use std::hash::Hash;

pub use domain::{Breach, Domain};
pub use error::ParseError;
pub use grid::{Grid, Point};

/// An input of a built-in problem. `Display` prints it as the judge would give it.
pub trait TextInput: Clone + Debug + Display + Hash + Ord + Send + Sync + 'static {
    /// Reads an input of either domain.
    fn parse(text: &str) -> Result<Self, ParseError>;

    /// Whether the value keeps the limits of the relaxed domain, as every parsed one does.
    fn is_well_formed(&self) -> bool;

    /// The first rule of the strict domain that a well-formed input breaks.
    fn breach(&self) -> Option<Breach>;

    /// The number of grid cells.
    fn cells(&self) -> usize;

    /// The narrowest domain that holds a well-formed input.
    fn domain(&self) -> Domain {
        match self.breach() {
            None => Domain::Strict,
            Some(_) => Domain::Relaxed,
        }
    }

    /// Whether the value is a valid input of `domain`.
    fn is_valid_in(&self, domain: Domain) -> bool {
        self.is_well_formed() && self.domain() <= domain
    }
}
