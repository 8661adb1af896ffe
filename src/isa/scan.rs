//! The byte-level steps of taking a line apart. They run for every line of every dump, and so work on many bytes at once.

use super::operands::skip;
use wide::u8x16;

/// Eight hexadecimal digits, all decoded at once.
#[inline(always)]
fn eight_digits(digits: [u8; 8]) -> Option<u64> {
    const EACH: u64 = u64::from_ne_bytes([1; 8]);
    let bytes = u64::from_be_bytes(digits);
    // Adding carries into a byte's top bit exactly if the byte is at least `least`.
    let at_least = |bytes: u64, least: u8| bytes.wrapping_add(EACH * u64::from(0x80 - least));
    let within = |bytes: u64, low: u8, high: u8| at_least(bytes, low) & !at_least(bytes, high + 1) & (EACH << 7);
    let letters = within(bytes | EACH << 5, b'a', b'f');
    let nibbles = (bytes & (EACH * 15)) + (letters >> 7) * 9;
    let pairs = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
    ((within(bytes, b'0', b'9') | letters) & !bytes == EACH << 7).then_some((fours | fours >> 16) & 0xffff_ffff)
}

#[inline(always)]
pub fn hex(digits: &[u8]) -> Option<u64> {
    let padded = |digits: &[u8]| digits.iter().fold(u64::from_ne_bytes([b'0'; 8]), |all, &digit| all << 8 | u64::from(digit));
    let (high, low) = digits.split_at(digits.len().saturating_sub(8));
    let high = if high.is_empty() { 0 } else { eight_digits(padded(high).to_be_bytes())? };
    Some(high << 32 | eight_digits(padded(low).to_be_bytes())?).filter(|_| (1..=16).contains(&digits.len()))
}

/// `/* 0x000e220000000800 */` at the start of `text`.
#[inline(always)]
pub fn word(text: &str) -> Option<u64> {
    let digits = text.as_bytes().strip_prefix(b"/*")?.trim_ascii_start().strip_prefix(b"0x")?;
    let (high, rest) = digits.split_first_chunk()?;
    let (low, rest) = rest.split_first_chunk()?;
    rest.trim_ascii_start().starts_with(b"*/").then_some(eight_digits(*high)? << 32 | eight_digits(*low)?)
}

/// Where the first byte is that passes a test, given for sixteen bytes and for one; or else the end.
#[inline(always)]
fn position(text: &[u8], many: impl Fn(u8x16) -> u8x16, one: impl Fn(u8) -> bool) -> usize {
    let mut at = 0;
    for &chunk in text.as_chunks().0 {
        match many(u8x16::new(chunk)).move_mask() {
            0 => at += 16,
            found => return at + found.trailing_zeros() as usize,
        }
    }
    skip(text, at, |byte| !one(byte))
}

/// Dumps are mostly spaces.
#[inline(always)]
pub fn trim_start(text: &str) -> &str {
    let spaces = position(text.as_bytes(), |bytes| bytes.cmp_eq(u8x16::splat(b' ')) ^ u8x16::splat(u8::MAX), |byte| byte != b' ');
    text[spaces..].trim_ascii_start()
}

/// Where the first of `marks` is, or else the end.
#[inline(always)]
pub fn first_of<const N: usize>(marks: [u8; N], text: &[u8]) -> usize {
    let many = |bytes: u8x16| marks.iter().fold(u8x16::splat(0), |any, &mark| any | bytes.cmp_eq(u8x16::splat(mark)));
    position(text, many, |byte| marks.contains(&byte))
}

#[test]
fn hexadecimal_agrees_with_the_standard_library() {
    for length in 0..=17 {
        for (at, byte) in (0..length).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
            let mut digits = b"09afAF1b2C3d4E5f6"[..length].to_vec();
            digits[at] = byte;
            let text = str::from_utf8(&digits).ok().filter(|text| length <= 16 && !text.starts_with('+'));
            assert_eq!(hex(&digits), text.and_then(|text| u64::from_str_radix(text, 16).ok()), "{digits:?}");
        }
    }
    assert_eq!(hex(b""), None);
}
