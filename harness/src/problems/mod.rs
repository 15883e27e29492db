//! The built-in problems: the only place that knows them by name.

pub mod astronaut;
mod geometry;
mod marked;
pub mod robot;
mod splice;
pub mod voyager;

use banrye_model::TextInput;

pub use astronaut::Astronaut;
pub use robot::Robot;
pub use voyager::Voyager;

use crate::builtin::{About, Builtin};
use crate::picture::Picture;

/// A built-in problem chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuiltinId {
    /// BOJ 3987.
    Voyager,
    /// BOJ 30055.
    Astronaut,
    /// BOJ 14503.
    Robot,
}

/// Evaluates an expression with `$B` naming the type of the problem that `$id` stands for.
#[macro_export]
macro_rules! with_builtin {
    ($id:expr, $B:ident => $body:expr) => {
        $crate::with_builtin!(@each Voyager Astronaut Robot; $id, $B, $body)
    };
    (@each $($problem:ident)*; $id:expr, $B:ident, $body:expr) => {
        match $id {
            $($crate::problems::BuiltinId::$problem => {
                type $B = $crate::problems::$problem;
                $body
            })*
        }
    };
}

impl BuiltinId {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Voyager, Self::Astronaut, Self::Robot];

    /// The one with this name or number.
    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|id| name == id.name() || name == id.about().number.to_string())
    }

    /// Its name and limits.
    pub fn about(self) -> About {
        with_builtin!(self, B => B::ABOUT)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        self.about().name
    }

    /// Draws an input given as text, unless it does not parse.
    pub fn draw(self, text: &str) -> Option<Picture> {
        with_builtin!(self, B => TextInput::parse(text).ok().map(|input| B::draw(&input)))
    }
}
