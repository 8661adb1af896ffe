//! The table that `decode` prints. Kernels are rendered one by one, so that a library is never held whole.

use super::{Format, markdown, plain};
use crate::outcome::{DecodedInstruction, DecodedKernel, SCHEMA};
use askama::Template;
use std::fmt::Write;

const COLUMNS: [&str; 10] = ["offset", "instruction", "stall", "yield", "b0", "b1", "b2", "b3", "b4", "b5"];

#[derive(Template)]
#[template(path = "table.html")]
struct Table<'a> {
    title: &'a str,
    columns: &'a [&'a str],
    rows: Vec<Vec<String>>,
}

/// What goes before the first kernel, between two, and after the last.
pub fn frame(format: Format) -> [String; 3] {
    match format {
        Format::Json => [format!("{{\"schema\":{SCHEMA},\"kernels\":["), ",".into(), "]}\n".into()],
        Format::Csv => [format!("kernel,arch,{}\n", COLUMNS.join(",")), String::new(), String::new()],
        Format::Html => {
            let head = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>sassdiff decode</title>\n";
            [format!("{head}<style>\n{}</style>\n", include_str!("html/report.css")), String::new(), "</html>\n".into()]
        }
        _ => [String::new(), "\n".into(), String::new()],
    }
}

/// `Wa` waits for the barrier, `Wr` sets it until the result is written, `Re` until the sources are read.
fn marks(instruction: &DecodedInstruction, barrier: u8) -> &'static str {
    let waits = instruction.wait.as_ref().is_some_and(|wait| wait.contains(&barrier));
    let at = usize::from(waits) << 2
        | usize::from(instruction.write_barrier == Some(barrier)) << 1
        | usize::from(instruction.read_barrier == Some(barrier));
    ["", "Re", "Wr", "Wr Re", "Wa", "Wa Re", "Wa Wr", "Wa Wr Re"][at]
}

fn row(instruction: &DecodedInstruction) -> [std::borrow::Cow<'_, str>; 10] {
    const NUMBERS: [&str; 16] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];
    std::array::from_fn(|column| match column {
        0 => format!("{:04x}", instruction.offset).into(),
        1 => instruction
            .encoding
            .as_ref()
            .map_or(plain(&instruction.text), |fields| format!("{}  ({fields})", plain(&instruction.text)).into()),
        2 => instruction
            .stall
            .map_or("".into(), |stall| NUMBERS.get(usize::from(stall)).map_or_else(|| stall.to_string().into(), |&it| it.into())),
        3 => instruction.yield_bit.map_or("", |bit| if bit { "true" } else { "false" }).into(),
        _ => marks(instruction, column as u8 - 4).into(),
    })
}

/// A spreadsheet would run a cell that starts like a formula, and `@P0 EXIT` does.
fn inert(cell: &str) -> String {
    format!("{}{cell}", if cell.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
}

pub fn render(kernel: &DecodedKernel, format: Format) -> Vec<u8> {
    let title = plain(&format!("{} {} {}", kernel.name, kernel.arch.as_deref().unwrap_or_default(), kernel.id)).into_owned();
    let columns = &COLUMNS[..if kernel.instructions.iter().any(|instruction| instruction.stall.is_some()) { 10 } else { 2 }];
    let rows = kernel.instructions.iter().map(row);
    match format {
        Format::Json => serde_json::to_vec(kernel).unwrap_or_default(),
        Format::Csv => {
            let (mut writer, own) = (
                csv::Writer::from_writer(Vec::new()),
                [&*kernel.name, kernel.arch.as_deref().unwrap_or_default()].map(|it| inert(&plain(it))),
            );
            for mut row in rows {
                // A bare `00e0` would be read as a number.
                (row[0], row[1]) = (format!("0x{}", row[0]).into(), inert(&row[1]).into());
                _ = writer.write_record(own.iter().map(String::as_str).chain(row.iter().map(|cell| &**cell)));
            }
            writer.into_inner().unwrap_or_default()
        }
        Format::Html => {
            let rows = rows.map(|row| row[..columns.len()].iter().map(|cell| cell.to_string()).collect()).collect();
            Table { title: &title, columns, rows }.render().unwrap_or_default().into()
        }
        Format::Markdown => {
            let mut out =
                format!("### {}\n\n| {} |\n|{}\n", markdown::code(&title), columns.join(" | "), "---|".repeat(columns.len()));
            for mut row in rows {
                row[1] = markdown::code_in_table(&row[1]).into();
                _ = writeln!(out, "| {} |", row[..columns.len()].join(" | "));
            }
            out.into()
        }
        _ => {
            let rows: Vec<_> = [COLUMNS.map(Into::into)].into_iter().chain(rows).collect();
            let widths: Vec<usize> =
                (0..columns.len()).map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0).min(80)).collect();
            let mut out = title + "\n";
            for row in rows {
                for (cell, width) in row.iter().zip(&widths) {
                    out += cell;
                    out.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.len()) + 2));
                }
                out.truncate(out.trim_end_matches(' ').len());
                out.push('\n');
            }
            out.into()
        }
    }
}
