//! Each verdict and class, on real kernels and single edits of them.

use crate::support::*;

#[test]
fn the_upgrade_changes_what_two_barriers_mean_and_renames_the_rest() {
    let report = compare(text("12.8/saxpy.sm_120.sass"), text("13.0/saxpy.sm_120.sass"));
    assert_eq!(verdicts(&report), ["retimed"]);
    let rows = items(&report["kernels"][0]["changes"]).iter().filter(|row| row["classes"][0] != "barrier-name");
    let explained: Vec<_> = rows.map(|row| (string(&row["new"]["text"]), string(&row["explanation"]))).collect();
    assert_eq!(explained, [("LDC R1, c[0x0][0x37c]", "no longer sets a barrier"), ("@P0 EXIT", "no longer waits for `LDC R1`")]);
}

#[test]
fn one_edit_gives_one_class() {
    let dump = text("12.8/saxpy.sm_90.sass");
    for (from, to, class) in [
        ("FFMA R7, R2,", "FFMA R7, -R2,", "operand"),
        ("0x4, R2", "0x8, R2", "operand"),
        ("c[0x0][0x228]", "c[0x0][0x22c]", "constant"),
        ("@P0 EXIT", "@!P0 EXIT", "predicate"),
        ("ISETP.GE.U32", "ISETP.GT.U32", "modifier"),
        ("FFMA R7", "IMAD R7", "opcode"),
        ("0x00000a00ff017b82", "0x00000a00ff017b83", "encoding"),
    ] {
        let report = compare(&dump, edited(&dump, from, to));
        assert_eq!((verdicts(&report), classes(&report)), (vec!["changed"], vec![class]), "{to}");
    }
}

#[test]
fn harmless_spellings() {
    let dump = text("12.8/saxpy.sm_90.sass");
    let report = compare(&dump, dump.replace("R0", "R9"));
    assert_eq!((verdicts(&report), classes(&report)), (vec!["renamed"], vec!["register"; 2]));
    let report = compare(&dump, edited(&dump, "IMAD R7, R7, UR4, R0", "IMAD R7, UR4, R7, R0"));
    assert_eq!((verdicts(&report), classes(&report)), (vec!["reordered"], vec!["idiom"]));
    assert_eq!(verdicts(&compare(&dump, dump.replace("_Z5saxpy", "_Z5other"))), ["renamed"]);
    let signed = |number| edited(&dump, "0x4, R2", &format!("{number}, R2"));
    assert_eq!(verdicts(&compare(signed("-0x3500000"), signed("0xfcb00000"))), ["reordered"]);
}

#[test]
fn an_asserts_line_is_a_name_and_its_message_is_not() {
    let dump = text("styles/call.sm_120.full.sass");
    let report = compare(&dump, edited(&dump, "MOV R8, 0x9 ", "MOV R8, 0xa "));
    assert_eq!((verdicts(&report), classes(&report)), (vec!["renamed"], vec!["source-location"]));
    assert_eq!(
        verdicts(&compare(&dump, edited(&dump, "0x73, 0x74, 0x61, 0x72, 0x74", "0x73, 0x74, 0x61, 0x72, 0x73"))),
        ["changed"]
    );
    assert_eq!(
        verdicts(&compare(&dump, edited(&dump, "MOV R7, R19", "MOV R7, R18"))),
        ["changed"],
        "vprintf reads R7 without naming it"
    );
}

#[test]
fn nothing_is_renamed_around_an_unknown_opcode() {
    let dump = edited(&text("12.8/saxpy.sm_90.sass"), "FFMA", "FNEXTYEAR");
    assert_eq!(verdicts(&compare(&dump, &dump)), ["identical"]);
    assert_eq!(verdicts(&compare(&dump, dump.replace("R0", "R9"))), ["changed"]);
}

#[test]
fn sizes_count_but_a_reported_figure_never_meets_a_derived_one() {
    let dump = text("12.8/saxpy.sm_90.sass");
    assert_eq!(verdicts(&compare(&dump, edited(&dump, "STACK:0", "STACK:16"))), ["changed"]);
    assert_eq!(
        verdicts(&compare(&dump, edited(&dump, "SHARED:0", "SHARED:1024"))),
        ["identical"],
        "that is the driver's reserve"
    );
    let report = compare(&dump, &dump[dump.find("code for").unwrap()..]);
    assert_eq!(report["kernels"][0]["old"]["metrics"], report["kernels"][0]["new"]["metrics"]);
    assert_eq!(report["kernels"][0]["old"]["metrics"]["shared_bytes"], serde_json::Value::Null);
}

#[test]
fn fail_on_and_ignore() {
    let (project, old, new) = (Project::new(), case("12.8/saxpy.sm_120.sass"), case("13.0/saxpy.sm_120.sass"));
    for (level, status) in [("renamed", 1), ("retimed", 1), ("reordered", 0), ("changed", 0), ("regression", 0), ("never", 0)] {
        project.run(&[&old, &new, "--fail-on", level]).exits(status);
    }
    project.run(&[&old, &new, "--ignore", "barrier,barrier-name"]).exits(0).says("ignored: barrier, barrier-name");
    let spills = [case("rules/spills/old.sass"), case("rules/spills/new.sass")];
    project.run(&[&spills[0], &spills[1], "--fail-on", "regression"]).exits(1);
    project.run(&[&spills[0], &spills[1], "--fail-on", "never"]).exits(0);
    let dump = text("12.8/saxpy.sm_90.sass");
    project
        .write("old", &dump)
        .write("new", edited(&dump, "c[0x0][0x228]", "c[0x0][0x22c]"))
        .run(&["old", "new", "--ignore", "constant"])
        .exits(0);
    project.run(&["explain", "barrier-name"]).exits(0).says("at best renamed");
    project.run(&["explain", "absent"]).exits(2);
}

#[test]
fn swapping_the_sides_mirrors_the_result() {
    let project = Project::new();
    let rows = |report: &serde_json::Value, sides: [&str; 2], lone: [&str; 2]| {
        let row = |row: &serde_json::Value| {
            let classes = row["classes"].to_string().replace(lone[0], "first").replace(lone[1], "second");
            format!("{} {} {classes}", row[sides[0]]["offset"], row[sides[1]]["offset"])
        };
        let mut rows: Vec<String> = items(&report["kernels"][0]["changes"]).iter().map(row).collect();
        rows.sort();
        rows
    };
    for new in list(case("13.0")) {
        let old = new.replace("13.0", "12.8");
        let (forth, back) = (project.json(&[&old, &new]), project.json(&[&new, &old]));
        assert_eq!(verdicts(&forth), verdicts(&back));
        assert_eq!(
            rows(&forth, ["old", "new"], ["removed", "added"]),
            rows(&back, ["new", "old"], ["added", "removed"]),
            "{new}"
        );
    }
}

/// Each pair was written to slip past the checker or a reader, and computes two different things.
#[test]
fn traps_are_changed() {
    let project = Project::new();
    let olds: Vec<String> = list(root().join("tests/fixtures/traps")).into_iter().filter(|file| file.contains(".a.")).collect();
    assert!(olds.len() > 75);
    for old in olds {
        // Where the edit is in a callee, it is the kernel `k` that must not pass.
        let new = old.replace(".a.", ".b.");
        let has_k = items(&project.json(&[&old, &new])["kernels"]).iter().any(|kernel| kernel["name"] == "k");
        assert!(verdicts(&project.json(&[&old, &new, "--kernel", if has_k { "k" } else { "*" }])).contains(&"changed"), "{old}");
    }
}

#[test]
fn the_rest_of_the_file_is_no_difference() {
    let project = Project::new();
    let olds: Vec<String> = list(root().join("tests/fixtures/quiet")).into_iter().filter(|file| file.contains(".a.")).collect();
    assert_eq!(olds.len(), 8);
    for old in olds {
        assert_eq!(verdicts(&project.json(&[&old, &old.replace(".a.", ".b."), "--kernel", "k"])), ["identical"], "{old}");
    }
}

#[test]
fn an_amd_disassembly_says_that_it_hides_data_and_callees() {
    let listing = std::fs::read_to_string(root().join("tests/fixtures/traps/amd_objreloc.a.s")).unwrap();
    let bare: String = listing.split_inclusive('\n').filter(|line| !line.contains("R_AMDGPU")).collect();
    let hidden =
        |text: &str| items(&compare(text, text)["not_compared"]).iter().map(|it| string(it).to_owned()).collect::<Vec<_>>();
    assert_eq!(hidden(&listing), ["constant-data", "launch-bounds", "resources"]);
    assert_eq!(hidden(&bare), ["relocations", "constant-data", "launch-bounds", "resources"]);
}

#[test]
fn a_printed_descriptor_is_the_one_in_the_bits() {
    let (project, dump) = (Project::new(), text("12.8/saxpy.sm_86.sass"));
    let decoded = project.json(&["decode", &case("12.8/saxpy.sm_86.sass")]);
    let printed = listing("sm_86", items(&decoded["kernels"][0]["instructions"])).replace("kernel", "_Z5saxpyfPKfPfj");
    let printed = regex::Regex::new(r"\[R\d+\.64").unwrap().replace_all(&printed, "desc[UR4]$0");
    assert_eq!(verdicts(&compare(&dump, &*printed)), ["identical"]);
    assert_eq!(verdicts(&compare(&dump, edited(&printed, "desc[UR4]", "desc[UR6]"))), ["changed"]);
}
