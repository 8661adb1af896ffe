//! Any bytes, compared with themselves and with an edit of themselves. The seeds decide which parser is reached.

#![no_main]

use sassdiff::{Options, Verdict};
use std::sync::LazyLock;

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.reading.nvdisasm = Some("absent".into());
    let open = |name: &str, bytes: &[u8]| {
        std::fs::write(FOLDER.path().join(name), bytes).unwrap();
        sassdiff::open(FOLDER.path().join(name), &options)
    };
    let Ok(old) = open("old", bytes) else { return };
    if let Ok(report) = sassdiff::compare(&old, &old, &options) {
        assert!(report.kernels.iter().all(|kernel| kernel.verdict == Verdict::Identical));
    }
    // Swapping a few lines takes the matcher, the checker and the rules through whatever was parsed.
    let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    for at in (bytes.len() % 23..lines.len().saturating_sub(2)).step_by(23) {
        lines.swap(at, at + 2);
    }
    if let Ok(new) = open("new", &lines.concat()) {
        _ = sassdiff::compare(&old, &new, &options);
    }
});
