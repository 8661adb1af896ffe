//! `record`, `check` and `review`.

use crate::support::*;
use serde_json::Value;
use std::fs;

fn files(project: &Project, folder: &str) -> Vec<(String, String)> {
    let inside = |path: String| if fs::metadata(&path).unwrap().is_dir() { list(path) } else { vec![path] };
    list(project.path(folder))
        .into_iter()
        .flat_map(inside)
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// A project with two kernels recorded from `build/`.
pub fn recorded() -> Project {
    let project = Project::new();
    project.write("build/saxpy.sass", text("12.8/saxpy.sm_90.sass")).write("build/reduce.sass", text("12.8/reduce.sm_90.sass"));
    project.run(&["record", "build"]).exits(0).says("2 kernels written");
    project
}

pub fn change_saxpy(project: &Project) {
    project.write("build/saxpy.sass", edited(&text("12.8/saxpy.sm_90.sass"), "0x4, R2", "0x8, R2"));
}

/// Verdicts, classes and figures, which do not depend on source lines.
fn essence(report: &Value) -> Vec<String> {
    let kernel = |kernel: &Value| {
        let findings: Vec<_> =
            items(&kernel["findings"]).iter().map(|it| [&it["rule"], &it["level"], &it["old"], &it["new"]]).collect();
        let rows: Vec<_> = items(&kernel["changes"]).iter().map(|it| [&it["classes"], &it["new"]]).collect();
        format!("{} {} {findings:?} {rows:?}", kernel["name"], kernel["verdict"])
    };
    items(&report["kernels"]).iter().map(kernel).collect()
}

#[test]
fn a_baseline_stands_in_for_its_dump() {
    let mut pairs: Vec<[String; 2]> =
        list(case("rules")).iter().map(|rule| ["old", "new"].map(|side| format!("{rule}/{side}.sass"))).collect();
    pairs.extend(
        list(case("13.0")).into_iter().filter(|new| !new.contains("call.sm_52")).map(|new| [new.replace("13.0", "12.8"), new]),
    );
    for old in ["ptx", "amdgcn", "r600", "nvvm"].into_iter().flat_map(|folder| list(case(folder))) {
        pairs.push([old.clone(), old.replace("clang16", "clang19").replace("12.8.", "13.0.")]);
    }
    pairs.extend(list(case("styles")).into_iter().filter(|it| it.ends_with(".sass")).map(|it| [it.clone(), it]));
    for [old, new] in &pairs {
        let project = Project::new();
        project.run(&["record", old]).exits(0);
        assert_eq!(essence(&project.json(&["baselines", new])), essence(&project.json(&[old, new])), "{old}");
        project.run(&["check", old, "--fail-on", "renamed"]).exits(0);
    }
}

#[test]
fn format_1_opens_for_good() {
    let report = Project::new().json(&[
        root().join("tests/fixtures/format-1").to_str().unwrap(),
        root().join("tests/fixtures/format-1-inputs").to_str().unwrap(),
    ]);
    assert_eq!(verdicts(&report), ["identical"; 14]);
}

#[test]
fn the_store_is_small_steady_and_readable() {
    let project = recorded();
    let before = files(&project, "baselines");
    let stored: usize = before.iter().map(|(_, text)| text.len()).sum();
    assert!(stored * 10 <= 3 * files(&project, "build").iter().map(|(_, text)| text.len()).sum::<usize>());
    insta::assert_snapshot!(format!("{}\n{}", before[0].1, before[2].1));
    project.run(&["record", "build"]).exits(0).says("0 kernels written, 2 unchanged");
    assert_eq!(before, files(&project, "baselines"));
    change_saxpy(&project);
    project.run(&["check", "build"]).exits(1).says("sassdiff record build");
    assert_eq!(before, files(&project, "baselines"), "check never writes");
    project.run(&["record", "build"]).exits(0);
    let after = files(&project, "baselines");
    let differing =
        before.iter().zip(&after).flat_map(|(old, new)| old.1.lines().zip(new.1.lines())).filter(|(old, new)| old != new);
    assert_eq!(
        differing.map(|(_, new)| new.split_whitespace().next().unwrap()).collect::<Vec<_>>(),
        ["digest:", "IMAD.WIDE.U32"]
    );
    after.iter().for_each(|(path, text)| fs::write(path, text.replace('\n', "\r\n")).unwrap());
    project.run(&["check", "build", "--fail-on", "renamed"]).exits(0);
}

#[test]
fn the_gate_fails_closed() {
    let project = recorded();
    project.run(&["check", "build/saxpy.sass"]).exits(1).says("kernel-removed");
    project.run(&["check", &case("12.8/saxpy.sm_80.sass")]).exits(1).says("removed");
    project.run(&["check", "build", "--baseline", "absent"]).exits(2).says("no baseline");
    project.run(&["check", &case("styles/saxpy.sm_90.bare.sass")]).exits(2).says("control-codes, encodings");
    project.write("build/saxpy.sass", edited(&text("12.8/saxpy.sm_90.sass"), "0x00000a00ff017b82", "0x00000a00ff017b83"));
    project.run(&["check", "build"]).exits(1).says("another encoding");
    project.write("unlinked", edited(&text("12.8/call.sm_120.sass"), "CALL.ABS.NOINC R2 ", "CALL.ABS.NOINC 0x0 "));
    ["record", "check"].into_iter().for_each(|command| _ = project.run(&[command, "unlinked"]).exits(2).says("Give the binary"));
}

#[test]
fn damage_is_named_and_recording_mends_it() {
    let project = recorded();
    let [(manifest, listed), _, (kernel, code)] = &files(&project, "baselines")[..] else {
        panic!("there should be three files")
    };
    for (path, damaged, words) in [
        (kernel, edited(code, "  EXIT", "<<<<<<< HEAD\n  EXIT"), "merge conflict"),
        (kernel, edited(code, "stall 5", "stall 6"), "edited or damaged"),
        (kernel, code[..code.len() / 2].into(), "edited or damaged"),
        (kernel, String::new(), "edited or damaged"),
        (manifest, edited(listed, "kernels:", "incomplete: true\nkernels:"), "cut short"),
    ] {
        fs::write(path, damaged).unwrap();
        project.run(&["check", "build"]).exits(2).says(words).says(path.rsplit(['/', '\\']).next().unwrap());
        project.run(&["record", "build"]).exits(0);
        project.run(&["check", "build"]).exits(0);
    }
    fs::remove_file(kernel).unwrap();
    project.run(&["check", "build"]).exits(2).says("not there");
    for (from, to, words) in
        [("format: 1", "format: 2\nnovelty: 1", "Upgrade sassdiff"), ("- sm_90/", "- ../", "not the name of a kernel file")]
    {
        fs::write(manifest, edited(listed, from, to)).unwrap();
        ["check", "record"].into_iter().for_each(|command| _ = project.run(&[command, "build"]).exits(2).says(words));
    }
}

#[test]
fn record_touches_only_its_own_files() {
    let project = recorded();
    project.write("baselines/sm_90/notes.yaml", "mine").write("other/manifest.yaml", "mine");
    let before = files(&project, "baselines");
    project.write("cut", &text("12.8/gemm.sm_90.sass")[..4000]).run(&["record", "build", "cut"]).exits(2);
    assert_eq!(before, files(&project, "baselines"));
    project.run(&["record", "build", "--baseline", "other"]).exits(2).says("did not write");
    project.run(&["record", &case("12.8/saxpy.sm_80.sass"), "--arch", "sm_80"]).exits(0).says("0 removed");
    change_saxpy(&project);
    project.run(&["record", "build", "--kernel", "reduce"]).exits(0).says("0 kernels written, 1 unchanged, 0 removed");
    project
        .write("odd", text("12.8/saxpy.sm_90.sass").replace("_Z5saxpyfPKfPfj", "../../CON"))
        .run(&["record", "odd"])
        .exits(0)
        .says("3 removed");
    assert_eq!((project.read("baselines/sm_90/notes.yaml"), project.read("other/manifest.yaml")), ("mine".into(), "mine".into()));
    assert_eq!(files(&project, "baselines").len(), 3);
}

#[test]
fn a_baseline_inside_the_input_is_no_kernel_and_an_empty_dump_is_no_removal() {
    let project = recorded();
    project.run(&["check", "."]).exits(0);
    project.write("build/saxpy.sass", "").run(&["record", "build"]).exits(2).says("empty");
}

#[test]
fn twins_each_get_a_file() {
    let (project, dump) = (Project::new(), text("12.8/saxpy.sm_90.sass"));
    project
        .write("twins", dump.clone() + &edited(&dump, "0x4, R2", "0x8, R2"))
        .run(&["record", "twins"])
        .exits(0)
        .says("2 kernels written");
    assert_eq!(verdicts(&project.json(&["check", "twins"])), ["identical"; 2]);
}

#[test]
fn review_records_what_is_accepted_and_nothing_else() {
    let project = recorded();
    change_saxpy(&project);
    project.write("build/reduce.sass", text("13.0/reduce.sm_90.sass"));
    project.feed(&["review", "build"], "q\n").exits(0).says("[1/2]").says("0 accepted");
    project.feed(&["review", "build"], "a\ns\n").exits(0).says("1 accepted, 1 skipped");
    assert_eq!(verdicts(&project.json(&["check", "build"])), ["retimed", "identical"]);
    project.feed(&["review", "build"], "A\n").exits(0);
    project.run(&["review", "build"]).exits(0).says("Nothing to review");
}
