//! The vocabulary that every stage shares. Nothing here knows an opcode or a file format.

mod form;
pub mod hash;
mod header;
mod kernel;
mod pair;
mod reach;
mod schedule;
mod verdict;

pub use form::{
    Access, Arithmetic, Commute, Effect, Float, Flow, Form, Guard, Input, Kind, Leaf, Ordering, Output, Place, Scope, Source,
    Spaces, Sync, Timing,
};
pub use header::{Header, Isa, Resources, Shown};
pub use kernel::{Encoding, Instruction, Kernel, Register, SourceLine, Target};
pub use pair::Pair;
pub use reach::reachable;
pub use schedule::Schedule;
pub use verdict::{Class, Classes, Level, Verdict};
