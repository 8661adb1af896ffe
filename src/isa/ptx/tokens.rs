//! Splits PTX into statements, which may span lines or share one.

use super::is_name;
use crate::isa::{
    operands::{numbered_lines, skip, squeeze},
    scan::first_of,
};

pub enum Token {
    /// Without its `;`, or up to the brace that opens a function's body.
    Statement(String),
    Label(String),
    Open,
    Close,
}

/// Directives that end with their line.
const UNTERMINATED: [&str; 8] = [".version", ".target", ".address_size", ".file", ".loc", ".section", ".b", "@@DWARF"];

/// Each token with its line. A statement that the text ends inside is left out.
pub fn tokens(text: &str) -> Vec<(usize, Token)> {
    let (mut tokens, mut statement, mut start) = (Vec::new(), String::new(), 0);
    // Braces inside a statement hold a vector or an initialiser.
    let (mut braces, mut depth, mut is_in_comment) = (0, 0usize, false);
    for (number, line) in numbered_lines(text, 1) {
        let mut rest = line.trim_ascii();
        while !rest.is_empty() {
            if is_in_comment {
                (is_in_comment, rest) = rest.split_once("*/").map_or((true, ""), |(_, after)| (false, after));
                continue;
            }
            if statement.is_empty() {
                (rest, start) = (rest.trim_start(), number);
                let name = skip(rest, 0, is_name);
                if name > 0 && rest[name..].trim_start().starts_with(':') && !rest[name..].starts_with("::") {
                    tokens.push((number, Token::Label(rest[..name].into())));
                    rest = &rest[name..].trim_start()[1..];
                    continue;
                }
            }
            let at = first_of(*b";{}/\"", rest.as_bytes());
            statement += &rest[..at];
            let (mark, after) = rest[at..].split_at(usize::from(at < rest.len()));
            rest = after;
            let mut finish = |statement: &mut String, next: Option<Token>| {
                tokens.extend((!statement.is_empty()).then(|| (start, Token::Statement(squeeze(statement)))));
                statement.clear();
                tokens.extend(next.map(|next| (number, next)));
            };
            let is_heading = || statement.starts_with('.') && !statement.contains('=') && braces == 0;
            match mark {
                "/" if rest.starts_with('/') => rest = "",
                "/" if rest.starts_with('*') => (is_in_comment, rest) = (true, &rest[1..]),
                "\"" => {
                    let (quoted, after) = rest.split_once('"').unwrap_or((rest, ""));
                    statement.extend(["\"", quoted, "\""]);
                    rest = after;
                }
                ";" => {
                    finish(&mut statement, None);
                    braces = 0;
                }
                "{" if statement.is_empty() || is_heading() => {
                    finish(&mut statement, Some(Token::Open));
                    depth += 1;
                }
                "}" if braces == 0 => {
                    finish(&mut statement, Some(Token::Close));
                    depth = depth.saturating_sub(1);
                }
                _ => {
                    braces += i32::from(mark == "{") - i32::from(mark == "}");
                    statement += mark;
                }
            }
        }
        let first = statement.split_ascii_whitespace().next().unwrap_or_default();
        // What cuobjdump and build logs put around PTX has no `;` either.
        let is_stray = depth == 0 && !statement.is_empty() && !first.starts_with('.');
        if UNTERMINATED.contains(&first.trim_end_matches(char::is_numeric)) || is_stray {
            tokens.push((start, Token::Statement(squeeze(&std::mem::take(&mut statement)))));
        } else if !statement.is_empty() {
            statement.push(' ');
        }
    }
    tokens
}
