//! Tells you what a compiler upgrade or a refactor did to your GPU machine code.
//!
//! [`open`] two dumps, binaries, folders or baselines, [`compare`] them, and read the [`Report`]:
//!
//! ```
//! use sassdiff::{Class, Options, Verdict};
//!
//! let options = Options::default();
//! let old = sassdiff::open("testcases/12.8/saxpy.sm_120.sass", &options)?;
//! let new = sassdiff::open("testcases/13.0/saxpy.sm_120.sass", &options)?;
//! let report = sassdiff::compare(&old, &new, &options)?;
//!
//! let saxpy = &report.kernels[0];
//! assert_eq!(saxpy.verdict, Verdict::Retimed);
//! assert_eq!(saxpy.changes.iter().filter(|row| row.classes.contains(Class::Barrier)).count(), 2);
//! # Ok::<(), sassdiff::Error>(())
//! ```

#![warn(missing_docs)]

// Imports run one way: each module uses only those in the groups above its own.
mod cleanup;
mod error;
mod limits;
mod model;
mod names;

mod isa;

mod analysis;
mod input;

mod baseline;
mod diff;

mod rules;

mod policy;

mod outcome;

mod engine;
mod report;

#[doc(hidden)]
pub mod cli;

pub use analysis::Metrics;
pub use diff::pairing::PairedBy;
pub use engine::{Options, compare, open};
pub use error::{Error, Result};
pub use input::{Input, Reading};
pub use model::{Class, Classes, Isa, Level, Pair, Verdict};
pub use outcome::{Cell, Change, KernelReport, Pattern, Report, Side, Source, Stage};
pub use policy::{FailOn, Selector};
pub use rules::Finding;
