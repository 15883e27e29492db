//! The JSON output. Its fields are part of the promised interface, so they are spelled out here
//! and never derived from an internal type.

mod audit;
mod catalogue;
mod check;
pub mod corpus;
mod verify;

use anyhow::Result;
use banrye_harness::check::Doubt;
use serde_json::Value;

pub use audit::audits;
pub use catalogue::catalogue;
pub use check::check;
pub use verify::verification;

pub fn print(value: &Value) -> Result<()> {
    crate::terminal::print_plain(&format!("{value:#}\n"))
}

fn seconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn doubt(doubt: &Doubt) -> String {
    format!("{}\n{}", doubt.reason, doubt.evidence)
}
