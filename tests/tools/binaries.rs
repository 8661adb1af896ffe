//! Reading a binary gives exactly what NVIDIA's tools print of it.

use crate::{nvidia::*, support::*};

#[test]
#[ignore = "needs NVIDIA's tools"]
fn the_shortcut_yields_what_cuobjdump_prints_of_whole_libraries() {
    let project = Project::new();
    let archs = [
        ("12.8", "sm_50"),
        ("12.8", "sm_70"),
        ("12.8", "sm_80"),
        ("12.8", "sm_90"),
        ("12.8", "sm_120"),
        ("13.0", "sm_90"),
        ("13.0", "sm_120"),
    ];
    for (release, arch) in archs {
        let report =
            report(&project, &format!("'{}' '{}' --arch {arch}", library("curand", release), curand_dump(release, arch)));
        assert_eq!(verdicts(&report), ["identical"; 296], "{release} {arch}");
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn kernel_lists_and_resources_agree_with_cuobjdump() {
    let project = Project::new();
    let pattern = regex::Regex::new(r"arch = (\S+)|Function (\S+):\s+REG:(\d+) STACK:(\d+) SHARED:(\d+)").unwrap();
    for (name, release) in ["curand", "cublas"].into_iter().flat_map(|name| RELEASES.map(|release| (name, release))) {
        let (library, mut arch, mut theirs) = (library(name, release), String::new(), Vec::new());
        for found in pattern.captures_iter(&cuda(&project, release, &format!("cuobjdump -res-usage '{library}'")).exits(0).out) {
            let Some(symbol) = found.get(2) else {
                arch = found[1].into();
                continue;
            };
            let reserve = if arch.trim_matches(|c: char| !c.is_numeric()).parse::<u32>().unwrap() >= 90 { 1024 } else { 0 };
            theirs.push(format!(
                "{arch} {} {} {} {}",
                symbol.as_str(),
                &found[3],
                &found[4],
                found[5].parse::<u32>().unwrap().saturating_sub(reserve)
            ));
        }
        let report = project.json(&[&library, &library, "--nvdisasm", "absent"]);
        let describe = |kernel: &serde_json::Value| {
            let (symbol, metrics) = (string(&kernel["new"]["symbol"]), &kernel["new"]["metrics"]);
            format!(
                "{} {symbol} {} {} {}",
                string(&kernel["arch"]),
                metrics["registers"],
                metrics["stack_bytes"],
                metrics["shared_bytes"]
            )
        };
        let mut ours: Vec<String> = items(&report["kernels"]).iter().map(describe).collect();
        ours.sort();
        theirs.sort();
        assert_eq!(
            (ours.len(), ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs)),
            (theirs.len(), None),
            "{library}"
        );
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn one_cubin_is_identical_however_it_is_dumped() {
    let project = Project::new();
    for (release, arch) in [("12.8", "sm_52"), ("12.8", "sm_80"), ("12.8", "sm_120"), ("13.0", "sm_90")] {
        for cubin in own_cubins(release, arch).into_iter().chain(cubins("curand", release, arch, 400_000)) {
            let script = format!(
                "cuobjdump -sass '{cubin}' >plain; nvdisasm -hex -gi '{cubin}' >full; nvdisasm -c -hex -g -plr '{cubin}' >ranges
                 sassdiff plain full; sassdiff plain ranges; sassdiff full '{cubin}'"
            );
            cuda(&project, release, &script).exits(0);
        }
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn every_container() {
    let (project, source) = (Project::new(), case("cuda/saxpy.cu"));
    let script = format!(
        "cp '{source}' k.cu; echo 'int main() {{}}' >main.cpp; mkdir build; nvcc -arch=sm_90 -cubin -lineinfo k.cu
         nvcc -arch=sm_90 -c -Xcompiler -fPIC k.cu; c++ -c main.cpp; ar rc k.a main.o k.o; c++ -shared k.o -o k.so; nvcc k.o main.o -o program
         for mode in speed size; do nvcc -arch=sm_90 -fatbin -Xfatbin -compress-all --compress-mode=$mode k.cu -o $mode.fatbin; done
         printf '.section .nv_fatb,\"dr\"\\n.incbin \"size.fatbin\"\\n' | llvm-mc-19 -triple x86_64-pc-windows-msvc -filetype=obj -o k.obj
         ld -m i386pep --shared k.obj -o k.dll; nvcc -arch=sm_90 -dc k.cu -o relocatable.o; cp k.o k.cu main.o build
         for file in k.o k.a k.so program speed.fatbin size.fatbin k.obj k.dll relocatable.o build; do sassdiff k.cubin $file --fail-on changed; done"
    );
    cuda(&project, "13.0", &script).exits(0);
    assert_eq!(report(&project, "decode k.cubin")["kernels"][0]["instructions"][2]["source"]["line"], 2);
    project.run(&["main.o", "k.o"]).exits(2).says("no CUDA device code");
    cuda(&project, "13.0", "nvcc -gencode arch=compute_90,code=compute_90 -c k.cu -o ptx.o; sassdiff ptx.o k.o")
        .exits(2)
        .says("ptx.o is PTX");
    cuda(&project, "13.0", &format!("sassdiff decode '{}'", own_cubins("12.8", "sm_52")[0]))
        .exits(2)
        .says("Install the nvdisasm of CUDA 12");
    project.run(&["decode", "k.o", "--nvdisasm", "false"]).exits(2).says("failed on sm_90");
    project.shell(&format!("CUDA_HOME='{}/13.0' sassdiff decode k.o", tools().display())).exits(0);
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn an_unchanged_check_starts_no_tool() {
    let (project, library) = (Project::new(), library("curand", "13.0"));
    cuda(&project, "13.0", &format!("sassdiff record '{library}' --arch sm_90")).exits(0);
    project.write("sassdiff.yaml", "kernels: [{kernel: 'mt19937_jump_ahead', expect: {never: [HMMA]}}]");
    project.run(&["check", &library, "--arch", "sm_90", "--nvdisasm", "absent"]).exits(0).says("296 identical");
}
