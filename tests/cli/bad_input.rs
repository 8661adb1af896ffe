//! What cannot be compared exits 2, names the place, and never panics.

use crate::support::*;

fn refuses(contents: impl AsRef<[u8]>, words: &str) {
    Project::new().write("bad", contents).run(&[&case("12.8/reduce.sm_90.sass"), "bad"]).exits(2).says("bad").says(words);
}

#[test]
fn files_with_no_kernel() {
    refuses("", "empty");
    refuses("$gap: 4px\n.nav\n  margin: $gap\n  @include BOX;\n", "found no kernel");
    let mut random = fastrand::Rng::with_seed(1);
    refuses(std::iter::repeat_with(|| random.u8(..)).take(100_000).collect::<Vec<_>>(), "found no kernel");
    refuses(text("ptx/reduce.12.8.ptx"), "one instruction set");
    Project::new().run(&["absent", "absent"]).exits(2).says("absent");
}

#[test]
fn a_dump_cut_anywhere_in_its_code_is_refused_or_changed() {
    for name in ["12.8/reduce.sm_90.sass", "12.8/reduce.sm_52.sass", "styles/jump.sm_80.full.sass"] {
        let (project, whole) = (Project::new(), text(name));
        for end in (whole.find("c[0x0]").unwrap()..whole.rfind("EXIT").unwrap()).step_by(211) {
            let run = project.write("cut", &whole[..end]).run(&[&case(name), "cut", "--fail-on", "changed"]);
            // A cut right after an unconditional exit leaves a whole program, though another one.
            assert!(
                run.status == 2 && run.err.contains("cut:") || run.status == 1 && whole[..end].contains("EXIT"),
                "{name} at {end}: {}{}",
                run.out,
                run.err
            );
        }
    }
}

#[test]
fn a_damaged_line_is_named() {
    let dump = text("12.8/reduce.sm_90.sass");
    let line = 1 + dump.lines().position(|line| line.contains("/*0040*/")).unwrap();
    refuses(edited(&dump, "/*0040*/", "/*00g0*/"), &format!("bad:{line}:"));
    refuses(edited(&dump, "/*0040*/", "12:00:01 /*0040*/"), "time stamp");
    refuses("Function : k\nMOV R1, c[0x0][0x28] ; MOV R2, R1 ;\nEXIT ;\n", "two instructions");
    refuses("Function : k\nMOV R1, c[0x0][0x28] ;\nL1: MOV R2, R1 ;\nEXIT ;\n", "a label and an instruction");
    refuses(dump.replace('\n', "\r"), "carriage returns");
    refuses(edited(&text("nvvm/opencl.clang19.ll"), "define", "\x1b[1mdefine"), "cannot be read");
    refuses(edited(&dump, "R1, c[0x0]", "R999, c[0x0]"), "no register R999");
    refuses(format!("{dump}{}", "x".repeat(2 << 20)), "limit");
    refuses(edited(&dump, "Function : _Z", &format!("Function : {}", "x".repeat(100_000))), "limit");
}

#[test]
fn a_filter_that_selects_nothing() {
    let (project, dump) = (Project::new(), case("12.8/reduce.sm_90.sass"));
    project.run(&[&dump, &dump, "--kernel", "absent"]).exits(2).says("selects nothing").says("reduce");
    project.run(&[&dump, &dump, "--arch", "sm_80"]).exits(2).says("There is sm_90");
    project.run(&["lint", &case("styles/saxpy.sm_90.bare.sass")]).exits(2).says("no control codes");
}

#[test]
fn cut_and_corrupt_containers() {
    let mut random = fastrand::Rng::with_seed(2);
    for name in ["styles/saxpy.fatbin", "styles/saxpy.sm_90.cubin"] {
        let (project, whole) = (Project::new(), std::fs::read(case(name)).unwrap());
        project.write("cut", &whole[..whole.len() / 2]).run(&["cut", "cut"]).exits(2).says("cut off or damaged");
        for _ in 0..150 {
            let mut bytes = whole.clone();
            (0..4).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
            let run = project.write("bad", bytes).run(&["bad", "bad"]);
            assert!([0, 2].contains(&run.status), "{}", run.err);
        }
    }
}

#[test]
fn other_instruction_sets_cut_short() {
    for (name, end) in [
        ("ptx/reduce.12.8.ptx", "bar.sync"),
        ("amdgcn/fiji.clang19.s", "s_endpgm"),
        ("r600/cypress.clang19.s", "MULADD"),
        ("nvvm/opencl.clang19.ll", "store "),
    ] {
        let whole = text(name);
        Project::new().write("cut", &whole[..whole.find(end).unwrap()]).run(&[&case(name), "cut"]).exits(2).says("cut:");
    }
}

#[test]
fn a_report_never_replaces_an_input() {
    let project = Project::new();
    project
        .write("k.sass", text("12.8/saxpy.sm_90.sass"))
        .run(&["k.sass", "k.sass", "--output", "./k.sass"])
        .exits(2)
        .says("overwrite");
    assert_eq!(project.read("k.sass"), text("12.8/saxpy.sm_90.sass"));
    project.run(&["k.sass", "k.sass", "--output", "absent/report.txt"]).exits(2).says("absent/report.txt");
}

#[cfg(target_os = "linux")]
#[test]
fn full_disks_closed_pipes_and_link_loops() {
    let (project, dump) = (Project::new(), case("12.8/doubles.sm_120.sass"));
    project.run(&["decode", &dump, "--output", "/dev/full"]).exits(2).says("No space left");
    assert_eq!(project.shell(&format!("sassdiff decode '{}' --format json | head -c 1", case("12.8"))).exits(0).err, "");
    project
        .write("folder/k.sass", text("12.8/saxpy.sm_90.sass"))
        .shell("ln -s .. folder/up; ln -s loop folder/loop; ln -s k.sass folder/alias")
        .exits(0);
    assert_eq!(verdicts(&project.json(&["folder", "folder"])), ["identical"]);
    project.run(&["folder/loop", "folder"]).exits(2).says("folder/loop");
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_file_and_no_child() {
    let project = Project::new();
    project.write("slow", "#!/bin/sh\necho $$ >pid.new; mv pid.new pid; exec sleep 60\n");
    let script = format!(
        "chmod +x slow; mkdir tmp; TMPDIR=$PWD/tmp sassdiff decode '{}' --nvdisasm ./slow & until [ -e pid ]; do sleep 0.05; done
         ls -A tmp | wc -l; kill -TERM $!; wait $! || echo $?; ls -A tmp | wc -l; kill -0 $(cat pid) 2>/dev/null || echo gone",
        case("styles/saxpy.sm_90.cubin")
    );
    assert_eq!(project.shell(&script).out.split_whitespace().collect::<Vec<_>>(), ["1", "130", "0", "gone"]);
}
