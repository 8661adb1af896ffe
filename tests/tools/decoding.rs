//! Control codes, effects, blocks and occupancy against NVIDIA's own answers.

use crate::{nvidia::*, support::*};
use regex::Regex;
use serde_json::Value;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

#[test]
#[ignore = "needs NVIDIA's tools"]
fn control_codes_agree_with_the_notes_on_all_of_curand() {
    let (project, dump) = (Project::new(), curand_dump("12.8", "sm_120"));
    // Without its encodings the same dump is read from its notes.
    project.shell(&format!(r"sed -e 's|/\* 0x[0-9a-f]* \*/||' '{dump}' >notes")).exits(0);
    let tables = [&*dump, "notes"].map(|file| project.run(&["decode", file, "--format", "csv"]).exits(0).out);
    assert!(tables[0].lines().count() > 600_000 && tables[0].lines().count() == tables[1].lines().count());
    assert_eq!(tables[0].lines().zip(tables[1].lines()).find(|(bits, notes)| bits != notes), None);
}

/// What `nvdisasm -plr` says of an instruction.
#[derive(Default)]
struct Mark {
    /// Written, and read.
    sets: [BTreeSet<String>; 2],
    /// The registers that its table has a column for.
    columns: Rc<BTreeSet<String>>,
}

type Marks = BTreeMap<(String, u64), Mark>;

/// The registers written and read, from the columns of `nvdisasm -plr`.
fn life_ranges(listing: &str) -> Marks {
    let (mut marks, mut function, mut files, mut columns) = (Marks::new(), "", Vec::new(), Vec::<Vec<(usize, String)>>::new());
    let (number, mut listed) = (Regex::new(r"\d+").unwrap(), Rc::<BTreeSet<_>>::default());
    for line in listing.lines() {
        let (code, table) = line.split_once("// |").unwrap_or((line, ""));
        let (code, cells) = (code.trim(), table.split('|'));
        function = code.strip_prefix(".text.").map_or(function, |name| name.trim_end_matches(':'));
        if table.contains("GPR") {
            files = cells
                .map(|name| {
                    [("GPR", "R"), ("PRED", "P"), ("UGPR", "UR"), ("UPRED", "UP")]
                        .into_iter()
                        .find(|it| it.0 == name.trim())
                        .map_or("", |it| it.1)
                })
                .collect();
        } else if table.contains('#') {
            columns = cells
                .zip(&files)
                .map(|(cell, file)| {
                    number.find_iter(cell).map(|found| (found.end() - 1, format!("{file}{}", found.as_str()))).collect()
                })
                .collect();
            listed = Rc::new(columns.iter().flatten().map(|(_, name)| name.clone()).collect());
        } else if let Some(offset) =
            code.strip_prefix("/*").and_then(|rest| u64::from_str_radix(rest.split('*').next()?, 16).ok())
        {
            let Mark { sets, .. } =
                marks.entry((function.into(), offset)).or_insert(Mark { columns: listed.clone(), ..Mark::default() });
            for ((cell, columns), _) in cells.zip(&columns).zip(&files).filter(|(_, file)| !file.is_empty()) {
                for (at, name) in columns {
                    let mark = cell
                        .get(at.saturating_sub(name.trim_start_matches(char::is_alphabetic).len() - 1)..=*at)
                        .unwrap_or_default();
                    sets[0].extend(mark.contains(['^', 'x']).then(|| name.clone()));
                    sets[1].extend(mark.contains(['v', 'x']).then(|| name.clone()));
                }
            }
        }
    }
    marks
}

/// Why `-plr` and sassdiff rightly differ on an instruction, if they do.
fn excuse(text: &str) -> Option<&'static str> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    match () {
        () if has(&["CALL.ABS", "JMX"]) => Some("-plr does not mark the arguments of a call to code outside the listing"),
        () if has(&[" PR"]) => Some("-plr gives PR no marks"),
        () if has(&["TEX", "TLD"]) => {
            Some("-plr leaves out one of a texture fetch's results on sm_120, and the bindless handle's upper half")
        }
        () => None,
    }
}

/// What `decode` says an instruction writes and reads. `-plr` does not look into a callee: it marks a call with the
/// calling convention, as far as its table and the kernel's allocation go. It has no columns for convergence barriers
/// or the carry flag.
fn effects(kernel: &Value, instruction: &Value, mark: &Mark) -> [BTreeSet<String>; 2] {
    let is_allocated =
        |name: &str| name.strip_prefix('R').is_none_or(|number| number.parse().ok() < kernel["metrics"]["registers"].as_u64());
    ["writes", "reads"].map(|field| {
        let convention = if instruction["flow"] == "call" { items(&kernel["convention"][field]) } else { &[] };
        let convention = convention.iter().map(string).filter(|&name| mark.columns.contains(name) && is_allocated(name));
        items(&instruction[field])
            .iter()
            .map(string)
            .filter(|name| !name.starts_with(['B', 'C']))
            .chain(convention)
            .map(String::from)
            .collect()
    })
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn reads_and_writes_agree_with_nvdisasm() {
    let project = Project::new();
    for (release, arch) in SAMPLED {
        let (mut total, mut excused, mut unexplained) = (0, BTreeMap::<_, usize>::new(), BTreeMap::new());
        // The libraries have no sm_52, so the project's own kernels for it are counted with the rest of Maxwell.
        let twins = if arch == "sm_50" { own_cubins(release, "sm_52") } else { Vec::new() };
        for cubin in sample(release, arch).into_iter().chain(twins) {
            let marks = life_ranges(&cuda(&project, release, &format!("nvdisasm -c -plr -novliw '{cubin}'")).exits(0).out);
            let decoded = cuda(&project, release, &format!("sassdiff decode '{cubin}' --format json")).json();
            for kernel in items(&decoded["kernels"]) {
                for it in &items(&kernel["instructions"])[..kernel["metrics"]["instructions"].as_u64().unwrap() as usize] {
                    let mark = &marks[&(string(&kernel["symbol"]).into(), it["offset"].as_u64().unwrap())];
                    let (text, ours, theirs) = (string(&it["text"]), effects(kernel, it, mark), &mark.sets);
                    total += 1;
                    match excuse(text) {
                        _ if *theirs == ours => {}
                        Some(why) => *excused.entry(why).or_default() += 1,
                        None => {
                            let mnemonic = text.split(' ').find(|word| !word.starts_with('@')).unwrap();
                            unexplained.insert(mnemonic.to_owned(), format!("{text} {ours:?} {theirs:?}"));
                        }
                    }
                }
            }
        }
        let differing: usize = excused.values().sum();
        println!("{arch}: {total} instructions, {:.3}% agree; {excused:#?}", 100.0 - 100.0 * differing as f64 / total as f64);
        assert!(unexplained.is_empty() && total > 100_000 && differing * 1000 <= total, "{arch}: {unexplained:#?}");
    }
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn branches_agree_with_nvdisasm() {
    let (project, mut edges) = (Project::new(), 0);
    let (node, edge, offset) = (
        Regex::new(r#"(?m)^"([^"]+)"\n\[label="(.*)"#).unwrap(),
        Regex::new(r#"(?m)^"([^"]+)":\w+:\w+ -> "([^"]+)""#).unwrap(),
        Regex::new(r"([0-9a-f]{4,}):\\ ").unwrap(),
    );
    for (release, arch) in [("12.8", "sm_52"), ("13.0", "sm_80"), ("13.0", "sm_90"), ("13.0", "sm_120")] {
        for cubin in own_cubins(release, arch).into_iter().chain(cubins("curand", release, arch, 1_500_000)) {
            let graph = cuda(&project, release, &format!("nvdisasm -bbcfg -poff '{cubin}'")).exits(0).out;
            let decoded = cuda(&project, release, &format!("sassdiff decode '{cubin}' --format json")).json();
            for kernel in items(&decoded["kernels"]) {
                let graph = graph
                    .split("subgraph \"cluster_")
                    .find(|part| part.starts_with(&format!("{}\"", string(&kernel["symbol"]))))
                    .unwrap();
                let offsets = |label: &str| {
                    offset.captures_iter(label).map(|found| u64::from_str_radix(&found[1], 16).unwrap()).collect::<Vec<_>>()
                };
                let nodes: BTreeMap<String, Vec<u64>> =
                    node.captures_iter(graph).map(|found| (found[1].into(), offsets(&found[2]))).collect();
                let blocks = items(&kernel["blocks"]);
                let block_of = |offset: u64| blocks.iter().rfind(|block| block["offset"].as_u64().unwrap() <= offset).unwrap();
                let mut theirs = BTreeSet::new();
                for found in edge.captures_iter(graph) {
                    let (from, mut to) = (block_of(*nodes[&found[1]].last().unwrap()), nodes[&found[2]][0]);
                    // Here the NOPs after a branch stay in its block.
                    if block_of(to) == from && from["offset"] != to {
                        let mut later = items(&kernel["instructions"]).iter().filter(|it| it["offset"].as_u64() >= Some(to));
                        to = later
                            .find(|it| it["text"] != "NOP" || blocks.iter().any(|block| block["offset"] == it["offset"]))
                            .unwrap()["offset"]
                            .as_u64()
                            .unwrap();
                    }
                    // nvdisasm also ends a block at a call to the runtime, and at a reconvergence point.
                    assert!(
                        from == block_of(to) || items(&from["successors"]).contains(&to.into()),
                        "{cubin}: {from} does not lead to {to}"
                    );
                    theirs.insert((from["offset"].as_u64(), Some(to)));
                    edges += 1;
                }
                // Calls to local functions are edges here, and nvdisasm draws each function apart.
                let own: BTreeSet<u64> = nodes.values().flatten().copied().collect();
                for (from, to) in blocks
                    .iter()
                    .flat_map(|block| items(&block["successors"]).iter().map(|to| (block["offset"].as_u64(), to.as_u64())))
                {
                    let is_own = [from, to].iter().all(|offset| own.contains(&offset.unwrap()));
                    // Here a block ends at every local call, and on Maxwell nvdisasm runs on.
                    let runs_on = nodes.values().any(|node| node[1..].contains(&to.unwrap()));
                    assert!(
                        !is_own || runs_on || theirs.contains(&(from, to)),
                        "{cubin}: nvdisasm has no edge from {from:x?} to {to:x?}"
                    );
                }
            }
        }
    }
    assert!(edges > 1000, "only {edges} edges");
}

#[test]
#[ignore = "needs NVIDIA's tools"]
fn occupancy_agrees_with_cuda_occupancy_h() {
    let project = Project::new();
    let include = tools().join("13.0/targets/x86_64-linux/include");
    let table = project
        .shell(&format!("c++ -I '{}' '{}/tests/tools/occupancy.cpp' -o table; ./table", include.display(), root().display()))
        .exits(0)
        .out;
    let rows: Vec<Vec<u64>> = table.lines().map(|line| line.split(' ').map(|figure| figure.parse().unwrap()).collect()).collect();
    for threads in [32, 96, 256, 1024] {
        let rows: Vec<_> = rows.iter().filter(|row| row[1] == threads).collect();
        let kernel = |(number, row): (usize, &&Vec<u64>)| {
            let shared = row[3] + if row[0] >= 90 && row[3] > 0 { 1024 } else { 0 };
            format!(
                "Function k{number}:\nREG:{} STACK:0 SHARED:{shared}\ncode for sm_{}\nFunction : k{number}\nEXIT;\n",
                row[2], row[0]
            )
        };
        project.write("dump", rows.iter().enumerate().map(kernel).collect::<String>());
        let decoded = project.json(&["decode", "dump", "--block-size", &threads.to_string()]);
        assert!(items(&decoded["kernels"]).len() > 300);
        for kernel in items(&decoded["kernels"]) {
            let row = rows[string(&kernel["symbol"])[1..].parse::<usize>().unwrap()];
            assert_eq!(kernel["metrics"]["occupancy"], row[4], "sm, threads, registers, shared: {row:?}");
        }
    }
}
