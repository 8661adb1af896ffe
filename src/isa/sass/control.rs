//! Control codes, from bits and from each tool's spelling of them.

use crate::model::Schedule;

/// Where the 21 control bits start in the high word of a 128-bit instruction.
pub const SHIFT: u32 = 41;
pub const BITS: u32 = 21;
/// The control bits below the four reuse bits.
pub const TIMING_BITS: u32 = 17;

/// The layout is the same in a Maxwell control word's three slots and from Volta on.
#[inline]
pub fn from_bits(bits: u64) -> Schedule {
    let barrier = |at: u32| Some((bits >> at & 7) as u8).filter(|&barrier| barrier != 7);
    Schedule {
        stall: (bits & 15) as u8,
        yield_bit: bits >> 4 & 1 == 1,
        write_barrier: barrier(5),
        read_barrier: barrier(8),
        wait: (bits >> 11 & 63) as u8,
        odd_reuse: (bits >> TIMING_BITS & 15) as u8,
    }
}

/// The control bits of the instruction at `offset`, from its group's control word.
pub fn maxwell_slot(word: u64, offset: u32) -> u64 {
    word >> (BITS * (offset % 32 / 8).saturating_sub(1)) & ((1 << BITS) - 1)
}

/// CUDA 12.8's notes: `&req={0,4} &wr=0x2 ?WAIT12_END_GROUP`. With no `?` note the warp drains.
pub fn from_notes(notes: &str) -> Option<Schedule> {
    let mut schedule = Schedule::default();
    let barrier =
        |digits: &str| digits.trim_start_matches("0x").parse::<u8>().ok().filter(|&barrier| barrier < Schedule::BARRIERS);
    for note in notes.split_ascii_whitespace() {
        if let Some(list) = note.strip_prefix("&req={") {
            schedule.wait = list.strip_suffix('}')?.split(',').try_fold(0, |mask, digit| Some(mask | 1 << barrier(digit)?))?;
        } else if let Some(digits) = note.strip_prefix("&wr=") {
            schedule.write_barrier = Some(barrier(digits)?);
        } else if let Some(digits) = note.strip_prefix("&rd=") {
            schedule.read_barrier = Some(barrier(digits)?);
        } else if let Some(digits) = note.strip_prefix("?trans") {
            (schedule.stall, schedule.yield_bit) = (digits.parse().ok()?, true);
        } else if let Some(digits) = note.strip_prefix("?WAIT") {
            schedule.stall = digits.trim_end_matches("_END_GROUP").parse().ok()?;
        }
    }
    Some(schedule)
}

/// maxas and Triton write `11:-:3:Y:c` alike, and mean different things by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// A hexadecimal wait mask, and barriers from 1.
    Maxas,
    /// A decimal wait mask, and barriers from 0.
    Triton,
}

impl Numbering {
    /// The only numbering in which this prefix makes sense, if there is just one.
    pub fn proven_by(prefix: &str) -> Option<Self> {
        match (from_prefix(prefix, Self::Maxas), from_prefix(prefix, Self::Triton)) {
            (Some(_), None) => Some(Self::Maxas),
            (None, Some(_)) => Some(Self::Triton),
            _ => None,
        }
    }
}

/// The control prefix that a line starts with, and the rest of the line.
#[inline]
pub fn split_prefix(line: &str) -> Option<(&str, &str)> {
    let end = match line.as_bytes() {
        [b'[', b'B' | b'R' | b'-', ..] => line.find(']')? + 1,
        [_, _, b':', _, b':', _, b':', _, b':', _, b' ' | b'\t', ..] => 10,
        _ => return None,
    };
    line.split_at_checked(end).filter(|(prefix, _)| prefix.matches(':').count() >= 4)
}

/// `11:-:3:Y:c`, or CuAssembler's `[B0---4-:R-:W2:Y:S12]` with or without a reuse field in front.
pub fn from_prefix(prefix: &str, numbering: Numbering) -> Option<Schedule> {
    let fields: Vec<&str> = prefix.trim_matches(['[', ']']).split(':').collect();
    let [.., wait, read, write, yields, stall] = fields[..] else { return None };
    let bracketed = prefix.starts_with('[');
    let first = u8::from(!bracketed && numbering == Numbering::Maxas);
    let barrier = |field: &str| match field.trim_start_matches(['R', 'W']) {
        "-" => Some(None),
        digit => digit.parse::<u8>().ok()?.checked_sub(first).filter(|&barrier| barrier < Schedule::BARRIERS).map(Some),
    };
    let wait = match wait {
        "--" => 0,
        _ if bracketed => wait.strip_prefix('B')?.bytes().zip(0..6).map(|(mark, at)| u8::from(mark != b'-') << at).sum(),
        _ => u8::from_str_radix(wait, if numbering == Numbering::Maxas { 16 } else { 10 }).ok().filter(|&mask| mask < 64)?,
    };
    Some(Schedule {
        stall: u8::from_str_radix(stall.trim_start_matches('S'), if bracketed { 10 } else { 16 }).ok()?,
        yield_bit: !yields.eq_ignore_ascii_case("y"),
        write_barrier: barrier(write)?,
        read_barrier: barrier(read)?,
        wait,
        odd_reuse: 0,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_one_code_agrees() {
        let code = Schedule::parse("stall 12 yield write b2 wait b0,b4");
        assert!(code.is_some());
        assert_eq!(from_prefix("11:-:3:Y:c", Numbering::Maxas), code);
        assert_eq!(from_prefix("17:-:2:Y:c", Numbering::Triton), code);
        assert_eq!(from_prefix("[B0---4-:R-:W2:Y:S12]", Numbering::Maxas), code);
        assert_eq!(from_prefix("[----:B0---4-:R-:W2:Y:S12]", Numbering::Maxas), code);
        assert_eq!(from_notes("&req={0,4} &wr=0x2 ?WAIT12_END_GROUP"), code);
    }

    #[test]
    fn bits_decode() {
        assert_eq!(from_bits(0x0003_e800_0b90_1c44 >> SHIFT).to_string(), "stall 4 read b1");
        let stalls = [8, 16, 24].map(|offset| from_bits(maxwell_slot(0x001f_c400_fe20_07f6, offset)).stall);
        assert_eq!(stalls, [6, 1, 1]);
    }
}
