//! Baselines in git revisions.

use crate::{
    baselines::{change_saxpy, recorded},
    support::*,
};

/// `main` has the first baseline, and `work`, which is checked out, a changed saxpy.
fn repository() -> Project {
    let project = recorded();
    project.shell("git init -qb main; git add .; git commit -qm 'Add kernels'; git checkout -qb work").exits(0);
    change_saxpy(&project);
    project.shell("sassdiff record build; git commit -qam 'Widen the stride'").exits(0);
    project
}

#[test]
fn revisions_are_read_without_a_checkout() {
    let project = repository();
    assert_eq!(verdicts(&project.json(&["main:baselines", "baselines"])), ["identical", "changed"]);
    assert_eq!(verdicts(&project.json(&["HEAD~1:build/saxpy.sass", "build/saxpy.sass"])), ["changed"]);
    project.run(&["check", "build"]).exits(0);
    project.run(&["check", "build", "--against", "main"]).exits(1);
    project.shell("cd build; sassdiff check . --baseline ../baselines --against main").exits(1).says("1 changed");
    project
        .shell("git worktree add -q tree main; cd tree/build; sassdiff work:baselines ../baselines")
        .exits(1)
        .says("1 changed");
    project.run(&["absent:baselines", "baselines"]).exits(2).says("no revision `absent`");
}

#[test]
fn a_shallow_clone_is_told_what_to_fetch() {
    let project = repository();
    let run = project
        .shell("git clone -q --depth=1 \"file://$PWD\" clone; cd clone; sassdiff check build --against origin/main")
        .exits(2);
    let fetch = run.err.split('`').find(|part| part.starts_with("git fetch")).unwrap();
    project.shell(&format!("cd clone; {fetch}; sassdiff check build --against origin/main")).exits(1).says("1 changed");
}

#[test]
fn log_follows_one_kernel() {
    let project = repository();
    let history = project.json(&["log", "saxpy"]);
    let steps: Vec<_> =
        items(&history["history"]).iter().map(|it| [&it["date"], &it["subject"], &it["kernel"]["verdict"]].map(string)).collect();
    assert_eq!(steps, [["2026-01-02", "Widen the stride", "changed"], ["2026-01-02", "Add kernels", "added"]]);
    assert_eq!(project.run(&["log", "reduce"]).exits(0).out.lines().count(), 3);
    project.run(&["log", "absent"]).exits(2);
    project.shell("sassdiff log saxpy --baseline baselines/*/saxpy-*.yaml").exits(0).says("Widen the stride");
}

#[test]
fn git_diff_becomes_semantic() {
    let project = repository();
    project
        .write(".gitattributes", "baselines/** diff=sassdiff\n")
        .shell("git config diff.sassdiff.command 'sassdiff git-diff'")
        .exits(0);
    project.shell("git diff main -- baselines").exits(0).says("1 changed").says("operand");
    project.shell("sassdiff record build/saxpy.sass; git diff -- baselines").exits(0).says("1 removed").says("-- sm_90/reduce");
}
