//! PTX modules to functions whose instructions stand alone: every name is replaced by what it stands for.

use super::{
    is_name,
    tokens::{Token, tokens},
    variables::{Names, Variable, declare, is_declaration, keep_apart},
};
use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        listing::Statement,
        operands::{first_word, integer, replace_words, skip, split},
    },
    model::Isa,
    names,
};
use foldhash::HashMap;
use std::sync::Arc;

pub fn read(text: &str) -> Result<Listing, Fault> {
    let tokens = tokens(text);
    let statements =
        || tokens.iter().filter_map(|(_, token)| if let Token::Statement(text) = token { Some(first_word(text)) } else { None });
    let files = statements()
        .filter(|&(word, _)| word == ".file")
        .filter_map(|(_, rest)| Some((first_word(rest).0, rest.split('"').nth(1)?.into())));
    let files: HashMap<&str, Arc<str>> = files.collect();
    let release =
        text.split_once("Cuda compilation tools, release ").and_then(|(_, rest)| rest.lines().next()?.split(", V").nth(1));
    let mut listing = Listing { toolchain: release.map(|version| format!("nvcc {}", version.trim())), ..Listing::default() };
    let (mut globals, mut arch, mut at) = (Names::default(), "", 0);
    let mut address_size = "32";
    while let Some((line, token)) = tokens.get(at) {
        at += 1;
        let Token::Statement(text) = token else { continue };
        let is_function = text.split([' ', '(']).take(8).any(|word| word == ".entry" || word == ".func");
        match first_word(text) {
            (".address_size", bits) => address_size = bits,
            (".alias", names) => {
                let alias = names
                    .split_once(',')
                    .map(|(alias, name)| (alias.trim().into(), Variable { spelling: name.trim().into(), ..Variable::default() }));
                globals.extend(alias);
            }
            (".target", rest) => arch = rest.split([',', ' ']).next().unwrap_or_default(),
            _ if is_function && matches!(tokens.get(at), Some((_, Token::Open))) => {
                let (mut function, parameters) = heading(text, arch, *line)?;
                function.header.attributes.insert(".address_size".into(), address_size.into());
                let mut depth = 0;
                let length = tokens[at..].iter().position(|(_, token)| {
                    depth += i32::from(matches!(token, Token::Open)) - i32::from(matches!(token, Token::Close));
                    depth == 0
                });
                let end = at + length.ok_or_else(|| function.cut_off())?;
                body(&mut function, &tokens[at..=end], parameters, &globals, &files);
                listing.functions.push(function);
                at = end;
            }
            ("ret" | "exit", "") => {
                return Err(Fault::new(*line, "this is in a function whose heading cannot be read. Make the file again"));
            }
            _ if !is_function && is_declaration(text, &["global", "const", "shared"]) => {
                let declared = declare(text, &globals);
                globals.extend(declared);
            }
            _ => {}
        }
    }
    // Code that has a function's address can hand it to anything, or launch it.
    listing.note_addresses(|text| {
        text.rsplit_once(", ").map(|(_, name)| name).filter(|_| text.contains("mov.")).into_iter().collect()
    });
    Ok(listing)
}

/// `.visible .func (.param .b32 result) name(.param .u64 name_param_0) .maxntid 64, 1, 1`
fn heading(text: &str, arch: &str, line: usize) -> Result<(Function, Names), Fault> {
    let (is_entry, rest) = text
        .split_once(".entry")
        .map_or_else(|| (false, text.split_once(".func").map_or("", |it| it.1)), |(_, rest)| (true, rest));
    fn bracketed(text: &str) -> (&str, &str) {
        text.trim_start().strip_prefix('(').and_then(|text| text.split_once(')')).unwrap_or(("", text))
    }
    let (results, rest) = bracketed(rest);
    let (symbol, rest) = rest.trim_start().split_at(rest.trim_start().find([' ', '(']).unwrap_or(rest.trim_start().len()));
    let (parameters, directives) = bracketed(rest);
    let mut function = Function::new(Isa::Ptx, symbol, arch, line)?;
    let (mut names, mut signature, mut registers) = (Names::default(), Vec::new(), Vec::new());
    for (kind, list) in [("result", results), ("param", parameters)] {
        for (number, declaration) in split(list).enumerate() {
            let (types, name) = declaration.rsplit_once(' ').unwrap_or_default();
            let (name, length) = name.split_at(name.find('[').unwrap_or(name.len()));
            let spelling = format!("{}{kind}_{number}", if types.starts_with(".reg") { "%" } else { "" });
            registers.extend(types.starts_with(".reg").then(|| spelling.clone()));
            names.insert(name.into(), Variable { spelling, ..Variable::default() });
            signature.push(format!("{}{length}", types.trim_start_matches(".param ")));
        }
    }
    if !registers.is_empty() {
        function.code(line, format!("parameters {}", registers.join(", ")));
    }
    let header = &mut function.header;
    header.is_function = !is_entry;
    header.attributes.insert("parameters".into(), signature.join(", "));
    for (name, value) in directives.split('.').map(first_word).filter(|(name, _)| !name.is_empty()) {
        if name.ends_with("ntid") {
            header.resources.block_size = split(value).try_fold(1u32, |product, side| product.checked_mul(side.parse().ok()?));
        }
        header.attributes.insert(format!(".{name}"), if value.is_empty() { "yes".into() } else { value.into() });
    }
    Ok((function, names))
}

/// `tokens` runs from the opening brace to the closing one.
fn body(function: &mut Function, tokens: &[(usize, Token)], parameters: Names, globals: &Names, files: &HashMap<&str, Arc<str>>) {
    // A label is known throughout its scope, so scopes are gathered before any name is looked up.
    let (mut scopes, mut open, mut owners) = (vec![(0, parameters)], vec![0], Vec::new());
    let mut tables = Vec::new();
    for (at, (_, token)) in tokens.iter().enumerate() {
        let scope = open.last().copied().unwrap_or(0);
        owners.push(scope);
        match (token, tokens.get(at + 1)) {
            (Token::Open, _) => {
                open.push(scopes.len());
                scopes.push((scope, Names::default()));
            }
            (Token::Close, _) => _ = open.pop(),
            (Token::Label(name), Some((_, Token::Statement(next))))
                if next.starts_with(".branchtargets") || next.starts_with(".call") =>
            {
                tables.push((scope, name, next))
            }
            (Token::Label(name), _) => {
                _ = scopes[scope]
                    .1
                    .insert(name.clone(), Variable { spelling: format!("`({name}.{scope})"), ..Variable::default() })
            }
            (Token::Statement(text), _)
                if is_declaration(text, &["reg", "local", "shared", "param", "const", "global"])
                    && !text.starts_with(".call") =>
            {
                for (name, mut variable) in declare(text, globals) {
                    if scope > 1 && variable.spelling.starts_with('%') {
                        variable.spelling = format!("%{}_{}", open.len(), &variable.spelling[1..]);
                    }
                    scopes[scope].1.insert(name, variable);
                }
            }
            _ => {}
        }
    }
    keep_apart(&mut scopes);
    let find = |scope: usize, name: &str| {
        let outwards = std::iter::successors(Some(scope), |&scope| (scope > 0).then(|| scopes[scope].0)).take(64);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let family = name[stem.len()..].parse::<u32>().ok().map(|number| ([stem, "<"].concat(), number));
        outwards.map(|scope| &scopes[scope].1).chain([globals]).find_map(|names| {
            let member = || family.as_ref().and_then(|(family, number)| names.get(family).filter(|it| *number < it.members));
            names.get(name).or_else(member)
        })
    };
    let tables: HashMap<&str, String> = tables
        .into_iter()
        .map(|(scope, name, text)| {
            (&**name, replace_words(first_word(text).1, is_name, |word| find(scope, word).map(|it| it.spelling.clone())))
        })
        .collect();
    let mut sizes: HashMap<&str, (u32, u32)> = HashMap::default();
    for ((line, token), scope) in tokens.iter().zip(owners) {
        match token {
            Token::Label(name) => function.label(format!("{name}.{scope}")),
            Token::Statement(text) if text.starts_with(".loc ") => {
                let mut words = text.split([' ', ',']).skip(1);
                let place = words.next().and_then(|file| Some((files.get(file)?.clone(), words.next()?.parse().ok()?)));
                function.statements.extend(place.map(|(file, line)| Statement::Source(file, line)));
            }
            Token::Statement(text) if !text.starts_with('.') || text.starts_with(".pragma") => {
                let mut is_operand = false;
                let spell = |word: &str| {
                    let (name, suffix) = word.split_at(skip(word, 0, is_name));
                    let may_be_variable = is_operand || text.starts_with('@') && suffix.is_empty();
                    let variable = may_be_variable.then(|| find(scope, name)).flatten();
                    is_operand |= variable.is_none() && !word.starts_with('%');
                    variable
                        .into_iter()
                        .filter(|it| it.shared | it.local > 0)
                        .for_each(|it| _ = sizes.insert(&it.spelling, (it.shared, it.local)));
                    let hashed = || word.starts_with('_').then(|| names::without_hashes(word).into_owned());
                    let number = &name[name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
                    let spelling = |it: &Variable| match it.spelling.strip_suffix('<') {
                        Some(family) => [family, number, suffix].concat(),
                        None => [&it.spelling, suffix].concat(),
                    };
                    variable.map(spelling).or_else(|| tables.get(word).cloned()).or_else(hashed)
                };
                let text = replace_words(text, |byte| is_name(byte) || byte == b'.', spell);
                if text.contains('_') && text.contains("__assertfail") && text.contains("call") {
                    mark_assert(function);
                }
                function.code(*line, text);
            }
            _ => {}
        }
    }
    // Control may fall off the end of a body, and labels may stand there.
    let is_closed = matches!(function.statements.last(), Some(Statement::Code(last)) if ["ret", "exit", "bra", "trap"].contains(&last.text.split(['.', ' ']).next().unwrap_or_default()));
    let has_late_label = |function: &Function| {
        function
            .statements
            .iter()
            .rev()
            .take_while(|it| !matches!(it, Statement::Code(_)))
            .any(|it| matches!(it, Statement::Label(name) if !name.contains("tmp") && !name.contains("func_end")))
    };
    let ends = function.instructions().next_back().is_some_and(|last| last.text == "ret") && !has_late_label(function);
    if !is_closed && !ends {
        function.code(tokens.last().map_or(0, |(line, _)| *line), "ret");
    }
    let total = |size: fn(&(u32, u32)) -> u32| Some(sizes.values().map(size).fold(0, u32::saturating_add));
    (function.header.resources.shared_bytes, function.header.resources.stack_bytes) = (total(|it| it.0), total(|it| it.1));
}

/// The second and third arguments of `__assertfail` only say where it is.
fn mark_assert(function: &mut Function) {
    let mut file = None::<String>;
    for code in function.instructions().rev().take(24).take_while(|code| !code.text.contains("call")) {
        let Some((head, source)) = code.text.rsplit_once(", ").map(|(head, source)| (head.to_owned(), source.to_owned())) else {
            continue;
        };
        if head.contains("[param2#") && integer(&source).is_some() {
            code.text += " (*assert*)";
        } else if head.contains("[param1#") || file.as_ref().is_some_and(|file| head.ends_with(&format!(" {file}"))) {
            if let Some(path) = source.strip_prefix('"') {
                code.text = format!("{head}, \"{} (*assert*)", path.rsplit(['/', '\\']).next().unwrap_or_default());
            }
            file = Some(source);
        }
    }
}
