//! LLVM's textual IR.

use super::{closing, end_of_name, expansion::Expansions, is_name, uncommented};
use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        listing::Statement,
        operands::{end_of_quote, fingerprint, numbered_lines, skip, split, squeeze},
        scan::first_of,
    },
    model::{Header, Isa},
};
use foldhash::{HashMap, HashSet};

/// Longer contents are replaced by their fingerprint.
const SPELLED_OUT: usize = 48;

/// What the module defines outside its functions, by `!1`, `#1`, `@name` and `%type`.
struct Module<'t> {
    definitions: HashMap<&'t str, &'t str>,
    declarations: HashMap<&'t str, &'t str>,
    /// What `!nvvm.annotations` says of each function and global.
    annotations: HashMap<&'t str, Vec<(&'t str, &'t str)>>,
    /// The nodes that stand for loops, which are distinct only so that no two loops share one.
    loops: HashSet<&'t str>,
    /// What holds for every function.
    attributes: Vec<(String, String)>,
    expansions: Expansions,
}

/// What comes before the first global's name, that name, and what follows the bracket after it.
fn name_in(heading: &str) -> Option<(&str, &str, &str)> {
    let at = heading.find('@')?;
    let end = end_of_name(heading, at);
    Some((&heading[..at], &heading[at + 1..end], heading[end..].trim_start().strip_prefix('(')?))
}

/// New releases add to the data layout for new types, so the part for each of those counts only where it is used.
fn layout(text: &str, line: &str) -> Vec<(String, String)> {
    let parts: Vec<(&str, &str)> =
        line.trim_matches('"').split('-').map(|part| part.split_once(':').unwrap_or((part, ""))).collect();
    let rare = ["i128", "i256"].map(|name| (name.to_owned(), name.to_owned()));
    let rare: Vec<_> =
        rare.into_iter().chain((1..10).map(|space| (format!("p{space}"), format!("addrspace({space})")))).collect();
    let is_common = |name: &str| !name.starts_with(['n', 'm']) && rare.iter().all(|(rare, _)| rare != name);
    let common: Vec<String> =
        parts.iter().filter(|(name, _)| is_common(name)).map(|(name, sizes)| format!("{name}:{sizes}")).collect();
    let used = rare.iter().filter(|(_, spelling)| {
        memchr::memmem::find_iter(text.as_bytes(), spelling).any(|at| !text[at + spelling.len()..].starts_with(':'))
    });
    let sizes = |name: &str| parts.iter().find(|part| part.0 == name).map_or("the default", |part| part.1);
    used.map(|(name, _)| Header::stated(&format!("layout of {name}"), sizes(name).into()))
        .chain([Header::stated("data layout", common.join("-"))])
        .collect()
}

impl<'t> Module<'t> {
    fn new(text: &'t str, lines: &[(usize, &'t str)]) -> Self {
        let lines = || lines.iter().map(|&(_, line)| line);
        let defined = lines().filter_map(|line| line.trim_start_matches("attributes ").split_once(" = "));
        let definitions: HashMap<&str, &str> =
            defined.filter(|(name, definition)| name.starts_with(['!', '#', '@']) || definition.starts_with("type ")).collect();
        let mut annotations: HashMap<&str, Vec<_>> = HashMap::default();
        let listed = definitions
            .get("!nvvm.annotations")
            .into_iter()
            .flat_map(|list| split(list.trim_start_matches("!{").trim_end_matches('}')));
        for node in listed.filter_map(|node| definitions.get(node)) {
            let Some(at) = node.find('@') else { continue };
            let (name, pairs) = node[at..].split_at(end_of_name(node, at) - at);
            let pairs = pairs.split("!\"").filter_map(|pair| pair.split_once("\", "));
            annotations.entry(name).or_default().extend(pairs.map(|(key, value)| (key, value.trim_end_matches([',', ' ', '}']))));
        }
        // These flags decide what `__nvvm_reflect` returns, and so how library code rounds.
        let flags = lines().filter(|line| line.starts_with('!'));
        let flags = flags.filter_map(|line| line[line.find("nvvm-reflect")?..].trim_end_matches('}').split_once("\", "));
        let mut attributes: Vec<(String, String)> = flags.map(|(name, value)| (name.into(), value.into())).collect();
        let assembly: String = lines().filter(|line| line.starts_with("module asm ")).collect();
        attributes.extend((!assembly.is_empty()).then(|| ("module asm".into(), fingerprint(&assembly))));
        let stated = lines().find_map(|line| line.strip_prefix("target datalayout = "));
        attributes.extend(stated.into_iter().flat_map(|line| layout(text, line)));
        let loop_of = |line: &'t str| line[line.find("!llvm.loop !")? + 11..].split(',').next();
        Self {
            definitions,
            declarations: lines().filter_map(|line| Some((name_in(line.strip_prefix("declare ")?)?.1, &line[8..]))).collect(),
            annotations,
            loops: lines().filter(|line| line.starts_with("br ") || line.starts_with(']')).filter_map(loop_of).collect(),
            attributes,
            expansions: Expansions::new(text),
        }
    }

    /// The text with each number replaced by what it stands for, and without debug locations.
    fn expand(&self, text: &str) -> String {
        let (mut out, mut at) = (String::with_capacity(text.len()), 0);
        while let Some(start) = Some(at + first_of(*b"!#@%\"", &text.as_bytes()[at..])).filter(|&start| start < text.len()) {
            out += &text[at..start];
            at = match text.as_bytes()[start] {
                b'"' => end_of_quote(text, start),
                b'@' | b'%' => end_of_name(text, start),
                _ => skip(text, start + 1, is_name),
            };
            out += self.spell(&text[start..at]).as_deref().unwrap_or(&text[start..at]);
        }
        out += &text[at..];
        let has_metadata = out.contains('!');
        for debug in [", !dbg !debug", " !dbg !debug", ", !debug", ", !llvm.loop !{self}", ", !DIAssignID !debug"] {
            out = if has_metadata && out.contains(debug) { out.replace(debug, "") } else { out };
        }
        out
    }

    fn spell(&self, name: &str) -> Option<String> {
        let definition = self.definitions.get(name)?;
        let (is_distinct, definition) = definition.strip_prefix("distinct ").map_or((false, *definition), |rest| (true, rest));
        if definition.starts_with("!DI") {
            return Some("!debug".into());
        }
        Some(self.expansions.get(name, "self", || {
            let mut contents = self.expand(definition);
            contents.extend(self.annotations.get(name).into_iter().flatten().flat_map(|&(key, value)| [" ", key, " ", value]));
            if is_distinct && !self.loops.contains(name) {
                contents = self.expansions.told_apart(contents);
            }
            let is_numbered = name.starts_with("@.str") || name[1..].parse::<u32>().is_ok();
            match &name[..1] {
                "@" if is_numbered && definition.contains("constant ") => format!("@constant{}", fingerprint(&contents)),
                "@" => format!("{name}{}", fingerprint(&contents)),
                "%" => format!("type{}", fingerprint(&contents)),
                sigil if contents.len() <= SPELLED_OUT || sigil == "#" && contents.len() < 1024 => contents,
                _ => format!("!{}", fingerprint(&contents)),
            }
        }))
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
        self.expansions.start_function();
        let mut function = Function::new(Isa::Nvvm, name.trim_matches('"'), arch, number)?;
        let header = &mut function.header;
        header.is_function = !before.contains("_kernel");
        header.attributes.insert("linkage and result".into(), self.expand(before.trim_start_matches("define").trim()));
        header.attributes.insert("attributes".into(), self.expand(after.trim_end_matches('{').trim()));
        for &(key, value) in self.annotations.get(&*format!("@{name}")).into_iter().flatten() {
            header.is_function &= key != "kernel";
            header.attributes.insert(key.into(), self.expand(value));
        }
        header.attributes.extend(self.attributes.iter().cloned());
        let (mut names, mut types, mut unnamed) = (Vec::new(), Vec::new(), 0);
        for parameter in split(parameters) {
            let (kind, name) =
                parameter.rsplit_once(" %").map_or((parameter, unnamed.to_string()), |(kind, name)| (kind, name.into()));
            unnamed += usize::from(name.parse::<u32>().is_ok());
            names.push(format!("%{name}"));
            types.push(self.expand(kind));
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
            function.header.attributes.entry(format!("declaration of @{name}")).or_insert_with(|| self.expand(declaration));
        }
        let text = self.expand(&squeeze(line));
        let is_phi = text.contains("= phi ");
        let mut pieces = text.split('%');
        let mut out = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let end = if let Some(quoted) = piece.strip_prefix('"') {
                quoted.find('"').map_or(0, |end| end + 2)
            } else {
                skip(piece, 0, is_name)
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
    let module = Module::new(text, &lines);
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
