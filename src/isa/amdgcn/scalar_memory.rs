//! The fields of a scalar memory instruction: SMRD on SI and CI, SMEM on VI. Checked against `llvm-mc`.

use crate::model::Encoding;

/// The register with this number in an encoding, up to VI.
fn register(number: u64) -> String {
    match number {
        106..=111 => format!("{}_{}", ["vcc", "tba", "tma"][(number as usize - 106) / 2], ["lo", "hi"][number as usize % 2]),
        112..=123 => format!("ttmp{}", number - 112),
        124 => "m0".into(),
        _ => format!("s{number}"),
    }
}

pub fn describe(mnemonic: &str, Encoding { words: [bits, _], bytes }: Encoding) -> Option<String> {
    let field = |shift: u32, width: u32| bits >> shift & ((1 << width) - 1);
    if !mnemonic.starts_with("s_") || field(27, 5) != 0b11000 {
        return None;
    }
    let dwords = |count: u64| format!("{count:#x} dwords = {} bytes", 4 * count);
    // CI marks a literal with an offset field of 0xff, which on VI would make `exec` the base.
    let (format, operation, data, base, offset) = match (bytes, field(0, 9)) {
        (4, 0x100..) => ("SMRD", field(22, 5), field(15, 7), field(9, 6), dwords(field(0, 8))),
        (4, _) => ("SMRD", field(22, 5), field(15, 7), field(9, 6), register(field(0, 8))),
        (_, 0xff) => ("SMRD with a literal", field(22, 5), field(15, 7), field(9, 6), dwords(field(32, 32))),
        _ if field(17, 1) == 1 => ("SMEM", field(18, 8), field(6, 7), field(0, 6), format!("{:#x} bytes", field(32, 21))),
        _ => ("SMEM", field(18, 8), field(6, 7), field(0, 6), register(field(32, 8))),
    };
    let operands = match mnemonic {
        _ if mnemonic.starts_with("s_dcache") => String::new(),
        _ if mnemonic.starts_with("s_mem") => format!(", data {}", register(data)),
        _ => format!(", data {}, base {}, offset {offset}", register(data), register(2 * base)),
    };
    Some(format!("{format}, {bytes} bytes: op {operation}{operands}"))
}
