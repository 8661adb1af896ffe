//! Every rule runs on every pair in `testcases/rules`, whose folders are named after the rule that must fire.

use crate::support::*;
use serde_json::Value;

#[test]
fn each_pair_raises_its_own_rule() {
    let (project, mut all) = (Project::new(), String::new());
    for folder in list(case("rules")) {
        let name = folder.rsplit(['/', '\\']).next().unwrap();
        let [old, new] = ["old", "new"].map(|side| format!("{folder}/{side}.sass"));
        let report = project.json(&[&old, &new]);
        assert!(rules(&report).iter().any(|rule| name.starts_with(rule)), "{name} raises {:?}", rules(&report));
        for finding in items(&report["kernels"]).iter().flat_map(|kernel| items(&kernel["findings"])) {
            all +=
                &format!("{name}: {} {}: {}\n", string(&finding["level"]), string(&finding["rule"]), string(&finding["message"]));
        }
        [old, new].iter().for_each(|side| assert_eq!(rules(&project.json(&[side, side])), [""; 0]));
    }
    insta::assert_snapshot!(all);
}

#[test]
fn the_real_upgrade_raises_no_regression() {
    let report = Project::new().json(&[&case("12.8"), &case("13.0"), "--arch", "sm_75,sm_80,sm_86,sm_89,sm_90,sm_100,sm_120"]);
    assert_eq!(regressions(&report), [&Value::Null; 0]);
}

fn code(project: &Project, file: &str) -> (String, Vec<Value>) {
    let kernel = project.json(&["decode", file])["kernels"][0].take();
    (string(&kernel["arch"]).into(), items(&kernel["instructions"]).to_vec())
}

/// Wherever a load's first reader is also the first to wait for it, dropping that wait must be found.
#[test]
fn every_dropped_wait_is_found() {
    let (project, mut planted) = (Project::new(), 0);
    for file in list(case("13.0")) {
        let (arch, code) = code(&project, &file);
        for (at, load) in
            code.iter().enumerate().filter(|(_, it)| string(&it["text"]).starts_with("LDG") && !items(&it["writes"]).is_empty())
        {
            let straight = code[at + 1..].iter().take_while(|it| it["effect"] != "fence");
            let Some(waiter) = straight
                .into_iter()
                .position(|it| items(&it["wait"]).contains(&load["write_barrier"]))
                .map(|distance| at + 1 + distance)
            else {
                continue;
            };
            if !items(&code[waiter]["reads"]).contains(&load["writes"][0]) {
                continue;
            }
            let mut broken = code.clone();
            broken[waiter]["wait"].as_array_mut().unwrap().retain(|barrier| *barrier != load["write_barrier"]);
            project.write("old", listing(&arch, &code)).write("new", listing(&arch, &broken));
            project.run(&["lint", "new"]).exits(1).says(string(&code[waiter]["text"])).says(string(&load["text"]));
            project.run(&["old", "new", "--fail-on", "changed"]).exits(1).says("retimed").says("regression hazard");
            planted += 1;
        }
    }
    assert!(planted >= 20, "only {planted} were planted");
}

#[test]
fn a_stall_cut_below_the_latency_is_a_hazard_and_one_above_it_is_not() {
    let project = Project::new();
    let (arch, code) = code(&project, &case("13.0/saxpy.sm_90.sass"));
    let test = code.iter().position(|it| string(&it["text"]).starts_with("ISETP")).unwrap();
    for (stall, expected) in [(12, vec![]), (4, vec!["hazard"])] {
        let mut cut = code.clone();
        cut[test]["stall"] = stall.into();
        let report = compare(listing(&arch, &code), listing(&arch, &cut));
        assert_eq!((verdicts(&report), rules(&report)), (vec!["retimed"], expected));
    }
}

#[test]
fn block_size_sharpens_occupancy() {
    let (project, dump) = (Project::new(), case("12.8/saxpy.sm_90.sass"));
    assert_eq!(project.json(&["decode", &dump])["kernels"][0]["metrics"]["occupancy"], 64);
    assert_eq!(project.json(&["decode", &dump, "--block-size", "32"])["kernels"][0]["metrics"]["occupancy"], 32);
}
