//! `submissions/`: the solutions, with the verdicts that their directories and `submissions.yaml` expect.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use banrye_core::engine::files::{self, name_of};
use banrye_runner::{BuildOptions, Language, is_runnable};
use yaml_rust2::Yaml;

use super::parts::{Package, parts_of};
use crate::folder::Verdict::{Crash, Timeout, WrongAnswer};
use crate::folder::{ContentsError, Expectation, Solution, Terms, Test, Verdict};
use crate::package::loading::{UNKNOWN_LANGUAGE, invalid};
use crate::yaml::{entries, scalar, words};

pub(super) const DIRECTORY: &str = "submissions";
/// Under a submission's pattern, any other key is a pattern of tests.
const KEYS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

const NEED_CPYTHON: [&str; 2] = ["cpython3", "python3numpy"];

/// Adds them to `terms`, and returns those that are left out, each with why.
pub(super) fn read(
    package: &Package<'_>,
    terms: &mut Terms,
) -> Result<Vec<(PathBuf, String)>, ContentsError> {
    let (top, mut unused) = (package.programs.join(DIRECTORY), Vec::new());
    let file = package.root.join(DIRECTORY).join("submissions.yaml");
    let settings = package.settings(&file)?;
    for directory in parts_of(&top).into_iter().filter(|it| it.is_dir()) {
        for path in parts_of(&directory) {
            let (group, mut expectations) = (name_of(&directory), Vec::new());
            let name = format!("{group}/{}", name_of(&path));
            let mut usual = by_directory(&group, package.is_legacy);
            // The format's own tools run Python on PyPy, and the limits are set by that. Other languages
            // ignore the tag.
            let mut build = BuildOptions { tag: Some("pypy3".into()), ..BuildOptions::default() };
            for (pattern, rule) in entries(&settings).filter(|it| matches(&it.0, &name)) {
                // A directory's own name changes its defaults, and any other pattern adds to them.
                let base = usual.take_if(|_| pattern == group);
                expectations
                    .extend(expected(rule, base, &terms.tests).map_err(|why| invalid(&file, why))?);
                build.entry = scalar(&rule["entrypoint"]).or(build.entry);
                let language = scalar(&rule["language"]).unwrap_or_default();
                build.tag.take_if(|_| NEED_CPYTHON.contains(&&*language));
            }
            terms.builds.insert(path.clone(), build);
            expectations.extend(usual);
            let opts_out = |(pattern, rule): (String, &Yaml)| {
                matches(&pattern, &name) && rule["use_for_time_limit"].as_bool() == Some(false)
            };
            if entries(&settings).any(opts_out) {
                expectations.iter_mut().for_each(|it| it.sets_the_limit = false);
            }
            terms.labels.insert(path.clone(), name);
            let why = match () {
                () if path.extension().is_some_and(|it| it == "disabled") => continue,
                () if expectations.is_empty() => "nothing says what verdict it is to get",
                () if !is_runnable(&path) || is_python_2(&path) => UNKNOWN_LANGUAGE,
                () => {
                    terms.solutions.push(Solution { path, expectations });
                    continue;
                }
            };
            unused.push((path, why.into()));
        }
    }
    // The first correct one gives the answers, so it had better be quick.
    terms.solutions.sort_by_key(|it| {
        (
            !it.is_correct(),
            it.is_correct() && !Language::of(&it.path).is_some_and(|it| it.has_sanitizers),
        )
    });
    Ok(unused)
}

fn by_directory(name: &str, is_legacy: bool) -> Option<Expectation> {
    let bounding = |it| Expectation { sets_the_limit: !is_legacy, ..it };
    let besides = |required, others: &[Verdict]| Expectation {
        required: vec![required],
        ..Expectation::allowing(others)
    };
    Some(match name {
        "accepted" => Expectation::accepted(),
        "wrong_answer" => bounding(Expectation::failing(&[WrongAnswer])),
        "time_limit_exceeded" if is_legacy => besides(Timeout, &[WrongAnswer, Timeout]),
        "time_limit_exceeded" => Expectation::failing(&[Timeout]),
        "run_time_error" if is_legacy => besides(Crash, &Verdict::FAILURES),
        "run_time_error" => bounding(Expectation::failing(&[Crash])),
        "rejected" => Expectation::failing(&Verdict::FAILURES),
        "brute_force" => Expectation::failing(&[Timeout, Crash]),
        _ => return None,
    })
}

/// What one entry of `submissions.yaml` expects of all tests, and of some.
fn expected(
    rule: &Yaml,
    base: Option<Expectation>,
    tests: &[Test],
) -> Result<Vec<Expectation>, String> {
    let mut all = vec![changed(rule, base)?];
    for (pattern, rule) in entries(rule).filter(|it| !KEYS.contains(&&*it.0)) {
        let chosen =
            BTreeSet::from_iter((0..tests.len()).filter(|&at| matches(&pattern, &tests[at].name)));
        let is_empty = chosen.is_empty();
        all.extend(
            [Expectation { tests: Some(chosen), ..changed(rule, None)? }]
                .into_iter()
                .filter(|_| !is_empty),
        );
    }
    Ok(all)
}

fn changed(rule: &Yaml, base: Option<Expectation>) -> Result<Expectation, String> {
    let mut it = base.unwrap_or(Expectation::allowing(&Verdict::FAILURES));
    for (key, verdicts) in [("permitted", &mut it.permitted), ("required", &mut it.required)] {
        let verdict = |word: String| {
            Verdict::ALL
                .into_iter()
                .find(|it| it.code() == word)
                .ok_or(format!("`{word}` is none of AC, WA, TLE and RTE"))
        };
        if !rule[key].is_badvalue() {
            *verdicts = words(&rule[key]).into_iter().map(verdict).collect::<Result<_, _>>()?;
        }
    }
    let usage = scalar(&rule["use_for_time_limit"]);
    match usage.as_deref() {
        Some("lower") => it.permitted.retain(|&it| it != Timeout),
        Some("upper") => it.required = vec![Timeout],
        _ => {}
    }
    it.sets_the_limit = !it.permitted.contains(&Timeout) && usage.as_deref() != Some("false");
    Ok(it)
}

/// Whether the pattern matches a path, or one of the directories that it is in.
fn matches(pattern: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|it| it.0).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(pattern, &path[..end]))
}

fn is_python_2(path: &Path) -> bool {
    let names_it = |text: &str| {
        text.lines().next().is_some_and(|it| it.starts_with("#!") && it.contains("python2"))
    };
    files::read(path).is_ok_and(|it| names_it(&files::text(&it)))
}
