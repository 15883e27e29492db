//! Self-contained pages. Every report is a [`Document`] of a few kinds of block, and one template
//! renders them all, escaping every text.

mod check;
mod corpus;
mod film;
mod overnight;
mod verify;

use std::path::Path;

use anyhow::{Context, Result};
use askama::Template;
use banrye_harness::files;
use banrye_harness::picture::Picture;

pub use check::check;
pub use corpus::corpus;
pub use overnight::overnight;
pub use verify::verification;

const STYLE: &str = include_str!("templates/style.css");
const SCRIPT: &str = include_str!("templates/film.js");

/// A page with many pictures leaves out the largest.
const MAX_DRAWN_CELLS: usize = 10_000;
/// Enough for the largest built-in input.
const MAX_TEXT_BYTES: usize = 256 << 10;

#[derive(Template)]
#[template(path = "document.html")]
pub struct Document {
    title: String,
    blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    Paragraph(String),
    Command(String),
    Facts(Vec<(String, String)>),
    /// The first row is the heading.
    Table(Vec<Vec<String>>),
    Matrix {
        columns: Vec<String>,
        rows: Vec<MatrixRow>,
    },
    Charts(Vec<Chart>),
    Cards(Vec<Card>),
}

pub struct MatrixRow {
    anchor: String,
    name: String,
    marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
pub enum Mark {
    No,
    Yes,
    /// No other row has this column.
    Only,
}

/// A line in a box of 300 by 100.
pub struct Chart {
    title: String,
    caption: String,
    points: String,
}

/// An input, with what is known about it and a picture of its run.
pub struct Card {
    anchor: String,
    title: String,
    facts: Vec<(String, String)>,
    texts: Vec<(String, String)>,
    film: Option<film::Film>,
}

impl Document {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::replace(path, self.render().context("cannot render the page")?)?;
        crate::terminal::wrote(path);
        Ok(())
    }
}

impl Card {
    pub fn new(
        title: impl Into<String>,
        input: impl AsRef<str>,
        picture: Option<&Picture>,
    ) -> Self {
        let (facts, texts, film) = (Vec::new(), Vec::new(), picture.map(film::Film::of));
        Self { anchor: String::new(), title: title.into(), facts, texts, film }
            .text("Input", input.as_ref())
    }

    pub fn fact(mut self, name: &str, value: impl Into<String>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }

    /// A block of untrusted text, cut to a sane length.
    pub fn text(mut self, name: &str, text: &str) -> Self {
        let kept = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let mut lines: Vec<_> = kept.lines().map(crate::terminal::printable).collect();
        lines.extend((kept.len() < text.len()).then(|| "…".into()));
        self.texts.push((name.into(), lines.join("\n")));
        self
    }
}
