//! Stable 64-bit hashing. Values are the same on every machine, so verdicts are too.

use xxhash_rust::xxh3::xxh3_64;

pub fn text(text: impl AsRef<[u8]>) -> u64 {
    xxh3_64(text.as_ref())
}

/// Appends `value` to `hash`. Order matters; add results to combine them in any order.
#[inline]
pub fn mix(hash: u64, value: u64) -> u64 {
    let fold = |x: u64, by: u64| {
        let wide = u128::from(x) * u128::from(by);
        wide as u64 ^ (wide >> 64) as u64
    };
    fold(fold(hash ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15) ^ value, 0xd6e8_feb8_6659_fd93)
}

pub fn all(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, mix)
}
