//! A problem made of Rust functions.

use std::fmt::Debug;
use std::path::PathBuf;

use crate::engine::executor::Executor;
use crate::engine::suite::Suite;
use crate::feedback::{Behaviour, Feedback, MAX_BEHAVIOURS, Observation};
use crate::function::{Function, Role};
use crate::space::Space;
use crate::vote::Vote;

/// A few milliseconds of a tight loop, so that an endless one can be shrunk.
const DEFAULT_FUEL: u64 = 1_000_000;
const DEFAULT_CASES: u64 = 10_000;

/// A [`Space`] of inputs `I`, and functions from them to answers `A`. The [crate](crate) has an
/// example.
pub struct Problem<I, A> {
    name: String,
    pub(crate) vote: Vote<I, A>,
    /// The subjects and the known faults.
    pub(crate) others: Vec<Function<I, A>>,
    pub(crate) feedback: Option<Observer<I>>,
    fuel: u64,
    pub(crate) cases: u64,
    pub(crate) corpus: Option<PathBuf>,
}

impl<I, A> Problem<I, A>
where
    I: Clone + std::hash::Hash + Ord + Send + Sync + 'static,
    A: Clone + Debug + PartialEq + Send + Sync + 'static,
{
    /// A problem with no functions yet. Its corpus is kept in a directory called `name`.
    pub fn new(name: &str, space: impl Space<Input = I> + Send + 'static) -> Self {
        let (references, abstentions, others, feedback, corpus) = Default::default();
        let print = |answer: &A| format!("{answer:?}\n");
        let vote = Vote { space: Box::new(space), references, print, abstentions };
        let (name, fuel, cases) = (name.into(), DEFAULT_FUEL, DEFAULT_CASES);
        Self { name, vote, others, feedback, fuel, cases, corpus }
    }

    /// Adds a function that is trusted, such as a naive one. Where there are several they must all
    /// agree: the first gives the answer, and the others confirm it as far as a little
    /// [fuel](crate::burn) takes them.
    pub fn reference(self, name: &str, function: impl Fn(&I) -> A + Send + Sync + 'static) -> Self {
        self.function(Role::Reference, stateless(name, function))
    }

    /// Adds a function under test, which must give the references' answer.
    pub fn subject(self, name: &str, function: impl Fn(&I) -> A + Send + Sync + 'static) -> Self {
        self.function(Role::Subject, stateless(name, function))
    }

    /// Adds a function with a planted bug. It tests the test, which fails unless it refutes it.
    pub fn known_fault(
        self,
        name: &str,
        function: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        self.function(Role::KnownFault, stateless(name, function))
    }

    /// Adds a [`Function`] in any role.
    pub fn function(mut self, role: Role, mut function: Function<I, A>) -> Self {
        (function.role, function.fuel) = (role, self.fuel);
        if role == Role::Reference { &mut self.vote.references } else { &mut self.others }
            .push(function);
        self
    }

    /// Guides the search. Inputs with a rare behaviour or measure are kept and
    /// [mutated](Space::mutate), and a fuzzer takes each behaviour for coverage.
    ///
    /// # Panics
    ///
    /// If there are more than 64 behaviours.
    ///
    /// ```
    /// use banrye_core::{Observation, Problem, from_arbitrary};
    ///
    /// let matched = |bytes: &[u8]| bytes.iter().zip(b"key").take_while(|(a, b)| a == b).count();
    /// Problem::new("lock", from_arbitrary::<[u8; 3]>())
    ///     .reference("closed", |_| false)
    ///     .known_fault("back door", |bytes| **bytes == *b"key")
    ///     .feedback(&[], move |bytes| Observation::default().measuring([matched(&**bytes)]))
    ///     .cases(100_000)
    ///     .test();
    /// ```
    pub fn feedback(
        self,
        behaviours: &[Behaviour],
        observe: impl Fn(&I) -> Observation + Send + Sync + 'static,
    ) -> Self {
        assert!(behaviours.len() <= MAX_BEHAVIOURS, "a problem may have 64 behaviours at most");
        Self { feedback: Some(Observer(behaviours.into(), Box::new(observe))), ..self }
    }

    /// Sets how often a function may call [`burn`](crate::burn) on one input: a million times,
    /// unless this is called.
    pub fn fuel(mut self, fuel: u64) -> Self {
        self.vote.references.iter_mut().chain(&mut self.others).for_each(|it| it.fuel = fuel);
        Self { fuel, ..self }
    }

    /// Sets how many random inputs a [test](Self::test) runs: ten thousand, unless this is called.
    /// The variable `BANRYE_CASES` overrules it.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// Keeps each counterexample, with its answer, in `directory/name/`. Commit those files: tests
    /// run them first, and hold the references to their answers.
    pub fn corpus(self, directory: impl Into<PathBuf>) -> Self {
        Self { corpus: Some(directory.into()), ..self }
    }

    /// Prints answers with this rather than with `Debug`, in reports and in the corpus.
    pub fn print_answers(mut self, print: fn(&A) -> String) -> Self {
        self.vote.print = print;
        self
    }

    /// The problem as the engine sees it.
    #[doc(hidden)]
    pub fn suite(&self) -> Suite<'_, I, A> {
        let all = self.vote.references.iter().chain(&self.others);
        let (faults, sound) =
            all.map(|it| it as &dyn Executor<I, A>).partition(|it| it.is_known_fault());
        let feedback = self.feedback.as_ref().map(|it| it as _);
        Suite {
            name: &self.name,
            space: &*self.vote.space,
            oracle: &self.vote,
            feedback,
            sound,
            faults,
        }
    }
}

fn stateless<I, A>(
    name: &str,
    function: impl Fn(&I) -> A + Send + Sync + 'static,
) -> Function<I, A> {
    let function = std::sync::Arc::new(function);
    Function::new(name, move || {
        let function = function.clone();
        move |input: &I| Ok(function(input))
    })
}

type Observe<I> = dyn Fn(&I) -> Observation + Send + Sync;

pub(crate) struct Observer<I>(Vec<Behaviour>, Box<Observe<I>>);

impl<I> Feedback<I> for Observer<I> {
    fn behaviours(&self) -> &[Behaviour] {
        &self.0
    }

    fn observe(&self, input: &I) -> Observation {
        self.1(input)
    }
}
