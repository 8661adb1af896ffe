//! One file a format, all drawn from `outcome`. Names and code come from users' files, and stay text in each.

mod columns;
pub mod decoded;
mod html;
mod junit;
mod markdown;
mod rows;
mod sarif;
pub mod terminal;

use crate::outcome::Report;
use std::{borrow::Cow, io};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Html,
    Junit,
    Sarif,
    /// For `decode` only.
    Csv,
}

/// How the formats that are meant for people are laid out.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub width: usize,
    /// Equal rows to show around a difference.
    pub context: usize,
    /// Every kernel, finding and pattern, and not only the worst.
    pub in_full: bool,
    /// Every pattern, down to those that occur once.
    pub all_patterns: bool,
    /// If more kernels than this have listings, they were made for another format.
    pub most_listings: usize,
}

pub fn write(report: &Report, format: Format, style: Style, out: &mut dyn io::Write) -> io::Result<()> {
    match format {
        Format::Text | Format::Csv => out.write_all(terminal::render(report, style).as_bytes()),
        Format::Json => json(report, out),
        Format::Markdown => out.write_all(markdown::render(report, style).as_bytes()),
        Format::Html => html::write(report, out),
        Format::Junit => junit::write(report, out),
        Format::Sarif => json(&sarif::log(report), out),
    }
}

pub fn json(value: &impl serde::Serialize, out: &mut dyn io::Write) -> io::Result<()> {
    // Small writes to a concrete buffer are inlined; those to `out` are not.
    let mut buffered = io::BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut buffered, value)?;
    io::Write::write_all(buffered.into_inner()?, b"\n")
}

/// The text with nothing in it that a terminal would obey, or that would turn the line around.
pub fn plain(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}');
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars().map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() }).collect::<String>().into()
}
