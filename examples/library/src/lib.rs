//! The length of a list's longest strictly rising subsequence, fast and naive.

use banrye_core::{Drawn, Problem, burn, from_arbitrary};

/// Keeps the least last number that a subsequence of each length can have.
pub fn fast(numbers: &[i32]) -> usize {
    let mut lasts = Vec::new();
    for &number in numbers {
        let length = lasts.partition_point(|&last| last < number);
        lasts.splice(length..lasts.len().min(length + 1), [number]);
    }
    lasts.len()
}

/// Tries each subsequence. On a long list it runs out of fuel, and that list is passed over.
fn naive(numbers: &[i32], last: Option<i32>) -> usize {
    burn();
    let rising = (0..numbers.len()).filter(|&at| last < Some(numbers[at]));
    rising.map(|at| 1 + naive(&numbers[at + 1..], Some(numbers[at]))).max().unwrap_or(0)
}

/// The one description that the test, the fuzz target and the corpus share.
pub fn problem() -> Problem<Drawn<Vec<i32>>, usize> {
    Problem::new("rising", from_arbitrary::<Vec<i32>>())
        .reference("naive", |numbers| naive(numbers, None))
        .subject("fast", |numbers| fast(numbers))
        .fuel(10_000)
        .corpus(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus"))
}

#[test]
fn fast_agrees_with_naive() {
    problem().test();
}
