//! The report model of one version alone.

use crate::{
    analysis::Metrics,
    model::{Flow, SourceLine},
    rules::Finding,
};
use schemars::JsonSchema;
use serde::Serialize;

/// The result of `decode` and `lint`.
#[derive(Serialize, JsonSchema)]
pub struct Decoded {
    /// The version of this layout.
    pub schema: u32,
    /// In the input's order, by architecture.
    pub kernels: Vec<DecodedKernel>,
}

#[derive(Serialize, JsonSchema)]
pub struct DecodedKernel {
    pub id: String,
    pub symbol: String,
    pub name: String,
    pub arch: Option<String>,
    pub device_function: bool,
    pub metrics: Metrics,
    /// Basic blocks, in order of address.
    pub blocks: Vec<DecodedBlock>,
    /// In SASS that makes a call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub convention: Option<DecodedConvention>,
    /// Padding included.
    pub instructions: Vec<DecodedInstruction>,
    /// From `lint` only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub findings: Option<Vec<Finding>>,
}

#[derive(Serialize, JsonSchema)]
pub struct DecodedBlock {
    pub offset: u32,
    /// The offsets of the blocks that can follow it.
    pub successors: Vec<u32>,
    pub loop_depth: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct DecodedInstruction {
    pub offset: u32,
    pub text: String,
    pub stall: Option<u8>,
    /// The raw bit: tools that print `Y` do so when it is clear.
    #[serde(rename = "yield")]
    pub yield_bit: Option<bool>,
    pub write_barrier: Option<u8>,
    pub read_barrier: Option<u8>,
    pub wait: Option<Vec<u8>>,
    pub writes: Vec<String>,
    pub reads: Vec<String>,
    /// Its results keep their old values where its guard is false.
    pub guarded: bool,
    /// `reads`, `writes` or `fence`, if it touches memory or other threads.
    pub effect: Option<&'static str>,
    /// Left out where control only goes straight on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flow: Option<Flow>,
    /// What it reads and writes is known exactly.
    pub exact: bool,
    /// The fields of an AMD scalar memory instruction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLine>,
}

/// The registers that the calling convention lets any callee read and overwrite: what `nvdisasm -plr` marks on a call.
/// A callee inside the listing need not keep to it, and its own instructions say what it does.
#[derive(Serialize, JsonSchema)]
pub struct DecodedConvention {
    pub reads: Vec<String>,
    pub writes: Vec<String>,
}
