//! Runs the real program in a temporary project.

#![allow(dead_code, reason = "each of the two test programs uses its own part")]

use serde_json::Value;
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The path of a file under `testcases/`.
pub fn case(name: &str) -> String {
    root().join("testcases").join(name).to_str().unwrap().into()
}

pub fn text(name: &str) -> String {
    fs::read_to_string(case(name)).unwrap()
}

/// The paths in a folder, sorted.
pub fn list(folder: impl AsRef<Path>) -> Vec<String> {
    let mut paths: Vec<String> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().into()).collect();
    paths.sort();
    paths
}

/// `text` with the first `from` replaced, which must be there.
#[track_caller]
pub fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "`{from}` is not in the text");
    text.replacen(from, to, 1)
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A program that refuses its input early closes the pipe.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code().unwrap_or_else(|| panic!("it was killed: {err}")), out, err }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{:.3000}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.out.contains(words) || self.err.contains(words), "`{words}` is not in:\n{:.3000}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|why| panic!("{why}: {}", self.err))
    }
}

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs in the project, with nothing of the user's colours, git or CUDA, and `sassdiff` on the path.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let own = Path::new(env!("CARGO_BIN_EXE_sassdiff")).parent().unwrap().to_owned();
        let path =
            std::env::join_paths([own].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap()))).unwrap();
        for name in ["COLUMNS", "NO_COLOR", "CLICOLOR_FORCE", "CUDA_HOME", "CUDA_PATH", "GIT_DIR"] {
            command.env_remove(name);
        }
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.org");
            command.env(format!("GIT_{role}_DATE"), "2026-01-02T03:04:05Z");
        }
        command
            .current_dir(self.0.path())
            .env("PATH", path)
            .env("GIT_CONFIG_GLOBAL", self.path("no-config"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &[&str], input: &str) -> Run {
        Run::of(self.command(env!("CARGO_BIN_EXE_sassdiff")).args(arguments), input)
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[arguments, &["--format", "json"]].concat()).json()
    }

    #[track_caller]
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.command("sh").args(["-ec", script]), "")
    }
}

/// The report on two texts.
#[track_caller]
pub fn compare(old: impl AsRef<[u8]>, new: impl AsRef<[u8]>) -> Value {
    Project::new().write("old", old).write("new", new).json(&["old", "new"])
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn verdicts(report: &Value) -> Vec<&str> {
    items(&report["kernels"]).iter().map(|kernel| string(&kernel["verdict"])).collect()
}

/// Every class of every row of every kernel.
pub fn classes(report: &Value) -> Vec<&str> {
    let rows = items(&report["kernels"]).iter().flat_map(|kernel| items(&kernel["changes"]));
    rows.flat_map(|row| items(&row["classes"])).map(string).collect()
}

pub fn regressions(report: &Value) -> Vec<&Value> {
    let findings = items(&report["kernels"]).iter().flat_map(|kernel| items(&kernel["findings"]));
    findings.filter(|finding| finding["level"] == "regression").collect()
}

pub fn rules(report: &Value) -> Vec<&str> {
    regressions(report).into_iter().map(|finding| string(&finding["rule"])).collect()
}

/// One instruction of `decode`'s JSON in CuAssembler's spelling, whose control code is easy to edit.
pub fn prefixed(instruction: &Value) -> String {
    let barrier = |name: &str| instruction[name].as_u64().map_or("-".into(), |barrier| barrier.to_string());
    let wait =
        |barrier: u64| if items(&instruction["wait"]).contains(&barrier.into()) { barrier.to_string() } else { "-".into() };
    let (waits, yields) = ((0..6).map(wait).collect::<String>(), if instruction["yield"] == true { '-' } else { 'Y' });
    let (stall, offset) = (instruction["stall"].as_u64().unwrap(), instruction["offset"].as_u64().unwrap());
    let text = string(&instruction["text"]).split(" (*").next().unwrap();
    format!(
        "[B{waits}:R{}:W{}:{yields}:S{stall:02}] /*{offset:04x}*/ {text} ;\n",
        barrier("read_barrier"),
        barrier("write_barrier")
    )
}

/// A whole listing of such instructions.
pub fn listing(arch: &str, instructions: &[Value]) -> String {
    format!("code for {arch}\nFunction : kernel\n{}", instructions.iter().map(prefixed).collect::<String>())
}
