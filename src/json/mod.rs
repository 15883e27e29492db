//! The JSON output. Its fields are part of the promised interface, so they are spelled out here
//! and never derived from an internal type.

mod audit;
mod catalogue;
mod check;
pub mod corpus;
mod verify;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use banrye_harness::check::Doubt;
use serde_json::{Value, json};

pub use audit::audits;
pub use catalogue::catalogue;
pub use check::check;
pub use verify::verification;

static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

pub fn print(value: &Value) -> Result<()> {
    HAS_PRINTED.store(true, Relaxed);
    crate::terminal::print_plain(&format!("{value:#}\n"))
}

/// Prints the error if `--json` was given and no object has been printed. The arguments are looked
/// at directly, since they may be what is wrong.
pub fn report_error(message: &str) {
    let is_wanted =
        std::env::args_os().take_while(|word| word != "--").any(|word| word == "--json");
    if is_wanted && !HAS_PRINTED.load(Relaxed) {
        // Standard error has the message too.
        let _ = print(&json!({ "error": message.trim_end() }));
    }
}

fn seconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn doubt(doubt: &Doubt) -> String {
    format!("{}\n{}", doubt.reason, doubt.evidence)
}
