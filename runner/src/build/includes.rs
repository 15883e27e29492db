//! The user's own C and C++ headers: where they are looked for, and what they hold.

use std::fs;
use std::path::{Path, PathBuf};

use super::job::Job;
use crate::source::pattern;

pub(super) fn include_path(job: &Job<'_>) -> std::io::Result<Vec<PathBuf>> {
    let own = std::path::absolute(&job.source.path)?.parent().map(Path::to_owned);
    job.options.include_first.iter().map(std::path::absolute).chain(own.map(Ok)).collect()
}

/// The user's flags with `-I` and `-L` joined to absolute paths, as the compiler runs elsewhere.
pub(super) fn absolute_flags(flags: &[String]) -> std::io::Result<Vec<String>> {
    let mut flags = flags.iter();
    let mut absolute = Vec::new();
    while let Some(flag) = flags.next() {
        absolute.push(match flag.split_at_checked(2) {
            Some((option @ ("-I" | "-L"), path)) => {
                let path =
                    if path.is_empty() { flags.next().map_or(".", String::as_str) } else { path };
                format!("{option}{}", std::path::absolute(path)?.display())
            }
            _ => flag.clone(),
        });
    }
    Ok(absolute)
}

/// The contents of the user's own headers that the source includes, directly or not.
pub(super) fn local_headers(job: &Job<'_>, includes: &[PathBuf], flags: &[String]) -> Vec<u8> {
    let directive = pattern(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)"#);
    let named = flags.iter().filter_map(|flag| flag.strip_prefix("-I")).map(PathBuf::from);
    let searched: Vec<_> = includes.iter().cloned().chain(named).collect();
    let (mut contents, mut seen) = (Vec::new(), Vec::new());
    let mut pending = vec![(job.source.text.clone(), None::<PathBuf>)];
    while let Some((text, beside)) = pending.pop() {
        for name in directive.captures_iter(&text) {
            let found =
                beside.iter().chain(&searched).find_map(|it| it.join(&name[1]).canonicalize().ok());
            let Some(path) = found.filter(|path| path.is_file() && !seen.contains(path)) else {
                continue;
            };
            let bytes = fs::read(&path).unwrap_or_default();
            pending
                .push((String::from_utf8_lossy(&bytes).into(), path.parent().map(Path::to_owned)));
            contents.extend(bytes);
            seen.push(path);
        }
    }
    contents
}
