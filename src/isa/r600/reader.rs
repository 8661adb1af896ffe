//! AMD's disassembly and LLVM's output, to one spelling.

use crate::{
    error::Fault,
    isa::{
        Function, Listing,
        assembly::Tables,
        operands::{first_word, integer, numbered_lines, replace_words, split, squeeze},
    },
    model::{Header, Isa},
};
use foldhash::HashMap;

type Lines = [(usize, String)];

pub fn read(text: &str) -> Result<Listing, Fault> {
    let lines: Vec<(usize, String)> =
        numbered_lines(text, 1).map(|(number, line)| (number, squeeze(line))).filter(|(_, line)| !line.is_empty()).collect();
    let functions = if text.contains(": ADDR(") { amd(&lines)? } else { llvm(&lines, &Tables::new(text))? };
    Ok(Listing { functions, toolchain: None })
}

/// A clause being written out.
#[derive(Default)]
struct Clause {
    /// The buffer and first line that each of the two constant caches is locked to.
    caches: [Option<(String, i64)>; 2],
    /// It changes the mask after its last bundle.
    has_sequel: bool,
    bundle: Vec<(usize, String)>,
}

impl Clause {
    /// `ALU_POP_AFTER` with `KCACHE0(CB1:0-15)` or `KC0[CB1:0-32]`.
    fn new(text: &str) -> Self {
        let cache = |names: [&str; 2]| {
            let (buffer, rest) = names
                .into_iter()
                .find_map(|name| text.split_once(name))?
                .1
                .split_once(':')
                .filter(|(buffer, _)| buffer.starts_with("CB"))?;
            Some((buffer.to_owned(), integer(rest.split('-').next()?)?))
        };
        let has_sequel = text.starts_with("ALU_") && !text.starts_with("ALU_PUSH_BEFORE");
        Self { caches: [cache(["KCACHE0(", "KC0["]), cache(["KCACHE1(", "KC1["])], has_sequel, bundle: Vec::new() }
    }

    /// Names constants by their place in memory, and forwarded results without the bundle's number.
    fn slot(&mut self, number: usize, text: &str) {
        let spell = |word: &str| {
            let (name, channel) = word
                .split_once('.')
                .map_or((word, String::new()), |(name, channel)| (name, format!(".{}", channel.to_lowercase())));
            let stem = name.trim_end_matches(char::is_numeric);
            if stem == "PV" || stem == "PS" {
                return Some(format!("{stem}{channel}"));
            }
            let (cache, index) = name.strip_prefix("KC")?.strip_suffix(']')?.split_once('[')?;
            let (buffer, first) = self.caches.get(cache.parse::<usize>().ok()?)?.as_ref()?;
            Some(format!("{buffer}[{}]{channel}", first.wrapping_add(integer(index)?)))
        };
        self.bundle.push((number, replace_words(text, |byte| byte.is_ascii_alphanumeric() || b"_.[]".contains(&byte), spell)));
    }

    fn end_bundle(&mut self, function: &mut Function) {
        let is_nop = |text: &str| text.get(3..).is_some_and(|rest| rest.starts_with("NOP"));
        self.bundle.sort_by_key(|(_, text)| is_nop(text));
        let working = self.bundle.iter().filter(|(_, text)| !is_nop(text)).count();
        for (at, (number, text)) in self.bundle.drain(..).enumerate() {
            function.code(number, if at + 1 < working { text + " &" } else { text });
        }
    }

    fn end(&mut self, function: &mut Function, number: usize) {
        self.end_bundle(function);
        if std::mem::take(self).has_sequel {
            function.code(number, "END_CLAUSE");
        }
    }
}

fn amd(lines: &Lines) -> Result<Vec<Function>, Fault> {
    let (mut functions, mut clause, mut is_open, mut is_fetching) = (Vec::<Function>::new(), Clause::default(), false, false);
    for (number, line) in lines {
        let (first, after) = first_word(line);
        let (is_numbered, code) = if first.parse::<u32>().is_ok() { (true, after) } else { (false, &**line) };
        if !is_open && first == "00" {
            functions.push(Function::new(Isa::R600, "", "", *number)?);
            is_open = true;
        }
        let Some(function) = functions.last_mut() else { continue };
        let is_fetch = ["VFETCH", "RD_", "SAMPLE", "LD", "GET_", "SET_", "GATHER"].iter().any(|prefix| code.starts_with(prefix))
            && is_fetching;
        if !is_open {
            footer(function, line);
        } else if matches!(code.as_bytes(), [b'x' | b'y' | b'z' | b'w' | b't', b':', b' ', ..]) {
            if is_numbered {
                clause.end_bundle(function);
            }
            clause.slot(*number, code);
        } else if is_numbered && is_fetch {
            function.code(*number, code);
        } else if is_numbered || code == "END_OF_PROGRAM" {
            clause.end(function, *number);
            function.label(first.parse::<u32>().map_or("end".into(), |address| format!("cf{address}")));
            let (is_clause, mut words) = (code.contains(": ADDR("), Vec::new());
            for word in code
                .split(' ')
                .filter(|word| !is_clause || !["ADDR(", "CNT(", "KCACHE"].iter().any(|prefix| word.starts_with(prefix)))
            {
                words.push(word.split_once("ADDR(").map_or(word.into(), |(_, address)| format!("`(cf{address}")));
            }
            function.code(*number, words.join(" ").trim_end_matches(':'));
            (clause, is_open, is_fetching) = (Clause::new(code), is_numbered, is_clause && !code.starts_with("ALU"));
        } else if let Some(previous) = function.instructions().next_back().filter(|_| !line.starts_with([';', '/'])) {
            // Long instructions run on to a second line.
            let text = clause.bundle.last_mut().map_or(&mut previous.text, |(_, text)| text);
            text.extend([" ", line]);
        }
    }
    functions.last().filter(|_| is_open).map_or(Ok(()), |function| Err(function.cut_off()))?;
    Ok(functions)
}

fn footer(function: &mut Function, line: &str) {
    let Some((name, value)) = line.split_once(" = ") else { return };
    let (figure, resources) = (integer(value).map(|value| value as u32), &mut function.header.resources);
    match name {
        "SQ_PGM_RESOURCES:NUM_GPRS" => resources.registers = figure,
        "MaxScratchRegsNeeded" => resources.stack_bytes = figure.map(|registers| registers.saturating_mul(16)),
        "SQ_LDS_ALLOC:SIZE" => resources.shared_bytes = figure.map(|words| words.saturating_mul(4)),
        "SQ_PGM_RESOURCES:STACK_SIZE" => function.header.attributes.extend(figure.map(stack_size)),
        _ => {}
    }
}

/// Of the stack that holds masks.
fn stack_size(entries: u32) -> (String, String) {
    Header::stated("stack size", entries.to_string())
}

fn llvm(lines: &Lines, tables: &Tables) -> Result<Vec<Function>, Fault> {
    const RESOURCES: i64 = 166_100;
    const LOCAL_DATA: i64 = 166_120;
    let (mut functions, mut settings, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some((number, line)) = lines.get(at) {
        at += 1;
        settings.extend(line.strip_prefix(".long ").and_then(integer));
        let Some(name) = line.split_once(": ; @").map(|(name, _)| name) else { continue };
        let mut function = Function::new(Isa::R600, name, "", *number)?;
        let length = lines[at..].iter().position(|(_, line)| line.starts_with(".Lfunc_end")).ok_or_else(|| function.cut_off())?;
        let setting = |register| settings.chunks_exact(2).rfind(|pair| pair[0] == register).map(|pair| pair[1] as u32);
        let resources = &mut function.header.resources;
        (resources.registers, resources.shared_bytes) =
            (setting(RESOURCES).map(|bits| bits & 0xff), setting(LOCAL_DATA).map(|words| words.saturating_mul(4)));
        function.header.attributes.extend(setting(RESOURCES).map(|bits| stack_size(bits >> 8 & 0xff)));
        llvm_body(&mut function, &lines[at..at + length])?;
        function.instructions().for_each(|code| code.text = tables.mark(&code.text));
        functions.push(function);
        settings.clear();
        at += length;
    }
    Ok(functions)
}

fn llvm_body(function: &mut Function, lines: &Lines) -> Result<(), Fault> {
    let (mut clauses, mut current): (HashMap<&str, Vec<_>>, &str) = Default::default();
    for line in lines.iter().filter(|(_, line)| !line.starts_with([';', '.']) && !line.ends_with("$local:")) {
        match line.1.split_once(" clause starting at ") {
            Some((_, address)) => current = address.trim_end_matches(':'),
            None => clauses.entry(current).or_default().push(line),
        }
    }
    for (address, (number, line)) in clauses.get("").into_iter().flatten().copied().enumerate() {
        function.label(format!("cf{address}"));
        let (mnemonic, rest) = first_word(line);
        let target = rest.split_once('@').map(|(_, target)| target.split([',', ' ']).next().unwrap_or_default());
        if !["ALU", "TEX", "VTX"].iter().any(|prefix| mnemonic.starts_with(prefix)) {
            function.code(
                *number,
                target.map_or(line.clone(), |target| line.replace(&format!("@{target}"), &format!("`(cf{target})"))),
            );
            continue;
        }
        function.code(*number, mnemonic);
        let members =
            target.and_then(|target| clauses.get(target)).ok_or_else(|| Fault::new(*number, "this clause is not in the file"))?;
        let (mut clause, mut taken) = (Clause::new(line), String::new());
        for (at, (number, member)) in members.iter().copied().enumerate().filter(|(_, (_, member))| !is_literals(member)) {
            if !mnemonic.starts_with("ALU") {
                function.code(*number, member.as_str());
                continue;
            }
            let literals = members[at..]
                .iter()
                .take(6)
                .position(|(_, member)| member.contains('*'))
                .map_or(&[][..], |last| &members[at + last + 1..]);
            let literals: Vec<&str> =
                literals.iter().take_while(|(_, line)| is_literals(line)).take(2).flat_map(|(_, line)| split(line)).collect();
            let is_last = member.contains('*') || !member.contains(',');
            clause.slot(*number, &llvm_slot(member, &literals, &mut taken));
            if is_last {
                clause.end_bundle(function);
                taken.clear();
            }
        }
        clause.end(function, *number);
    }
    Ok(())
}

fn is_literals(line: &str) -> bool {
    first_word(line).0.contains('(')
}

/// LLVM does not print the slot. It is the result's channel, unless that is taken or only `t` can do the work.
fn llvm_slot(line: &str, literals: &[&str], taken: &mut String) -> String {
    const ONLY_T: [&str; 11] =
        ["MULLO", "MULHI", "RECIP", "SQRT", "EXP", "LOG", "SIN", "COS", "INT_TO_FLT", "UINT_TO_FLT", "FLT_TO_UINT"];
    let (mnemonic, rest) = first_word(line);
    let rest = rest
        .trim_start_matches(['*', ' '])
        .replace("ExecMask,", "ExecMask+")
        .replace("Pred,", "Pred+")
        .replace(" (MASKED)", "(MASKED)");
    let (mut operands, mut flags): (Vec<&str>, Vec<&str>) =
        split(&rest).partition(|word| !word.starts_with("BS:") && !word.starts_with("Pred_sel"));
    let channel =
        operands.first().and_then(|result| result.split_once('.')?.1.chars().next()).unwrap_or('x').to_ascii_lowercase();
    let is_t = taken.contains(channel)
        || taken.chars().any(|other| "xyzw".find(other) > "xyzw".find(channel))
        || ONLY_T.iter().any(|prefix| mnemonic.starts_with(prefix));
    taken.push(if is_t { 't' } else { channel });
    operands
        .first_mut()
        .filter(|result| result.starts_with('T') && result.ends_with("(MASKED)"))
        .into_iter()
        .for_each(|result| *result = "____");
    flags.insert(0, "");
    let literal = |word: &str| Some(literals.get("xyzw".find(word.strip_prefix("literal.")?)?)?.split('(').next()?.to_owned());
    // The sign of an operand is not the sign of the literal's bits.
    let operands =
        operands.iter().map(|it| it.strip_prefix("-literal").map_or_else(|| (*it).into(), |rest| format!("-(literal{rest})")));
    let operands =
        replace_words(&operands.collect::<Vec<_>>().join(", "), |byte| byte.is_ascii_alphabetic() || byte == b'.', literal);
    format!(
        "{}: {mnemonic} {operands}{}",
        &taken[taken.len() - taken.chars().last().map_or(0, char::len_utf8)..],
        flags.join(" ")
    )
    .trim_end()
    .to_owned()
}
