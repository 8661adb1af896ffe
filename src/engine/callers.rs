//! A kernel whose callee changed has changed. Where the input does not name the callee, any could be it.

use super::judge::Judged;
use crate::{
    input::{Entry, Input},
    model::{Form, Verdict},
    names,
};
use foldhash::{HashMap, HashSet};

/// What is compared for its callers' sake though the options leave it out: device functions and launched kernels.
pub struct Called<'i>(HashSet<&'i str>);

impl<'i> Called<'i> {
    pub fn new(input: &'i Input) -> Self {
        Self(input.entries.iter().flat_map(|entry| &entry.header.callees).map(String::as_str).collect())
    }

    pub fn has(&self, entry: &Entry) -> bool {
        entry.header.is_function || self.0.contains(&*names::as_called(&entry.header.symbol))
    }
}

pub fn blame(judged: &mut [Judged]) {
    let mut callers: HashMap<String, Vec<usize>> = HashMap::default();
    for (at, it) in judged.iter().enumerate() {
        it.callees.iter().for_each(|callee| callers.entry(callee.clone()).or_default().push(at));
    }
    if callers.is_empty() {
        return;
    }
    let symbol = |entry: Option<&Entry>| entry.map(|entry| names::as_called(&entry.header.symbol).into_owned());
    let symbols: Vec<_> = judged.iter().map(|it| it.entries.map(symbol)).collect();
    let known: HashSet<&String> = symbols.iter().filter_map(|it| it.old.as_ref()).collect();
    // Functions pair by body too, so a name that both sides have may now stand for another function's code.
    let is_reassigned =
        |at: usize| symbols[at].old != symbols[at].new && symbols[at].new.as_ref().is_some_and(|new| known.contains(new));
    let mut changed: Vec<usize> =
        (0..judged.len()).filter(|&at| judged[at].report.verdict == Verdict::Changed || is_reassigned(at)).collect();
    while let Some(callee) = changed.pop() {
        let name = names::shorten(&judged[callee].report.name, 80).into_owned();
        // A kernel can be launched from another, but only by its name.
        let unnamed = judged[callee].report.device_function.then_some((Form::UNNAMED, "may call"));
        for (key, verb) in symbols[callee].new.as_deref().map(|symbol| (symbol, "calls")).into_iter().chain(unnamed) {
            for caller in callers.remove(key).unwrap_or_default().into_iter().filter(|&caller| caller != callee) {
                let report = &mut judged[caller].report;
                let reason = format!("it {verb} {name}, which changed");
                report.reasons.extend((report.reasons.last() != Some(&reason)).then_some(reason));
                changed.extend((report.verdict < Verdict::Changed).then_some(caller));
                report.verdict = report.verdict.max(Verdict::Changed);
            }
        }
    }
}
