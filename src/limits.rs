//! Sizes past which input is refused. Each is far above what real compilers produce.

/// Bytes in a line of SASS.
pub const LINE: usize = 1 << 20;
/// Bytes in one instruction.
pub const INSTRUCTION: usize = 1 << 18;
/// Bytes in a symbol.
pub const SYMBOL: usize = 1 << 16;
/// Bytes in one decompressed fatbin entry, in one kernel's text, or in a text that is not SASS.
pub const UNIT: u64 = 1 << 30;
/// Levels of archives inside archives.
pub const NESTING: usize = 8;
