//! A value together with the way in which it was made.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An input of [`from_strategy`](crate::from_strategy) or [`from_arbitrary`](crate::from_arbitrary).
/// It dereferences to the value, and remembers how that was drawn, so that it can be shrunk.
///
/// It is printed as [RON](https://docs.rs/ron), and its size is its number of scalars, with one for
/// each character of a string.
#[derive(Clone)]
pub struct Drawn<T> {
    value: T,
    pub(super) text: String,
    /// What the adapter made it from. One that was read from a file has none, and is not shrunk.
    pub(super) recipe: Option<Vec<u8>>,
}

impl<T: Serialize + DeserializeOwned> Drawn<T> {
    pub(super) fn new(value: T, recipe: Vec<u8>) -> Option<Self> {
        Some(Self { text: ron::to_string(&value).ok()? + "\n", value, recipe: Some(recipe) })
    }

    /// The text is kept as it is, since a hash map would be printed in another order each time.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let value = ron::from_str(text).map_err(|error| error.to_string())?;
        Ok(Self { value, text: format!("{}\n", text.trim()), recipe: None })
    }

    pub(super) fn size(&self) -> usize {
        let (mut size, mut quote, mut in_word) = (0, None, false);
        let mut characters = self.text.chars();
        while let Some(next) = characters.next() {
            match (quote, next) {
                (None, '"' | '\'') => quote = Some(next),
                (None, _) => {
                    let is_word = next.is_alphanumeric() || "-._".contains(next);
                    // A word before a colon names a field.
                    size += usize::from(in_word && !is_word && next != ':');
                    in_word = is_word;
                }
                (Some(open), _) if next == open => quote = None,
                (Some(_), _) => {
                    size += 1;
                    _ = (next == '\\').then(|| characters.next());
                }
            }
        }
        size
    }
}

impl<T> Deref for Drawn<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> fmt::Debug for Drawn<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_end())
    }
}

impl<T> PartialEq for Drawn<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> Eq for Drawn<T> {}

impl<T> PartialOrd for Drawn<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Drawn<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.cmp(&other.text)
    }
}

impl<T> Hash for Drawn<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
