//! Picks, from all that the fuzzers kept, the few small inputs that would add to the corpus.

use std::path::Path;

use banrye_model::{Domain, TextInput};
use rayon::prelude::*;

use super::OvernightError;
use super::libfuzzer::Target;
use super::triage::contents;
use crate::builtin::Builtin;
use crate::builtin::fault::Quarry;
use crate::builtin::implementation::Implementation;
use crate::corpus::{Corpus, Origin, Power, Reach, Record, Store};
use crate::fuzzing::decode;
use crate::problems::BuiltinId;
use crate::shrink::{Effort, shrink};
use crate::stop::Stop;

/// Larger inputs are not worth reviewing, and the extreme families build them anyway.
const MAX_CANDIDATE_CELLS: usize = 400;

pub(super) fn offer<B: Builtin>(
    id: BuiltinId,
    work: &Path,
    store: &Store,
    corpus: &Corpus,
) -> Result<(), OvernightError> {
    let mut kept = contents(&Target::agreement(id).inputs(work))?;
    kept.extend(contents(&Target::hunt(id, "").artifacts(work))?);
    let inputs = kept.par_iter().map(|(_, bytes)| decode::<B>(bytes));
    let readable = inputs.filter(|input| input.cells() <= MAX_CANDIDATE_CELLS);
    let mut pool: Vec<_> = readable.map(|input| (Power::of::<B>(&input), input)).collect();
    pool.sort_by_key(|(_, input)| input.cells());
    let reach = Reach::of::<B>(corpus.of(id));
    let effort = Effort::in_process(Stop::default());

    let mut offers: Vec<(B::Input, &str, Vec<String>, String)> = Vec::new();
    let refutation = |(name, refuting): &(&'static str, Vec<usize>)| {
        let (_, input) = pool.iter().find(|(power, _)| power.refutes.contains(name))?;
        let mut quarry = Quarry::<B>::new(Implementation::named(name)?);
        let found = quarry.refute(input.clone(), effort.clone()).ok()??;
        let is_better = refuting.iter().all(|&case| found.size < reach.cases[case].0.size);
        is_better.then_some((*name, B::Input::parse(&found.input).ok()?))
    };
    for (name, input) in reach.faults.par_iter().filter_map(refutation).collect::<Vec<_>>() {
        match offers.iter_mut().find(|offer| offer.0 == input) {
            Some((_, _, faults, _)) => faults.push(name.into()),
            None => offers.push((input, name, vec![name.into()], String::new())),
        }
    }
    for (_, _, faults, reason) in &mut offers {
        *reason = format!("The smallest input found that refutes {}.", faults.join(" and "));
    }

    let unreached =
        B::BEHAVIOURS.iter().enumerate().filter(|(_, it)| reach.unreached.contains(&it.name));
    for (index, behaviour) in unreached {
        let reaches = |power: &Power| power.reaches.contains(&behaviour.name);
        let Some((_, input)) = pool.iter().find(|(power, _)| reaches(power)) else { continue };
        let domain = if behaviour.relaxed_only { Domain::Relaxed } else { Domain::Strict };
        let shows = |input: &B::Input| B::observe(input).behaviours.has(index);
        let input = shrink(&B::default(), input.clone(), domain, effort.clone(), shows).input;
        if offers.iter().all(|offer| offer.0 != input) {
            offers.push((input, behaviour.name, Vec::new(), behaviour.meaning.into()));
        }
    }

    let known = &mut corpus.clone();
    for (input, label, faults, reason) in offers {
        let record = Record::new(input.domain(), Origin::Fuzzer, reason, faults);
        store.add::<B>(known, &input, label, record)?;
    }
    Ok(())
}
