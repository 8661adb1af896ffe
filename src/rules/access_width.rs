use super::{Context, Finding, Rule, Threshold};
use crate::{analysis::Tally, model::Level};

pub const RULE: Rule = Rule {
    name: "access-width",
    meaning: "The same data moves in narrower loads or stores.",
    threshold: Threshold { percent: 10, minimum: 1 },
    check,
};

fn widths(counts: &[u32; 7]) -> String {
    let present = counts.iter().enumerate().rev().filter(|&(_, &count)| count > 0);
    present.map(|(width, count)| format!("{count} × {} bytes", 1 << width)).collect::<Vec<_>>().join(" + ")
}

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    let mut findings = Vec::new();
    // Local memory is the business of `spills`.
    for (traffic, name) in Tally::TRAFFIC.iter().enumerate().filter(|(_, name)| !name.starts_with("local")) {
        let moves_same_data = |tallies: &crate::model::Pair<&Tally>| tallies.agree(|tally| tally.bytes(traffic));
        let whole = Some(context.tallies).filter(moves_same_data);
        let loops = context.loops.iter().map(|loops| loops.map(|it| &it.tally)).filter(moves_same_data);
        let changed = loops.chain(whole).filter_map(|tallies| {
            let counts = tallies.map(|tally| u64::from(tally.count(traffic)));
            Some((threshold.rise(counts)?, counts, tallies))
        });
        let Some((level, counts, tallies)) =
            changed.min_by_key(|&(level, counts, _)| (level, std::cmp::Reverse(counts.old.abs_diff(counts.new))))
        else {
            continue;
        };
        let message = format!("{name} {} → {}", widths(&tallies.old.accesses[traffic]), widths(&tallies.new.accesses[traffic]));
        let gained = |bytes: u16| tallies.map(|tally| tally.accesses[traffic][bytes.clamp(1, 64).ilog2() as usize]);
        let is_gained = |instruction: &_| {
            Tally::traffic(instruction).is_some_and(|(it, bytes)| it == traffic && gained(bytes).new > gained(bytes).old)
        };
        // When the whole kernel moves the same data in no more accesses, a loop's share says little.
        let is_offset =
            level == Level::Regression && whole.is_some_and(|whole| whole.new.count(traffic) <= whole.old.count(traffic));
        findings.extend((!is_offset).then(|| context.place(Finding::new(&RULE, level, message).figures(counts), is_gained)));
    }
    findings
}
