use super::{Finding, Rule, Threshold};
use crate::model::{Header, Level};

pub const RULE: Rule = Rule {
    name: "kernel-removed",
    meaning: "A kernel, or a whole architecture, is gone.",
    threshold: Threshold::ANY,
    check: |_, _| Vec::new(),
};

/// A device function that is gone has usually been inlined, which is only worth a note.
pub fn finding(header: &Header, is_whole_architecture: bool) -> Finding {
    let (level, message) = match header.is_function {
        _ if is_whole_architecture => (Level::Regression, format!("there is no code for {} any more", header.arch)),
        true => (Level::Note, "this device function is gone".into()),
        false => (Level::Regression, "this kernel is gone".into()),
    };
    Finding::new(&RULE, level, message).figures(crate::model::Pair::new(1, 0))
}
