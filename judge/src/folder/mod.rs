//! Any problem, given as a folder of programs: a correct solution, and a validator or generators.
//!
//! A testlib validator is a description of the input. Compiled against our own header (see
//! `judge/testlib/`), it can also draw inputs, enumerate them, and say which number in an input
//! counts what. That makes it a space, and the folder's solutions and checker are its oracle.

mod anatomy;
mod answers;
pub mod audit;
mod builds;
mod checker;
mod climb;
mod contents;
mod deferred;
mod drawing;
mod fuzzing;
mod generator;
mod guesses;
mod helper;
mod literals;
mod metadata;
mod norm;
mod open;
mod options;
mod oracle;
mod reach;
mod reference;
mod reply;
mod roles;
mod sources;
mod space;
mod test_data;
mod text;
mod validator;
mod walk;
mod warnings;

pub use builds::TestlibSource;
pub use contents::{Contents, ContentsError};
pub use fuzzing::parse_everything;
pub use open::Folder;
pub use options::Options;
pub use reach::Bound;
pub use text::Text;
pub use warnings::FolderError;
