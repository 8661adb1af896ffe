//! Declarations, and how instructions will spell the variables that they declare.

use super::{is_name, is_special};
use crate::{
    isa::operands::{fingerprint, replace_words},
    names,
};
use foldhash::HashMap;

#[derive(Clone, Default)]
pub struct Variable {
    pub spelling: String,
    /// The memory that it takes.
    pub shared: u32,
    pub local: u32,
    /// The 9 of the family `%r<9>`, which is known as `%r<`.
    pub members: u32,
}

pub type Names = HashMap<String, Variable>;

/// `.shared .align 4 .b8 tile[1024]`, or `.global .u32 table[2] = {1, 2}, count`.
pub fn declare(text: &str, known: &Names) -> Vec<(String, Variable)> {
    let (mut directives, mut rest) = (Vec::new(), text);
    while rest.starts_with(|c: char| c == '.' || c.is_ascii_digit()) {
        let end = outside_brackets(&rest[1..], b" .").map_or(rest.len(), |end| end + 1);
        directives.extend(Some(&rest[..end]).filter(|word| ![".visible", ".weak"].contains(word)));
        rest = rest[end..].trim_start();
    }
    let mut declared = Vec::new();
    while !rest.is_empty() {
        let (declarator, after) = rest.split_at(outside_brackets(rest, b",").unwrap_or(rest.len()));
        declared.push(variable(&directives, &declarator.replace(' ', ""), known));
        rest = after.get(1..).unwrap_or_default();
    }
    declared
}

fn outside_brackets(text: &str, marks: &[u8]) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(matches!(byte, b'(' | b'[' | b'{')) - i32::from(matches!(byte, b')' | b']' | b'}'));
        depth == 0 && marks.contains(&byte)
    })
}

/// Whether a statement declares variables in one of these spaces.
pub fn is_declaration(text: &str, spaces: &[&str]) -> bool {
    text.starts_with('.') && text.split([' ', '.']).filter(|word| !word.is_empty()).take(3).any(|word| spaces.contains(&word))
}

fn variable(directives: &[&str], declarator: &str, known: &Names) -> (String, Variable) {
    let (word, initialiser) = declarator.split_once('=').unwrap_or((declarator, ""));
    let (word, members) = word.split_at(word.find('<').map_or(word.len(), |at| at + 1));
    let (name, sides) = word.split_at(word.find('[').unwrap_or(word.len()));
    let bits = directives.iter().rev().find_map(|word| word.get(2..)?.parse::<u32>().ok()).unwrap_or(8);
    let lanes = directives.iter().find_map(|word| word.strip_prefix(".v")?.parse::<u32>().ok()).unwrap_or(1);
    let lengths = sides.split(['[', ']']).filter(|side| !side.is_empty()).map(|side| side.parse().unwrap_or(0));
    let bytes = if sides == "[]" { 0 } else { lengths.fold((bits / 8).saturating_mul(lanes), u32::saturating_mul) };
    let contents = replace_words(initialiser, is_name, |word| known.get(word).map(|it| it.spelling.clone()));
    // Compilers number these through the file. Only variables with no name in the source can be written to as well.
    let is_string = bits == 8 && !contents.is_empty();
    let is_anonymous = ["$str", "_$_str", "__local_depot"].iter().any(|prefix| name.starts_with(prefix))
        || name.starts_with("__unnamed_") && (is_string || directives.contains(&".const"));
    let letters =
        || contents.trim_matches(['{', '}']).split(',').map(|byte| byte.parse::<u8>().ok()).collect::<Option<Vec<u8>>>();
    let spelling = match (is_anonymous && is_string).then(letters).flatten().filter(|letters| letters.len() < 200) {
        Some(letters) => format!("\"{}\"", letters.escape_ascii().to_string().replace("\\\"", "\\x22")),
        None if directives.first() == Some(&".reg") => {
            let own = name.trim_start_matches('%');
            format!("%{}{own}", if is_special(own.trim_end_matches('<')) { "$" } else { "" })
        }
        None if directives.first() == Some(&".param") => format!("{name}#{bytes}"),
        None => {
            let name = if is_anonymous {
                name.trim_end_matches(|c: char| c.is_numeric() || c == '$').into()
            } else {
                names::without_hashes(name)
            };
            format!("{name}{}", fingerprint(&format!("{} {sides} {contents}", directives.join(" "))))
        }
    };
    let size = |space| if directives.contains(&space) { bytes } else { 0 };
    let members = members.trim_end_matches('>').parse().unwrap_or(0);
    (name.to_owned(), Variable { spelling, shared: size(".shared"), local: size(".local"), members })
}

/// Registers are spelled with a `%` whether or not they have one, which must not make `r1` and `%r1` one register.
pub fn keep_apart(scopes: &mut [(usize, Names)]) {
    let stem = |name: &str| name.trim_start_matches('%').trim_end_matches(|c: char| c.is_numeric() || c == '<').to_owned();
    let names = scopes.iter().flat_map(|(_, names)| names).filter(|(name, _)| name.starts_with('%'));
    let taken: foldhash::HashSet<String> = names.map(|(_, variable)| stem(&variable.spelling)).collect();
    for (name, variable) in scopes.iter_mut().flat_map(|(_, names)| names) {
        if !name.starts_with('%') && variable.spelling.starts_with('%') && taken.contains(&stem(&variable.spelling)) {
            variable.spelling.insert_str(1, "$$");
        }
    }
}
