//! NVIDIA's fat binaries: a header, then images of one translation unit for each architecture.

use crate::limits;
use std::{borrow::Cow, io::Read};

pub const MAGIC: [u8; 4] = 0xba55_ed50_u32.to_le_bytes();

const PTX: u64 = 1;
const CUBIN: u64 = 2;
const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;
const ARCH_SPECIFIC: u64 = 0x10_0000;
const FAMILY_SPECIFIC: u64 = 0x20_0000;
/// LZ4 cannot do better than this.
const LZ4_RATIO: u64 = 256;

#[derive(Clone)]
pub struct Packed<'a> {
    bytes: Cow<'a, [u8]>,
    flags: u64,
    size: u64,
}

pub struct Image<'a> {
    pub is_ptx: bool,
    pub arch: String,
    pub packed: Packed<'a>,
}

impl Packed<'_> {
    pub fn into_owned(self) -> Packed<'static> {
        Packed { bytes: self.bytes.into_owned().into(), ..self }
    }

    pub fn unpack(&self) -> Result<Cow<'_, [u8]>, String> {
        if self.flags & (LZ4 | ZSTD) == 0 {
            return Ok(Cow::Borrowed(&self.bytes));
        }
        if self.size > limits::UNIT {
            return Err(format!("an image claims more than the limit of {} bytes", limits::UNIT));
        }
        let likely = self.size.min(LZ4_RATIO * self.bytes.len() as u64) as usize;
        let mut bytes = Vec::new();
        if self.flags & LZ4 != 0 {
            bytes = lz4_flex::block::decompress(&self.bytes, likely).map_err(|why| why.to_string())?;
        } else {
            bytes.reserve(likely);
            zstd::Decoder::with_buffer(&*self.bytes)
                .and_then(|from| from.single_frame().take(self.size).read_to_end(&mut bytes))
                .map_err(|why| why.to_string())?;
        }
        if bytes.len() as u64 == self.size { Ok(bytes.into()) } else { Err("an image is not of its stated size".into()) }
    }
}

pub fn ptx_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned()
}

const SHORT: &str = "a fatbin ends early";

fn field(bytes: &[u8], at: usize, width: usize) -> Result<u64, &'static str> {
    Ok(bytes.get(at..at + width).ok_or(SHORT)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

/// The body that follows a header, and what follows the body.
fn body(bytes: &[u8], header: u64, size: u64) -> Result<(&[u8], &[u8]), &'static str> {
    bytes
        .get(header as usize..)
        .filter(|_| header >= 16)
        .and_then(|rest| rest.split_at_checked(size.try_into().ok()?))
        .ok_or(SHORT)
}

/// The images of each fatbin in a section.
pub fn split(mut bytes: &[u8]) -> Result<Vec<Vec<Image<'_>>>, &'static str> {
    let mut fatbins = Vec::new();
    while let Some(start) = bytes.iter().position(|&byte| byte != 0) {
        bytes = Some(&bytes[start..]).filter(|bytes| bytes.starts_with(&MAGIC)).ok_or("a fatbin has no header")?;
        let (mut entries, mut images);
        (entries, bytes) = body(bytes, field(bytes, 6, 2)?, field(bytes, 8, 8)?)?;
        images = Vec::new();
        while !entries.is_empty() {
            let (payload, rest) = body(entries, field(entries, 4, 4)?, field(entries, 8, 8)?)?;
            let (kind, flags, exact) = (field(entries, 0, 2)?, field(entries, 40, 8)?, field(entries, 16, 4)?);
            let payload = if flags & (LZ4 | ZSTD) == 0 { payload } else { payload.get(..exact as usize).ok_or(SHORT)? };
            let suffix = if flags & FAMILY_SPECIFIC != 0 {
                "f"
            } else if flags & ARCH_SPECIFIC != 0 {
                "a"
            } else {
                ""
            };
            let packed = Packed { bytes: payload.into(), flags, size: field(entries, 56, 8)? };
            let arch = format!("sm_{}{suffix}", field(entries, 28, 4)?);
            images.extend([PTX, CUBIN].contains(&kind).then_some(Image { is_ptx: kind == PTX, arch, packed }));
            entries = rest;
        }
        fatbins.push(images);
    }
    Ok(fatbins)
}
