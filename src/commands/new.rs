//! `banrye new`.

use std::path::Path;

use anyhow::{Result, ensure};
use banrye_core::engine::files;
use include_dir::{Dir, include_dir};

use crate::exit::Exit;
use crate::terminal::Page;
use crate::wording::text::{printable, shell_line};

static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/folders/array");

pub fn run(directory: &Path) -> Result<Exit> {
    let is_free =
        std::fs::read_dir(directory).map_or(!directory.exists(), |mut it| it.next().is_none());
    ensure!(is_free, "{} is in the way: name a new or empty directory", directory.display());
    for file in TEMPLATE.files() {
        files::create(&directory.join(file.path()), file.contents())?;
    }
    // With `./` in front, a folder called `robot` is not taken for the built-in problem.
    let folder = Path::new(".").join(directory);
    let wrong = folder.join("rejected_overflow.cpp");
    let mut page = Page::default();
    page.line(format!(
        "Wrote {}. Edit validator.cpp and correct.py for your problem. To try it as it is:",
        printable(&folder.display().to_string())
    ));
    page.line(format!("  banrye check {}", shell_line([folder.as_os_str(), wrong.as_os_str()])));
    page.print()?;
    Ok(Exit::Clean)
}
