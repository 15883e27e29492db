//! The harness notices a bug in a "sound" implementation: here, ones planted for the purpose.

use banrye_harness::builtin::behaviour::{Behaviour, Observation};
use banrye_harness::builtin::family::Family;
use banrye_harness::builtin::implementation::{Function, Implementation, Run};
use banrye_harness::builtin::panel::Panel;
use banrye_harness::builtin::shape::{Shape, Sides};
use banrye_harness::builtin::sweep::{Block, Sweep};
use banrye_harness::builtin::{About, Builtin, Inputs};
use banrye_harness::corpus::{Corpus, Origin, Record, Store, replay};
use banrye_harness::picture::Picture;
use banrye_harness::problem::Candidate;
use banrye_harness::problems::Robot;
use banrye_harness::source::{Source, Tape};
use banrye_model::Domain;
use banrye_model::robot::{Answer, Input};
use banrye_reference::robot::naive;

use crate::input;

/// The robot problem with a solver that panics at 3 cells cleaned, and miscounts from 4.
#[derive(Clone, Copy, Debug, Default)]
struct Broken;

const fn entry(
    name: &'static str,
    function: fn() -> Function<Input, Answer>,
) -> Implementation<Broken> {
    Implementation { name, summary: "", fault: None, function }
}

impl Builtin for Broken {
    type Answer = Answer;
    const ABOUT: About = Robot::ABOUT;
    const BEHAVIOURS: &'static [Behaviour] = &[];
    const IMPLEMENTATIONS: &'static [Implementation<Self>] = &[
        entry("solver", || {
            Box::new(|input, _| match naive::solve(input) {
                Answer(3) => panic!("three"),
                Answer(cells) => Run::Answered(Answer(cells.min(3))),
            })
        }),
        entry("naive", || Box::new(|input, _| Run::Answered(naive::solve(input)))),
        entry("other", || Box::new(|input, _| Run::Answered(naive::solve(input)))),
    ];

    fn observe(_: &Input) -> Observation {
        Observation::default()
    }

    fn draw(input: &Input) -> Picture {
        Robot::draw(input)
    }
}

macro_rules! as_the_robot {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name($($argument: $type),*) -> $result { Robot::$name($($argument),*) })*
    };
}

impl Inputs for Broken {
    type Input = Input;
    const FAMILIES: &'static [Family<Input>] = Robot::FAMILIES;
    as_the_robot! {
        fn sides(domain: Domain) -> Sides;
        fn shape(input: &Input) -> Shape;
        fn fill(source: &mut dyn Source, domain: Domain, shape: Shape, cap: usize) -> Input;
        fn unfill(input: &Input, tape: &mut Tape) -> ();
        fn of_size(size: usize, domain: Domain) -> Vec<Block<Input>>;
        fn sweeps(depth: Option<usize>) -> Vec<Sweep<Input>>;
        fn clutter_of(input: &Input) -> u64;
        fn reductions(input: &Input) -> Vec<Candidate<'_, Input>>;
        fn edit(input: &Input, source: &mut dyn Source) -> Option<Input>;
    }
}

const ROOM: &str = "3 3, 1 1 0, 0 0 0, 0 0 0, 0 0 0";

#[test]
fn a_disagreement_is_shrunk_and_says_who_answered_what() {
    let mut panel = Panel::<Broken>::new(u64::MAX);
    assert_eq!(panel.agree(&input(ROOM)).err().unwrap().signature(), "solver: wrong answer");
    let shrunk = panel.agree_or_shrink(&input(ROOM)).err().unwrap();
    assert_eq!((shrunk.signature().as_str(), shrunk.majority()), ("solver: crash", Some("3\n")));
    assert!(shrunk.to_string().contains("solver  panics: three"), "{shrunk}");
}

#[test]
fn a_bug_goes_through_to_a_failing_replay() {
    let directory = tempfile::tempdir().unwrap();
    let record = Record::new(Domain::Relaxed, Origin::Person, "A trial.".into(), Vec::new());
    let added = Store::open(directory.path())
        .unwrap()
        .add::<Broken>(&mut Corpus::default(), &input(ROOM), "bug", record)
        .unwrap();
    assert!(added.disagreement.is_some());

    let mut corpus = Corpus::default();
    corpus.read_directory(directory.path()).unwrap();
    assert_eq!(corpus.all().next().unwrap().records[0].origin, Origin::Bug);
    assert_eq!(replay::<Broken>(corpus.all()).0[0].implementation, "solver");
    assert!(replay::<Robot>(corpus.all()).0.is_empty());
}
