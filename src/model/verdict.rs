//! The words in which differences are reported, each with its meaning.

use serde::{Deserialize, Serialize};

/// Declares an enum whose variants have a public name and a one-sentence meaning.
macro_rules! vocabulary {
    ($(#[$meta:meta])* $type:ident { $($variant:ident $name:literal $meaning:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema, clap::ValueEnum)]
        pub enum $type {
            $(#[doc = $meaning] #[serde(rename = $name)] #[value(name = $name)] $variant,)*
        }

        impl $type {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in reports and on the command line.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What the name stands for.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning,)* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

vocabulary! {
    /// What became of a kernel, from best to worst.
    Verdict {
        Identical "identical" "The same instructions and control codes. Dump style, addresses, label numbers, padding and per-build hashes are not differences.",
        Renamed "renamed" "Only names differ: registers, barrier numbers, the kernel's own name, an assert's line.",
        Retimed "retimed" "The same instructions in the same order; stalls, yield, reuse, delays or what a barrier guards differ.",
        Reordered "reordered" "The same operations on the same values, in another order or idiom.",
        Changed "changed" "The computation, a callee, constant data, launch attributes, or the stack or shared size differs; or sameness could not be shown.",
        Added "added" "The kernel is on the new side only. Ranks with changed.",
        Removed "removed" "The kernel is on the old side only. Ranks with changed.",
    }
}

impl Verdict {
    /// The verdict for gating: `added` and `removed` count as `changed`.
    pub fn rank(self) -> Self {
        self.min(Self::Changed)
    }
}

vocabulary! {
    /// One way in which an instruction differs from its counterpart.
    Class {
        Register "register" "Another register, holding the same value.",
        BarrierName "barrier-name" "Another barrier number, joining the same producers and waiters.",
        SourceLocation "source-location" "The file or line that a failed assert reports.",
        Stall "stall" "The stall count differs, or a pure delay comes or goes.",
        Yield "yield" "The yield bit differs.",
        Reuse "reuse" "Other operands are kept in the reuse cache.",
        Barrier "barrier" "It starts or stops setting a barrier, or its waits cover other producers; or a pure wait comes, goes or changes.",
        Moved "moved" "It is elsewhere in the order.",
        Idiom "idiom" "The same result spelled otherwise: another kind of move, commuted operands, a uniform twin, a copy or constant with no counterpart.",
        Operand "operand" "Another value: an immediate, an offset, a sign, or the result of another instruction.",
        Constant "constant" "Another constant-bank slot, or other data in it.",
        Predicate "predicate" "Another guard.",
        Opcode "opcode" "Another operation.",
        Modifier "modifier" "The same operation with another suffix.",
        Target "target" "Another branch destination.",
        Encoding "encoding" "The same text with other bits, not explained by control codes, addresses or renaming.",
        Added "added" "The instruction has no counterpart on the old side.",
        Removed "removed" "The instruction has no counterpart on the new side.",
    }
}

impl Class {
    /// The best verdict that a kernel with this class can have.
    pub fn at_best(self) -> Verdict {
        match self {
            _ if self <= Self::SourceLocation => Verdict::Renamed,
            _ if self <= Self::Barrier => Verdict::Retimed,
            _ if self <= Self::Idiom => Verdict::Reordered,
            _ => Verdict::Changed,
        }
    }
}

vocabulary! {
    /// How much a finding matters, most first.
    Level {
        Regression "regression" "Something got worse. Fails the gate at every level but never.",
        Improvement "improvement" "Something got better.",
        Note "note" "Worth knowing, and neither better nor worse.",
    }
}

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u32);

impl Classes {
    /// Whether `class` is in the set.
    pub fn contains(self, class: Class) -> bool {
        self.0 >> class as u32 & 1 == 1
    }

    /// Whether the set has no class.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The classes, mildest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Class> {
        Class::ALL.iter().copied().filter(move |&class| self.contains(class))
    }

    /// The best verdict that a kernel with all of these can have.
    pub fn at_best(self) -> Verdict {
        self.0.checked_ilog2().map_or(Verdict::Identical, |worst| Class::ALL[worst as usize].at_best())
    }

    pub(crate) fn set(&mut self, class: Class, present: bool) {
        self.0 |= u32::from(present) << class as u32;
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }
}

impl From<Class> for Classes {
    fn from(class: Class) -> Self {
        Self(1 << class as u32)
    }
}

impl FromIterator<Class> for Classes {
    fn from_iter<I: IntoIterator<Item = Class>>(classes: I) -> Self {
        classes.into_iter().map(Self::from).fold(Self::default(), Self::with)
    }
}

impl Serialize for Classes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// Worst first, since that is the one a reader looks for.
impl std::fmt::Display for Classes {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&self.iter().rev().map(Class::name).collect::<Vec<_>>().join(" "))
    }
}
