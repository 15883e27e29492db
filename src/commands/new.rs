//! `banrye new`.

use std::path::Path;

use anyhow::{Result, ensure};
use banrye_core::engine::files;
use banrye_judge::infer;
use banrye_judge::samples::Samples;
use include_dir::{Dir, include_dir};

use crate::cli::New;
use crate::exit::Exit;
use crate::listen::Listener;
use crate::terminal::{self, Page};
use crate::wording::text::{count, printable, shell_line};

static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/folders/array");

pub fn run(args: &New) -> Result<Exit> {
    let directory = &args.directory;
    let is_free =
        std::fs::read_dir(directory).map_or(!directory.exists(), |mut it| it.next().is_none());
    ensure!(is_free, "{} is in the way: name a new or empty directory", directory.display());
    // With `./` in front, a folder called `robot` is not taken for the built-in problem.
    let (folder, mut page) = (Path::new(".").join(directory), Page::default());
    let samples = match &args.samples {
        Some(path) => Some(Samples::read(path)?),
        None => args.listen.then(|| from_the_browser(args.port)).transpose()?,
    };
    let program = match samples {
        Some(samples) => {
            from_samples(&folder, &samples, &mut page)?;
            "mine.py".into()
        }
        None => {
            for file in TEMPLATE.files() {
                files::create(&directory.join(file.path()), file.contents())?;
            }
            let name = printable(&folder.display().to_string());
            page.line(format!("Wrote {name}. Edit validator.cpp and correct.py for your problem. To try it as it is:"));
            folder.join("rejected_overflow.cpp")
        }
    };
    page.line(format!("  banrye check {}", shell_line([folder.as_os_str(), program.as_os_str()])));
    page.print()?;
    Ok(Exit::Clean)
}

fn from_the_browser(port: u16) -> Result<Samples> {
    let listener = Listener::bind(port)?;
    terminal::tell(
        "waiting",
        &format!(
            "on port {}: open the problem, and click Competitive Companion's button",
            listener.port()?
        ),
    );
    listener.receive()
}

fn from_samples(folder: &Path, samples: &Samples, page: &mut Page) -> Result<()> {
    let written = samples.files(true)?;
    written
        .iter()
        .try_for_each(|(name, text)| files::create(&folder.join(name), text).map(drop))?;
    samples
        .unused
        .iter()
        .for_each(|(path, why)| terminal::warn(format!("{} is not used: {why}", path.display())));
    let title =
        if samples.name.is_empty() { String::new() } else { format!(" of {:.100}", samples.name) };
    let (name, samples) = (folder.display(), count(samples.count(), "sample"));
    page.line(printable(&format!(
        "Wrote {name}, with {samples}{title}. The format is inferred, and so a guess:"
    )));
    page.gap();
    let summary = written
        .iter()
        .filter(|it| it.0.ends_with(".cpp"))
        .filter_map(|it| infer::summary_in(&it.1));
    summary.flatten().for_each(|line| page.line(format!("  {}", printable(&line))));
    page.gap();
    page.line("Correct validator.cpp by the statement, and add a brute force as correct.py or correct.cpp. Then:");
    Ok(())
}
