//! Notes carry what an instruction's printed text leaves out, in the `(* *)` brackets that nvdisasm uses.
//!
//! | Note | Says |
//! |---|---|
//! | `(*desc UR4*)` | the descriptor that sm_80 to sm_89 read without printing it |
//! | `(*bits 0x7fc00000*)` | the payload of a NaN |
//! | `(*to A B*)` | the jump table, in order |
//! | `(*here*)` | the immediate only cancels the instruction's own address |
//! | `(*link lo name*)` | what the linker will fill in |
//! | `(*return lo A*)` | likewise, for a code address |
//! | `(*data name*)` | what a constant slot or a link stands for, wherever it was put |
//! | `(*base*)` | the number only says where the variable is that a later `data` note names, and counts as 0 |
//! | `(*calls name*)` | which function of the runtime an indirect call reaches |
//! | `(*assert file*)` | the value only tells a failed assert where it is |
//!
//! Because notes are part of the text, baselines keep them with no format of their own.

use crate::model::Shown;
use std::borrow::Cow;

/// The instruction proper, and each note as its name and the rest.
pub fn split(text: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (code, notes) = text.split_at(text.find("(*").unwrap_or(text.len()));
    let notes = notes.split("(*").skip(1).map(|note| {
        let note = note.rsplit_once("*)").map_or(note, |(note, _)| note);
        note.split_once([' ', ',']).unwrap_or((note, ""))
    });
    (code.trim_end_matches([' ', ',']), notes)
}

pub fn find<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    split(text).1.find_map(|(found, rest)| (found == name).then_some(rest))
}

pub fn with(text: &str, name: &str, rest: &str) -> String {
    format!("{text} (*{name}{}{rest}*)", if rest.is_empty() { "" } else { " " })
}

/// Makes a symbol or a string from a binary safe to stand inside a note.
pub fn escape(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'*' | b';' | b'`' | b'"' | b'\'' => format!("\\x{byte:02x}"),
        _ => byte.escape_ascii().to_string(),
    };
    bytes.iter().map(escape).collect()
}

/// The text with only the notes for which `keep` gives a rest.
pub fn retain<'t>(text: &'t str, keep: impl Fn(&str, &'t str) -> Option<&'t str>) -> Cow<'t, str> {
    if !text.ends_with("*)") {
        return text.into();
    }
    let (code, notes) = split(text);
    notes
        .filter_map(|(name, rest)| Some((name, keep(name, rest)?)))
        .fold(code.to_owned(), |text, (name, rest)| with(&text, name, rest))
        .into()
}

pub fn narrow(text: &str, shown: Shown) -> Cow<'_, str> {
    retain(text, |name, rest| {
        let needs = match name {
            "desc" => Shown::DESCRIPTORS,
            "bits" => Shown::ENCODINGS,
            "to" => Shown::JUMP_TABLES,
            "link" | "return" => Shown::RELOCATIONS,
            "data" | "base" | "calls" => Shown::CONSTANT_DATA,
            "assert" if !shown.contains(Shown::CONSTANT_DATA) => return Some(""),
            _ => Shown::empty(),
        };
        shown.contains(needs).then_some(rest)
    })
}

pub fn tidy(text: String) -> String {
    if !text.ends_with("*)") {
        return text;
    }
    let has_data = find(&text, "data").is_some();
    let is_quiet =
        |name: &str, rest: &str| matches!(name, "desc" | "bits" | "here") || rest.is_empty() || (name == "link" && has_data);
    retain(&text, |name, rest| (!is_quiet(name, rest)).then_some(rest)).into_owned()
}
