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
    code.starts_with('.') && DATA.iter().any(|directive| first_word(code).0.eq_ignore_ascii_case(directive))
}

/// Assemblers take directives in either case.
pub fn starts_with_any(code: &str, directives: &[&str]) -> bool {
    code.starts_with('.') && directives.iter().any(|it| code.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
}

/// A directive that repeats lines or leaves them out.
pub fn is_structure(code: &str) -> bool {
    starts_with_any(code, &[".rept", ".irp", ".endr", ".if", ".else", ".endif"])
}

/// The symbol and value of `.set n, 4` or `n = 4`.
pub fn assignment(code: &str) -> Option<(&str, &str)> {
    let sides = if starts_with_any(code, &[".set", ".equ"]) { first_word(code).1.split_once(',') } else { code.split_once('=') };
    sides.map(|(symbol, value)| (symbol.trim(), value.trim())).filter(|(symbol, _)| symbol.bytes().all(is_name))
}

fn is_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$".contains(&byte)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii() || !is_name(c as u8)).filter(|word| !word.is_empty())
}

/// The contents of each label that only data follows, and of each alias.
pub struct Tables<'t>(HashMap<&'t str, String>);

impl<'t> Tables<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut tables, mut name) = (HashMap::<_, String>::default(), None);
        let matters = |line: &&str| line.starts_with('.') || memchr::memchr2(b':', b'=', line.as_bytes()).is_some();
        for line in operands::numbered_lines(text, 1).map(|(_, line)| line.trim_ascii_start()).filter(matters) {
            match split_comment(line).0 {
                code if code.ends_with("$local:") => {}
                code if code.ends_with(':') => name = code.strip_suffix(':'),
                code if is_data(code) || is_structure(code) => name
                    .into_iter()
                    .for_each(|name| tables.entry(name).or_default().extend([first_word(code).0, " ", first_word(code).1, ";"])),
                code if code.starts_with(".size") || code.starts_with(".section") => name = None,
                code => tables.extend(assignment(code).map(|(alias, target)| (alias, target.into()))),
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
                let names = words(&self.0[name]).filter_map(|word| self.0.get_key_value(word));
                reached.extend(names.map(|(&name, _)| name).filter(|name| seen.insert(name)));
                contents += &self.0[name];
            }
            Some(format!("{word}{}", fingerprint(&contents)))
        })
    }
}
