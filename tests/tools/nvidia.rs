//! NVIDIA's tools and libraries, where `ci/tools.sh` puts them. What they make is kept for the next run.

use crate::support::*;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

pub const RELEASES: [&str; 2] = ["12.8", "13.0"];

pub fn tools() -> PathBuf {
    std::env::var_os("SASSDIFF_TOOLS").expect("run `. ci/tools.sh` first, or all of ci/run.sh").into()
}

/// Runs a script in the project, with that release's tools first on the path.
#[track_caller]
pub fn cuda(project: &Project, release: &str, script: &str) -> Run {
    project.shell(&format!("PATH='{}/{release}/bin':$PATH\n{script}", tools().display()))
}

/// CUDA 12.8's disassembler knows every architecture but the two that 13.0 added.
#[track_caller]
pub fn report(project: &Project, arguments: &str) -> Value {
    let release = if arguments.contains("lib13.0") || arguments.contains("13.0.cubins") { "13.0" } else { "12.8" };
    cuda(project, release, &format!("sassdiff {arguments} --format json")).json()
}

pub fn library(name: &str, release: &str) -> String {
    let prefix = format!("lib{name}.so.");
    list(tools().join(format!("lib{release}/lib")))
        .into_iter()
        .find(|path| path.rsplit('/').next().unwrap().starts_with(&prefix))
        .unwrap()
}

/// The file or folder `made` that the script leaves.
fn cached(name: &str, release: &str, script: &str) -> String {
    static MAKING: Mutex<()> = Mutex::new(());
    let (_making, path) = (MAKING.lock(), tools().join("made").join(name));
    if !path.exists() {
        let path = path.display();
        cuda(
            &Project::new(),
            release,
            &format!(
                "{script}\nmkdir -p \"$(dirname '{path}')\"; rm -rf '{path}.new'; mv made '{path}.new'; mv '{path}.new' '{path}'"
            ),
        )
        .exits(0);
    }
    path.to_str().unwrap().into()
}

pub fn curand_dump(release: &str, arch: &str) -> String {
    cached(
        &format!("curand.{release}.{arch}.sass"),
        release,
        &format!("cuobjdump -sass -res-usage -arch {arch} '{}' >made", library("curand", release)),
    )
}

/// A library's cubins for one architecture that have code, and are small enough to be quick.
pub fn cubins(name: &str, release: &str, arch: &str, most_bytes: u64) -> Vec<String> {
    let folder = cached(
        &format!("{name}.{release}.cubins"),
        release,
        &format!("mkdir made; (cd made; cuobjdump -xelf all '{}')", library(name, release)),
    );
    let fits = |path: &String| {
        path.ends_with(&format!(".{arch}.cubin")) && (8_000..most_bytes).contains(&fs::metadata(path).unwrap().len())
    };
    list(folder)
        .into_iter()
        .filter(fits)
        .filter(|path| fs::read(path).unwrap().windows(6).any(|bytes| bytes == b".text."))
        .collect()
}

/// The project's own kernels, compiled for one architecture.
pub fn own_cubins(release: &str, arch: &str) -> Vec<String> {
    let number: u32 = arch[3..].parse().unwrap();
    let builds = |source: &String| match Path::new(source).file_stem().unwrap().to_str().unwrap() {
        "wgmma" => number == 90,
        "tensor" => number >= 80,
        _ => true,
    };
    let build = |source: String| {
        let (name, suffix) =
            (Path::new(&source).file_stem().unwrap().to_str().unwrap(), if source.ends_with("wgmma.cu") { "a" } else { "" });
        cached(
            &format!("{name}.{release}.{arch}.cubin"),
            release,
            &format!("nvcc -Wno-deprecated-gpu-targets -arch={arch}{suffix} -cubin -o made '{source}'"),
        )
    };
    list(case("cuda")).into_iter().filter(builds).map(build).collect()
}

/// cuRAND, a part of cuBLAS, and the project's own kernels.
pub fn sample(release: &str, arch: &str) -> Vec<String> {
    let blas = cubins("cublas", release, arch, 300_000).into_iter().step_by(8);
    cubins("curand", release, arch, u64::MAX).into_iter().chain(blas).chain(own_cubins(release, arch)).collect()
}

pub const SAMPLED: [(&str, &str); 6] =
    [("12.8", "sm_50"), ("12.8", "sm_70"), ("13.0", "sm_75"), ("13.0", "sm_80"), ("13.0", "sm_90"), ("13.0", "sm_120")];
