//! What the readers of the instruction sets other than SASS produce: functions as lists of statements.

use super::{Builder, Line};
use crate::{
    error::Fault,
    limits,
    model::{Encoding, Header, Isa, Kernel, Shown},
    names::as_called,
};
use foldhash::HashSet;
use std::{collections::BTreeSet, sync::Arc};

pub enum Statement {
    Label(String),
    Source(Arc<str>, u32),
    Code(Code),
}

#[derive(Default)]
pub struct Code {
    /// In the file.
    pub number: usize,
    pub text: String,
    pub offset: Option<u32>,
    pub encoding: Option<Encoding>,
}

pub struct Function {
    pub header: Header,
    pub statements: Vec<Statement>,
    /// A few instructions that are not meant to be a whole program.
    pub is_fragment: bool,
    line: usize,
}

/// The functions of a text, and the toolchain that it names.
#[derive(Default)]
pub struct Listing {
    pub functions: Vec<Function>,
    pub toolchain: Option<String>,
}

impl Listing {
    /// Counts as called each of its functions whose name `taken` finds in an instruction.
    pub fn note_addresses(&mut self, taken: impl Fn(&str) -> Vec<&str>) {
        let symbols: HashSet<String> = self.functions.iter().map(|it| as_called(&it.header.symbol).into_owned()).collect();
        for function in &mut self.functions {
            let names = function.instructions().flat_map(|code| taken(&code.text)).filter(|name| symbols.contains(*name));
            let names: BTreeSet<String> = names.map(String::from).collect();
            function.header.callees.extend(names);
        }
    }
}

impl Function {
    pub fn new(isa: Isa, symbol: &str, arch: &str, line: usize) -> Result<Self, Fault> {
        if symbol.len() > limits::SYMBOL {
            return Err(Fault::new(line, format!("this symbol is longer than the limit of {} bytes", limits::SYMBOL)));
        }
        let header = Header { isa, symbol: symbol.into(), arch: arch.into(), shown: Shown::all(), ..Header::default() };
        Ok(Self { header, statements: Vec::new(), is_fragment: false, line })
    }

    pub fn code(&mut self, number: usize, text: impl Into<String>) {
        self.statements.push(Statement::Code(Code { number, text: text.into(), ..Code::default() }));
    }

    pub fn label(&mut self, name: impl Into<String>) {
        self.statements.push(Statement::Label(name.into()));
    }

    pub fn instructions(&mut self) -> impl DoubleEndedIterator<Item = &mut Code> {
        self.statements.iter_mut().filter_map(|statement| if let Statement::Code(code) = statement { Some(code) } else { None })
    }

    pub fn cut_off(&self) -> Fault {
        Fault::new(
            self.line,
            format!("`{}` does not end. If the file was cut off, make it again", crate::names::shorten(&self.header.symbol, 80)),
        )
    }

    pub fn build(&self, wanted: Shown) -> Result<Kernel, Fault> {
        let mut builder = Builder::new(&self.header, wanted);
        builder.open_ended = self.is_fragment;
        if builder.dialect.generation == 0 && self.header.isa == Isa::Amdgcn {
            let code =
                self.statements.iter().filter_map(|it| if let Statement::Code(code) = it { Some(&*code.text) } else { None });
            builder.dialect.generation = super::syntax(self.header.isa).guess_generation(&code.collect::<Vec<_>>().join("\n"));
        }
        for statement in &self.statements {
            match statement {
                Statement::Label(name) => builder.label(name),
                Statement::Source(file, line) => builder.source(file, *line),
                Statement::Code(code) => {
                    let encoding = code.encoding.filter(|_| builder.shows(Shown::ENCODINGS));
                    builder.push(Line { offset: code.offset, encoding, ..Line::new(code.number, &code.text) })?;
                }
            }
        }
        builder.finish(self.line)
    }
}
