//! The `.nv.info` records of a module: resources, launch attributes, parameters and jump tables.

use super::{generation, links, module::Module, occupancy};
use crate::model::{Header, Resources, Shown};
use std::collections::BTreeMap;

/// The ids of `.nv.info` records.
mod attribute {
    pub const MAX_THREADS: u8 = 0x05;
    pub const REQUIRED_THREADS: u8 = 0x10;
    pub const FRAME: u8 = 0x11;
    pub const STACK: u8 = 0x12;
    pub const PARAMETER: u8 = 0x17;
    pub const MAX_REGISTERS: u8 = 0x1b;
    pub const REGISTERS: u8 = 0x2f;
    pub const JUMP_TABLES: u8 = 0x34;
    pub const CLUSTER: u8 = 0x3d;
    pub const EXPLICIT_CLUSTER: u8 = 0x3e;
    pub const MAX_CLUSTER: u8 = 0x3f;
    /// Takes the place of `PARAMETER` where the parameters pass 4 KiB.
    pub const LARGE_PARAMETER: u8 = 0x45;
    pub const BLOCKS_ARE_CLUSTERS: u8 = 0x5b;
}

/// Each record's id and its data as 32-bit words.
pub fn records(mut data: &[u8]) -> impl Iterator<Item = (u8, Vec<u32>)> {
    std::iter::from_fn(move || {
        let (&[format, id, low, high], rest) = data.split_first_chunk()?;
        let length = if format == 4 { u16::from_le_bytes([low, high]).into() } else { 0 };
        let (body, rest) = rest.split_at_checked(length)?;
        data = rest;
        let own = (format == 3).then_some(u16::from_le_bytes([low, high]).into());
        Some((id, body.as_chunks().0.iter().copied().map(u32::from_le_bytes).chain(own).collect()))
    })
}

impl Module {
    fn info(&self, function: &str) -> impl Iterator<Item = (u8, Vec<u32>)> {
        records(self.section(&format!(".nv.info.{function}")).map_or(&[], |info| &info.data))
    }

    /// The offset of each indirect branch, and where it can go.
    pub fn jump_tables(&self, function: &str) -> Vec<(u32, Vec<u32>)> {
        let mut tables = Vec::new();
        for (_, words) in self.info(function).filter(|(id, _)| *id == attribute::JUMP_TABLES) {
            let mut rest = &words[..];
            while let [offset, _, count, after @ ..] = rest
                && let Some((targets, after)) = after.split_at_checked(*count as usize)
            {
                tables.push((*offset, targets.to_vec()));
                rest = after;
            }
        }
        tables
    }

    /// The offset and size of each, in order.
    fn parameters(&self, function: &str, kind: u8, size: fn(u32) -> u32) -> Vec<(u32, u32)> {
        let records = self.info(function).filter(|(id, _)| *id == kind);
        let mut all: Vec<_> = records.filter_map(|(_, words)| Some((words.get(1)? >> 16, size(*words.get(2)?)))).collect();
        all.sort_unstable();
        all
    }

    pub fn header(&self, function: &str) -> Header {
        let symbol = self.symbol(function);
        let is_function = symbol.is_some_and(|symbol| !self.symbols[symbol].is_entry);
        let figure = |id| self.figures.get(&(id, symbol? as u32)).copied();
        let code = self.section(&format!(".text.{function}"));
        let shared = self.section(&format!(".nv.shared.{function}")).map_or(0, |shared| shared.size as u32);
        let mut resources = Resources {
            registers: figure(attribute::REGISTERS).or(code.and_then(|code| code.registers)).filter(|&count| count > 0),
            stack_bytes: figure(attribute::STACK).or(figure(attribute::FRAME)).filter(|&bytes| bytes != u32::MAX),
            shared_bytes: Some(if self.is_relocatable {
                shared
            } else {
                occupancy::without_reserve(generation(&self.arch), shared)
            }),
            ..Resources::default()
        };
        // ptxas cannot know these before device linking. Hand-assembled cubins state theirs, and have no such record.
        if self.is_relocatable && figure(attribute::REGISTERS).is_some() || is_function {
            (resources.registers, resources.stack_bytes) = (None, None);
        }
        let mut attributes = BTreeMap::new();
        for (id, words) in self.info(function) {
            let name = match id {
                attribute::MAX_THREADS => "max-threads",
                attribute::REQUIRED_THREADS => "required-threads",
                // The least number of blocks in the launch bounds leaves no other trace.
                attribute::MAX_REGISTERS if words != [255] => "max-registers",
                attribute::CLUSTER => "cluster",
                attribute::EXPLICIT_CLUSTER => "explicit-cluster",
                attribute::MAX_CLUSTER => "max-cluster-size",
                attribute::BLOCKS_ARE_CLUSTERS => "blocks-are-clusters",
                _ => continue,
            };
            if name.ends_with("threads") {
                resources.block_size = words.iter().try_fold(1u32, |product, &side| product.checked_mul(side));
            }
            let sides: Vec<String> = words.iter().map(u32::to_string).collect();
            attributes.insert(name.to_owned(), if sides.is_empty() { "yes".into() } else { sides.join("x") });
        }
        let small = self.parameters(function, attribute::PARAMETER, |word| word >> 18);
        let large = self.parameters(function, attribute::LARGE_PARAMETER, |word| word & 0xffff);
        let layout: Vec<String> = small.iter().chain(&large).map(|(offset, size)| format!("{size}@{offset}")).collect();
        attributes.extend((!layout.is_empty()).then(|| Header::stated("parameters", layout.join(" "))));
        let bytes = small.last().map(|(offset, size)| offset + size);
        attributes.extend(bytes.map(|bytes| ("parameter-bytes".to_owned(), bytes.to_string())));
        let pointed_at = code.into_iter().flat_map(|code| &code.relocations).map(|relocation| &self.symbols[relocation.symbol]);
        let mut callees: Vec<String> =
            pointed_at.filter(|it| it.is_function && it.name != function).map(|it| links::steady_name(&it.name)).collect();
        callees.sort();
        callees.dedup();
        Header {
            symbol: function.into(),
            arch: self.arch.clone(),
            is_function,
            resources,
            attributes,
            callees,
            shown: Shown::all(),
            ..Header::default()
        }
    }
}
