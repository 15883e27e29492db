//! `banrye verify FOLDER --tests`: how strong are a problem's own tests?
//!
//! The tests are made into files (`cases`), and every solution runs on them as under a judge (`table`).
//! What they leave untouched is then searched for (`gaps`). The first two are kept in the cache, so that
//! after an edit only that solution runs again.

mod cases;
mod gaps;
mod referee;
mod table;

pub use cases::Case;
pub use gaps::{Examination, Gaps};
pub use referee::Cell;
pub use table::{Row, Table, Unmet};
