//! What is known about a kernel before its code is read.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// An instruction set.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Isa {
    /// NVIDIA machine code.
    #[default]
    Sass,
    /// NVIDIA's virtual instruction set.
    Ptx,
    /// AMD GCN, CDNA and RDNA.
    Amdgcn,
    /// AMD R600 to Evergreen.
    R600,
    /// LLVM IR for NVPTX, and MLIR's `nvvm` dialect.
    Nvvm,
}

impl std::fmt::Display for Isa {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(match self {
            Self::Sass => "SASS",
            Self::Ptx => "PTX",
            Self::Amdgcn => "AMD GCN",
            Self::R600 => "AMD R600",
            Self::Nvvm => "NVVM IR",
        })
    }
}

bitflags::bitflags! {
    /// The parts of a kernel that an input shows. What its instruction set does not have counts as shown.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Shown: u8 {
        const CONTROL_CODES = 1;
        const ENCODINGS = 2;
        const RELOCATIONS = 4;
        const JUMP_TABLES = 8;
        const CONSTANT_DATA = 16;
        const LAUNCH_BOUNDS = 32;
        const RESOURCES = 64;
        /// The uniform registers that global accesses read on sm_80 to sm_89, which few tools print.
        const DESCRIPTORS = 128;
    }
}

impl Shown {
    /// `control-codes`, `encodings` and so on.
    pub fn names(self) -> Vec<String> {
        self.iter_names().map(|(name, _)| name.to_lowercase().replace('_', "-")).collect()
    }

    pub fn from_names(names: &[String]) -> Option<Self> {
        names.iter().map(|name| Self::from_name(&name.to_uppercase().replace('-', "_"))).collect()
    }
}

/// Figures that the toolchain reported. None is derived from the code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resources {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub registers: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scalar_registers: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stack_bytes: Option<u32>,
    /// Static shared memory, without what the driver reserves in each block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared_bytes: Option<u32>,
    /// Threads in a block, by the launch bounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block_size: Option<u32>,
    /// Waves that fit, where the compiler states it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub occupancy: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub isa: Isa,
    /// Empty for a bare listing.
    pub symbol: String,
    /// With its suffix; empty where the input does not say.
    pub arch: String,
    /// A device function, not a kernel.
    pub is_function: bool,
    pub resources: Resources,
    /// Launch attributes and directives. Any difference in them is a change.
    pub attributes: BTreeMap<String, String>,
    /// Functions outside the listing that it calls, where the index can tell.
    pub callees: Vec<String>,
    pub shown: Shown,
}

impl Header {
    /// Starts the name of an attribute that stands for constant data.
    pub const DATA: &str = "data ";
    /// Likewise, for data that the code might reach. It counts only where both sides have it.
    pub const NEARBY_DATA: &str = "data near ";
    /// Starts the name of an attribute that not every input or baseline states. It too counts only where both do.
    const STATED: &str = "stated ";

    pub fn stated(name: &str, value: String) -> (String, String) {
        (format!("{}{name}", Self::STATED), value)
    }

    /// Whether it is no difference for one side to lack this attribute.
    pub fn is_optional(name: &str) -> bool {
        name.starts_with(Self::NEARBY_DATA) || name.starts_with(Self::STATED)
    }

    /// Whether two headers differ in nothing optional that both have.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let mut optional = self.attributes.iter().filter(|(name, _)| Self::is_optional(name));
        optional.all(|(name, value)| other.attributes.get(name).is_none_or(|other| other == value))
    }

    /// All that it says besides the name and what is optional, in a form that is stable between releases.
    pub fn summary(&self) -> String {
        let Resources { registers, scalar_registers, stack_bytes, shared_bytes, block_size, occupancy } = self.resources;
        let figures = [registers, scalar_registers, stack_bytes, shared_bytes, block_size, occupancy]
            .map(|it| it.map_or(-1, i64::from).to_string());
        self.attributes
            .iter()
            .filter(|(name, _)| !Self::is_optional(name))
            .fold(figures.join(" "), |all, (name, value)| format!("{all} {name}={value}"))
    }

    /// The header without what `wanted` leaves out.
    pub fn narrowed(&self, wanted: Shown) -> Self {
        let mut header = Self { shown: self.shown & wanted, ..self.clone() };
        header.attributes.retain(|name, _| {
            name.starts_with(Self::STATED)
                || wanted.contains(if name.starts_with(Self::DATA) { Shown::CONSTANT_DATA } else { Shown::LAUNCH_BOUNDS })
        });
        header
    }
}
