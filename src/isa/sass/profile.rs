//! The source page of Nsight Compute, saved as CSV. Addresses in it are absolute.

use super::{lex, lines::broken, operand, words};
use crate::{
    error::Fault,
    isa::{Builder, Line},
};

fn records(text: &str) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records()
}

/// The name in a `"Kernel Name","scale(float *)"` row.
pub fn kernel_name(line: &str) -> Option<String> {
    line.trim_start_matches('"').starts_with("Kernel Name").then(|| Some(records(line).next()?.ok()?.get(1)?.to_owned()))?
}

pub fn feed(builder: &mut Builder, text: &str, first_line: usize) -> Result<(), Fault> {
    let (mut columns, mut start) = (None, None);
    for record in records(text) {
        let record = record.map_err(|why| broken(first_line, &why.to_string()))?;
        let number = first_line + record.position().map_or(0, |position| position.line() as usize - 1);
        let column = |name| record.iter().position(|field| field == name);
        let Some((address, source)) = columns else {
            columns = column("Address").zip(column("Source"));
            continue;
        };
        let Some(address) = record.get(address).filter(|address| address.starts_with("0x")) else { continue };
        let (address, text) =
            operand::hex(address).zip(record.get(source)).ok_or_else(|| broken(number, "cannot read this row"))?;
        let (start, text) = (*start.get_or_insert(address), text.trim().trim_end_matches([';', ' ']));
        // A branch may print a label that the page does not define, and then the offset that it stands for.
        let text = &text
            .split_once("`(")
            .and_then(|(head, rest)| Some(format!("{head}{}", rest.split_once(") ")?.1)))
            .unwrap_or(text.into());
        let target = lex::target_span(text, lex::mnemonic_span(text)).and_then(|span| operand::hex(&text[span]));
        let text = words::rebase(text, if target.is_some_and(|target| target >= start) { start as u32 } else { 0 }, 0);
        builder.push(Line { offset: Some(address.wrapping_sub(start) as u32), ..Line::new(number, &text) })?;
    }
    Ok(())
}
