//! What the two AMD readers share of LLVM's assembly syntax: comments, data tables and symbols.

use super::operands::{self, fingerprint, first_word, replace_words};
use foldhash::{HashMap, HashSet};

/// A line's code and its comment, which starts at a `;` or `//`.
pub fn split_comment(line: &str) -> (&str, &str) {
    let (code, comment) = operands::split_comment(line, |rest| rest.starts_with(b";") || rest.starts_with(b"//"));
    (code, comment.trim_start_matches([';', '/']).trim_ascii())
}

pub fn is_data(code: &str) -> bool {
    const DATA: [&str; 20] = [
        ".long", ".quad", ".short", ".byte", ".ascii", ".asciz", ".zero", ".fill", ".int", ".word", ".hword", ".2byte", ".4byte",
        ".8byte", ".octa", ".string", ".space", ".skip", ".float", ".double",
    ];
    code.starts_with('.') && DATA.contains(&first_word(code).0)
}

/// A directive that repeats lines or leaves them out.
pub fn is_structure(code: &str) -> bool {
    [".rept", ".irp", ".endr", ".if", ".else", ".endif"].iter().any(|start| code.starts_with(start))
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)
}

/// The contents of each label that only data follows, of each symbol that is set to a value, and of each macro.
#[derive(Default)]
pub struct Tables<'t> {
    contents: HashMap<&'t str, String>,
    macros: HashSet<&'t str>,
    /// Some of them can stand in an instruction as they are, without a relocation.
    has_plain_names: bool,
}

impl<'t> Tables<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut tables, mut name, mut is_in_macro) = (Self::default(), None, false);
        for (_, line) in operands::numbered_lines(text, 1) {
            if !is_in_macro && !line.trim_ascii_start().starts_with('.') && memchr::memchr2(b':', b'=', line.as_bytes()).is_none()
            {
                continue;
            }
            let code = split_comment(line).0;
            let (word, rest) = first_word(code);
            match word {
                ".endm" | ".size" | ".section" => (name, is_in_macro) = (None, false),
                ".macro" => {
                    (name, is_in_macro, tables.has_plain_names) = (Some(first_word(rest).0), true, true);
                    tables.macros.extend(name);
                }
                ".set" | ".equ" | ".equiv" => {
                    rest.split_once(',').into_iter().for_each(|(symbol, value)| tables.set(symbol, value))
                }
                _ if is_in_macro || is_data(code) || is_structure(code) => {
                    name.into_iter().for_each(|name| tables.add(name, word, rest))
                }
                _ if rest.starts_with('=') => tables.set(word, &rest[1..]),
                _ if code.ends_with(':') && !code.ends_with("$local:") => name = code.strip_suffix(':'),
                _ => {}
            }
        }
        tables
    }

    fn add(&mut self, name: &'t str, directive: &str, values: &str) {
        self.contents.entry(name).or_default().extend([directive, " ", values, ";"]);
    }

    fn set(&mut self, symbol: &'t str, value: &str) {
        // LLVM's own symbols, such as `kernel.num_vgpr`, are only for descriptors.
        self.has_plain_names |= !symbol.contains('.');
        self.add(symbol.trim(), ".set", value.trim());
    }

    pub fn is_macro(&self, name: &str) -> bool {
        self.macros.contains(name)
    }

    pub fn may_be_in(&self, text: &str) -> bool {
        self.has_plain_names || text.contains('@')
    }

    /// The text with a fingerprint after each table's name, of all the data that can be reached from it.
    pub fn mark(&self, text: &str) -> String {
        replace_words(text, is_name, |word| {
            let (first, _) = self.contents.get_key_value(word.trim_end_matches("$local"))?;
            let (mut reached, mut seen, mut contents) = (vec![*first], HashSet::from_iter([*first]), String::new());
            while let Some(name) = reached.pop() {
                let names = self.contents[name]
                    .split(|c: char| !c.is_ascii() || !is_name(c as u8))
                    .filter_map(|word| self.contents.get_key_value(word));
                reached.extend(names.map(|(&name, _)| name).filter(|name| seen.insert(name)));
                contents += &self.contents[name];
            }
            Some(format!("{word}{}", fingerprint(&contents)))
        })
    }
}
