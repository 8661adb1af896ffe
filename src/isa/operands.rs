//! Text handling that several instruction sets share.

use crate::model::{Input, Leaf, Output, Place};

/// Lines without their endings, numbered from `first`.
pub fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = Some(text);
    (first..).zip(std::iter::from_fn(move || {
        let (line, after) = rest?.split_at(super::scan::first_of(*b"\n", rest?.as_bytes()));
        rest = after.get(1..);
        Some(line)
    }))
}

/// Splits at the commas that are outside brackets and quotes.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let is_separator = move |c: char| {
        quoted ^= c == '"';
        if !quoted {
            depth += i32::from(matches!(c, '[' | '{' | '(' | '<')) - i32::from(matches!(c, ']' | '}' | ')' | '>'));
        }
        c == ',' && depth == 0 && !quoted
    };
    text.split(is_separator).map(str::trim).filter(|operand| !operand.is_empty())
}

/// The first word, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii();
    let (word, rest) = text.split_at(super::scan::first_of(*b" \t", text.as_bytes()));
    (word, rest.trim_ascii_start())
}

/// The text with single spaces.
pub fn squeeze(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_ascii_whitespace() {
        out.extend((!out.is_empty()).then_some(' '));
        out += word;
    }
    out
}

/// An integer as assemblers read it: hexadecimal after `0x`, and octal after any other leading zero.
pub fn integer(text: &str) -> Option<i64> {
    let (negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, radix), |digits| (digits, 16));
    let value = u64::from_str_radix(digits, radix).ok()? as i64;
    Some(if negative { value.wrapping_neg() } else { value })
}

/// A line's code, and its comment with the mark. `is_mark` says whether a comment would start with these bytes.
pub fn split_comment(line: &str, is_mark: impl Fn(&[u8]) -> bool) -> (&str, &str) {
    let (bytes, mut from) = (line.as_bytes(), 0);
    while let Some(at) = memchr::memchr3(b'"', b';', b'/', &bytes[from..]).map(|at| from + at) {
        if is_mark(&bytes[at..]) {
            return (line[..at].trim_ascii(), &line[at..]);
        }
        from = if bytes[at] == b'"' { end_of_quote(line, at) } else { at + 1 };
    }
    (line.trim_ascii(), "")
}

/// Just past the quotation mark that closes the one at `at`.
pub fn end_of_quote(text: &str, at: usize) -> usize {
    let mut is_escaped = false;
    let closing = text.as_bytes()[at + 1..].iter().position(|&byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    closing.map_or(text.len(), |closing| at + closing + 2)
}

/// The `%n` holes in part of a pattern, and that part without their numbers.
pub fn holes(text: &str) -> (Vec<Place>, String) {
    let (mut places, mut shape) = (Vec::new(), String::new());
    let mut pieces = text.split('%');
    shape += pieces.next().unwrap_or_default();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        places.extend(piece[..piece.len() - rest.len()].parse().ok().map(|hole| Place::Hole { hole, lane: 0 }));
        shape.extend(["%", rest]);
    }
    (places, shape)
}

/// The inputs of an operand with `%n` holes: its registers, and whatever else it says.
pub fn inputs(operand: &str) -> Vec<Input> {
    let (places, shape) = holes(operand);
    let leaf = integer(operand).map_or_else(|| Leaf::named(&shape), |number| Leaf::bits(number as u64));
    places.into_iter().map(Input::register).chain((shape != "%").then_some(Input::leaf(leaf))).collect()
}

pub fn outputs(places: impl IntoIterator<Item = Place>) -> Vec<Output> {
    places.into_iter().zip(0..).map(|(place, result)| Output { place, result, guarded: true }).collect()
}

/// Where the run of bytes that pass `test` ends.
#[inline]
pub fn skip(text: impl AsRef<[u8]>, from: usize, test: impl Fn(u8) -> bool) -> usize {
    from + text.as_ref()[from..].iter().take_while(|&&byte| test(byte)).count()
}

/// The text with each word, as `is_part` delimits them, given to `replace`. Quoted text is left alone.
pub fn replace_words(text: &str, is_part: impl Fn(u8) -> bool, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    let (mut out, mut at) = (String::with_capacity(text.len()), 0);
    while at < text.len() {
        let end = match text.as_bytes()[at] {
            b'"' => end_of_quote(text, at),
            byte if is_part(byte) => skip(text, at, &is_part),
            _ => skip(text, at, |byte| !is_part(byte) && byte != b'"'),
        };
        let word = &text[std::mem::replace(&mut at, end)..end];
        out += is_part(word.as_bytes()[0]).then(|| replace(word)).flatten().as_deref().unwrap_or(word);
    }
    out
}

/// A short stand-in for a definition, to follow a name wherever the name is used.
pub fn fingerprint(definition: &str) -> String {
    format!("#{:012x}", crate::model::hash::text(definition) >> 16)
}

/// Where the register `name` is spelled in `text`, at `from` or later: as itself, or as the start of `v[4:7]`.
pub fn find_register(text: &str, from: usize, name: &str) -> Option<std::ops::Range<usize>> {
    let is_word = |at: Option<&u8>| at.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let whole = |spelling: &str| {
        let spans = text[from..].match_indices(spelling).map(|(at, _)| from + at..from + at + spelling.len());
        spans
            .into_iter()
            .find(|span| !is_word(text.as_bytes().get(span.start.wrapping_sub(1))) && !is_word(text.as_bytes().get(span.end)))
    };
    let ranged = || {
        let span = whole(&format!("{}[{}", name.get(..1)?, name.get(1..)?))?;
        Some(span.start..span.end + text[span.end..].find(']')? + 1)
    };
    let is_ranged = text.contains(':').then(ranged).flatten();
    whole(name).into_iter().chain(is_ranged).min_by_key(|span| span.start)
}

/// A file's bytes as text, without the no-break spaces of what was copied from a web page.
pub fn plain_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode_without_bom_handling(bytes).0;
    if memchr::memchr(0xa0, bytes).is_some() { text.replace('\u{a0}', " ").into() } else { text }
}

/// Whether `word` is in a list of words with spaces between them.
pub fn is_among(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}
