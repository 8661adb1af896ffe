//! Commands and options.

use crate::{
    engine::Options,
    input::Reading,
    model::{Class, Isa},
    policy::{FailOn, Policy},
    report::Format,
};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  sassdiff old.sass new.sass                     compare two dumps
  sassdiff old/libk.so new/libk.so --arch sm_90  compare two builds of a library
  sassdiff old new --kernel 'gemm*'              open some kernels of two folders
  sassdiff old new --report html=report.html     also write a page for the browser
  sassdiff record build && git add baselines     keep a baseline
  sassdiff check build                           gate CI against it
  sassdiff main:baselines baselines              review a pull request

Exit status: 0 passed, 1 failed the --fail-on level, 2 could not compare.";

/// Tells you what a compiler upgrade or a refactor did to your GPU machine code.
#[derive(Parser)]
#[command(name = "sassdiff", version, after_help = EXAMPLES, subcommand_negates_reqs = true, arg_required_else_help = true)]
#[command(override_usage = "sassdiff [OPTIONS] <OLD> <NEW>\n       sassdiff <COMMAND> [OPTIONS] ...")]
pub struct Arguments {
    /// Each a dump, a binary, a baseline, a folder, `-`, or REV:PATH in git
    #[arg(required = true, num_args = 1, value_name = "OLD NEW", action = clap::ArgAction::Append)]
    pub sides: Vec<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    /// List instructions with their stall, yield and barrier columns
    Decode {
        /// A dump, a binary, a folder or `-`
        file: PathBuf,
    },
    /// Find scoreboard hazards in one version
    Lint {
        /// Dumps, binaries or folders
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write the baseline
    Record {
        #[command(flatten)]
        project: Project,
    },
    /// Gate against the baseline
    Check {
        #[command(flatten)]
        project: Project,
        /// Use the baseline as it is in this git revision
        #[arg(long, value_name = "REV")]
        against: Option<String>,
    },
    /// Step through the differences from the baseline, and accept or skip each kernel
    Review {
        #[command(flatten)]
        project: Project,
    },
    /// Show a kernel's history through the baseline's commits
    Log {
        /// An id, a name, or a pattern with *
        #[arg(value_name = "KERNEL")]
        name: String,
        #[command(flatten)]
        place: Place,
    },
    /// Act as git's external diff driver
    #[command(
        after_help = "Set it up with:\n  git config diff.sassdiff.command 'sassdiff git-diff'\n  echo 'baselines/** diff=sassdiff' >> .gitattributes"
    )]
    GitDiff {
        /// What git passes: path, then file, hash and mode of each side
        #[arg(required = true, allow_hyphen_values = true)]
        arguments: Vec<PathBuf>,
    },
    /// Say what a verdict, class or rule means
    Explain {
        /// Without one, all are listed
        name: Option<String>,
    },
    /// Print the JSON Schema of --format json
    Schema {
        /// Whose output
        #[arg(default_value = "compare")]
        of: Output,
    },
    /// Print a completion script
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Output {
    /// `OLD NEW` and `check`
    Compare,
    /// `decode` and `lint`
    Decode,
}

#[derive(Args)]
pub struct Project {
    /// Dumps, binaries or folders [default: the inputs in sassdiff.yaml]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub place: Place,
}

#[derive(Args)]
pub struct Place {
    /// The baseline's folder [default: baselines]
    #[arg(long, value_name = "DIR")]
    pub baseline: Option<PathBuf>,
}

impl Place {
    pub fn folder(&self, policy: &Policy) -> PathBuf {
        self.baseline.clone().unwrap_or_else(|| policy.folder.join(policy.baseline.as_deref().unwrap_or(Path::new("baselines"))))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Shared {
    /// Only kernels with this id, symbol or name; * and ? are wildcards. Repeatable
    #[arg(long, short, global = true, value_name = "GLOB")]
    pub kernel: Vec<String>,
    /// Only this architecture; sm_90 takes in sm_90a. Repeatable
    #[arg(long, global = true, value_delimiter = ',')]
    pub arch: Vec<String>,
    /// A verdict (it or a worse one fails, as does any regression), regression, or never [default: renamed; for check, changed]
    #[arg(long, global = true, value_name = "LEVEL", hide_possible_values = true)]
    pub fail_on: Option<FailOn>,
    /// Leave these classes out of verdicts; `sassdiff explain` lists them
    #[arg(long, global = true, value_name = "CLASS,...", value_delimiter = ',', hide_possible_values = true)]
    pub ignore: Vec<Class>,
    /// text, json, markdown, html, junit or sarif; decode has csv for the last two
    #[arg(long, global = true, default_value = "text", hide_possible_values = true)]
    pub format: Format,
    /// Write the report here, and not to standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also write this report. Repeatable
    #[arg(long, global = true, value_name = "FORMAT=FILE", value_parser = extra_report)]
    pub report: Vec<(Format, PathBuf)>,
    /// Show every kernel that differs, and every row that does
    #[arg(long, global = true)]
    pub all: bool,
    /// List every pattern, down to the edits that occur once
    #[arg(long, global = true)]
    pub patterns: bool,
    /// Equal rows to show around a difference
    #[arg(long, global = true, value_name = "ROWS", default_value_t = 2)]
    pub context: usize,
    /// Columns to fill [default: the terminal's, or 120]
    #[arg(long, global = true, value_name = "COLUMNS", env = "COLUMNS", hide_env = true, value_parser = columns)]
    pub width: Option<usize>,
    /// Threads in a block, for the occupancy of kernels without launch bounds
    #[arg(long, global = true, value_name = "THREADS", value_parser = clap::value_parser!(u32).range(1..=1024))]
    pub block_size: Option<u32>,
    /// Read text as sass, ptx, amdgcn, r600 or nvvm [default: told from the content]
    #[arg(long, global = true, hide_possible_values = true)]
    pub isa: Option<Isa>,
    /// NVIDIA's disassembler [default: found by CUDA_HOME, CUDA_PATH, then PATH]
    #[arg(long, global = true, value_name = "FILE")]
    pub nvdisasm: Option<PathBuf>,
    /// The policy file [default for baseline commands: the nearest sassdiff.yaml]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Threads to work with [default: one a core]
    #[arg(long, short, global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

fn extra_report(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, file) =
        text.split_once('=').filter(|(_, file)| !file.is_empty()).ok_or("write it as FORMAT=FILE, such as html=report.html")?;
    Ok((Format::from_str(format, false).map_err(|_| "the formats are text, json, markdown, html, junit and sarif")?, file.into()))
}

/// Some shells export an empty `COLUMNS`, which must not stop a comparison. Zero means not set.
fn columns(text: &str) -> Result<usize, std::num::ParseIntError> {
    if text.is_empty() { Ok(0) } else { text.parse() }
}

impl Shared {
    /// Only a policy that is named applies to files that are compared in passing.
    pub fn named_policy(&self) -> crate::Result<Policy> {
        self.config.as_deref().map_or_else(|| Ok(Policy::default()), |path| Policy::find(Some(path)))
    }

    pub fn options(&self, policy: Policy, fail_on: FailOn) -> Options {
        Options {
            reading: Reading { isa: self.isa, archs: self.arch.clone(), nvdisasm: self.nvdisasm.clone() },
            kernels: self.kernel.iter().cloned().map(Into::into).collect(),
            ignore: self.ignore.clone(),
            fail_on: self.fail_on.or(policy.fail_on).unwrap_or(fail_on),
            block_size: self.block_size,
            detail: self.detail(),
            policy: if self.fail_on.is_some() { policy.without_levels() } else { policy },
            is_gate: false,
        }
    }

    /// A command line that a shell will take as it is, with the options that choose what is read.
    pub fn command_line(&self, words: &[&Path], with_kernels: bool) -> String {
        let mut words: Vec<String> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        let mut option = |name: &str, value: String| words.extend([name.into(), value]);
        self.arch.iter().for_each(|arch| option("--arch", arch.clone()));
        self.kernel.iter().filter(|_| with_kernels).for_each(|kernel| option("--kernel", kernel.clone()));
        self.isa.iter().filter_map(ValueEnum::to_possible_value).for_each(|isa| option("--isa", isa.get_name().into()));
        self.nvdisasm.iter().for_each(|path| option("--nvdisasm", path.to_string_lossy().into()));
        self.config.iter().for_each(|path| option("--config", path.to_string_lossy().into()));
        format!("sassdiff {}", shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
    }
}
