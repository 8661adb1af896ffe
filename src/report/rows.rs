//! What the text formats share about listings: which rows to show, and which tokens differ.

use super::plain;
use crate::{
    model::{Classes, Pair, Schedule, Verdict},
    outcome::{Cell, Change, KernelReport},
};
use similar::{Algorithm, DiffTag};

/// The rows worth showing with `context` rows around them, in runs.
///
/// In a kernel that changed, renamed registers and shuffled stalls are context and no more.
pub fn hunks(kernel: &KernelReport, ignored: Classes, context: usize, in_full: bool) -> Vec<&[Change]> {
    let rows = kernel.listing.as_ref().map_or(&[][..], |listing| &listing.rows);
    let severity = |row: &Change| row.classes.without(ignored).at_best();
    let worst = rows.iter().map(severity).max().unwrap_or(Verdict::Identical);
    let least = if in_full || rows.len() <= 100 { Verdict::Renamed } else { worst.max(Verdict::Renamed) };
    let is_cited = |row: &Change| {
        kernel
            .findings
            .iter()
            .any(|finding| finding.at.new.is_some() && finding.at.new == row.new.as_ref().map(|cell| cell.index))
    };
    let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
    for at in (0..rows.len()).filter(|&at| severity(&rows[at]) >= least || is_cited(&rows[at])) {
        let wanted = at.saturating_sub(context)..at.saturating_add(context).saturating_add(1).min(rows.len());
        match runs.last_mut() {
            Some(run) if wanted.start <= run.end + 1 => run.end = wanted.end,
            _ => runs.push(wanted),
        }
    }
    runs.into_iter().map(|run| &rows[run]).collect()
}

/// `S04 Y W2 R1 B01`: stall, yield, write and read barriers, and the barriers waited for.
pub fn control(schedule: Option<Schedule>) -> String {
    let Some(schedule) = schedule else { return String::new() };
    let barrier = |letter, barrier: Option<u8>| barrier.map(|barrier| format!(" {letter}{barrier}")).unwrap_or_default();
    let waits: String = schedule.waits().map(|barrier| char::from(b'0' + barrier)).collect();
    let (write, read) = (barrier('W', schedule.write_barrier), barrier('R', schedule.read_barrier));
    format!(
        "S{:02}{}{write}{read}{}{waits}",
        schedule.stall,
        if schedule.yield_bit { "" } else { " Y" },
        if waits.is_empty() { "" } else { " B" }
    )
}

pub fn cells(row: &Change) -> Pair<Option<&Cell>> {
    Pair::new(row.old.as_ref(), row.new.as_ref())
}

/// Each side's text in pieces, and whether each piece differs from the other side.
pub fn marked(texts: Pair<Option<&str>>) -> Pair<Vec<(String, bool)>> {
    let texts = texts.map(|text| text.map(plain));
    let tokens = texts.as_ref().map(|text| {
        let is_word = |c: char| c.is_alphanumeric() || "_%".contains(c);
        let (mut tokens, mut rest) = (Vec::new(), text.as_deref().unwrap_or_default());
        while let Some(first) = rest.chars().next() {
            let token;
            (token, rest) =
                rest.split_at(if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() });
            tokens.push(token);
        }
        tokens
    });
    if texts.old == texts.new || tokens.as_ref().either(|tokens| tokens.is_empty() || tokens.len() > 200) {
        return tokens.as_ref().map(|own| vec![(own.concat(), texts.old != texts.new)]);
    }
    let mut pieces: Pair<Vec<(String, bool)>> = Pair::default();
    for step in similar::capture_diff_slices(Algorithm::Myers, &tokens.old, &tokens.new) {
        let (tag, old, new) = step.as_tag_tuple();
        pieces
            .as_mut()
            .zip(tokens.as_ref().zip(Pair::new(old, new)))
            .map(|(pieces, (tokens, range))| pieces.push((tokens[range].concat(), tag != DiffTag::Equal)));
    }
    pieces
}

/// A row as the lines of a unified diff.
pub fn unified(row: &Change) -> Vec<String> {
    let line = |sign: char, cell: &Cell| {
        format!("{sign} {:04x}  {}  {}", cell.offset, plain(&cell.text), control(cell.control)).trim_end().to_owned()
    };
    let mut lines: Vec<String> = match cells(row).latest().filter(|_| row.classes.is_empty()) {
        Some(cell) => vec![line(' ', cell)],
        None => Pair::new('-', '+').zip(cells(row)).into_iter().filter_map(|(sign, cell)| Some(line(sign, cell?))).collect(),
    };
    if let Some(last) = lines.last_mut().filter(|_| !row.classes.is_empty()) {
        *last += &format!(
            "   # {}{}",
            row.classes,
            row.explanation.as_ref().map(|words| format!(": {}", plain(words))).unwrap_or_default()
        );
    }
    lines
}
