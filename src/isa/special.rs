//! One vocabulary for NVIDIA's special registers: PTX's, without the `%`.

use crate::model::{Effect, Form, Input, Kind, Leaf};

/// `SR_TID.X`, `%tid.x` and `llvm.nvvm.read.ptx.sreg.tid.x` are all `tid.x`.
pub fn name(spelling: &str) -> String {
    let name = spelling.rsplit("read.ptx.sreg.").next().unwrap_or(spelling);
    let name = name.trim_start_matches('%').trim_start_matches("SR_").to_ascii_lowercase();
    let known = match name.as_str() {
        "clocklo" => "clock",
        "clockhi" => "clock_hi",
        "globaltimerlo" => "globaltimer",
        "globaltimerhi" => "globaltimer_hi",
        "eqmask" => "lanemask_eq",
        "ltmask" => "lanemask_lt",
        "lemask" => "lanemask_le",
        "gtmask" => "lanemask_gt",
        "gemask" => "lanemask_ge",
        "cgactaid" => "cluster_ctarank",
        "virtualsmid" => "smid",
        "warp_sz" => "warpsize",
        _ => return name.replace("lanemask.", "lanemask_").replace("tid_", "tid.").replace("ctaid_", "ctaid."),
    };
    known.to_owned()
}

/// Whether a thread reads the same value every time.
pub fn is_steady(name: &str) -> bool {
    const STEADY: [&str; 12] =
        ["tid", "ntid", "ctaid", "nctaid", "laneid", "lanemask", "warpsize", "envreg", "cluster", "ncluster", "swin", "lwin"];
    STEADY.iter().any(|prefix| name.starts_with(prefix))
}

/// Makes `form` a read of that register: a constant if it is steady, else something that nothing passes.
pub fn read(form: &mut Form, name: String) {
    form.kind = Kind::Move;
    form.is_copy = is_steady(&name) && form.outputs.len() == 1;
    form.effect = if is_steady(&name) { Effect::NONE } else { Effect::FENCE };
    form.inputs = vec![Input::leaf(Leaf::named(&name))];
    form.special = Some(name.into());
}

#[test]
fn every_level_uses_one_name() {
    for spelling in ["SR_TID.X", "SR_Tid_X", "%tid.x", "llvm.nvvm.read.ptx.sreg.tid.x", "nvvm.read.ptx.sreg.tid.x"] {
        assert_eq!(name(spelling), "tid.x");
    }
    assert_eq!(name("SR_CLOCKLO"), name("%clock"));
    assert!(is_steady("envreg31") && !is_steady("clock"));
}
