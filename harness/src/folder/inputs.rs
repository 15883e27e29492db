//! Where a folder's inputs come from, and in what order.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use banrye_model::encoding::decode;
use banrye_runner::{Mode, Request, Runner};

use super::drawing::Lessons;
use super::validator::{HELPER_LIMITS, complaint};
use super::walk::Walk;
use super::{Contents, Folder, Text, Warnings, Workshop, reduce, short_name};
use crate::check::{Ticket, Tickets};
use crate::files::{name_of, short_hash};
use crate::outcome::one_line;
use crate::source::{Seeded, Source};

/// Fixed inputs and single generators that may be large wait for this many small inputs.
const SMALL_FIRST: u64 = 48;
const SMALL_BYTES: usize = 2_000;
/// Generators are slow and their inputs large, so after this many inputs they get fewer turns.
const EARLY: u64 = 400;
const MAX_ENUMERATED: u64 = 200_000;
/// A generator that gives one output for this many seeds ignores its seed.
const SEEDS_TO_TELL: usize = 8;

pub(super) struct Inputs {
    generators: Vec<Runner>,
    single_generators: Vec<Runner>,
    /// Each with its file's name, the shortest first.
    pub fixed: Vec<(String, String)>,
    /// The stored answer of each input that has one, by the hash of its tokens.
    stored_answers: Mutex<BTreeMap<String, (String, String)>>,
    /// The hashes of each generator's first few outputs.
    outputs: Mutex<BTreeMap<String, Vec<String>>>,
    pub lessons: OnceLock<Option<Lessons>>,
}

impl Inputs {
    pub fn build(workshop: Workshop<'_>, warnings: &Warnings) -> Self {
        let contents = workshop.contents;
        let read = |path: &std::path::PathBuf| {
            let left_out =
                |reason: String| warnings.add(format!("{} is left out", name_of(path)), &reason);
            Some((path.display().to_string(), read_text(path).map_err(left_out).ok()?))
        };
        let mut fixed: Vec<_> = contents.fixed.iter().filter_map(read).collect();
        fixed.sort_by_key(|(_, text)| text.len());
        let inputs = Self {
            generators: workshop.build_all(&contents.generators, true, warnings),
            single_generators: workshop.build_all(&contents.single_generators, true, warnings),
            fixed,
            stored_answers: Mutex::default(),
            outputs: Mutex::default(),
            lessons: OnceLock::new(),
        };
        inputs.fixed.iter().for_each(|(path, text)| inputs.note_answer(path, text));
        inputs
    }

    /// Remembers the stored answer, if there is one, of the input that `path` holds or prints.
    fn note_answer(&self, path: &str, input: &str) {
        if let Some(file) = Contents::answer_file(path.as_ref())
            && let Ok(answer) = read_text(&file)
        {
            let mut stored = self.stored_answers.lock().expect("inserting does not panic");
            stored.insert(short_hash(one_line(input)), (name_of(&file), answer));
        }
    }

    /// The stored answer of this input, with its file's name.
    pub fn stored_answer(&self, input: &Text) -> Option<(String, String)> {
        let key = short_hash(one_line(&input.text));
        self.stored_answers.lock().expect("inserting does not panic").get(&key).cloned()
    }

    pub fn seed_warnings(&self) -> Vec<String> {
        let outputs = self.outputs.lock().expect("pushing does not panic");
        let stuck = outputs
            .iter()
            .filter(|(_, it)| it.len() >= SEEDS_TO_TELL && it.iter().all(|hash| *hash == it[0]));
        stuck
            .map(|(name, _)| {
                format!("{name} seems to ignore its seed, which is its first argument")
            })
            .collect()
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
    Ok(decode(&bytes).map_err(|error| error.to_string())?.into_owned())
}

impl Folder<'_> {
    pub(super) fn has_inputs(&self) -> bool {
        let Inputs { generators, single_generators, fixed, .. } = &self.inputs;
        self.contents.has_no_input
            || self.validator.describes()
            || generators.len() + single_generators.len() + fixed.len() > 0
    }

    /// A text as a valid input, if need be without the white space that editors and pasting add.
    pub(super) fn validated(&self, text: &str) -> Result<Text, String> {
        let unix = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = |keep: fn(&str) -> String| {
            unix.trim_end().lines().map(|line| keep(line) + "\n").collect::<String>()
        };
        let squeezed = lines(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let dense: String = squeezed.split_inclusive('\n').filter(|line| *line != "\n").collect();
        let mut forms = vec![unix.clone(), lines(|line| line.trim_end().into()), squeezed, dense];
        forms.dedup();
        // Our own build first, so that tidying does not wait for the real one to compile.
        match forms.iter().find(|form| self.validator.describes() && self.validator.admits(form)) {
            Some(form) => Ok(Text::new(form.clone())),
            None => {
                let refusal = self.validator.check(&forms[0]).err();
                let valid = forms
                    .into_iter()
                    .find(|form| refusal.is_none() || self.validator.check(form).is_ok());
                valid.map(Text::new).ok_or(refusal.unwrap_or_default())
            }
        }
    }

    /// An input that the file at `path` holds or has printed. One that is invalid is a warning.
    pub(super) fn provided(&self, path: &str, text: &str) -> Option<Text> {
        let invalid = |reason: String| {
            self.warnings.add(format!("{} gives an invalid input", name_of(path.as_ref())), &reason)
        };
        let input = self.validated(text).map_err(invalid).ok()?;
        self.inputs.note_answer(path, text);
        Some(input)
    }

    fn generated(&self, generator: &Runner, seed: Option<u64>) -> Option<Text> {
        let (name, arguments) =
            (short_name(generator), Vec::from_iter(seed.map(|seed| seed.to_string())));
        let run = generator
            .run(Request { arguments: &arguments, ..Request::new(b"", HELPER_LIMITS, Mode::Cold) });
        let text = match run {
            Ok(run) if run.ending == banrye_runner::Ending::Cancelled => return None,
            Ok(run) if run.succeeded() => {
                String::from_utf8(run.stdout).map_err(|_| "its output is not UTF-8".into())
            }
            Ok(run) => Err(complaint(&run)),
            Err(error) => Err(error.to_string()),
        };
        let text =
            text.map_err(|reason| self.warnings.add(format!("{name} fails"), &reason)).ok()?;
        if seed.is_some() {
            let mut outputs = self.inputs.outputs.lock().expect("pushing does not panic");
            let (hashes, hash) = (outputs.entry(name).or_default(), short_hash(&text));
            if hashes.len() < SEEDS_TO_TELL {
                hashes.push(hash);
            } else if hash != hashes[0] {
                hashes[1] = hash;
            }
        }
        self.provided(&generator.program().name, &text)
    }

    pub(super) fn is_wanted(&self, input: &Text) -> bool {
        self.choices.max_size.is_none_or(|most| input.tokens <= most)
            && self.answers.is_within_reach(&input.text)
    }

    /// A fixed input with a few values changed. It keeps what a validator's loose pattern would not.
    fn mutated(&self, index: u64) -> Option<Text> {
        let source: &mut dyn Source = &mut Seeded::new(self.choices.seed, index);
        let small: Vec<_> =
            self.inputs.fixed.iter().filter(|(_, text)| text.len() <= SMALL_BYTES).collect();
        let start = self.validated(&small.get(source.below(small.len().max(1)))?.1).ok()?;
        let changed = (0..source.within(1..=4))
            .fold(start.clone(), |input, _| self.neighbour(&input, source).unwrap_or(input));
        (changed != start && self.validator.admits(&changed.text)).then_some(changed)
    }

    pub(super) fn neighbour(&self, input: &Text, source: &mut dyn Source) -> Option<Text> {
        self.validator.repair(reduce::mutation(&self.validator.structure(&input.text), source)?)
    }

    /// One valid input, for `banrye gen`.
    pub fn any_input(&self) -> Option<Text> {
        let drawn =
            (64..96).filter(|_| self.validator.describes()).find_map(|index| self.drawn(index));
        drawn.or_else(|| {
            let (random, fixed): (Vec<_>, Vec<_>) =
                self.sequence().take(200).partition(|it| it.kind == "generated");
            random.into_iter().chain(fixed).find_map(|ticket| (ticket.make)())
        })
    }

    pub(super) fn sequence(&self) -> Tickets<'_, Text> {
        if self.contents.has_no_input {
            return Box::new(std::iter::once(Ticket {
                completes_size: Some(0),
                ..Ticket::ready("empty", Text::new(String::new()))
            }));
        }
        let Inputs { generators, single_generators, fixed, .. } = &self.inputs;
        let fixed = fixed.iter().map(move |(path, text)| {
            (text.len(), self.ticket("fixed", || self.provided(path, text)))
        });
        let (small, large): (Vec<_>, Vec<_>) =
            fixed.partition(|(length, _)| *length <= SMALL_BYTES);
        let singles = single_generators
            .iter()
            .map(move |it| self.ticket("generated once", || self.generated(it, None)));
        let late: Vec<_> = large.into_iter().map(|(_, it)| it).chain(singles).collect();

        let (describes, has_samples) = (self.validator.describes(), !small.is_empty());
        let random = move |turns: std::ops::Range<u64>| {
            turns.take_while(move |_| describes || !generators.is_empty()).map(move |index| {
                let spacing = if index < EARLY { 4 } else { 32 };
                match generators.get(
                    (index / if describes { spacing } else { 1 }) as usize
                        % generators.len().max(1),
                ) {
                    Some(generator) if !describes || index % spacing == 1 => {
                        // Generators commonly read their seed into an `int`.
                        let seed =
                            (Seeded::new(self.choices.seed, index).below(i32::MAX as usize)) as u64;
                        self.ticket("generated", move || self.generated(generator, Some(seed)))
                    }
                    _ if has_samples && index % 8 == 6 => {
                        self.ticket("mutated", move || self.mutated(index))
                    }
                    _ => self.ticket("drawn", move || self.drawn(index)),
                }
            })
        };
        let small = small.into_iter().map(|(_, it)| it);
        Box::new(
            small
                .chain(self.enumerated())
                .chain(random(0..SMALL_FIRST))
                .chain(late)
                .chain(random(SMALL_FIRST..u64::MAX)),
        )
    }

    fn ticket<'t>(
        &'t self,
        kind: &'static str,
        make: impl FnOnce() -> Option<Text> + Send + 't,
    ) -> Ticket<'t, Text> {
        Ticket::lazy(kind, move || make().filter(|input| self.is_wanted(input)))
    }

    /// The inputs that `--exhaust` asks for.
    fn enumerated(&self) -> impl Iterator<Item = Ticket<'_, Text>> + Send {
        self.choices.exhaust.into_iter().flat_map(move |tokens| {
            let tokens = tokens.min(self.choices.max_size.unwrap_or(tokens));
            let mut walk = Walk::new(&self.validator, tokens, i32::MAX as usize, MAX_ENUMERATED);
            let mut next = walk.next();
            std::iter::from_fn(move || {
                let input = std::mem::replace(&mut next, walk.next());
                if next.is_none() && !walk.is_complete() {
                    self.warnings.add(
                        format!(
                            "the enumeration of inputs of up to {tokens} tokens could not be completed"
                        ),
                        "",
                    );
                }
                let completes_size = (next.is_none() && walk.is_complete()).then_some(tokens);
                Some(Ticket {
                    essential: true,
                    completes_size,
                    ..Ticket::ready("enumerated", input?)
                })
            })
        })
    }
}
