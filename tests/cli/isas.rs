//! PTX, AMD GCN, R600 and NVVM IR through the same engine.

use crate::{properties::verdict, support::*};
use regex::{Captures, Regex};
use sassdiff::Verdict;

/// Adds `by` to each number that the pattern's groups capture, if it is at least `least`.
fn shifted(text: &str, pattern: &str, least: u32, by: u32) -> String {
    let shift = |found: &Captures| {
        let (mut out, start) = (found[0].to_owned(), found.get(0).unwrap().start());
        let numbers: Vec<_> = found.iter().skip(1).flatten().collect();
        for number in numbers.iter().rev().filter(|_| numbers[0].as_str().parse::<u32>().unwrap() >= least) {
            out.replace_range(
                number.start() - start..number.end() - start,
                &(number.as_str().parse::<u32>().unwrap() + by).to_string(),
            );
        }
        out
    };
    Regex::new(pattern).unwrap().replace_all(text, shift).into_owned()
}

struct Language {
    folder: &'static str,
    /// A consistent renaming.
    rename: fn(&str) -> String,
    /// Each a pattern within one line of code, and what it becomes.
    harms: &'static [(&'static str, &'static str)],
}

const LANGUAGES: [Language; 4] = [
    Language {
        folder: "ptx",
        rename: |text| shifted(text, r"%(?:r|rd|f|p)(\d+)\b", 0, 1000),
        harms: &[
            (r"(?m)^(\s*(?:add|shl|shr|mul|mad|setp)\.\S+\s.*, \d+);", "${1}1;"),
            (r"(?m)^(\s*(?:sub|shl|shr|div)\.\S+\s+%\w+), (%\w+), (\S+);", "$1, $3, $2;"),
            (r"(?m)^(\s*fma\.\S+\s+%\w+, %\w+), (%\w+), (%\w+);", "$1, $3, $2;"),
            (r"@%p", "@!%p"),
            (r"%tid\.x", "%tid.y"),
            (r"(?m)^\s*(st\.|bar\.).*;", ""),
            (r"(ld\.global\S+\s.*\[%\w+)\]", "$1+4]"),
        ],
    },
    Language {
        folder: "amdgcn",
        rename: |text| {
            // A range that starts below v4 must not be split, so such kernels keep their registers.
            let rename = |kernel: &str| {
                if Regex::new(r"v\[[0-3]:([4-9]|\d\d)\]").unwrap().is_match(kernel) {
                    kernel.into()
                } else {
                    shifted(kernel, r"\bv(\d+)\b|\bv\[(\d+):(\d+)\]", 4, 32)
                }
            };
            text.split_inclusive("s_endpgm").map(rename).collect()
        },
        harms: &[
            (r"(v_lshlrev_b\w+ \S+) 2,", "$1 3,"),
            (r"(s_load_\w+ .*, 0x[0-9a-f]+)", "${1}4"),
            (r"(v_(?:sub|lshlrev)\w+ v\d+), (\w+), (v\d+)", "$1, $3, $2"),
            (r"s_cbranch_execz", "s_cbranch_execnz"),
            (r"(?m)^\s*(s_or_b\d+ exec|ds_write|ds_store|s_barrier).*$", ""),
            (r"v_cmp(x?)_gt", "v_cmp${1}_ge"),
        ],
    },
    Language {
        folder: "r600",
        rename: |text| {
            shifted(&shifted(text, r"\bT(\d+)\.", 2, 20), r"(?m)^\s*(?:ALU\w*|TEX) .*@(\d+)|starting at (\d+)", 0, 500)
        },
        harms: &[
            (r"(?m)^\t(\d+)\(", "\t1$1("),
            (r"KC0\[2\]", "KC0[4]"),
            (r"(LSH[LR] \*? *T\d\.\w), (\S+), (literal\.x),", "$1, $3, $2,"),
            (r"(?m)^(.*[A-Z] \*? *T\d\.\w, )PV\.W", "${1}PV.Z"),
            (r"PRED_SETE", "PRED_SETNE"),
            (r"POP:1", "POP:2"),
        ],
    },
    Language {
        folder: "nvvm",
        rename: |text| shifted(text, r"[!#](\d+)\b|\^bb(\d+)", 0, 100),
        harms: &[
            (r"(?m)^(.* = (?:shl|add|lshr) .*, \d+)", "${1}1"),
            (r"( = (?:sub|icmp [su]lt) [a-z ]*i32) (%\d+), (%\d+)", "$1 $3, $2"),
            (r"(br i1 %\d+), label (%\d+), label (%\d+)", "$1, label $3, label $2"),
            (r"( = add) nuw", "$1"),
            (r"(?m)^  (store|tail call void @llvm.nvvm.barrier0).*$", ""),
            (r"(= phi \w+) \[ (\S+), (%\d+) \], \[ (\S+), (%\d+) \]", "$1 [ $4, $3 ], [ $2, $5 ]"),
            (r"i32 0, i32 1024|i32 0, 1024", "${0}0"),
        ],
    },
];

#[test]
fn every_harmful_edit_is_changed_alone_and_inside_a_renaming() {
    let project = Project::new();
    for language in &LANGUAGES {
        for &(pattern, replacement) in language.harms {
            let (pattern, mut made) = (Regex::new(pattern).unwrap(), 0);
            for file in list(case(language.folder)).into_iter().filter(|file| !file.contains("objdump")) {
                let original = std::fs::read_to_string(&file).unwrap();
                for found in pattern.find_iter(&original) {
                    let harmed = format!(
                        "{}{}{}",
                        &original[..found.start()],
                        pattern.replace(found.as_str(), replacement),
                        &original[found.end()..]
                    );
                    for new in [(language.rename)(&harmed), harmed] {
                        assert_eq!(verdict(&project, &original, &new), Verdict::Changed, "{file}: {}", found.as_str());
                    }
                    made += 1;
                }
            }
            assert!(made > 0, "{pattern} matches nothing");
        }
    }
}

#[test]
fn renumbering_is_at_worst_renamed() {
    let project = Project::new();
    for language in &LANGUAGES {
        for file in list(case(language.folder)) {
            let original = std::fs::read_to_string(&file).unwrap();
            let renamed = (language.rename)(&original);
            assert_ne!(original, renamed);
            assert!(verdict(&project, &original, &renamed) <= Verdict::Renamed, "{}", project.run(&["old", "new"]).out);
        }
    }
    let numbered = text("nvvm/opencl.clang19.ll");
    assert_eq!(verdict(&project, &numbered, &numbered.replace("%14", "%named")), Verdict::Renamed);
}

#[test]
fn independent_instructions_may_swap() {
    let project = Project::new();
    for (name, first) in [
        ("ptx/opencl.clang19.ptx", "ld.param.u64"),
        ("amdgcn/gfx90a.clang19.s", "s_load_dwordx4 s[0:3]"),
        ("nvvm/opencl.clang19.ll", "= getelementptr"),
    ] {
        let original = text(name);
        let mut lines: Vec<&str> = original.lines().collect();
        let at = lines.iter().position(|line| line.contains(first)).unwrap();
        lines.swap(at, at + 1);
        assert_eq!(verdict(&project, &original, &lines.join("\n")), Verdict::Reordered, "{name}");
    }
}

#[test]
fn two_releases_of_each_compiler() {
    let (project, mut all) = (Project::new(), String::new());
    let olds = ["ptx", "amdgcn", "r600", "nvvm"]
        .into_iter()
        .flat_map(|folder| list(case(folder)))
        .filter(|file| file.contains("clang16") || file.contains("12.8."));
    for old in olds {
        let report = project.json(&[&old, &old.replace("clang16", "clang19").replace("12.8.", "13.0.")]);
        all += &format!("{}: {} {:?}\n", old.rsplit(['/', '\\']).next().unwrap(), verdicts(&report).join(" "), rules(&report));
    }
    insta::assert_snapshot!(all);
}

#[test]
fn amd_styles_agree_and_debug_information_is_no_difference() {
    for (old, new) in [
        ("amdgcn/gfx90a.clang19.s", "amdgcn/gfx90a.mc.s"),
        ("amdgcn/gfx90a.mc.s", "amdgcn/gfx90a.objdump.s"),
        ("nvvm/opencl.clang19.ll", "nvvm/opencl.debug.ll"),
    ] {
        assert_eq!(verdicts(&compare(text(old), text(new))), ["identical"; 3], "{new}");
    }
}

#[test]
fn amd_waits_are_barriers_and_delays_are_stalls() {
    let original = text("amdgcn/gfx1100.clang19.s");
    for (from, to, class, expected) in [
        ("s_waitcnt vmcnt(0)", "s_waitcnt vmcnt(1)", "barrier", vec!["hazard"]),
        ("s_waitcnt lgkmcnt(0)", "s_waitcnt lgkmcnt(1)", "barrier", vec!["hazard"]),
        ("s_waitcnt vmcnt(0)", "s_waitcnt vmcnt(0) lgkmcnt(0)", "barrier", vec![]),
        ("s_delay_alu instid0(VALU_DEP_1)", "s_nop 3", "stall", vec![]),
    ] {
        let report = compare(&original, edited(&original, from, to));
        assert_eq!((verdicts(&report)[0], rules(&report)), ("retimed", expected), "{to}");
        assert!(classes(&report).iter().all(|&found| found == class), "{to}");
    }
}

#[test]
fn ptx_directives_data_and_callees_count() {
    let original = text("ptx/call.12.8.ptx");
    assert_eq!(verdicts(&compare(&original, edited(&original, "{37, 100,", "{37, 117,"))), ["identical", "changed"]);
    assert_eq!(verdicts(&compare(&original, edited(&original, "%r4, 3, 1", "%r4, 5, 1"))), ["changed", "changed"]);
    assert_eq!(verdicts(&compare(&original, edited(&original, "[param2+0], 9", "[param2+0], 12"))), ["identical", "renamed"]);
    assert_eq!(
        verdicts(&compare(&original, edited(&original, "_Z4callPi_param_0\n)", "_Z4callPi_param_0\n)\n.maxntid 64, 1, 1"))),
        ["identical", "changed"]
    );
    assert_eq!(verdicts(&compare(&original, edited(&original, "depot1[8]", "depot1[16]"))), ["identical", "changed"]);
}

#[test]
fn a_report_says_whether_ptxas_made_the_change() {
    let original = text("styles/saxpy.fatbin.sass");
    let sass = original.replace("FFMA", "FFMA.RZ");
    assert_eq!(compare(&original, &sass)["kernels"][1]["came_in"], "ptxas");
    assert_eq!(compare(&original, edited(&sass, "fma.rn", "fma.rz"))["kernels"][1]["came_in"], "before-ptxas");
}

#[test]
fn special_registers_have_one_vocabulary_and_clocks_keep_their_place() {
    let project = Project::new();
    for name in ["12.8/saxpy.sm_90.sass", "ptx/opencl.clang19.ptx", "nvvm/opencl.clang19.ll", "nvvm/opencl.mlir"] {
        let special = project.json(&["decode", &case(name)])["kernels"][0]["metrics"]["special_registers"].take();
        assert!(["tid.x", "ctaid.x"].iter().all(|&register| items(&special).contains(&register.into())), "{name}: {special}");
    }
    let original = text("ptx/opencl.clang19.ptx");
    assert_eq!(
        compare(&original, edited(&original, "%tid.x", "%laneid"))["kernels"][0]["findings"][0]["message"],
        "now reads %laneid"
    );
    let clocked = |reads: &str| edited(&original, "\tld.global", &format!("{reads}\n\tld.global"));
    let (a, b) = ("mov.u32 %a, %clock;", "ld.global.u32 %b, [%rd1];");
    assert_eq!(verdict(&project, &clocked(&format!("{a}{b}")), &clocked(&format!("{b}{a}"))), Verdict::Changed);
}

/// No compiler that can be installed still prints AMD's own R600 style, so this listing is written for the test.
const EVERGREEN: &str = include_str!("../../fuzz/seeds/evergreen.isa");

#[test]
fn amds_r600_style() {
    let project = Project::new();
    let renumbered = EVERGREEN.replace("ADDR(32)", "ADDR(64)").replace(" 0  x", " 7  x").replace("PV0", "PV7").replace("  ", " ");
    assert_eq!(verdict(&project, EVERGREEN, &renumbered), Verdict::Identical);
    assert_eq!(verdict(&project, EVERGREEN, &EVERGREEN.replace("CB1", "CB0")), Verdict::Changed);
    let split = EVERGREEN.replace("         y: MOV         R2.y,  R3.x", "      2  y: MOV         R2.y,  R3.x");
    assert_eq!(verdict(&project, EVERGREEN, &split), Verdict::Changed, "a bundle reads before it writes");
    let report = compare(EVERGREEN, EVERGREEN.replace("02 WAIT_ACK:  Outstanding_acks <= 0\n", ""));
    assert_eq!((classes(&report), rules(&report)), (vec!["barrier"], vec!["hazard"]));
    let metrics = &report["kernels"][0]["old"]["metrics"];
    let figures = serde_json::json!([metrics["registers"], metrics["stack_bytes"], metrics["local_stores"], metrics["counts"]]);
    assert_eq!(figures, serde_json::json!([5, 16, 1, { "bundles": 2, "clauses": 2, "co-issued slots": 2 }]));
}
