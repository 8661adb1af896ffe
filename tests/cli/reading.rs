//! Every way of saving a dump gives the same kernel.

use crate::support::*;

#[test]
fn every_real_file_is_identical_to_itself_and_free_of_hazards() {
    let project = Project::new();
    for file in ["12.8", "13.0", "ptx", "amdgcn", "r600", "nvvm"].into_iter().flat_map(|folder| list(case(folder))) {
        let report = project.json(&[&file, &file]);
        assert!(verdicts(&report).iter().all(|&verdict| verdict == "identical"), "{file}");
        project.run(&["lint", &file]).exits(0).says("no hazards");
    }
}

#[test]
fn dump_styles_agree() {
    for (dump, style) in [
        ("saxpy.sm_120", "saxpy.sm_120.notes"),
        ("saxpy.sm_120", "saxpy.sm_120.plr"),
        ("saxpy.sm_90", "saxpy.sm_90.bare"),
        ("jump.sm_52", "jump.sm_52.full"),
        ("jump.sm_80", "jump.sm_80.full"),
        ("call.sm_52", "call.sm_52.full"),
        ("call.sm_120", "call.sm_120.full"),
    ] {
        let report = compare(text(&format!("12.8/{dump}.sass")), text(&format!("styles/{style}.sass")));
        assert_eq!(verdicts(&report), ["identical"], "{style}");
    }
}

#[test]
fn what_is_missing_is_named() {
    let report = compare(text("12.8/saxpy.sm_90.sass"), text("styles/saxpy.sm_90.bare.sass"));
    assert!(items(&report["not_compared"]).contains(&"control-codes".into()));
    assert!(items(&compare(text("styles/jump.sm_80.full.sass"), text("styles/jump.sm_80.full.sass"))["not_compared"]).is_empty());
}

#[test]
fn files_as_people_save_them() {
    for name in [
        "12.8/reduce.sm_52.sass",
        "styles/call.sm_120.full.sass",
        "ptx/call.12.8.ptx",
        "amdgcn/gfx90a.mc.s",
        "nvvm/opencl.debug.ll",
        "r600/cypress.clang19.s",
    ] {
        let clean = text(name);
        let utf16 =
            "\u{feff}".encode_utf16().chain(clean.replace('\n', "\r\n").encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let mut variants: Vec<Vec<u8>> = vec![
            utf16,
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\t', "    ").into(),
            clean.replace("    ", "\t").into(),
            clean.trim_end().into(),
            clean.replace(' ', "\u{a0}").into(),
            [b"[ 50%] Building CUDA object caf\xe9.cu.o\nptxas info    : 0 bytes gmem\n", clean.as_bytes()].concat(),
        ];
        variants.extend(name.ends_with("sass").then(|| clean.replace("*/\n", "*/ // EXIT here; why?\n// MOV R0, R1;\n").into()));
        for (number, variant) in variants.iter().enumerate() {
            let report = compare(&clean, variant);
            assert!(verdicts(&report).iter().all(|&verdict| verdict == "identical"), "variant {number} of {name}");
        }
    }
}

#[test]
fn listings_with_prefixes_and_profiles_agree_with_the_dump() {
    let (project, dump) = (Project::new(), text("12.8/reduce.sm_90.sass"));
    let decoded = project.json(&["decode", &case("12.8/reduce.sm_90.sass")]);
    let (symbol, code) = (string(&decoded["kernels"][0]["symbol"]), items(&decoded["kernels"][0]["instructions"]));
    let colons = |first: u64, radix: u32| {
        let line = |it: &serde_json::Value| {
            let barrier = |name: &str| it[name].as_u64().map_or("-".into(), |barrier| (barrier + first).to_string());
            let mask: u64 = items(&it["wait"]).iter().map(|barrier| 1 << barrier.as_u64().unwrap()).sum();
            let mask = if mask == 0 {
                "--".into()
            } else if radix == 16 {
                format!("{mask:02x}")
            } else {
                format!("{mask:02}")
            };
            let yields = if it["yield"] == true { '-' } else { 'Y' };
            format!(
                "{mask}:{}:{}:{yields}:{:x}\t{};\n",
                barrier("read_barrier"),
                barrier("write_barrier"),
                it["stall"].as_u64().unwrap(),
                string(&it["text"])
            )
        };
        code.iter().map(line).collect::<String>()
    };
    let rows = code
        .iter()
        .map(|it| format!("\"{:#x}\",\"  {}\"\n", 0x7f10_aa20_0b00 + it["offset"].as_u64().unwrap(), string(&it["text"])));
    for style in [
        code.iter().map(prefixed).collect(),
        format!("# Kernel: {symbol}\n# Arch: sm_90\n{}", colons(1, 16)),
        format!("Function:{symbol}\n{}", colons(0, 10)),
        format!("==PROF== Connected\n\"Kernel Name\",\"reduce(float *)\"\n\"Address\",\"Source\"\n{}", rows.collect::<String>()),
        dump[dump.find("        /*0000*/").unwrap()..].into(),
    ] {
        assert_eq!(verdicts(&compare(&dump, &style)), ["identical"], "{style:.200}");
    }
}

#[test]
fn architectures_folders_and_standard_input() {
    let project = Project::new();
    let fat = case("styles/saxpy.fatbin.sass");
    assert_eq!(verdicts(&project.json(&[&fat, &fat])), ["identical"; 2]);
    assert_eq!(verdicts(&project.json(&[&fat, &fat, "--arch", "sm_90"])), ["identical"]);
    project.feed(&["-", &case("12.8/saxpy.sm_90.sass")], &text("12.8/saxpy.sm_90.sass")).exits(0);
    project
        .run(&[&case("12.8/saxpy.sm_80.sass"), &case("12.8/saxpy.sm_86.sass")])
        .says("comparing across architectures: sm_80 with sm_86");
    let report = project.json(&[&case("12.8"), &case("13.0"), "--arch", "sm_90"]);
    assert!(items(&report["kernels"]).iter().any(|kernel| kernel["arch"] == "sm_90a"));
}

#[test]
fn equal_binaries_need_no_disassembler() {
    let (project, fatbin) = (Project::new(), case("styles/saxpy.fatbin"));
    let report = project.json(&[&fatbin, &case("styles/saxpy.sm_90.cubin"), "--arch", "sm_90", "--nvdisasm", "absent"]);
    assert_eq!(verdicts(&report), ["identical"]);
    let dumped = project.json(&["decode", &case("12.8/saxpy.sm_90.sass")]);
    for figure in ["instructions", "registers", "stack_bytes", "shared_bytes"] {
        assert_eq!(report["kernels"][0]["new"]["metrics"][figure], dumped["kernels"][0]["metrics"][figure]);
    }
    project.run(&["decode", &fatbin, "--nvdisasm", "absent"]).exits(2).says("needs nvdisasm").says("Install it");
}

#[test]
fn decode_gives_control_codes_and_true_widths() {
    let project = Project::new();
    insta::assert_snapshot!(project.run(&["decode", &case("12.8/saxpy.sm_120.sass")]).exits(0).out);
    let decoded = project.json(&["decode", &case("12.8/saxpy.sm_80.sass")]);
    let load = items(&decoded["kernels"][0]["instructions"]).iter().find(|it| string(&it["text"]).starts_with("LDG")).unwrap();
    assert_eq!(load["reads"], serde_json::json!(["R2", "R3", "UR4", "UR5"]), "the descriptor is read though it is not printed");
}

/// A dump of megabytes is skimmed on several threads, and a kernel of over 128 KiB is read in parts.
#[test]
fn a_large_dump_reads_as_a_small_one_does() {
    for name in ["12.8/doubles.sm_52.sass", "13.0/doubles.sm_80.sass", "styles/call.sm_120.full.sass"] {
        let dump = text(name);
        let widen = |width: usize| -> String {
            let is_code = |line: &str| line.trim_end().ends_with("*/");
            dump.lines().map(|line| format!("{}{line}\n", " ".repeat(if is_code(line) { width } else { 0 }))).collect()
        };
        for width in [1000, 9001, 30_011] {
            assert!(verdicts(&compare(&dump, widen(width))).iter().all(|&verdict| verdict == "identical"), "{name}, {width}");
        }
    }
    let dump = text("13.0/doubles.sm_80.sass");
    let (project, many) =
        (Project::new(), (0..150).map(|copy| dump.replace("doubles", &format!("copy{copy:03}"))).collect::<String>());
    assert!(many.len() > 3 << 20);
    let at = many.rfind("/*0100*/").unwrap();
    project
        .write("many", &many)
        .write("crlf", many.replace('\n', "\r\n"))
        .write("damaged", format!("{}/*01z{}", &many[..at], &many[at + 5..]));
    assert_eq!(verdicts(&project.json(&["many", "crlf"])), ["identical"; 150]);
    project.run(&["many", "damaged"]).exits(2).says(&format!("damaged:{}:", many[..at].lines().count()));
}
