//! The data sheet: what each opcode is, which operands it writes, and where it runs.
//!
//! Read and write sets are checked against `nvdisasm -plr`. An opcode that is not here is unknown, and a
//! kernel that has one is compared as text.

use crate::model::{Effect, Flow, Kind, Spaces};

/// The counter that wgmma's `gsb0` is given, after the six barriers.
pub const GROUP_COUNTER: u8 = 6;

/// Which leading operands are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Results {
    None,
    /// A register, with up to two predicates before it or right after it.
    Usual,
    /// The leading predicates, two at most.
    Predicates,
    AllButLast,
    Two,
}

/// The hardware queue that an instruction goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Fixed latency.
    Alu,
    /// Transcendentals, conversions and bit counts.
    Xu,
    /// Fixed latency on some chips and a queue on others.
    Fp64,
    Tensor,
    WarpGroup,
    /// Global, local and generic memory, whose results come back in any order.
    Global,
    Shared,
    Constant,
    UniformConstant,
    /// `S2UR`. Unlike `S2R`, ptxas counts on these finishing in order.
    UniformSpecial,
    Texture,
    /// Variable latency, in no known order.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Opcode {
    pub kind: Kind,
    pub results: Results,
    pub unit: Unit,
    pub effect: Effect,
    pub flow: Flow,
    /// The widths of its operands are known for certain.
    pub exact: bool,
}

/// The opcode that does the same work: uniform twins and `32I` forms share their sibling's row.
pub fn family(opcode: &str) -> &str {
    match opcode {
        "LDCU" => "LDC",
        "S2UR" => "S2R",
        "CS2UR" => "CS2R",
        "VOTEU" => "VOTE",
        "BRXU" => "BRX",
        "REDG" => "RED",
        _ => {
            let opcode = opcode.strip_suffix("32I").unwrap_or(opcode);
            opcode.strip_prefix('U').filter(|twin| lookup(twin).is_some()).unwrap_or(opcode)
        }
    }
}

/// Whether the last operand of this mnemonic is an address in the same function.
#[inline]
pub fn takes_address(mnemonic: &str) -> bool {
    match mnemonic.as_bytes() {
        [b'B', b'R', b'A', ..]
        | b"SSY"
        | b"PBK"
        | b"PCNT"
        | b"LEPC"
        | [b'B', b'S', b'S', b'Y', ..]
        | [b'P', b'R', b'E', b'T', ..] => true,
        [b'C', b'A', b'L', ..] => !mnemonic.contains(".ABS"),
        [b'R', b'E', b'T', ..] => mnemonic.contains(".REL"),
        [b'W', b'A', b'R', b'P', b'S', ..] => mnemonic.contains(".COLLECTIVE"),
        _ => false,
    }
}

pub fn lookup(family: &str) -> Option<Opcode> {
    use {Kind::*, Results as R, Unit as U};
    const GLOBAL: Spaces = Spaces::GLOBAL;
    const SHARED: Spaces = Spaces::SHARED;
    const LOCAL: Spaces = Spaces::LOCAL;
    const WARP: Spaces = Spaces::WARP;
    let (reads, writes) = (Effect::reading, Effect::writing);
    let row = |kind, results, unit, effect| Opcode { kind, results, unit, effect, flow: Flow::Next, exact: true };
    let pure = |kind, unit| row(kind, R::Usual, unit, Effect::NONE);
    let test = |kind, unit| row(kind, R::Predicates, unit, Effect::NONE);
    let fence = |kind| row(kind, R::None, U::Alu, Effect::FENCE);
    let branch = |flow| Opcode { flow, ..fence(Control) };
    let inexact = |kind, results, unit| Opcode { exact: false, ..row(kind, results, unit, Effect::FENCE) };
    Some(match family {
        "IADD" | "IADD3" | "VIADD" | "IMAD" | "IMUL" | "XMAD" | "LEA" | "ISCADD" | "IABS" | "IMNMX" | "VIMNMX" | "VIMNMX3"
        | "VIADDMNMX" | "LOP" | "LOP3" | "SHF" | "SHL" | "SHR" | "BFE" | "BFI" | "BMSK" | "SGXT" | "PRMT" | "SEL" | "ISET"
        | "ICMP" | "IDP" | "IDP4A" | "VABSDIFF" | "VABSDIFF4" | "VADD" | "VMAD" | "VMNMX" | "VSET" | "VSHL" | "VSHR" | "PSET"
        | "P2R" | "R2P" => pure(Integer, U::Alu),
        "ISETP" | "PSETP" | "PLOP3" | "VSETP" | "CSETP" => test(Integer, U::Alu),
        "POPC" | "FLO" | "BREV" => pure(Integer, U::Xu),
        "FADD" | "FMUL" | "FFMA" | "FMNMX" | "FMNMX3" | "FSEL" | "FSET" | "FCMP" | "RRO" | "FADD2" | "FMUL2" | "FFMA2" => {
            pure(Fp32, U::Alu)
        }
        "FSETP" => test(Fp32, U::Alu),
        "FCHK" => test(Fp32, U::Xu),
        "HADD2" | "HMUL2" | "HFMA2" | "HMNMX2" | "HSET2" => pure(Fp16, U::Alu),
        "HSETP2" => test(Fp16, U::Alu),
        "DADD" | "DMUL" | "DFMA" | "DMNMX" | "DSET" => pure(Fp64, U::Fp64),
        "DSETP" => test(Fp64, U::Fp64),
        "MUFU" => pure(Transcendental, U::Xu),
        "F2F" | "F2I" | "I2F" | "FRND" => pure(Convert, U::Xu),
        "I2I" | "I2FP" | "F2FP" | "F2IP" | "I2IP" => pure(Convert, U::Alu),
        "MOV" | "CS2R" => pure(Move, U::Alu),
        "LDC" => pure(Move, U::Constant),
        "S2R" => pure(Move, U::Other),
        "LEPC" => row(Move, R::Usual, U::Alu, Effect::PINNED),
        "QSPC" => pure(Integer, U::Other),

        "HMMA" | "IMMA" | "BMMA" | "DMMA" | "QMMA" | "OMMA" => row(Matrix, R::Usual, U::Tensor, reads(WARP)),
        "HGMMA" | "IGMMA" | "QGMMA" | "BGMMA" => row(Matrix, R::Usual, U::WarpGroup, Effect { reads: SHARED, writes: WARP }),
        "WARPGROUP" => row(Sync, R::None, U::Alu, writes(WARP | SHARED)),

        "LDG" => row(Load, R::Usual, U::Global, reads(GLOBAL)),
        "LDL" => row(Load, R::Usual, U::Global, reads(LOCAL)),
        "LD" => row(Load, R::Usual, U::Global, reads(Spaces::MEMORY)),
        "LDS" | "LDSM" => row(Load, R::Usual, U::Shared, reads(SHARED)),
        "LDGSTS" => row(Load, R::None, U::Global, Effect { reads: GLOBAL, writes: SHARED }),
        "LDGDEPBAR" => row(Sync, R::None, U::Global, writes(SHARED)),
        "STG" => row(Store, R::None, U::Global, writes(GLOBAL)),
        "STL" => row(Store, R::None, U::Global, writes(LOCAL)),
        "ST" => row(Store, R::None, U::Global, writes(Spaces::MEMORY)),
        "STS" | "STSM" => row(Store, R::None, U::Shared, writes(SHARED)),
        "ATOMG" => row(Atomic, R::Usual, U::Global, writes(GLOBAL)),
        "ATOM" => row(Atomic, R::Usual, U::Global, writes(Spaces::MEMORY)),
        "ATOMS" => row(Atomic, R::Usual, U::Shared, writes(SHARED)),
        "RED" => row(Atomic, R::None, U::Global, writes(GLOBAL)),
        "TEX" | "TLD" | "TEXS" | "TLDS" => row(Texture, R::Two, U::Texture, reads(GLOBAL)),

        "SHFL" => row(Warp, R::Usual, U::Shared, reads(WARP)),
        "VOTE" => row(Warp, R::AllButLast, U::Alu, reads(WARP)),
        "MATCH" | "REDUX" | "MOVM" => row(Warp, R::Usual, U::Other, reads(WARP)),
        "R2UR" | "ELECT" | "CREDUX" | "FSWZADD" => row(Warp, R::Usual, U::Alu, reads(WARP)),

        "BAR" | "MEMBAR" | "ERRBAR" | "CGAERRBAR" | "FENCE" | "UCGABAR_ARV" | "UCGABAR_WAIT" | "WARPSYNC" | "ENDCOLLECTIVE"
        | "ACQBULK" | "PREEXIT" | "NANOSLEEP" | "CCTL" | "CCTLL" | "CCTLT" => fence(Sync),
        "B2R" => row(Sync, R::Usual, U::Other, Effect::FENCE),
        "BSSY" | "BMOV" | "BREAK" => row(Control, if family == "BREAK" { R::None } else { R::Usual }, U::Alu, writes(WARP)),
        "SSY" | "PBK" | "PCNT" | "PRET" => row(Control, R::None, U::Alu, writes(WARP)),
        "YIELD" => row(Control, R::None, U::Alu, Effect::PINNED),
        "BSYNC" | "BPT" | "PMTRIG" => fence(Control),
        "BRA" | "BRX" | "SYNC" | "BRK" | "CONT" => branch(Flow::Jump),
        "CALL" | "CAL" | "JCAL" | "JMX" => branch(Flow::Call),
        "RET" => branch(Flow::Return),
        "EXIT" | "KILL" | "KIL" => branch(Flow::Exit),
        "DEPBAR" | "TEXDEPBAR" => row(Wait, R::None, U::Alu, Effect::NONE),
        "NOP" => row(Delay, R::None, U::Alu, Effect::NONE),

        "TLD4" | "TLD4S" | "TXD" | "TXQ" | "TMML" | "SULD" | "SUATOM" => inexact(Texture, R::Usual, U::Texture),
        "SUST" | "SURED" => inexact(Texture, R::None, U::Texture),
        "UTCHMMA" | "UTCIMMA" | "UTCQMMA" | "UTCOMMA" => inexact(Matrix, R::None, U::Alu),
        "UTMALDG" | "UTMAPF" | "UBLKCP" | "UBLKPF" | "UTCCP" => inexact(Load, R::None, U::Alu),
        "UTMASTG" | "UTMAREDG" | "UBLKRED" | "STTM" | "STAS" | "REDAS" => inexact(Store, R::None, U::Alu),
        "LDTM" => inexact(Load, R::Usual, U::Alu),
        "SYNCS" => inexact(Sync, R::Usual, U::Alu),
        "UTCBAR" | "ARRIVES" | "UTMACMDFLUSH" | "UTMACCTL" => inexact(Sync, R::None, U::Alu),
        _ => return None,
    })
}

/// The worst that can be assumed.
pub const UNKNOWN: Opcode =
    Opcode { kind: Kind::Other, results: Results::Usual, unit: Unit::Alu, effect: Effect::FENCE, flow: Flow::Next, exact: false };
