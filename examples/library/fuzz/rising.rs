#![no_main]

use banrye_core::{Drawn, Problem};
use std::sync::LazyLock;

static PROBLEM: LazyLock<Problem<Drawn<Vec<i32>>, usize>> = LazyLock::new(rising::problem);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PROBLEM.fuzz(bytes));
