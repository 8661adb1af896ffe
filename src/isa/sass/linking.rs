//! What a module shares with others: data before device linking, and literals after it.

use super::module::{Module, Section, Symbol};
use crate::model::reachable;
use foldhash::HashMap;

/// A variable that other modules can link to.
#[derive(Clone)]
pub struct Export {
    pub name: String,
    pub contents: String,
    /// The variables of other modules that it leads to.
    pub imports: Vec<String>,
}

/// For each function's symbol, the symbols of the functions that name it.
pub fn callers(module: &Module) -> HashMap<usize, Vec<usize>> {
    let mut callers = HashMap::<_, Vec<_>>::default();
    for section in &module.sections {
        let Some(owner) = section.name.strip_prefix(".text.").and_then(|name| module.symbol(name)) else { continue };
        let named = section.relocations.iter().map(|it| it.symbol).filter(|&it| it != owner && module.symbols[it].is_function);
        named.for_each(|callee| callers.entry(callee).or_default().push(owner));
    }
    callers
}

impl Module {
    /// Device linking moves a device function's literals into the bank of each kernel that may call it.
    pub fn borrowed_literals(&self, function: &str) -> Vec<&Section> {
        let bank = |symbol: usize| self.section(&format!(".nv.constant2.{}", self.symbols[symbol].name));
        let borrows = |&symbol: &usize| !self.symbols[symbol].is_entry && !self.is_relocatable && bank(symbol).is_none();
        let Some(symbol) = self.symbol(function).filter(|_| !self.literal_banks.is_empty()).filter(borrows) else {
            return Vec::new();
        };
        let callers = reachable([symbol], |callee| self.callers.get(&callee).into_iter().flatten().copied());
        if callers.iter().any(|&caller| self.symbols[caller].is_entry) {
            return callers.into_iter().filter_map(bank).collect();
        }
        // Only a pointer leads to it.
        self.literal_banks.iter().map(|&at| &self.sections[at]).collect()
    }

    pub fn exports(&self) -> impl Iterator<Item = Export> {
        let is_data = |symbol: &Symbol| !symbol.is_function && symbol.size > 0 && symbol.section.is_some();
        let defined = (0..self.symbols.len()).filter(move |&at| self.is_relocatable && is_data(&self.symbols[at]));
        defined.map(|at| Export {
            name: self.symbols[at].name.clone(),
            contents: self.describe(at, 0),
            imports: self.undefined([at]),
        })
    }

    /// The variables of other modules that a function leads to.
    pub fn imports(&self, function: &str) -> Vec<String> {
        let sections = [&format!(".text.{function}"), ".nv.constant4"].map(|name| self.section(name));
        self.undefined(sections.into_iter().flatten().flat_map(|section| &section.relocations).map(|it| it.symbol))
    }

    fn undefined(&self, roots: impl IntoIterator<Item = usize>) -> Vec<String> {
        let symbols = self.reached(roots).into_iter().map(|at| &self.symbols[at]);
        symbols.filter(|symbol| !symbol.is_function && symbol.section.is_none()).map(|symbol| symbol.name.clone()).collect()
    }
}
