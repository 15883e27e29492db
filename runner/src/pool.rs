//! Reusable state that threads borrow in turn.

use parking_lot::Mutex;

/// Holds as many items as have been in use at once.
pub struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// An idle item, if there is one.
    pub fn take(&self) -> Option<T> {
        self.0.lock().pop()
    }

    /// Makes an item available.
    pub fn put(&self, item: T) {
        self.0.lock().push(item);
    }
}
