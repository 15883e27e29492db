//! A problem of Rust functions with its answers as text, so that it can judge a program.

use std::borrow::Cow;

use banrye_core::engine::executor::{Executor, Request, Run};
use banrye_core::engine::oracle::{Judgement, Oracle, Rigour, Witnesses};
use banrye_core::engine::outcome::Outcome;
use banrye_core::engine::skip::Skip;
use banrye_core::engine::suite::Suite;
use banrye_core::engine::{Domain, Input};

use crate::compare::Comparison;

/// Prints each answer of a suite's oracle and known faults.
pub struct Printed<'a, I, A> {
    typed: &'a Suite<'a, I, A>,
    comparison: Comparison,
    faults: Vec<PrintedFault<'a, I, A>>,
}

struct PrintedFault<'a, I, A>(&'a dyn Executor<I, A>, &'a dyn Oracle<I, A>);

impl<'a, I: Input, A> Printed<'a, I, A> {
    /// Outputs will be compared in this way.
    pub fn new(typed: &'a Suite<'a, I, A>, comparison: Comparison) -> Self {
        let faults = typed.faults.iter().map(|&it| PrintedFault(it, typed.oracle)).collect();
        Self { typed, comparison, faults }
    }

    /// The suite, with the inputs of `domain`.
    pub fn suite(&self, domain: Domain) -> Suite<'_, I, String> {
        let Suite { name, space, feedback, .. } = *self.typed;
        let faults = self.faults.iter().map(|it| it as _).collect();
        Suite {
            name,
            space: domain.within(space),
            oracle: self,
            feedback,
            sound: Vec::new(),
            faults,
        }
    }
}

impl<I, A> Oracle<I, String> for Printed<'_, I, A> {
    fn expected(&self, input: &I, rigour: Rigour) -> Result<String, Skip> {
        let oracle = self.typed.oracle;
        Ok(oracle.print(&oracle.expected(input, rigour)?).into())
    }

    /// Confirming an answer takes as long as a snapshot's run. A failure is still put to the full vote.
    fn expected_many(&self, inputs: &[&I], _: Rigour) -> Vec<Option<String>> {
        inputs.iter().map(|input| self.expected(input, Rigour::Glance).ok()).collect()
    }

    fn judge(&self, _: &I, expected: &String, actual: &String) -> Result<Judgement, Skip> {
        Ok(self.comparison.judge(expected, actual))
    }

    fn print<'a>(&self, answer: &'a String) -> Cow<'a, str> {
        answer.into()
    }

    fn vouch(&self, input: &I, _: &String, actual: &Outcome) -> Result<Witnesses, Skip> {
        let oracle = self.typed.oracle;
        oracle.vouch(input, &oracle.expected(input, Rigour::Glance)?, actual)
    }
}

impl<I, A> Executor<I, String> for PrintedFault<'_, I, A> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn run(&self, input: &I, request: Request<'_>) -> Result<Run<String>, Skip> {
        let Run { result, time, is_warm } = self.0.run(input, request)?;
        Ok(Run { result: result.map(|answer| self.1.print(&answer).into()), time, is_warm })
    }
}
