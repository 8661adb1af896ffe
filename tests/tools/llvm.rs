//! Against `llvm-mc` and `llvm-diff`.

use crate::support::*;

/// Every scalar load, with every kind of register and offset that SI, CI and VI can encode.
fn scalar_loads() -> Vec<(String, String)> {
    let data = [
        ("dword", &["s1", "s101", "tba_lo", "tma_hi", "ttmp1", "vcc_hi"][..]),
        ("dwordx2", &["s[2:3]", "tba", "tma", "ttmp[2:3]"]),
        ("dwordx4", &["s[4:7]", "ttmp[4:7]"]),
        ("dwordx8", &["s[8:15]"]),
        ("dwordx16", &["s[16:31]"]),
    ];
    let first = |operand: &str| {
        if operand.contains(char::is_numeric) || operand.contains('_') {
            operand.replace('[', "").split(':').next().unwrap().into()
        } else {
            format!("{operand}_lo")
        }
    };
    let mut loads = Vec::new();
    for (family, opcode, bases) in [("load", 0, ["s[2:3]", "ttmp[2:3]"]), ("buffer_load", 8, ["s[4:7]", "ttmp[4:7]"])] {
        for (size, (name, registers)) in data.into_iter().enumerate() {
            for (register, base) in registers.iter().flat_map(|register| bases.map(|base| (register, base))) {
                for offset in ["0x1", "0xfc", "0xff", "0x100", "0xfffff", "0x100000", "0xffffffff", "s4", "ttmp4", "m0"] {
                    let fields = format!("op {}, data {}, base {}, offset {offset}", opcode + size, first(register), first(base));
                    loads.push((format!("s_{family}_{name} {register}, {base}, {offset}"), fields));
                }
            }
        }
    }
    loads
}

#[test]
#[ignore = "needs LLVM"]
fn scalar_memory_fields_agree_with_llvm_mc() {
    let (project, loads) = (Project::new(), scalar_loads());
    project.write("loads.s", loads.iter().map(|(text, _)| format!("{text}\n")).collect::<String>());
    for cpu in ["tahiti", "bonaire", "fiji"] {
        // The assembler refuses the offsets that a chip cannot encode, and goes on.
        project.shell(&format!("llvm-mc-19 -arch=amdgcn -mcpu={cpu} -show-encoding loads.s >{cpu}.s"));
        let decoded = project.json(&["decode", &format!("{cpu}.s")]);
        let code = items(&decoded["kernels"][0]["instructions"]);
        assert!(code.len() > 300);
        for it in code {
            let (_, fields) = loads.iter().find(|(text, _)| it["text"] == **text).unwrap();
            assert!(string(&it["encoding"]).contains(fields), "{cpu}: {} is not {fields}", it["encoding"]);
        }
    }
    let explained = "SMRD, 4 bytes: op 0, data s1, base s2, offset 0xfc dwords = 1008 bytes → SMEM, 8 bytes: op 0, data s1, base s2, offset 0xfc bytes";
    project.run(&["tahiti.s", "fiji.s", "--all"]).exits(1).says("encoding").says(explained);
}

#[test]
#[ignore = "needs LLVM"]
fn whatever_llvm_diff_reports_is_reported() {
    let (project, original, mut reported) = (Project::new(), text("nvvm/opencl.clang19.ll"), 0);
    project.write("old.ll", &original);
    let edits = [
        (", 6", ", 7"),
        ("icmp ult", "icmp ule"),
        ("fadd", "fmul"),
        ("lshr", "ashr"),
        ("xor", "or"),
        ("sreg.tid.x()", "sreg.ctaid.x()"),
        ("  ", "   "),
    ];
    for (at, from, to) in
        edits.into_iter().flat_map(|(from, to)| original.match_indices(from).take(8).map(move |(at, _)| (at, from, to)))
    {
        project.write("new.ll", format!("{}{to}{}", &original[..at], &original[at + from.len()..]));
        let theirs = project.shell("llvm-diff-19 old.ll new.ll");
        // An edit inside a declaration can make the module invalid, and then there is no answer.
        if theirs.err.contains("in function") || to == "   " {
            project.run(&["old.ll", "new.ll", "--fail-on", "changed"]).exits(theirs.status);
            reported += theirs.status;
        }
    }
    assert!(reported >= 10, "llvm-diff reported only {reported}");
}
