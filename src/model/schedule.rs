//! The control code that NVIDIA's compiler attaches to each instruction.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schedule {
    /// Cycles before the warp may issue its next instruction.
    pub stall: u8,
    /// The raw bit: clear lets the scheduler switch warps.
    pub yield_bit: bool,
    /// Released when the result has been written.
    pub write_barrier: Option<u8>,
    /// Released when the sources have been read.
    pub read_barrier: Option<u8>,
    /// Bit n holds the instruction until barrier n is released.
    pub wait: u8,
    /// Reuse bits, kept only where the printed `.reuse` suffixes do not account for them.
    pub odd_reuse: u8,
}

impl Schedule {
    pub const BARRIERS: u8 = 6;

    pub fn waits(self) -> impl Iterator<Item = u8> {
        (0..Self::BARRIERS).filter(move |barrier| self.wait >> barrier & 1 == 1)
    }

    pub fn barriers(self) -> (Option<u8>, Option<u8>, u8) {
        (self.write_barrier, self.read_barrier, self.wait)
    }

    /// The inverse of `Display`.
    pub fn parse(words: &str) -> Option<Self> {
        let mut schedule = Self { yield_bit: true, ..Self::default() };
        let mut words = words.split_ascii_whitespace();
        let barrier = |word: &str| match word.as_bytes() {
            [b'b', digit @ b'0'..=b'6'] => Some(digit - b'0'),
            _ => None,
        };
        while let Some(word) = words.next() {
            match word {
                "stall" => schedule.stall = words.next()?.parse().ok()?,
                "yield" => schedule.yield_bit = false,
                "write" => schedule.write_barrier = Some(barrier(words.next()?)?),
                "read" => schedule.read_barrier = Some(barrier(words.next()?)?),
                "wait" => schedule.wait = words.next()?.split(',').try_fold(0, |mask, word| Some(mask | 1 << barrier(word)?))?,
                "reuse" => schedule.odd_reuse = words.next()?.parse().ok()?,
                _ => return None,
            }
        }
        Some(schedule)
    }
}

/// In words: `stall 4 yield write b2 wait b0,b1`. Baselines store this spelling.
impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "stall {}", self.stall)?;
        if !self.yield_bit {
            f.write_str(" yield")?;
        }
        for (word, barrier) in [("write", self.write_barrier), ("read", self.read_barrier)] {
            if let Some(barrier) = barrier {
                write!(f, " {word} b{barrier}")?;
            }
        }
        for (n, barrier) in self.waits().enumerate() {
            write!(f, "{}b{barrier}", if n == 0 { " wait " } else { "," })?;
        }
        if self.odd_reuse != 0 {
            write!(f, " reuse {}", self.odd_reuse)?;
        }
        Ok(())
    }
}
