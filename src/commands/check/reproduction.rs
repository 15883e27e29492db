//! The command that shows a counterexample again.

use std::ffi::OsString;
use std::path::Path;

use crate::wording::text::shell_line;

/// Flags with a value that concern the search or the output, and not whether an input fails.
const NOT_FOR_REPRODUCING: [&str; 6] =
    ["--input", "--budget", "--cases", "--exhaust", "--jobs", "--html"];

/// This very command, made to run the saved input alone.
pub fn reproduction(saved: &Path) -> String {
    let mut given = std::env::args_os().skip(1);
    let mut words: Vec<OsString> = vec!["banrye".into()];
    let mut command = Vec::new();
    while let Some(word) = given.next() {
        let text = word.to_string_lossy();
        match text.split_once('=') {
            _ if text == "--" => {
                command = std::iter::once(word.clone()).chain(given.by_ref()).collect()
            }
            Some((flag, _)) if NOT_FOR_REPRODUCING.contains(&flag) => {}
            _ if NOT_FOR_REPRODUCING.contains(&&*text) => drop(given.next()),
            _ if text == "--json" || text == "--refresh" => {}
            // Its value may look like one of those.
            _ if text == "--flags" => {
                words.extend(std::iter::once(word.clone()).chain(given.next()))
            }
            _ => words.push(word),
        }
    }
    // A path that starts with a dash would be taken for a flag.
    let is_flag = saved.as_os_str().as_encoded_bytes().starts_with(b"-");
    let saved = Path::new(if is_flag { "." } else { "" }).join(saved);
    words.extend(["--input".into(), saved.into(), "--cases".into(), "1".into()]);
    shell_line(words.iter().chain(&command).map(OsString::as_os_str))
}
