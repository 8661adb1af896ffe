//! MLIR functions, one operation a line, as `mlir-opt` prints them.

use super::{closing, expansion::Expansions, globals, is_name, uncommented};
use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        operands::{fingerprint, numbered_lines, replace_words, split, squeeze},
    },
    model::{Header, Isa},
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
    out += rest;
    // Spaces count inside quotes.
    let (code, quoted) = out.split_at(out.find('"').unwrap_or(out.len()));
    format!("{}{}{}", squeeze(code), if code.ends_with(' ') && !quoted.is_empty() { " " } else { "" }, quoted)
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

fn is_word(byte: u8) -> bool {
    is_name(byte) || b"#!@^".contains(&byte)
}

/// The lines of one module, or those before the first, and what the words in them refer to.
struct Scope<'t> {
    /// Its own globals, and then the whole file's aliases, resources and globals.
    definitions: [&'t Definitions<'t>; 2],
    expansions: &'t Expansions,
}

type Definitions<'t> = HashMap<&'t str, String>;

fn definitions(lines: &[(usize, String)]) -> Definitions<'_> {
    let mut all = Definitions::default();
    for (at, (_, line)) in lines.iter().enumerate() {
        let global = line.contains(".global ").then(|| globals(line).next().map(|name| &line[name])).flatten();
        let alias = line.split_once(" = ").filter(|(name, _)| name.starts_with(['#', '!']));
        let resource = || line.split_once(": \"0x").filter(|(name, _)| name.bytes().all(is_name));
        let defined = global.map(|name| (name, with_region(&lines[at..])));
        if let Some((name, contents)) =
            defined.or_else(|| alias.or_else(resource).map(|(name, contents)| (name, contents.into())))
        {
            *all.entry(name).or_default() += &contents;
        }
    }
    all
}

impl Scope<'_> {
    fn spell(&self, word: &str) -> Option<String> {
        let definition = self.definitions.iter().find_map(|definitions| definitions.get(word))?;
        Some(self.expansions.get(word, word, || {
            let name = if word.starts_with('@') { word } else { "" };
            format!("{name}{}", fingerprint(&self.replace(definition, |word| self.spell(word))))
        }))
    }

    /// Words in quotes are not replaced, so what a quoted global stands for follows the text.
    fn replace(&self, text: &str, word: impl Fn(&str) -> Option<String>) -> String {
        let quoted = globals(text).map(|name| &text[name]).filter(|name| name.ends_with('"')).filter_map(|name| self.spell(name));
        quoted.fold(replace_words(text, is_word, word), |text, contents| format!("{text} {}", fingerprint(&contents)))
    }

    fn expand(&self, text: &str) -> String {
        self.replace(text, |word| word.strip_prefix('^').map(|block| format!("`({block})")).or_else(|| self.spell(word)))
    }
}

/// What a module's heading says besides its name and the compiler's.
fn target(heading: &str) -> Option<String> {
    let rest = heading.strip_prefix("module ").or(heading.strip_prefix("gpu.module "))?;
    let said = rest[rest.find(['[', '<', '{'])?..].trim_end_matches('{').trim().trim_start_matches('{').trim_end_matches('}');
    Some(split(said).filter(|attribute| !attribute.starts_with("llvm.ident")).collect::<Vec<_>>().join(", "))
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let lines: Vec<(usize, String)> =
        numbered_lines(text, 1).map(|(number, line)| (number, without_locations(uncommented(line, "//")))).collect();
    let (everywhere, expansions, mut listing) = (definitions(&lines), Expansions::new(text), Listing::default());
    // The headings of the modules that may be around a part: the first, the latest plain one, and its own.
    let mut around: [Option<&str>; 3] = [None; 3];
    for part in lines.chunk_by(|_, (_, next)| !next.starts_with("gpu.module ") && !next.starts_with("module ")) {
        expansions.start_module();
        let scope = Scope { definitions: [&definitions(part), &everywhere], expansions: &expansions };
        let heading = &*part[0].1;
        around[if heading.starts_with("module ") { usize::from(around[0].is_some()) } else { 2 }] = Some(heading);
        let target: String = around.into_iter().flatten().filter_map(target).collect();
        functions(part, &scope, &scope.expand(&target), &mut listing)?;
    }
    Ok(listing)
}

fn functions(lines: &[(usize, String)], scope: &Scope, target: &str, listing: &mut Listing) -> Result<(), Fault> {
    let expand = |text: &str| scope.expand(text);
    let mut lines = lines.iter().filter(|(_, line)| !line.is_empty());
    while let Some((number, heading)) = lines.find(|(_, line)| is_heading(line)) {
        let (name, rest) = heading
            .split_once('@')
            .and_then(|(_, rest)| rest.split_once('('))
            .ok_or_else(|| Fault::new(*number, "cannot read this function's name"))?;
        let (parameters, after) = closing(rest);
        let mut function = Function::new(Isa::Nvvm, name.trim(), "", *number)?;
        scope.expansions.start_function();
        function.header.attributes.extend([Header::stated("target", target.into())]);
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
    Ok(())
}
