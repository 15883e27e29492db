//! How a slow program's time grows, from the counterexample at smaller sizes.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use banrye_core::engine::Input;
use banrye_runner::{Mode, Request};

use crate::explanation::Growth;
use crate::inquiry::Inquiry;

/// The sizes are chosen so that the longest run takes between these, beyond the start-up.
const LONG_ENOUGH: f64 = 0.08;
const TOO_LONG: f64 = 0.4;
/// Shorter runs are mostly noise.
const MEASURABLE: f64 = 0.003;
/// Most sizes that are tried are below this.
const MODERATE: f64 = 50_000.0;
const MAX_BISECTIONS: usize = 8;
const POINTS: usize = 4;

#[tracing::instrument(level = "debug", skip_all)]
pub(crate) fn measure<I: Input + Display>(inquiry: &Inquiry<'_, I>) -> Option<Growth> {
    let (anatomy, lead) = (inquiry.anatomy?, &inquiry.lead.input);
    let dimensions = anatomy.dimensions(lead);
    let (full, upper) = dimensions.first().map(|it| (it.value as f64, it.upper as f64))?;
    // Cutting takes time by the size of the input, so each is cut from the smallest that will do.
    let made = RefCell::new(vec![(full, lead.clone())]);
    let of_size = |size: f64| {
        let mut made = made.borrow_mut();
        let larger = made.iter().filter(|it| it.0 >= size && !inquiry.stop.reached());
        let (from, larger) = larger.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let input = anatomy.scaled(larger, size / from)?;
        made.push((size, input.clone()));
        (!inquiry.stop.reached()).then_some(input)
    };
    if full > MODERATE {
        of_size(MODERATE);
    }
    // The outer `None` is for a size that cannot be made, and the inner for one that takes too long.
    let seconds = |size: f64, most: f64| {
        let text = of_size(size)?.to_string();
        let limits = inquiry.program.limits.with_time(Duration::from_secs_f64(most));
        let run =
            inquiry.program.runner.run(Request::new(text.as_bytes(), limits, Mode::Cold)).ok()?;
        (run.succeeded() || run.ending.is_timeout())
            .then(|| run.succeeded().then_some(run.time.as_secs_f64()))
    };
    let mut sizes =
        std::iter::successors(Some(2.0), |it| Some(it * 4.0)).take_while(|&it| it < full);
    let (mut low, start_up) = sizes.find_map(|size| Some((size, seconds(size, 1.0)?)))?;
    let start_up = start_up?.min(seconds(low, 1.0)??);
    let net = |size: f64| Some(seconds(size, start_up + TOO_LONG)?.map(|it| it - start_up));

    let (mut high, mut top) = (full, None);
    for _ in 0..MAX_BISECTIONS {
        let middle = (low * high).sqrt().round();
        match net(middle)? {
            None => high = middle,
            Some(time) => (low, top) = (middle, Some((middle, time))),
        }
        if top.is_some_and(|it| it.1 >= LONG_ENOUGH) || high - low <= 1.0 {
            break;
        }
    }
    let mut points = vec![top.filter(|it| it.1 >= LONG_ENOUGH / 2.0)?];
    let mut step = 0.6_f64;
    for _ in 0..2 * POINTS {
        let last = points[points.len() - 1].0;
        let size = (last * step).round().min(last - 1.0);
        match (size >= 1.0 && points.len() < POINTS).then(|| net(size)).flatten().flatten() {
            Some(time) if time >= MEASURABLE => points.push((size, time)),
            Some(_) => step = step.sqrt(),
            None => break,
        }
    }
    tracing::debug!(?points, start_up);
    let (exponent, (size, time)) = (fit(&points)?, points[0]);
    let at_the_limit = Duration::try_from_secs_f64(time * (upper / size).powf(exponent)).ok();
    Some(Growth { exponent, dimensions, at_the_limit })
}

/// The slope of a line through the logarithms, unless the points are too few or lie on none.
fn fit(points: &[(f64, f64)]) -> Option<f64> {
    const LEAST_FIT: f64 = 0.95;
    let logs = Vec::from_iter(points.iter().map(|it| (it.0.ln(), it.1.ln())));
    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| logs.iter().map(of).sum::<f64>() / logs.len() as f64;
    let (x, y) = (mean(&|it| it.0), mean(&|it| it.1));
    let (xx, yy) = (mean(&|it| (it.0 - x).powi(2)), mean(&|it| (it.1 - y).powi(2)));
    let xy = mean(&|it| (it.0 - x) * (it.1 - y));
    (points.len() >= 3 && xy > 0.0 && xy * xy >= LEAST_FIT * xx * yy).then_some(xy / xx)
}

#[cfg(test)]
mod tests {
    use super::fit;

    #[test]
    fn a_power_is_fitted_and_noise_is_not() {
        let exponent = fit(&[(100.0, 0.1), (50.0, 0.025), (10.0, 0.001)]).unwrap();
        assert!((exponent - 2.0).abs() < 1e-9, "{exponent}");
        assert_eq!(fit(&[(100.0, 0.1), (50.0, 0.01), (10.0, 0.05)]), None);
        assert_eq!(fit(&[(100.0, 0.1), (50.0, 0.025)]), None);
    }
}
