//! The tests against NVIDIA's and LLVM's own tools. `ci/run.sh` installs those, and runs these with `--ignored`.

mod binaries;
mod builds;
mod decoding;
mod hazards;
mod libraries;
mod llvm;
mod nvidia;
#[path = "../support/mod.rs"]
mod support;
