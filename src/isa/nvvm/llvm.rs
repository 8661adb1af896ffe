//! LLVM's textual IR.

use super::{closing, is_name, uncommented};
use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        listing::Statement,
        operands::{fingerprint, numbered_lines, replace_words, split, squeeze},
    },
    model::Isa,
};
use foldhash::HashMap;
use std::cell::RefCell;

/// Longer contents are replaced by their fingerprint.
const SPELLED_OUT: usize = 48;
const MOST_DEPTH: usize = 64;

/// What the module defines outside its functions, by `!1`, `#1`, `@name` and `%type`.
struct Module<'t> {
    definitions: HashMap<&'t str, &'t str>,
    declarations: HashMap<&'t str, &'t str>,
    reflected: Vec<(&'t str, &'t str)>,
    expanded: RefCell<HashMap<String, String>>,
}

fn is_word(byte: u8) -> bool {
    is_name(byte) || b"!#@%".contains(&byte)
}

fn name_in(heading: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = heading.split_once('@')?;
    let (name, rest) = rest.split_once('(')?;
    Some((before, name, rest))
}

impl Module<'_> {
    /// The text with each number replaced by what it stands for, and without debug locations.
    fn expand(&self, text: &str, depth: usize) -> String {
        let mut text = replace_words(text, is_word, |word| self.contents(word, depth));
        // A global's name may be in quotes.
        let quoted = text.match_indices("@\"").filter_map(|(at, _)| Some(&text[at..at + 3 + text[at + 2..].find('"')?]));
        text += &quoted
            .filter_map(|name| self.contents(name, depth))
            .map(|contents| format!(" {}", fingerprint(&contents)))
            .collect::<String>();
        for debug in [", !dbg !debug", " !dbg !debug", ", !debug", ", !llvm.loop !{self}", ", !DIAssignID !debug"] {
            text = if text.contains(debug) { text.replace(debug, "") } else { text };
        }
        text
    }

    fn contents(&self, name: &str, depth: usize) -> Option<String> {
        let definition = self.definitions.get(name)?.trim_start_matches("distinct ");
        if definition.starts_with("!DI") {
            return Some("!debug".into());
        }
        if let Some(known) = self.expanded.borrow().get(name) {
            return Some(known.clone());
        }
        self.expanded.borrow_mut().insert(name.into(), "self".into());
        let contents = if depth < MOST_DEPTH { self.expand(definition, depth + 1) } else { definition.into() };
        let spelling = match name.split_at(1) {
            ("@", name) if name.starts_with(".str") || name.parse::<u32>().is_ok() => {
                format!("@constant{}", fingerprint(&contents))
            }
            ("@", name) => format!("@{name}{}", fingerprint(&contents)),
            ("%", _) => format!("type{}", fingerprint(&contents)),
            _ if contents.len() <= SPELLED_OUT || depth == 0 && name.starts_with('#') && contents.len() < 1024 => contents,
            _ => format!("!{}", fingerprint(&contents)),
        };
        self.expanded.borrow_mut().insert(name.into(), spelling.clone());
        Some(spelling)
    }

    fn source(&self, instruction: &str) -> Option<Statement> {
        let field = |node: &str, name: &str| {
            Some(self.definitions.get(node)?.split_once(name)?.1.split([',', ')']).next()?.trim_matches('"'))
        };
        let location = instruction.split_once("!dbg ")?.1.split(',').next()?;
        let file = field(field(field(location, "scope: ")?, " file: ")?, "filename: ")?;
        Some(Statement::Source(file.into(), field(location, "line: ")?.parse().ok()?))
    }

    fn function(&self, heading: &str, arch: &str, number: usize) -> Result<Function, Fault> {
        let (before, name, rest) = name_in(heading).ok_or_else(|| Fault::new(number, "cannot read this definition"))?;
        let (parameters, after) = closing(rest);
        let mut function = Function::new(Isa::Nvvm, name.trim_matches('"'), arch, number)?;
        let header = &mut function.header;
        header.is_function = !before.contains("_kernel");
        header.attributes.insert("linkage and result".into(), self.expand(before.trim_start_matches("define").trim(), 0));
        header.attributes.insert("attributes".into(), self.expand(after.trim_end_matches('{').trim(), 0));
        let annotations =
            self.definitions.get("!nvvm.annotations").into_iter().flat_map(|list| split(list.trim_matches(['!', '{', '}'])));
        for node in annotations.filter_map(|node| self.definitions.get(&*format!("!{}", node.trim_start_matches('!')))) {
            for (key, value) in node
                .split_once(&format!("@{name},"))
                .into_iter()
                .flat_map(|(_, pairs)| pairs.split("!\""))
                .filter_map(|pair| pair.split_once("\", "))
            {
                header.is_function &= key != "kernel";
                header.attributes.insert(key.into(), self.expand(value.trim_end_matches([',', ' ', '}']), 0));
            }
        }
        // These flags decide what `__nvvm_reflect` returns, and so how library code rounds.
        header.attributes.extend(self.reflected.iter().map(|&(name, value)| (name.into(), value.into())));
        let (mut names, mut types, mut unnamed) = (Vec::new(), Vec::new(), 0);
        for parameter in split(parameters) {
            let (kind, name) =
                parameter.rsplit_once(" %").map_or((parameter, unnamed.to_string()), |(kind, name)| (kind, name.into()));
            unnamed += usize::from(name.parse::<u32>().is_ok());
            names.push(format!("%{name}"));
            types.push(self.expand(kind, 0));
        }
        // An entry block with no name takes the next number.
        function.label(unnamed.to_string());
        if !names.is_empty() {
            function.code(number, format!("{} = arguments {}", names.join(", "), types.join(", ")));
        }
        Ok(function)
    }

    fn instruction(&self, function: &mut Function, number: usize, line: &str) {
        function.statements.extend(self.source(line));
        if let Some((name, declaration)) = name_in(line).and_then(|(_, name, _)| self.declarations.get_key_value(name)) {
            function.header.attributes.entry(format!("declaration of @{name}")).or_insert_with(|| self.expand(declaration, 0));
        }
        let text = self.expand(&squeeze(line), 0);
        let is_phi = text.contains("= phi ");
        let mut pieces = text.split('%');
        let mut out = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = if let Some(quoted) = piece.strip_prefix('"') {
                quoted.find('"').map_or(0, |end| end + 2)
            } else {
                crate::isa::operands::skip(piece, 0, is_name)
            };
            let (name, rest) = piece.split_at(end);
            let is_block = out.ends_with("label ") || is_phi && rest.trim_start().starts_with(']');
            out.extend(if is_block { ["`(", name, ")", rest] } else { ["%", name, rest, ""] });
        }
        function.code(number, out);
    }
}

pub fn read(text: &str) -> Result<Listing, Fault> {
    let lines: Vec<(usize, &str)> = numbered_lines(text, 1)
        .map(|(number, line)| (number, uncommented(line, ";")))
        .filter(|(_, line)| !line.is_empty())
        .collect();
    let defined = lines.iter().filter_map(|(_, line)| line.trim_start_matches("attributes ").split_once(" = "));
    let module = Module {
        definitions: defined
            .filter(|(name, definition)| name.starts_with(['!', '#', '@']) || definition.starts_with("type "))
            .collect(),
        declarations: lines.iter().filter_map(|(_, line)| Some((name_in(line)?.1, line.strip_prefix("declare ")?))).collect(),
        reflected: lines
            .iter()
            .filter(|(_, line)| line.starts_with('!'))
            .filter_map(|(_, line)| line[line.find("nvvm-reflect")?..].trim_end_matches('}').split_once("\", "))
            .collect(),
        expanded: RefCell::default(),
    };
    let arch = text.split_once("\"target-cpu\"=\"").and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
    let (mut listing, mut lines) = (Listing::default(), lines.into_iter());
    while let Some((number, heading)) = lines.find(|&(_, line)| line.starts_with("define ") || line == "}") {
        if heading == "}" {
            return Err(Fault::new(number, "this ends a function whose `define` line cannot be read. Make the file again"));
        }
        let mut function = module.function(heading, arch, number)?;
        loop {
            let (number, line) = lines.next().ok_or_else(|| function.cut_off())?;
            match line.strip_suffix(':') {
                _ if line == "}" => break,
                _ if line == "{" || line.starts_with("#dbg_") || line.contains("@llvm.dbg.") => {}
                Some(label) => function.label(label),
                None if line.ends_with('[') => {
                    let cases = lines.by_ref().map(|(_, line)| line).take_while(|line| !line.starts_with(']'));
                    module.instruction(&mut function, number, &format!("{line} {} ]", cases.collect::<Vec<_>>().join(" ")));
                }
                None => module.instruction(&mut function, number, line),
            }
        }
        listing.functions.push(function);
    }
    Ok(listing)
}
