//! How many warps fit on a multiprocessor. Checked against NVIDIA's `cuda_occupancy.h`.

use crate::{isa::Occupancy, model::Resources};

const REGISTERS: u32 = 65_536;
/// Registers go to a warp in units of this many.
const REGISTER_UNIT: u32 = 256;
/// What the driver keeps of each block's shared memory, from sm_80 on.
pub const SHARED_RESERVE: u32 = 1024;

/// Warps, blocks and KiB of shared memory.
fn limits(generation: u32) -> Option<(u32, u32, u32)> {
    Some(match generation {
        50 | 53 | 60 | 62 => (64, 32, 64),
        52 | 61 | 70 | 72 => (64, 32, 96),
        75 => (32, 16, 64),
        80 => (64, 32, 164),
        86 | 88 => (48, 16, 100),
        87 => (48, 16, 164),
        89 | 120 | 121 => (48, 24, 100),
        90 | 100 | 103 => (64, 32, 228),
        107 => (32, 16, 228),
        101 | 110 => (48, 24, 228),
        _ => return None,
    })
}

/// Without a block size, only registers are taken into account.
pub fn occupancy(generation: u32, resources: &Resources) -> Option<Occupancy> {
    let (most_warps, most_blocks, shared_kib) = limits(generation)?;
    let partitions = if generation == 60 { 2 } else { 4 };
    let per_warp = (resources.registers?.clamp(1, 512) * 32).next_multiple_of(REGISTER_UNIT);
    let by_registers = REGISTERS / partitions / per_warp * partitions;
    let mut candidates = vec![(most_warps, "the hardware"), (by_registers, "registers")];
    if let Some(threads) = resources.block_size.filter(|threads| (1..=1024).contains(threads)) {
        let warps = threads.div_ceil(32);
        candidates.iter_mut().for_each(|(count, _)| *count -= *count % warps);
        candidates.insert(1, (most_blocks * warps, "the hardware"));
        let (reserve, unit) = if generation >= 80 { (SHARED_RESERVE, 128) } else { (0, 256) };
        let shared = resources.shared_bytes.map_or(0, |bytes| (bytes.min(1 << 24) + reserve).next_multiple_of(unit));
        candidates.extend((shared_kib * 1024).checked_div(shared).map(|blocks| (blocks * warps, "shared memory")));
    }
    candidates.into_iter().min_by_key(|(warps, _)| *warps).map(|(warps, limit)| Occupancy { warps, limit })
}

/// From sm_90 on, a non-zero shared size already has the reserve in it.
pub fn without_reserve(generation: u32, bytes: u32) -> u32 {
    if generation >= 90 { bytes.saturating_sub(SHARED_RESERVE) } else { bytes }
}
