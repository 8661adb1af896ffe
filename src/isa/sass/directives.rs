//! Assembles the data sections of an nvdisasm listing back into a `Module`.

use super::{
    module::{Module, Relocation, Section, Symbol},
    operand::hex,
};
use crate::limits;
use foldhash::HashMap;

#[derive(Default)]
pub struct Assembler {
    pub is_relocatable: bool,
    sections: Vec<Section>,
    symbols: Vec<Symbol>,
    named: HashMap<String, usize>,
    /// Section, offset, width and expression of each value that needs labels.
    fixups: Vec<(usize, usize, usize, String)>,
    sizes: Vec<(usize, String)>,
}

impl Assembler {
    fn symbol(&mut self, name: &str) -> usize {
        *self.named.entry(name.to_owned()).or_insert_with(|| {
            self.symbols.push(Symbol { name: name.into(), ..Symbol::default() });
            self.symbols.len() - 1
        })
    }

    pub fn line(&mut self, line: &str) {
        let line = line.strip_prefix("/*").and_then(|line| line.split_once("*/")).map_or(line, |(_, rest)| rest);
        let line = line.split("//").next().unwrap_or_default().trim();
        let (word, rest) = line.split_once([' ', '\t']).map_or((line, ""), |(word, rest)| (word, rest.trim_start()));
        let (first, second) = rest.split_once(',').unwrap_or((rest, ""));
        let current = self.sections.len().checked_sub(1);
        match word {
            ".section" => self.sections.push(Section { name: first.trim_matches('"').into(), ..Section::default() }),
            ".type" | ".other" | ".size" => {
                let symbol = self.symbol(first);
                self.symbols[symbol].is_function |= second.contains("@function");
                self.symbols[symbol].is_entry |= second.contains("STO_CUDA_ENTRY");
                self.sizes.extend((word == ".size").then(|| (symbol, second.to_owned())));
            }
            _ => current.into_iter().for_each(|section| self.content(section, word, rest)),
        }
    }

    fn content(&mut self, at: usize, word: &str, rest: &str) {
        let section = &mut self.sections[at];
        let width = match word {
            ".byte" => 1,
            ".short" => 2,
            ".word" => 4,
            ".dword" => 8,
            ".zero" => return section.size = section.size.saturating_add(rest.parse().unwrap_or(0)).min(u32::MAX.into()),
            ".align" => return section.size = section.size.next_multiple_of(rest.parse().unwrap_or(1).clamp(1, 1 << 16)),
            ".sectioninfo" => {
                return section.registers =
                    rest.split_once("SHI_REGISTERS=").and_then(|(_, n)| n.trim_end_matches('"').parse().ok());
            }
            _ => {
                if let Some(label) = word.strip_suffix(':') {
                    let symbol = self.symbol(label);
                    (self.symbols[symbol].section, self.symbols[symbol].value) = (Some(at), self.sections[at].size);
                }
                return;
            }
        };
        if !Section::is_needed(&section.name) || section.size > limits::UNIT / 4 {
            return;
        }
        section.data.resize(section.size as usize, 0);
        for value in rest.split(',').map(str::trim) {
            let number = hex(value).unwrap_or_else(|| {
                self.fixups.push((at, section.data.len(), width, value.to_owned()));
                0
            });
            section.data.extend(&number.to_le_bytes()[..width]);
        }
        section.size = section.data.len() as u64;
    }

    /// `0x10`, `(a - b)`, `label@srel` or `index@(symbol)`. Anything else is left to the linker.
    fn evaluate(&mut self, expression: &str) -> Option<u64> {
        let expression = expression.trim().trim_matches(['(', ')']);
        if let Some(name) = expression.strip_prefix("index@") {
            return Some(self.symbol(name.trim_start_matches('(')) as u64);
        }
        let place = |label: &str| Some(self.symbols[*self.named.get(label)?].value);
        match (expression.split_once(" - "), expression.strip_suffix("@srel")) {
            (Some((end, start)), _) => place(end)?.checked_sub(place(start)?),
            (_, Some(label)) => place(label),
            _ => hex(expression).map(|number| number as u64),
        }
    }

    pub fn finish(mut self, arch: &str) -> Module {
        for (symbol, expression) in std::mem::take(&mut self.sizes) {
            self.symbols[symbol].size = self.evaluate(&expression).unwrap_or(0);
        }
        for (section, offset, width, expression) in std::mem::take(&mut self.fixups) {
            if let Some(value) = self.evaluate(&expression) {
                self.sections[section].data[offset..][..width].copy_from_slice(&value.to_le_bytes()[..width]);
                continue;
            }
            // `generic(name)`, `fun@fdesc(name)` and `(name + 0x8)` all point at `name`.
            let inner = expression.rsplit('(').next().unwrap_or_default().trim_end_matches(')');
            let (name, addend) = inner.split_once(" + ").unwrap_or((inner, ""));
            let relocation =
                Relocation { offset: offset as u64, kind: 0, symbol: self.symbol(name), addend: hex(addend).unwrap_or(0) };
            self.sections[section].relocations.push(relocation);
        }
        Module::new(arch.into(), self.is_relocatable, self.sections, self.symbols)
    }
}
