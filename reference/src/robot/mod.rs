//! The robot problem's naive reference, notes' programs and planted faults.

pub mod naive;
pub mod notes;
pub mod planted;
