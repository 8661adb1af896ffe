//! MLIR functions, one operation a line, as `mlir-opt` prints them.

use super::{closing, is_name, uncommented};
use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        operands::{fingerprint, numbered_lines, replace_words, split, squeeze},
    },
    model::Isa,
};
use foldhash::HashMap;

pub fn is_heading(line: &str) -> bool {
    ["llvm.func ", "func.func ", "gpu.func ", "func @"].iter().any(|keyword| line.starts_with(keyword))
        && line.contains('@')
        && uncommented(line, "//").ends_with('{')
}

fn without_locations(line: &str) -> String {
    let (mut out, mut rest) = (String::new(), line);
    while let Some((before, inside)) = rest.split_once(" loc(") {
        out += before;
        rest = closing(inside).1;
    }
    squeeze(&(out + rest))
}

/// `%a: i32, %b: f32` as an instruction.
fn arguments(function: &mut Function, number: usize, list: &str) {
    let (names, types): (Vec<&str>, Vec<&str>) =
        split(list).filter_map(|argument| argument.split_once(':')).map(|(name, kind)| (name.trim(), kind.trim())).unzip();
    if !names.is_empty() {
        function.code(number, format!("{} = arguments {}", names.join(", "), types.join(", ")));
    }
}

/// The first line, and the region that it opens if it does.
fn with_region(lines: &[(usize, String)]) -> String {
    let mut depth = 0;
    let last = lines.iter().position(|(_, line)| {
        depth += i32::from(line.ends_with('{')) - i32::from(line.starts_with('}'));
        depth <= 0
    });
    lines[..=last.unwrap_or(0)].iter().map(|(_, line)| &**line).collect()
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let lines: Vec<(usize, String)> =
        numbered_lines(text, 1).map(|(number, line)| (number, without_locations(uncommented(line, "//")))).collect();
    let is_word = |byte: u8| is_name(byte) || b"#!@^".contains(&byte);
    // Aliases and globals, by the word that refers to them.
    let mut definitions: HashMap<&str, String> = HashMap::default();
    for (at, (_, line)) in lines.iter().enumerate() {
        let global = line.contains(".global ").then(|| line.split([' ', '(']).find(|word| word.starts_with('@'))).flatten();
        let alias = line.split_once(" = ").filter(|(name, _)| name.starts_with(['#', '!']));
        let expand = |text: &str| fingerprint(&replace_words(text, is_word, |word| definitions.get(word).cloned()));
        let defined = global
            .map(|name| (name, format!("{name}{}", expand(&with_region(&lines[at..])))))
            .or(alias.map(|(name, contents)| (name, expand(contents))));
        definitions.extend(defined);
    }
    let expand = |text: &str| {
        replace_words(text, is_word, |word| {
            word.strip_prefix('^').map(|block| format!("`({block})")).or_else(|| definitions.get(word).cloned())
        })
    };
    let (mut listing, mut lines) = (Listing::default(), lines.iter().filter(|(_, line)| !line.is_empty()));
    while let Some((number, heading)) = lines.find(|(_, line)| is_heading(line)) {
        let (name, rest) = heading
            .split_once('@')
            .and_then(|(_, rest)| rest.split_once('('))
            .ok_or_else(|| Fault::new(*number, "cannot read this function's name"))?;
        let (parameters, after) = closing(rest);
        let mut function = Function::new(Isa::Nvvm, name.trim(), "", *number)?;
        function.header.is_function = !after.contains("kernel");
        function.header.attributes.insert("attributes".into(), expand(after.trim_end_matches('{').trim()));
        arguments(&mut function, *number, &expand(parameters));
        let mut depth = 1;
        loop {
            let (number, line) = lines.next().ok_or_else(|| function.cut_off())?;
            depth += i32::from(line.ends_with('{')) - i32::from(line.starts_with('}'));
            match line.strip_prefix('^').and_then(|label| label.strip_suffix(':')) {
                _ if depth == 0 => break,
                Some(label) if depth == 1 => {
                    let (name, list) = label.split_once('(').map_or((label, ""), |(name, list)| (name, closing(list).0));
                    function.label(name.trim());
                    arguments(&mut function, *number, &expand(list));
                }
                _ if depth > 1 && line.contains('^') => function.code(*number, line.as_str()),
                _ => function.code(*number, expand(line)),
            }
        }
        listing.functions.push(function);
    }
    Ok(listing)
}
