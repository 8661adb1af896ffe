//! What real builds must and must not be blamed for.

use crate::{nvidia::*, support::*};
use serde_json::Value;

const SOURCE: &str = r#"#include <cassert>
#include <cstdio>
__device__ int first, second;
__constant__ float weights[8] = {1, 2, 3, 4, 5, 6, 7, 8};
__constant__ float bias = 0.5f;
__device__ __noinline__ int twice(int x) { return 2 * x; }
__device__ __noinline__ int thrice(int x) { return 3 * x; }
extern "C" __global__ void calls(int *p) { *p = twice(*p); }
extern "C" __global__ void calls_other(int *p) { *p = thrice(*p); }
extern "C" __global__ void counts(int *p) { first += *p; }
extern "C" __global__ void counts_other(int *p) { second += *p; }
extern "C" __global__ void weighs(float *p, int i) { *p *= weights[i]; }
extern "C" __global__ void shifts(float *p) { *p += bias; }
extern "C" __global__ void prints(int *p) { printf("%d\n", *p); }
extern "C" __global__ void __launch_bounds__(128) bounded(int *p) { *p = 1; }
extern "C" __global__ void asserts(int *p) {
    assert(*p > 0);
}
namespace { __global__ void hidden(int *p) { __shared__ int s[32]; s[threadIdx.x] = *p; __syncthreads(); *p = s[3]; } }
void launch() { hidden<<<1, 1>>>(nullptr); }
"#;

const BUILDS: [(&str, &str); 8] = [
    ("13.0", "-arch=sm_90 -G"),
    ("12.8", "-arch=sm_52"),
    ("12.8", "-arch=sm_80"),
    ("12.8", "-arch=sm_80 -rdc=true"),
    ("12.8", "-arch=sm_120"),
    ("13.0", "-arch=sm_90"),
    ("13.0", "-arch=sm_90 -rdc=true"),
    ("13.0", "-arch=sm_120 -rdc=true"),
];

struct Build {
    project: Project,
    release: &'static str,
    flags: &'static str,
}

impl Build {
    fn new((release, flags): (&'static str, &'static str), source: &str) -> Self {
        let build = Self { project: Project::new(), release, flags };
        build.compile("old", source, "");
        cuda(&build.project, release, "sassdiff record old.cubin").exits(0);
        build
    }

    fn compile(&self, name: &str, source: &str, more: &str) {
        let path = self.project.write(&format!("{name}/k.cu"), source).path(&format!("{name}/k.cu"));
        cuda(
            &self.project,
            self.release,
            &format!("nvcc -w -Wno-deprecated-gpu-targets {} {more} -cubin '{}' -o {name}.cubin", self.flags, path.display()),
        )
        .exits(0);
    }

    /// The kernels that are worse than `renamed`, which must be the same against the baseline as against the binary.
    #[track_caller]
    fn blamed(&self, source: &str, more: &str) -> Vec<String> {
        self.worse_than(&["identical", "renamed"], source, more)
    }

    #[track_caller]
    fn worse_than(&self, passing: &[&str], source: &str, more: &str) -> Vec<String> {
        self.compile("new", source, more);
        let [direct, gated] = ["old.cubin", "check"].map(|old| {
            let report = cuda(&self.project, self.release, &format!("sassdiff {old} new.cubin --format json")).json();
            let is_blamed = |kernel: &&Value| !passing.contains(&string(&kernel["verdict"]));
            let mut names: Vec<String> =
                items(&report["kernels"]).iter().filter(is_blamed).map(|kernel| string(&kernel["name"]).into()).collect();
            names.sort();
            names
        });
        assert_eq!(direct, gated);
        direct
    }

    fn shown(&self) -> String {
        format!(
            "{} {}\n{}",
            self.release,
            self.flags,
            cuda(&self.project, self.release, "sassdiff old.cubin new.cubin --all").out
        )
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn what_text_cannot_show_is_changed() {
    for build in BUILDS.map(|build| Build::new(build, SOURCE)) {
        for (from, to, kernel) in [
            ("twice(*p); }", "thrice(*p); }", "calls"),
            ("2 * x", "5 * x", "calls"),
            ("first += ", "second += ", "counts"),
            ("first, second", "first = 7, second", "counts"),
            ("7, 8}", "7, 9}", "weighs"),
            ("0.5f", "0.25f", "shifts"),
            ("%d", "%x", "prints"),
            ("(128)", "(256)", "bounded"),
            ("(128)", "(128, 8)", "bounded"),
        ] {
            let blamed = build.blamed(&edited(SOURCE, from, to), "");
            assert!(
                blamed.iter().any(|name| name == kernel) && !blamed.iter().any(|name| name == "asserts"),
                "{to}: {blamed:?} {}",
                build.shown()
            );
        }
    }
    let logging = |number| {
        format!(
            "__device__ void log(const char *, const char *, int, const char *, size_t);\n__global__ void k() {{ log(\"a\", \"b\", {number}, \"c\", 1); }}"
        )
    };
    assert_eq!(
        Build::new(("13.0", "-arch=sm_90 -rdc=true"), &logging(13)).blamed(&logging(14), ""),
        ["k()"],
        "it only looks like an assert"
    );
    let clustered = |size| format!("__global__ void __cluster_dims__({size}, 1, 1) k(int *p) {{ *p = 1; }}");
    assert_eq!(Build::new(("13.0", "-arch=sm_90"), &clustered(2)).blamed(&clustered(4), ""), ["k(int*)"]);
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn a_refactor_that_changes_nothing_passes() {
    let lines: Vec<&str> = SOURCE.lines().collect();
    let reordered = [&lines[..7], &lines[12..15], &lines[7..12], &lines[15..]].concat().join("\n");
    let commented = edited(SOURCE, "    assert(", "    // Counts start at one.\n    assert(");
    let appended = format!(
        "{SOURCE}extern \"C\" __global__ void extra(int *p) {{ extern __shared__ int d[]; d[*p] = 1; __syncthreads(); *p = d[0]; }}"
    );
    let prepended = "__device__ int third; __constant__ int more[3] = {1, 2, 3};\nextern \"C\" __global__ void extra(int i) { third = more[i]; printf(\"%s\", \"hello\"); }\n";
    let prepended = edited(SOURCE, "__device__ int first", &format!("{prepended}__device__ int first"));
    for build in BUILDS.map(|build| Build::new(build, SOURCE)) {
        for (source, more, expected) in [
            (SOURCE, "", &[][..]),
            (SOURCE, "-lineinfo", &[]),
            (&reordered, "", &[]),
            (&commented, "", &[]),
            (&appended, "", &["extra"]),
        ] {
            assert_eq!(build.blamed(source, more), expected, "{}", build.shown());
        }
        // ptxas spells an index otherwise once its array no longer starts the bank, and that still passes.
        // A debug build reaches constants through generic pointers, which cannot be traced.
        let expected = if build.flags.contains("-G") { &["extra", "shifts", "weighs"][..] } else { &["extra"] };
        assert_eq!(
            build.worse_than(&["identical", "renamed", "retimed", "reordered"], &prepended, ""),
            expected,
            "{}",
            build.shown()
        );
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn relocatable_code() {
    let build = Build::new(("13.0", "-arch=sm_90 -rdc=true"), SOURCE);
    let run = |script| cuda(&build.project, "13.0", script);
    run("nvdisasm -hex old.cubin >full; sassdiff full old.cubin; cuobjdump -sass -res-usage old.cubin >plain; sassdiff plain old.cubin").exits(0);
    run("sassdiff record plain --baseline other").exits(2).says("Give the binary");
    let decoded = run("sassdiff decode old.cubin --kernel twice --format json").json();
    assert_eq!(
        (&decoded["kernels"][0]["device_function"], &decoded["kernels"][0]["metrics"]["derived"][0]),
        (&true.into(), &"registers".into())
    );
    build.compile("new", &edited(SOURCE, "2 * x", "5 * x"), "");
    run("for side in old new; do nvlink -arch=sm_90 $side.cubin -o $side.linked; done; sassdiff old.linked new.linked --kernel calls").exits(1).says("it calls twice");
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn edits_that_leave_the_instructions_alone_are_changed() {
    let table = "struct P { int x, y; }; __constant__ int a, b, c; __constant__ P t[2] = {{1, 2}, {3, 4}};";
    let matrices = r#"unsigned a, b, c, d;
        asm volatile("ldmatrix.sync.aligned.m16n16.x2.trans.shared.b8 {%0,%1,%2,%3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "r"(*p));"#;
    for (flags, before, kernel, from, to) in [
        ("-arch=sm_90", table, "(int *p) { *p = t[*p].y; }", "3, 4", "3, 9"),
        ("-arch=sm_120", table, "(int *p) { *p = t[*p + 1].x; }", "3, 4", "9, 4"),
        ("-arch=sm_90", "", "(int *p, int a, int b) { *p = b; }", "int a", "short a, short c"),
        ("-arch=sm_90", "struct S { int v[2000]; };", "(int *p, S s) { *p = s.v[0]; }", "2000", "4000"),
        ("-arch=sm_90 -rdc=true", "__global__ void child(int *p) { *p = 7; }", "(int *p) { child<<<1, 1>>>(p); }", "7", "8"),
        ("-arch=sm_120a", "", &format!("(int *p) {{ {matrices} *p = a + c; }}"), "a + c", "a + d"),
    ] {
        let source = format!("{before}\nextern \"C\" __global__ void k{kernel}");
        assert!(Build::new(("13.0", flags), &source).blamed(&edited(&source, from, to), "").contains(&"k".into()), "{source}");
    }
    let project = Project::new();
    project
        .write("k.ptx", ".version 9.0\n.target sm_90\n.address_size 64\n.entry k() .reqntid 32 .reqnctapercluster 2\n{ ret; }\n");
    let script =
        "sed 's/.reqntid/.blocksareclusters &/' k.ptx >new.ptx; for it in k new; do ptxas -arch=sm_90 $it.ptx -o $it.cubin; done";
    cuda(&project, "13.0", &format!("{script}; sassdiff k.cubin new.cubin")).exits(1).says("blocks-are-clusters");
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn what_another_object_defines_counts() {
    let project = Project::new();
    project.write(
        "k.cu",
        r#"extern __device__ int *next; extern __constant__ int table[2]; extern __device__ int (*pointer)(int); __device__ double scale(double);
        extern "C" __global__ void reads(int *p) { *p = table[1]; }
        extern "C" __global__ void follows(int *p) { *p = *next; }
        extern "C" __global__ void calls(int *p) { *p = pointer(*p); }
        extern "C" __global__ void scales(double *p) { *p = scale(*p); }
        extern "C" __global__ void plain(int *p) { *p = 1; }"#,
    );
    project.write("data.cu", "__constant__ int table[2] = {1, N}; __device__ int last = N;");
    project.write(
        "code.cu",
        "__device__ int add(int x) { return x + N; } __device__ int (*pointer)(int) = add;
        extern __device__ int last; __device__ int *next = &last;
        __device__ double scale(double x) { return x * (N + 0.123456789); }",
    );
    let build = "mkdir $n; for it in k data code; do nvcc -arch=sm_80 -rdc=true -DN=$n -c $it.cu -o $n/$it.o; done; nvlink -arch=sm_80 $n/*.o -o $n.cubin";
    cuda(&project, "13.0", &format!("for n in 2 3; do {build}; done")).exits(0);
    for sides in ["2 3", "2.cubin 3.cubin"] {
        for (kernel, status) in [("reads", 1), ("follows", 1), ("calls", 1), ("scales", 1), ("plain", 0)] {
            cuda(&project, "13.0", &format!("sassdiff {sides} --kernel {kernel} --fail-on changed")).exits(status);
        }
    }
    let fatbin =
        "nvcc -fatbin -DN=1 code.cu k.cu -rdc=true -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=compute_90";
    cuda(&project, "13.0", &format!("{fatbin}; sassdiff k.fatbin k.fatbin")).exits(0).says("GPUs from sm_90 on run PTX");
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn a_call_through_a_pointer_follows_its_callee() {
    let source = r#"__device__ __noinline__ int triple(int x) { return 3 * x; }
        __device__ __noinline__ int less(int x) { return x - 1; }
        __device__ int (*table[2])(int) = {triple, less};
        extern "C" __global__ void indirect(int *out) { *out = table[*out](*out); }
        extern "C" __global__ void plain(int *out) { *out = 1; }"#;
    for (release, flags) in [("12.8", "-arch=sm_52 -rdc=true"), ("13.0", "-arch=sm_90 -rdc=true"), ("13.0", "-arch=sm_120 -G")] {
        let build = Build::new((release, flags), source);
        build.compile("new", &edited(source, "3 * x", "5 * x"), "");
        let run = |script: String| cuda(&build.project, release, &script);
        run("for side in old new; do nvdisasm -hex $side.cubin >$side.full; done".into()).exits(0);
        for kind in ["cubin", "full"] {
            run(format!("sassdiff old.{kind} new.{kind} --kernel indirect")).exits(1).says("triple(int), which changed");
            run(format!("sassdiff old.{kind} new.{kind} --kernel plain")).exits(0);
        }
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn cubs_kernels_pair_though_no_symbol_survives() {
    let project = Project::new();
    let source = "#include <cub/cub.cuh>
        template <class T> void use(T *in, T *out, size_t &bytes) {
            cub::DeviceReduce::Sum(in, bytes, in, out, 9);
            cub::DeviceScan::ExclusiveSum(in, bytes, in, out, 9);
            cub::DeviceRadixSort::SortKeys(in, bytes, in, out, 9);
        }
        template void use(int *, int *, size_t &);
        template void use(double *, double *, size_t &);";
    RELEASES.iter().for_each(|release| {
        _ = cuda(project.write("k.cu", source), release, &format!("nvcc -arch=sm_90 -cubin k.cu -o {release}.cubin")).exits(0)
    });
    let (report, old) = (report(&project, "12.8.cubin 13.0.cubin"), report(&project, "decode 12.8.cubin"));
    let essence =
        |name: &str| (regex::Regex::new(r"(\w+Kernel)<").unwrap().captures(name).unwrap()[1].to_owned(), name.contains("double"));
    // CUB 3 no longer compiles the sort that it does not use on this architecture.
    let (removed, paired): (Vec<_>, Vec<_>) = items(&report["kernels"]).iter().partition(|kernel| kernel["verdict"] == "removed");
    assert!(
        removed
            .iter()
            .all(|kernel| ["Downsweep", "Upsweep", "ScanBins"].iter().any(|name| string(&kernel["name"]).contains(name)))
    );
    for kernel in &paired {
        let before = items(&old["kernels"])
            .iter()
            .find(|it| it["symbol"] == kernel["old"]["symbol"])
            .unwrap_or_else(|| panic!("{} has no partner", kernel["name"]));
        assert_ne!(kernel["paired_by"], "symbol");
        assert_eq!(essence(string(&before["name"])), essence(string(&kernel["name"])));
    }
    assert_eq!(paired.len(), 19);
}
