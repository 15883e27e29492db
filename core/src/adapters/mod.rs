//! Spaces made of what people have already.

mod arbitrary;
mod drawn;
mod strategy;

pub use arbitrary::from_arbitrary;
pub use drawn::Drawn;
pub use strategy::from_strategy;

#[cfg(test)]
mod tests;
