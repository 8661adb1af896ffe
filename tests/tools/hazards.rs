//! ptxas's own output must raise no alarm.

use crate::{nvidia::*, support::*};

#[test]
#[ignore = "needs NVIDIA's tools"]
fn no_hazard_in_any_architecture_of_curand_or_a_part_of_cublas() {
    let project = Project::new();
    for release in RELEASES {
        cuda(&project, release, &format!("sassdiff lint '{}'", library("curand", release))).exits(0).says("no hazards");
    }
    for (release, arch) in SAMPLED {
        let cubins = [cubins("cublas", release, arch, 500_000), own_cubins(release, arch)].concat();
        cuda(&project, release, &format!("sassdiff lint '{}'", cubins.join("' '"))).exits(0).says("no hazards");
    }
}

/// Against a copy with every stall at its longest, any sum that is below the latency table is reported.
#[test]
#[ignore = "needs NVIDIA's tools"]
fn ptxas_never_leaves_less_than_the_latency_table() {
    let project = Project::new();
    for (release, arch) in SAMPLED.into_iter().chain([("13.0", "sm_86"), ("13.0", "sm_100")]) {
        let (mut real, mut slowed) = (String::new(), String::new());
        for cubin in sample(release, arch).into_iter().filter(|cubin| std::fs::metadata(cubin).unwrap().len() < 1_500_000) {
            let mut decoded = cuda(&project, release, &format!("sassdiff decode '{cubin}' --format json")).json();
            for kernel in decoded["kernels"].as_array_mut().unwrap() {
                let name = format!("Function : k{}", real.len());
                real += &listing(arch, items(&kernel["instructions"])).replace("Function : kernel", &name);
                kernel["instructions"].as_array_mut().unwrap().iter_mut().for_each(|it| it["stall"] = 15.into());
                slowed += &listing(arch, items(&kernel["instructions"])).replace("Function : kernel", &name);
            }
        }
        let run =
            project.write("slowed", slowed).write("real", real).run(&["slowed", "real", "--format", "sarif"]).exits(1).json();
        let alarms = items(&run["runs"][0]["results"]).iter().filter(|result| result["ruleId"] == "hazard");
        assert_eq!(alarms.take(5).map(|result| string(&result["message"]["text"])).collect::<Vec<_>>(), [""; 0], "{arch}");
    }
}
