use super::{Context, Finding, Rule, Threshold};
use crate::{
    analysis::{LoopMetrics, Subject, Tally, scoreboard},
    model::{Kind, Level, Pair},
};
use foldhash::HashMap;

pub const RULE: Rule = Rule {
    name: "early-wait",
    meaning: "In a loop, the issue cycles that cover a global load's latency fall by half and by 16 or more, or asynchronous work is serialised.",
    threshold: Threshold { percent: 50, minimum: 16 },
    check,
};

fn check(context: &Context, threshold: Threshold) -> Vec<Finding> {
    loads(context, threshold).into_iter().chain(serialised(context)).collect()
}

fn is_global_load(subject: &Subject, index: u32) -> bool {
    Tally::traffic(subject.at(index)).is_some_and(|(traffic, _)| traffic == 0)
}

/// For each loop, by its start: the least cycles from each of its global loads to a wait for it, and that load.
fn cover(subject: &Subject, loops: &[LoopMetrics]) -> HashMap<u32, Vec<(u64, u32)>> {
    let mut clock = vec![0];
    subject
        .kernel
        .instructions
        .iter()
        .for_each(|instruction| clock.push(clock[clock.len() - 1] + u64::from(instruction.cycles())));
    let mut least: HashMap<u32, (u32, u64)> = HashMap::default();
    for (waiter, cover) in subject.waits().all().filter(|(_, cover)| !cover.is_read && is_global_load(subject, cover.producer)) {
        let load = cover.producer;
        let Some(around) = subject.loop_of(load).filter(|&it| subject.loop_of(waiter) == Some(it)) else { continue };
        let start = subject.graph.blocks[subject.loops.all[around].header as usize].range.start;
        let trip = u64::from(loops[loops.partition_point(|it| it.start < start)].tally.cycles);
        let (from, to) = (clock[load as usize], clock[waiter as usize]);
        let cycles = if waiter > load { to - from } else { trip.saturating_sub(from - to) };
        least.entry(load).and_modify(|known| known.1 = known.1.min(cycles)).or_insert((start, cycles));
    }
    let mut by_loop: HashMap<u32, Vec<(u64, u32)>> = HashMap::default();
    least.into_iter().for_each(|(load, (start, cycles))| by_loop.entry(start).or_default().push((cycles, load)));
    by_loop.values_mut().for_each(|loads| loads.sort_unstable());
    by_loop
}

/// Loads trade places freely, so it is the loop's typical load that is compared, and not each with itself.
fn loads(context: &Context, threshold: Threshold) -> Option<Finding> {
    let loops: Vec<_> =
        context.loops.iter().filter(|loops| loops.old.tally.count(0) > 0 && loops.agree(|it| it.tally.bytes(0))).collect();
    if loops.is_empty() {
        return None;
    }
    let covers = context
        .subjects
        .zip(context.metrics)
        .map(|(subject, metrics)| cover(subject, metrics.loops.as_deref().unwrap_or_default()));
    let fallen = loops.into_iter().filter_map(|loops| {
        let loads = covers.as_ref().zip(*loops).map(|(covers, it)| covers.get(&it.start)).complete()?;
        let cycles = loads.map(|loads| loads.iter().map(|&(cycles, _)| cycles).sum::<u64>() / loads.len() as u64);
        // Where one load was already waited for at once, the trip was exposed to the latency before.
        let was_covered = loads.old[0].0 >= u64::from(threshold.minimum)
            || loads.old.len() > 1 && loads.new.iter().all(|&(it, _)| 2 * it <= cycles.old);
        (threshold.fall(cycles) == Some(Level::Regression) && was_covered).then_some((cycles, loads.new[0].1))
    });
    let (cycles, load) = fallen.max_by_key(|(cycles, _)| cycles.old - cycles.new)?;
    let message = format!("cycles from a global load to its wait {} → {}", cycles.old, cycles.new);
    Some(Finding::new(&RULE, Level::Regression, message).figures(cycles).at(context.subjects.new, Some(load)))
}

/// Waits that leave nothing asynchronous in flight, for the same amount of asynchronous work.
fn serialised(context: &Context) -> Option<Finding> {
    let work = context.count(|instruction| instruction.form.timing.asynchronous);
    if work.either(|count| count == 0) {
        return None;
    }
    let drains: Pair<Vec<u32>> = context.subjects.map(|subject| {
        let in_flight = scoreboard::in_flight(subject.kernel, &subject.graph);
        let drains = subject.waits().all().filter(|(waiter, cover)| {
            subject.at(cover.producer).form.timing.asynchronous
                && subject.at(*waiter).form.kind == Kind::Wait
                && in_flight[*waiter as usize] == 0
        });
        let mut drains: Vec<u32> = drains.map(|(waiter, _)| waiter).collect();
        drains.dedup();
        drains
    });
    let counts = drains.as_ref().map(|drains| drains.len() as u64);
    let looped =
        context.subjects.zip(drains.as_ref()).map(|(subject, drains)| drains.iter().filter(|&&at| subject.depth(at) > 0).count());
    if counts.new * work.old <= counts.old * work.new && (looped.old > 0 || looped.new == 0) {
        return None;
    }
    let place = drains.new.iter().copied().max_by_key(|&at| (context.subjects.new.depth(at), std::cmp::Reverse(at)));
    let message = format!(
        "waits that drain all asynchronous work {} → {}, of which in loops {} → {}",
        counts.old, counts.new, looped.old, looped.new
    );
    Some(Finding::new(&RULE, Level::Regression, message).figures(counts).at(context.subjects.new, place))
}
