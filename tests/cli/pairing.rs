//! Which kernel became which.

use crate::support::*;

/// A dump of real bodies under other symbols.
fn dump(kernels: &[(&str, &str)]) -> String {
    let kernel = |&(symbol, body): &(&str, &str)| {
        let whole = text(&format!("12.8/{body}.sm_90.sass"));
        format!("Function : {symbol}\n{}", &whole[whole.find("        /*0000*/").unwrap()..])
    };
    format!("code for sm_90\n{}", kernels.iter().map(kernel).collect::<String>())
}

#[test]
fn twins_pair_by_body_and_none_is_lost() {
    let report = compare(dump(&[("k", "saxpy"), ("k", "reduce")]), dump(&[("k", "reduce"), ("k", "gemm"), ("k", "saxpy")]));
    assert_eq!(verdicts(&report), ["identical", "added", "identical"]);
}

#[test]
fn per_build_hashes_are_no_difference_and_version_tags_are_a_name() {
    let hashed = ["_ZN36_GLOBAL__N__8e1f0a3c_4_k_cu_3fbe0e1d5scaleEPf", "_ZN36_GLOBAL__N__00000000_4_k_cu_111111115scaleEPf"];
    assert_eq!(verdicts(&compare(dump(&[(hashed[0], "saxpy")]), dump(&[(hashed[1], "saxpy")]))), ["identical"]);
    let tagged = ["_ZN3cub17CUB_200700_900_NS4ScanIfEEvv", "_ZN3cub17CUB_300001_SM_9004ScanIfEEvv"];
    let report = compare(dump(&[(tagged[0], "saxpy")]), dump(&[(tagged[1], "saxpy")]));
    assert_eq!((verdicts(&report), string(&report["kernels"][0]["paired_by"])), (vec!["renamed"], "name"));
}

#[test]
fn an_inserted_lambda_does_not_shift_its_siblings() {
    let [first, second, third] = ["_Z3runIZ4mainEUlvE_EvT_", "_Z3runIZ4mainEUlvE0_EvT_", "_Z3runIZ4mainEUlvE1_EvT_"];
    let report =
        compare(dump(&[(first, "saxpy"), (second, "reduce")]), dump(&[(first, "gemm"), (second, "saxpy"), (third, "reduce")]));
    assert_eq!(verdicts(&report), ["added", "renamed", "renamed"]);
}

#[test]
fn unrelated_kernels_and_other_instances_stay_apart() {
    assert_eq!(verdicts(&compare(dump(&[("_Z1av", "saxpy")]), dump(&[("_Z1bv", "reduce")]))), ["added", "removed"]);
    let other = edited(&dump(&[("_Z1kILi32EEvv", "saxpy")]), "0x4, R2", "0x8, R2");
    assert_eq!(verdicts(&compare(dump(&[("_Z1kILi16EEvv", "saxpy")]), other)), ["added", "removed"]);
}

#[test]
fn instances_of_a_template_never_cross_however_many_there_are() {
    let family = |more: &str, parameter: &str| {
        let symbols: Vec<String> =
            (0..200).flat_map(|size| ["fd", "df"].map(|types| format!("_Z1kI{types}Li{size}E{more}Ev{parameter}"))).collect();
        dump(&symbols.iter().map(|symbol| (&**symbol, "saxpy")).collect::<Vec<_>>())
    };
    for new in [family("", "l"), family("6Policy", "i"), family("6PolicyIfE", "i")] {
        let report = compare(family("", "i"), new);
        assert_eq!(verdicts(&report), ["renamed"; 400]);
        let start = |side: &serde_json::Value| string(&side["symbol"]).split('E').next().map(String::from);
        assert!(items(&report["kernels"]).iter().all(|kernel| start(&kernel["old"]) == start(&kernel["new"])));
    }
}

#[test]
fn an_id_or_a_name_selects_a_kernel() {
    let project = Project::new();
    project.write("all", dump(&[("_Z5saxpyPf", "saxpy"), ("_Z6reducePf", "reduce")]));
    let id = string(&project.json(&["all", "all"])["kernels"][1]["id"]).to_owned();
    for selector in [&id, "reduce", "red*", "reduce(float*)", "_Z6reducePf"] {
        let report = project.json(&["all", "all", "--kernel", selector]);
        assert_eq!(items(&report["kernels"]).iter().map(|kernel| string(&kernel["id"])).collect::<Vec<_>>(), [&id]);
    }
}
