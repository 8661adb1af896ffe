use super::{Context, Finding, Rule, Threshold};
use crate::{
    analysis::LoopMetrics,
    model::{Level, Pair},
};
use std::collections::BTreeMap;

pub const RULE: Rule = Rule {
    name: "unrolling",
    meaning: "A loop does less of the same work per trip. Of a main loop and its remainders the widest is compared; more is a note.",
    threshold: Threshold::ANY,
    check,
};

type Work = [u64; 9];

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The smallest unit of a loop's work, and how many units a trip does. Bytes count in words where they can.
fn factor(work: Work) -> Option<(Work, u64)> {
    let in_words = work[..4].iter().all(|bytes| bytes % 4 == 0);
    let units = work.iter().enumerate().map(|(at, &amount)| if at < 4 && in_words { amount / 4 } else { amount }).fold(0, gcd);
    (units > 0).then(|| (work.map(|amount| amount / units), units))
}

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let widest = context.metrics.map(|metrics| {
        let mut widest: BTreeMap<Work, (u64, &LoopMetrics)> = BTreeMap::new();
        for it in metrics.loops.iter().flatten().filter(|it| it.is_innermost) {
            let Some((unit, units)) = factor(it.tally.work()) else { continue };
            let best = widest.entry(unit).or_insert((units, it));
            *best = if units > best.0 { (units, it) } else { *best };
        }
        widest
    });
    let total = context.tallies.map(|tally| tally.work());
    // How many units of this work the old kernel spells out beyond the new one, if that is all that differs.
    let lost = |unit: &Work| {
        let differences = total.old.iter().zip(total.new).zip(unit).filter(|&(_, &amount)| amount > 0);
        differences.map(|((old, new), amount)| old.saturating_sub(new) / amount).min().unwrap_or(0)
    };
    let mut findings = Vec::new();
    for (unit, &(units, it)) in &widest.new {
        let (figures, words) = match widest.old.get(unit) {
            Some(&(old, _)) => (Pair::new(old, units), ""),
            None if lost(unit) >= units && !context.loops.iter().any(|loops| loops.new.start == it.start) => {
                (Pair::new(units + lost(unit), units), ", and was no loop before")
            }
            None => continue,
        };
        let common = gcd(figures.old, figures.new);
        let figures = figures.map(|units| units / common);
        // With no less of the work in the kernel, the main loop was unrolled completely and this is its remainder.
        let level = match threshold.fall(figures) {
            Some(Level::Regression) if lost(unit) > 0 => Level::Regression,
            Some(Level::Improvement) => Level::Note,
            _ => continue,
        };
        let message = format!("work per trip {}x → {}x{words}", figures.old, figures.new);
        findings.push(Finding::new(&RULE, level, message).figures(figures).at(context.subjects.new, Some(it.start)));
    }
    findings
}
