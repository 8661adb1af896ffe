//! Each report format, from the one model.

use crate::support::*;

fn in_testcases(arguments: &str) -> Run {
    Project::new().shell(&format!("cd '{}'; sassdiff {arguments}", case("")))
}

#[test]
fn terminal_reports() {
    insta::assert_snapshot!("narrow", in_testcases("12.8/saxpy.sm_120.sass 13.0/saxpy.sm_120.sass --width 80").exits(1).out);
    insta::assert_snapshot!(
        "wide",
        in_testcases("rules/access-width/old.sass rules/access-width/new.sass --width 160").exits(1).out
    );
    insta::assert_snapshot!("summary", in_testcases("12.8 13.0").exits(1).out);
    insta::assert_snapshot!("markdown", in_testcases("rules/fp64/old.sass rules/fp64/new.sass --format markdown").exits(1).out);
}

#[test]
fn colour_only_when_wanted() {
    let pair = "12.8/saxpy.sm_120.sass 13.0/saxpy.sm_120.sass";
    let coloured = in_testcases(&format!("{pair} --color always")).says("\x1b[").out;
    let stripped = regex::Regex::new(r"\x1b\[[0-9;]*m").unwrap().replace_all(&coloured, "");
    assert_eq!(stripped.split_whitespace().collect::<Vec<_>>(), in_testcases(pair).out.split_whitespace().collect::<Vec<_>>());
    assert!(
        !Project::new().shell(&format!("cd '{}'; NO_COLOR=1 CLICOLOR_FORCE=1 sassdiff {pair}", case(""))).out.contains('\x1b')
    );
}

#[test]
fn one_run_writes_every_format_as_a_run_of_its_own_would_with_any_jobs() {
    let (project, old, new) = (Project::new(), case("12.8"), case("13.0"));
    let formats = ["text", "json", "markdown", "html", "junit", "sarif"];
    let extra: Vec<String> = formats.iter().map(|format| format!("--report={format}={format}")).collect();
    project.run(&[&[&*old, &new, "--jobs", "4"], &extra.iter().map(String::as_str).collect::<Vec<_>>()[..]].concat()).exits(1);
    for format in formats {
        assert!(project.read(format) == project.run(&[&old, &new, "--jobs", "1", "--format", format]).out, "{format}");
    }
}

#[test]
fn junit_fails_exactly_when_the_gate_does() {
    let project = Project::new();
    for level in ["renamed", "changed", "never"] {
        let run =
            project.run(&[&case("12.8"), &case("13.0"), "--fail-on", level, "--format", "junit", "--report", "json=report"]);
        let (xml, report) = (
            roxmltree::Document::parse(&run.out).unwrap(),
            serde_json::from_str::<serde_json::Value>(&project.read("report")).unwrap(),
        );
        let failing: Vec<bool> = xml
            .descendants()
            .filter(|it| it.has_tag_name("testcase"))
            .map(|case| case.children().any(|it| it.has_tag_name("failure")))
            .collect();
        assert_eq!(failing, items(&report["kernels"]).iter().map(|kernel| kernel["fails"] == true).collect::<Vec<_>>());
        assert_eq!(failing.contains(&true), run.status == 1);
    }
}

#[test]
fn sarif_points_at_the_source_or_else_the_baseline() {
    let place = |run: Run| run.json()["runs"][0]["results"][0]["locations"][0]["physicalLocation"].take();
    let sourced = place(in_testcases("rules/fp64/old.sass rules/fp64/new.sass --format sarif"));
    assert_eq!(
        (string(&sourced["artifactLocation"]["uri"]), &sourced["region"]["startLine"]),
        ("rules/fp64/kernel.cu", &5.into())
    );
    let project = crate::baselines::recorded();
    crate::baselines::change_saxpy(&project);
    assert!(
        string(&place(project.run(&["check", "build", "--format", "sarif"]))["artifactLocation"]["uri"])
            .starts_with("baselines/sm_90/saxpy-")
    );
}

#[test]
fn markdown_fits_a_comment_and_says_what_it_left_out() {
    let many = |dump: String| (0..400).map(|number| dump.replace("_Z6reduce", &format!("_Z6r{number:05}"))).collect::<String>();
    let project = Project::new();
    project.write("old", many(text("12.8/reduce.sm_120.sass"))).write("new", many(text("13.0/reduce.sm_120.sass")));
    assert!(project.run(&["old", "new", "--format", "markdown"]).says("Left out to fit").out.len() < 65_536);
}

#[test]
fn names_stay_text() {
    let name = "=x</script><img/src=a>|*_&`\x1b[31m";
    let project = Project::new();
    project
        .write("old", text("12.8/saxpy.sm_120.sass").replace("_Z5saxpyfPKfPfj", name))
        .write("new", text("13.0/saxpy.sm_120.sass").replace("_Z5saxpyfPKfPfj", name));
    for (command, format) in [
        ("old", "text"),
        ("old", "markdown"),
        ("old", "html"),
        ("old", "junit"),
        ("decode", "text"),
        ("decode", "markdown"),
        ("decode", "html"),
        ("decode", "csv"),
    ] {
        let out = project.run(&[command, "new", "--format", format]).out;
        assert!(!out.is_empty() && !out.contains('\x1b'), "{format}");
        assert!(["text", "csv"].contains(&format) || !out.contains("<img"), "{format}");
    }
    project.run(&["decode", "new", "--format", "csv"]).says("\n'=x").says(",'@P0 EXIT,");
    assert_eq!(project.json(&["old", "new"])["kernels"][0]["name"], name);
}

#[test]
fn the_published_schemas_are_current() {
    for output in ["compare", "decode"] {
        let path = format!("docs/schema/{output}.json");
        let published = std::fs::read_to_string(root().join(&path)).unwrap().replace('\r', "");
        assert!(published == Project::new().run(&["schema", output]).out, "run `cargo run -- schema {output} > {path}`");
    }
}
