//! A problem's behaviours as a table.

/// Declares a problem's `BEHAVIOURS`, and the enum `Seen` that indexes them.
macro_rules! behaviours {
    (@Strict $($words:literal),*) => { banrye_core::Behaviour::new($($words),*) };
    (@Relaxed $($words:literal),*) => { banrye_core::Behaviour::relaxed($($words),*) };
    ($($variant:ident, $domain:ident, $name:literal, $meaning:literal;)*) => {
        #[derive(Clone, Copy)]
        enum Seen { $($variant),* }

        impl From<Seen> for usize {
            fn from(seen: Seen) -> usize {
                seen as usize
            }
        }

        pub(super) const BEHAVIOURS: &[banrye_core::Behaviour] =
            &[$(behaviours!(@$domain $name, $meaning)),*];
    };
}
pub(crate) use behaviours;
