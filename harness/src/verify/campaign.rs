//! The verification of one problem, round by round.

use banrye_model::{Domain, TextInput};
use rayon::prelude::*;

use super::tally::{Hunt, Tally};
use super::{Counts, FaultReport, Options, Report, Rounds, SweepReport};
use crate::builtin::Builtin;
use crate::builtin::behaviour::BehaviourSet;
use crate::builtin::explore::Explorer;
use crate::builtin::family::extremes;
use crate::builtin::fault::Quarry;
use crate::builtin::generate::{generate, smallest_size};
use crate::builtin::implementation::{Fault, Implementation};
use crate::builtin::panel::{Disagreement, Panel, SEARCH_WORK};
use crate::builtin::sweep::{self, Block};
use crate::corpus::Case;
use crate::problems::BuiltinId;
use crate::shrink::Effort;
use crate::source::Seeded;
use crate::stop::Stop;

const TASKS_PER_ROUND: usize = 64;
const ENUMERATED_PER_TASK: u64 = 4096;
const RANDOM_PER_TASK: u64 = 32;
const GUIDED_PER_TASK: u64 = 512;
/// Independent guided searches. Most are strict, as the hard faults are.
const EXPLORERS: [Domain; 4] = [Domain::Strict, Domain::Strict, Domain::Strict, Domain::Relaxed];

pub(super) struct Campaign<B: Builtin> {
    id: BuiltinId,
    options: Options,
    max_size: usize,
    stored: Vec<B::Input>,
    /// The blocks still to run, the next one last, each with the index of its sweep.
    blocks: Vec<(usize, Block<B::Input>)>,
    next_in_block: u64,
    sweeps: Vec<SweepReport>,
    explorers: Vec<Explorer<B>>,
    counts: Counts,
    behaviours: BehaviourSet,
    hunts: Vec<Hunt<B>>,
    disagreement: Option<(B::Input, Disagreement)>,
}

impl<B: Builtin> Campaign<B> {
    pub fn new<'a>(
        id: BuiltinId,
        options: &Options,
        stored: impl Iterator<Item = &'a Case>,
    ) -> Self {
        let max_size = options.max_size.unwrap_or(usize::MAX);
        let (mut blocks, mut sweeps) = (Vec::new(), Vec::new());
        for mut sweep in B::sweeps(options.exhaust) {
            if sweep.blocks.iter().any(|block| block.size > max_size) {
                sweep.blocks.retain(|block| block.size <= max_size);
                sweep.description += &format!(", within the cap of {max_size} cells");
            }
            let total = sweep::count(&sweep.blocks);
            if total > 0 {
                blocks.extend(sweep.blocks.into_iter().map(|block| (sweeps.len(), block)));
                sweeps.push(SweepReport { description: sweep.description, done: 0, total });
            }
        }
        blocks.reverse();
        let explorers = (1..).zip(EXPLORERS).filter(|&(_, it)| smallest_size::<B>(it) <= max_size);
        let explorer = |(index, domain): (u64, _)| {
            Explorer::new(Seeded::new(options.seed, u64::MAX - index), domain, max_size)
        };
        let stored = stored.map(Case::typed::<B>);
        Self {
            id,
            options: options.clone(),
            max_size,
            stored: stored.filter(|input| input.cells() <= max_size).collect(),
            blocks,
            next_in_block: 0,
            sweeps,
            explorers: explorers.map(explorer).collect(),
            counts: Counts::default(),
            behaviours: BehaviourSet::default(),
            hunts: Implementation::faulty()
                .map(|(entry, _)| Hunt { entry, witness: None })
                .collect(),
            disagreement: None,
        }
    }

    /// Runs `work` for each task in parallel. Returns how many inputs each task ran.
    fn round<T: Send>(
        &mut self,
        tasks: Vec<T>,
        stop: &Stop,
        work: impl Fn(T, &mut Tally<B>) + Sync,
    ) -> Vec<u64> {
        let run = |task| {
            let mut tally = Tally::new(&self.hunts);
            if self.disagreement.is_none() && !stop.reached() {
                work(task, &mut tally);
            }
            (tally.cases, tally.naive_skips, tally.behaviours, tally.witnesses, tally.disagreement)
        };
        let tallies: Vec<_> = tasks.into_par_iter().with_max_len(1).map(run).collect();
        let mut ran = Vec::new();
        for (cases, naive_skips, behaviours, witnesses, disagreement) in tallies {
            ran.push(cases);
            self.counts.naive_skips += naive_skips;
            self.behaviours.merge(behaviours);
            for (index, input) in witnesses {
                self.hunts[index].witness.get_or_insert(input);
            }
            self.disagreement = self.disagreement.take().or(disagreement);
        }
        ran
    }

    /// Shares what `--cases` still allows among `tasks` tasks of at most `each` inputs.
    fn allowances(&self, tasks: usize, each: u64) -> Vec<u64> {
        let used = self.counts.random + self.counts.guided;
        let left = self.options.cases.map_or(u64::MAX, |cases| cases.saturating_sub(used));
        (0..tasks as u64).map(|task| left.saturating_sub(task * each).min(each)).collect()
    }

    fn random_round(&mut self, stop: &Stop) -> u64 {
        let (seed, first, max_size) = (self.options.seed, self.counts.random, self.max_size);
        let tasks = (0..).zip(self.allowances(TASKS_PER_ROUND, RANDOM_PER_TASK)).collect();
        let ran = self.round(tasks, stop, |(task, count): (u64, u64), tally| {
            for case in (first + task * RANDOM_PER_TASK..).take(count as usize) {
                let wanted = Domain::ALL[case as usize % 2];
                let domain =
                    if smallest_size::<B>(wanted) <= max_size { wanted } else { Domain::Relaxed };
                // A large input costs as much as a thousand small ones.
                let cap = match case / 2 {
                    pair if pair % 64 == 0 => usize::MAX,
                    pair if pair % 8 == 0 => 4_000,
                    _ => 400,
                };
                let source = &mut Seeded::new(seed, case);
                tally.check_and_observe(&generate::<B>(source, domain, cap.min(max_size)));
            }
        });
        ran.iter().sum()
    }

    fn guided_round(&mut self, stop: &Stop) -> u64 {
        let mut explorers = std::mem::take(&mut self.explorers);
        let allowances = self.allowances(explorers.len(), GUIDED_PER_TASK);
        let tasks = explorers.iter_mut().zip(allowances).collect();
        let ran = self.round(tasks, stop, |(explorer, count): (&mut Explorer<B>, u64), tally| {
            for _ in 0..count {
                let (input, observation) = explorer.step();
                tally.behaviours.merge(observation.behaviours);
                tally.check(&input);
            }
        });
        self.explorers = explorers;
        ran.iter().sum()
    }
}

impl<B: Builtin> Rounds for Campaign<B> {
    fn enumerate(&mut self, stop: &Stop) -> u64 {
        let (mut tasks, mut sweeps) = (Vec::new(), Vec::new());
        while let Some((sweep, block)) =
            self.blocks.last().filter(|_| tasks.len() < TASKS_PER_ROUND)
        {
            let end = block.count.min(self.next_in_block + ENUMERATED_PER_TASK);
            tasks.push((block.clone(), self.next_in_block..end));
            sweeps.push(*sweep);
            self.next_in_block = end % block.count;
            if self.next_in_block == 0 {
                self.blocks.pop();
            }
        }
        let ran = self.round(tasks, stop, |(block, indices), tally| {
            indices.for_each(|index| tally.check(&block.nth(index)));
        });
        sweeps.iter().zip(&ran).for_each(|(&sweep, ran)| self.sweeps[sweep].done += ran);
        ran.iter().sum()
    }

    fn run_fixed_inputs(&mut self, stop: &Stop) -> u64 {
        let stored = std::mem::take(&mut self.stored);
        let ran = self.round(stored, stop, |input, tally| tally.check_and_observe(&input));
        self.counts.corpus = ran.iter().sum();
        for domain in Domain::ALL {
            // Where both domains have the same sides, the families are the same inputs.
            if domain == Domain::Relaxed && B::sides(domain) == B::sides(Domain::Strict) {
                continue;
            }
            let mut members = extremes::<B>(domain, self.max_size);
            members.sort_by_key(|member| member.shape.cells());
            let ran = self.round(members, stop, |it, tally| tally.check_and_observe(&it.build()));
            self.counts.extreme += ran.iter().sum::<u64>();
        }
        self.counts.corpus + self.counts.extreme
    }

    fn search(&mut self, stop: &Stop) -> u64 {
        if self.max_size < smallest_size::<B>(Domain::Relaxed) {
            return 0;
        }
        let before = self.counts.random + self.counts.guided;
        self.counts.random += self.random_round(stop);
        for _ in 0..if self.has_survivor() { 16 } else { 2 } {
            self.counts.guided += self.guided_round(stop);
        }
        self.counts.random + self.counts.guided - before
    }

    fn has_survivor(&self) -> bool {
        self.hunts.iter().any(|hunt| hunt.witness.is_none())
    }

    fn finish(self: Box<Self>) -> Report {
        let effort = Effort::in_process(self.options.stop.clone());
        let refute = |hunt: &Hunt<B>| match hunt.witness.clone() {
            Some(witness) => Quarry::new(hunt.entry).refute(witness, effort.clone()),
            None => Ok(None),
        };
        let refuted: Vec<_> = self.hunts.par_iter().with_max_len(1).map(refute).collect();
        let shrunk = |(input, found)| Panel::<B>::new(SEARCH_WORK).shrink(&input, found);
        let late = refuted.iter().find_map(|result| result.as_ref().err().cloned());
        let report = |((entry, fault), result): ((&Implementation<B>, _), Result<_, _>)| {
            let Fault { domain, .. } = fault;
            FaultReport {
                name: entry.name,
                mistake: entry.summary,
                domain,
                refutation: result.ok().flatten(),
            }
        };
        let sound = |domain| {
            let sound = B::IMPLEMENTATIONS.iter().filter(|entry| entry.is_sound_in(domain));
            sound.map(|entry| entry.name).collect()
        };
        let missed = B::BEHAVIOURS.iter().enumerate().filter(|&(at, _)| !self.behaviours.has(at));
        Report {
            problem: self.id,
            sound: Domain::ALL.map(sound),
            counts: self.counts,
            behaviours_missed: missed.map(|(_, behaviour)| behaviour.name).collect(),
            behaviours: B::BEHAVIOURS.len(),
            sweeps: self.sweeps,
            disagreement: self.disagreement.map(shrunk).or(late),
            faults: Implementation::faulty().zip(refuted).map(report).collect(),
        }
    }
}
