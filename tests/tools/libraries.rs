//! The cuRAND of CUDA 12.8 against that of 13.0.

use crate::{nvidia::*, support::*};
use serde_json::Value;

fn compared(arch: &str) -> Value {
    Project::new().json(&[&curand_dump("12.8", arch), &curand_dump("13.0", arch)])
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn little_is_left_as_changed() {
    for (arch, most_left, least_accepted) in [("sm_90", 7_500, 210), ("sm_120", 22_000, 80)] {
        let report = compared(arch);
        let left: u64 = items(&report["kernels"]).iter().map(|kernel| kernel["changed_instructions"].as_u64().unwrap()).sum();
        let accepted = verdicts(&report).into_iter().filter(|&verdict| verdict != "changed").count();
        println!("{arch}: {left} instructions left, {accepted} kernels accepted");
        assert!(verdicts(&report).len() == 296 && left <= most_left && accepted >= least_accepted);
        assert!(!rules(&report).contains(&"hazard"));
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn the_upgrade_fits_one_screen() {
    let report = compared("sm_90");
    let named = |name: &str| items(&report["kernels"]).iter().find(|kernel| string(&kernel["name"]).contains(name)).unwrap();
    assert_eq!(named("mt19937_jump_ahead")["verdict"], "reordered");
    assert_eq!(
        regressions(&report).iter().map(|it| (string(&it["rule"]), &it["old"], &it["new"])).collect::<Vec<_>>(),
        [("spills", &32.into(), &48.into())]
    );
    let extent = |summary: &str| {
        let pattern = items(&report["patterns"])
            .iter()
            .find(|pattern| pattern["summary"] == summary)
            .unwrap_or_else(|| panic!("no `{summary}`"));
        [&pattern["kernels"], &pattern["sites"]].map(|count| count.as_u64().unwrap())
    };
    assert_eq!(extent("`LDC R1` no longer sets a barrier"), [251, 251]);
    assert_eq!(extent("`MUFU.RCP` became `FMUL`, `FSEL`, `FSETP`"), [30, 75]);
    assert_eq!(extent("`DFMA` became `DADD`")[1], 96);
    let (project, dumps) = (Project::new(), RELEASES.map(|release| curand_dump(release, "sm_90")));
    let text = project
        .run(&[&dumps[0], &dumps[1], "--report", "html=page", "--report", "markdown=comment"])
        .says("MUFU.RCP")
        .says("`DFMA` became `DADD`")
        .out;
    assert!(text.lines().count() <= 120 && project.read("page").len() < 10_000_000 && project.read("comment").len() < 65_536);
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn a_baseline_gives_what_the_dump_gives() {
    let (project, dumps) = (Project::new(), RELEASES.map(|release| curand_dump(release, "sm_120")));
    project.run(&["record", &dumps[0]]).exits(0);
    let essence = |report: Value| {
        let mut kernels: Vec<String> = items(&report["kernels"])
            .iter()
            .map(|it| format!("{} {} {} {}", it["id"], it["verdict"], it["findings"], it["changed_instructions"]))
            .collect();
        kernels.sort();
        kernels
    };
    assert_eq!(essence(project.json(&["check", &dumps[1]])), essence(compared("sm_120")));
}
