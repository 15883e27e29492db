//! `banrye corpus`.

mod add;
mod keys;
mod review;

pub use review::run;
