//! What the two AMD readers share of LLVM's assembly syntax: comments and data tables.

use super::operands::{fingerprint, first_word, replace_words};
use foldhash::{HashMap, HashSet};

/// A line's code and its comment, which starts at a `;` or `//` outside quotes.
pub fn split_comment(line: &str) -> (&str, &str) {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let start = line.bytes().enumerate().position(|(at, byte)| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !is_quoted && (byte == b';' || line.as_bytes()[at..].starts_with(b"//"))
    });
    let (code, comment) = line.split_at(start.unwrap_or(line.len()));
    (code.trim(), comment.trim_start_matches([';', '/']).trim())
}

pub fn is_data(code: &str) -> bool {
    [".long", ".quad", ".short", ".byte", ".ascii", ".asciz", ".zero", ".fill"].contains(&first_word(code).0)
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)
}

/// The contents of each label that only data follows.
pub struct Tables<'t>(HashMap<&'t str, String>);

impl<'t> Tables<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut tables, mut name) = (HashMap::<_, String>::default(), None);
        for line in text.lines().map(str::trim_start).filter(|line| line.starts_with('.') || line.contains(':')) {
            match split_comment(line).0 {
                code if code.ends_with("$local:") => {}
                code if code.ends_with(':') => name = code.strip_suffix(':'),
                code if is_data(code) => name
                    .into_iter()
                    .for_each(|name| tables.entry(name).or_default().extend([first_word(code).0, " ", first_word(code).1, ";"])),
                code if code.starts_with(".size") || code.starts_with(".section") => name = None,
                _ => {}
            }
        }
        Self(tables)
    }

    /// The text with a fingerprint after each table's name, of all the data that can be reached from it.
    pub fn mark(&self, text: &str) -> String {
        replace_words(text, is_name, |word| {
            let (first, _) = self.0.get_key_value(word.trim_end_matches("$local"))?;
            let (mut reached, mut seen, mut contents) = (vec![*first], HashSet::from_iter([*first]), String::new());
            while let Some(name) = reached.pop() {
                let names = self.0[name]
                    .split(|c: char| !c.is_ascii() || !is_name(c as u8))
                    .filter_map(|word| self.0.get_key_value(word));
                reached.extend(names.map(|(&name, _)| name).filter(|name| seen.insert(name)));
                contents += &self.0[name];
            }
            Some(format!("{word}{}", fingerprint(&contents)))
        })
    }
}
