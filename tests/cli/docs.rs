//! The manual says what the program does.

use crate::support::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(root().join(name)).unwrap()
}

/// Runs each `$` line of a page's `console` blocks, and expects every line after it in the output.
pub fn follow(name: &str, project: &Project) -> usize {
    let (page, mut commands) = (page(name), 0);
    for block in page.split("```console\n").skip(1).map(|block| format!("\n{}", block.split("```").next().unwrap())) {
        for step in block.split("\n$ ").skip(1) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            let run = project.shell(&command.replace("cargo run --release --", "sassdiff"));
            assert_ne!(run.status, 2, "{command}: {}", run.err);
            expected.lines().filter(|line| line.trim() != "...").fold(run, |run, line| run.says(line));
            commands += 1;
        }
    }
    commands
}

#[cfg(unix)]
#[test]
fn the_readme_and_the_upgrade_walkthrough_run() {
    for name in ["README.md", "docs/upgrade.md"] {
        let project = Project::new();
        project.shell(&format!("ln -s '{}' testcases", case(""))).exits(0);
        assert!(follow(name, &project) > 0);
    }
}

#[test]
fn every_verdict_class_and_rule_is_in_the_manual() {
    let manual = page("docs/verdicts.md") + &page("docs/findings.md");
    for line in Project::new().run(&["explain"]).out.lines().filter(|line| !line.starts_with(' ')) {
        assert!(manual.contains(&format!("`{}`", line.split(' ').next().unwrap())), "{line}");
    }
}

#[test]
fn the_example_policy_is_valid() {
    let (project, manual) = (Project::new(), page("docs/baselines.md"));
    project.write("sassdiff.yaml", manual.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap());
    project.run(&["record", &case("12.8/saxpy.sm_90.sass")]).exits(0);
}
