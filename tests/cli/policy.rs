//! `sassdiff.yaml`.

use crate::support::*;

/// A project whose kernel has begun to spill: its stack went from 0 to 104 bytes.
fn check(policy: &str) -> Run {
    let project = Project::new();
    project
        .write("build/k.sass", text("rules/spills/old.sass"))
        .write("sassdiff.yaml", "inputs: [build/*.sass]")
        .run(&["record"])
        .exits(0);
    project
        .write("build/k.sass", text("rules/spills/new.sass"))
        .write("sassdiff.yaml", format!("inputs: [build/*.sass]\n{policy}"));
    project.shell("cd build; sassdiff check")
}

#[test]
fn levels_thresholds_and_overrides() {
    check("").exits(1).says("sassdiff record");
    check("fail_on: regression").exits(1);
    check("fail_on: regression\nrules: {spills: {level: note}}").exits(0).says("note spills");
    check("fail_on: regression\nrules: {spills: {minimum: 1000}}").exits(0);
    check("kernels: [{kernel: '*', fail_on: never}]").exits(0);
    check("kernels: [{kernel: '*', arch: sm_80, fail_on: never}]").exits(1).says("`*` in sassdiff.yaml matches no kernel");
}

#[test]
fn waivers_have_bounds_and_do_not_linger() {
    let waiver = |rule, bound| {
        format!("fail_on: regression\nwaivers: [{{kernel: '*', rule: {rule}, bound: {bound}, reason: measured and fine}}]")
    };
    check(&waiver("spills", 104)).exits(0).says("waived: measured and fine");
    check(&waiver("spills", 96)).exits(1).says("past the waiver's bound of 96");
    check(&waiver("fp64", 1)).exits(1).says("excuses nothing");
}

#[test]
fn a_waiver_survives_a_change_of_mangled_name() {
    let (project, symbol) =
        (Project::new(), |side: &str| text(side).split(".text.").nth(1).unwrap().split_whitespace().next().unwrap().to_owned());
    let named = |side, name| text(side).replace(&symbol(side), name);
    project.write("k", named("rules/spills/old.sass", "_ZN3cub17CUB_200700_900_NS4ScanEv")).run(&["record", "k"]).exits(0);
    project.write("k", named("rules/spills/new.sass", "_ZN3cub17CUB_300001_SM_9004ScanEv"));
    project
        .write("sassdiff.yaml", "fail_on: regression\nwaivers: [{kernel: 'cub::Scan', rule: spills, bound: 104, reason: known}]");
    project.run(&["check", "k"]).exits(0).says("waived: known");
}

#[test]
fn expectations_hold_whatever_the_baseline_says() {
    let expect =
        |what| format!("fail_on: regression\nrules: {{spills: {{level: off}}}}\nkernels: [{{kernel: '*', expect: {what}}}]");
    check(&expect("{contains: [LDG.E], never: [HMMA], max_registers: 64}")).exits(0);
    check(&expect("{contains: [LDG.E.256]}")).exits(1).says("expected `LDG.E.256`");
    check(&expect("{never: [stl]}")).exits(1).says("expected no `stl`");
    check(&expect("{max_registers: 8}")).exits(1).says("at most 8 registers");
    check("kernels: [{kernel: absent, expect: {never: [STL]}}]").exits(2).says("matches no kernel");
}

#[test]
fn mistakes_are_errors_with_their_line() {
    check("fail_on: changed\nfail-on: changed").exits(2).says("sassdiff.yaml:3:").says("unknown field `fail-on`");
    check("rules:\n  spils: {}").exits(2).says("sassdiff.yaml:3:").says("unknown rule `spils`");
    check("waivers: [{kernel: k, rule: spills, bound: 1}]").exits(2).says("reason");
}
