//! Large inputs from the validator alone, in the order in which they are tried. `judge/testlib/`
//! has the shapes, and finds those that the validator accepts.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use banrye_core::Source;
use banrye_core::engine::Seeded;
use banrye_core::engine::lane::Lane;
use banrye_core::engine::sources::Batch;

use super::drawing::{Order, THEMES};
use super::space::FolderSpace;
use super::text::Text;

/// Of the workers' time, in per cent. Of real failures a tenth need a large input, and each is slow.
const SHARE: u32 = 40;
/// Small inputs show most failures sooner than this, and those are quicker to shrink.
const SMALL_FIRST: Duration = Duration::from_millis(400);
/// The first inputs climb by these sizes, so that a slow program is caught at the first that proves it.
pub(super) const RUNGS: [usize; 5] = [300, 3_000, 30_000, 300_000, usize::MAX];
/// Most shapes need no more than 200,000 edges with weights, and more would leave time for few of them.
const AMPLE: usize = 700_000;
/// After this many inputs in a row of a few numbers at most, the problem has no large ones.
const MAX_TINY: usize = 200;
const TINY_BYTES: usize = 60;

pub(super) fn lane<'a>(space: &'a FolderSpace<'_>, seed: u64) -> Lane<'a, Text> {
    // How many inputs in a row have been tiny.
    let tiny = Arc::new(AtomicUsize::new(0));
    let has_room = {
        let tiny = Arc::clone(&tiny);
        move || tiny.load(Relaxed) < MAX_TINY
    };
    let batch = move |(at, order): (usize, Order)| {
        let tiny = Arc::clone(&tiny);
        let make = move || {
            let grown = match (1..=RUNGS.len()).contains(&at) {
                true => higher_rung(space, order, at, seed),
                false => space.grown(order),
            };
            match grown.as_ref().is_some_and(|it| it.text.len() > TINY_BYTES) {
                true => tiny.store(0, Relaxed),
                false => drop(tiny.fetch_add(1, Relaxed)),
            }
            grown
        };
        // The default budget waits for the top of the ladder, with one test case and with many.
        Batch { is_essential: at <= RUNGS.len(), ..Batch::lazy("large", make) }
    };
    Lane {
        batches: Box::new(orders(seed).enumerate().map(batch)),
        share: SHARE,
        width: usize::MAX,
        is_open: Box::new(move |spent| spent >= SMALL_FIRST && has_room()),
        needs_clock: false,
    }
}

/// Where the first rung is the top already, each of the others takes another shape. None repeats the
/// first, since the budget waits for them all, and a run at the limits may take seconds.
fn higher_rung(space: &FolderSpace<'_>, order: Order, at: usize, seed: u64) -> Option<Text> {
    let grown = space.grown(order)?;
    if 2 * grown.tokens >= RUNGS[0] || grown.text.len() >= RUNGS[1] {
        return Some(grown);
    }
    let first = space.grown(orders(seed).next()?);
    space.grown(Order { theme: at, ..order }).filter(|it| Some(it) != first.as_ref())
}

fn orders(seed: u64) -> impl Iterator<Item = Order> + Send {
    (0..).flat_map(move |round: usize| {
        let source: &mut dyn Source = &mut Seeded::new(seed, 1 << 61 | round as u64);
        let theme = if round < THEMES { round } else { any_theme(source) };
        let top = if round < 2 || round.is_multiple_of(4) { usize::MAX } else { AMPLE };
        // All counts together; all but the first, which may be that of the test cases; and one alone.
        let alone = !(1 << (round % 3));
        let mut kinds =
            Vec::from_iter(RUNGS[..if round == 0 { 4 } else { 0 }].iter().map(|&it| (it, 0, 0)));
        kinds.extend([(top, theme, 0), (top, theme, 1)]);
        kinds.extend((!(3..THEMES).contains(&round)).then_some((top, theme, alone)));
        for size in [300, 300, 300, 300, 3_000, 3_000, 3_000, source.within(10_000..=150_000)] {
            kinds.push((size, any_theme(source), source.pick(&[0, 0, 0, 1, 1, 2, !1, !2])));
        }
        let order = |(size, theme, low)| Order { seed: source.below(usize::MAX), size, theme, low };
        Vec::from_iter(kinds.into_iter().map(order))
    })
}

fn any_theme(source: &mut dyn Source) -> usize {
    source.below(2 * THEMES).min(THEMES - 1)
}
