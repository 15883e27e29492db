//! A program that is built when it is first needed, since a person is waiting for the others.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use banrye_runner::BuildError;

use super::builds::gist;
use super::warnings::Warnings;

type Built<T> = Result<T, Arc<BuildError>>;
type Build<'a, T> = Box<dyn FnOnce() -> Built<T> + Send + 'a>;

pub(super) struct Deferred<'a, T>(LazyLock<Built<T>, Build<'a, T>>);

impl<'a, T> Deferred<'a, T> {
    pub fn new(build: impl FnOnce() -> Result<T, BuildError> + Send + 'a) -> Self {
        Self(LazyLock::new(Box::new(|| build().map_err(Arc::new))))
    }

    /// One of several, so that its refusal is a warning: the others may be enough.
    pub fn optional(
        path: &'a Path,
        warnings: &Arc<Warnings>,
        build: impl FnOnce(&Path) -> Result<T, BuildError> + Send + 'a,
    ) -> Self {
        let warnings = Arc::clone(warnings);
        Self::new(move || build(path).inspect_err(|error| warnings.leave_out(path, &gist(error))))
    }

    /// Builds it if need be.
    pub fn get(&self) -> Result<&T, &Arc<BuildError>> {
        self.0.as_ref()
    }

    /// The same if that takes no waiting.
    pub fn peek(&self) -> Option<Result<&T, &Arc<BuildError>>> {
        LazyLock::get(&self.0).map(Result::as_ref)
    }

    pub fn ready(&self) -> Option<&T> {
        self.peek()?.ok()
    }
}

/// Builds those that are still to be built, side by side.
pub(super) fn build_all<'d, 'a: 'd, T: Send + Sync + 'd>(
    all: impl IntoIterator<Item = &'d Deferred<'a, T>>,
) {
    let pending: Vec<_> = all.into_iter().filter(|it| it.peek().is_none()).collect();
    let queue = parking_lot::Mutex::new(pending.iter());
    let work = || std::iter::from_fn(|| queue.lock().next()).for_each(|it| _ = it.get());
    std::thread::scope(|scope| {
        (0..cores().min(pending.len())).for_each(|_| drop(scope.spawn(work)))
    });
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
