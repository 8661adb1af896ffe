//! The rows of a listing in a terminal: side by side where there is room, else one above the other.

use super::{plain, rows, terminal::colour};
use crate::{
    model::{Classes, Pair},
    outcome::Change,
};
use colored::{Color, Colorize};

/// The widths of a listing's columns.
pub struct Layout {
    offset: usize,
    text: usize,
    control: usize,
    is_side_by_side: bool,
}

impl Layout {
    /// Longer instructions run past their column, so that one of them does not cost all the others theirs.
    const WIDEST_TEXT: usize = 64;

    pub fn new<'r>(rows: impl Iterator<Item = &'r Change> + Clone, width: usize) -> Self {
        let cells = rows.clone().flat_map(rows::cells).flatten();
        let widest = |measure: fn(&crate::outcome::Cell) -> usize| cells.clone().map(measure).max().unwrap_or(0);
        let (offset, control) =
            (widest(|cell| format!("{:04x}", cell.offset).len()), widest(|cell| rows::control(cell.control).len()));
        let text = widest(|cell| cell.text.chars().count()).min(Self::WIDEST_TEXT);
        let margin = rows.map(|row| row.classes.to_string().len()).max().unwrap_or(0).min(16);
        Self { offset, text, control, is_side_by_side: 2 * (offset + text + control + 4) + margin + 6 <= width }
    }

    pub fn row(&self, row: &Change, ignored: Classes) -> Vec<String> {
        let (cells, classes) = (rows::cells(row), row.classes.without(ignored));
        let controls = cells.map(|cell| cell.map(|cell| rows::control(cell.control)));
        let texts = rows::marked(cells.map(|cell| cell.map(|cell| &*cell.text)));
        let paint = |pieces: Vec<(String, bool)>, width: usize, tint: Color| {
            let length: usize = pieces.iter().map(|(text, _)| text.chars().count()).sum();
            let paint = |(text, differs): (String, bool)| {
                if differs && !classes.is_empty() { text.color(tint).bold().to_string() } else { text }
            };
            pieces.into_iter().map(paint).collect::<String>() + &" ".repeat(width.saturating_sub(length))
        };
        let parts =
            cells.zip(texts).zip(rows::marked(controls.as_ref().map(Option::as_deref))).zip(Pair::new(Color::Red, Color::Green));
        let sides = parts.map(|(((cell, text), control), tint)| {
            let offset = format!("{:>1$}", cell.map(|cell| format!("{:04x}", cell.offset)).unwrap_or_default(), self.offset);
            format!("{}  {}  {}", offset.dimmed(), paint(text, self.text, tint), paint(control, self.control, tint))
        });
        let margin =
            if classes.is_empty() { String::new() } else { classes.to_string().color(colour(classes.at_best())).to_string() };
        let mut lines = match (self.is_side_by_side, cells.old.is_some(), cells.new.is_some()) {
            (true, has_old, has_new) => {
                let sign = if classes.is_empty() {
                    '│'
                } else if has_old == has_new {
                    '~'
                } else if has_old {
                    '-'
                } else {
                    '+'
                };
                vec![format!("  {} {sign} {}  {margin}", sides.old, sides.new)]
            }
            (_, _, true) if classes.is_empty() => vec![format!("  {}", sides.new)],
            (_, true, true) => vec![format!("{} {}", "-".red(), sides.old), format!("{} {}  {margin}", "+".green(), sides.new)],
            (_, true, false) => vec![format!("{} {}  {margin}", "-".red(), sides.old)],
            _ => vec![format!("{} {}  {margin}", "+".green(), sides.new)],
        };
        let explanation = row.explanation.as_ref().filter(|_| !classes.is_empty());
        lines.extend(explanation.map(|words| format!("{:1$}{2}", "", self.offset + 4, format!("↳ {}", plain(words)).italic())));
        lines
    }
}
