//! The tests that need nothing but Rust and git.

mod bad_input;
mod baselines;
mod docs;
mod formats;
mod git;
mod isas;
mod pairing;
mod policy;
mod properties;
mod reading;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;
