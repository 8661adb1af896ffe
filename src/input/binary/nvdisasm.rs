//! Runs NVIDIA's disassembler, as seldom and on as little as possible: each distinct word is asked about once.

use super::Code;
use crate::{
    cleanup::{self, lock},
    error::{Error, Result},
    isa::sass::{
        self,
        raw::{Dictionary, Page},
        words::{self, Word},
    },
};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::{
    env,
    io::{self, Read, Seek, Write},
    path::PathBuf,
    process::{Command, Stdio},
};

/// Starting the tool costs as much as about this many words.
const LEAST_WORDS: usize = 12_000;
/// Its memory grows with its input.
const MOST_WORDS: usize = 150_000;

const INSTALL: &str = "Install it with the CUDA Toolkit or `pip install nvidia-cuda-nvdisasm`, or name it with --nvdisasm";

pub struct Disassembler(PathBuf);

impl Disassembler {
    /// Nothing is run, and nothing need be there, until there is code to disassemble.
    pub fn find(named: Option<PathBuf>) -> Self {
        let name = format!("nvdisasm{}", env::consts::EXE_SUFFIX);
        let homes = ["CUDA_HOME", "CUDA_PATH"]
            .into_iter()
            .filter_map(env::var_os)
            .map(|home| PathBuf::from(home).join("bin").join(&name));
        Self(named.or_else(|| homes.into_iter().find(|path| path.is_file())).unwrap_or_else(|| name.clone().into()))
    }

    pub fn dictionary(&self, arch: &str, code: &[&Code]) -> Result<Dictionary> {
        let mut dictionary = Dictionary::default();
        for code in code {
            dictionary.note(&code.bytes()?, sass::generation(arch));
        }
        let (count, threads) = (dictionary.words.len(), rayon::current_num_threads());
        let runs = if count <= MOST_WORDS * threads {
            (count / LEAST_WORDS).clamp(1, threads)
        } else {
            count.div_ceil(MOST_WORDS).next_multiple_of(threads)
        };
        dictionary.page_size = count.div_ceil(runs).max(1);
        let style = ProgressStyle::with_template("disassembling {msg} {bar:30} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = ProgressBar::new(count as u64).with_style(style).with_message(arch.to_owned());
        progress.tick();
        let page = |words: &[Word]| self.page(arch, words).inspect(|_| progress.inc(words.len() as u64));
        let pages: Result<_> = std::mem::take(&mut dictionary.words).par_chunks(dictionary.page_size).map(page).collect();
        progress.finish_and_clear();
        dictionary.pages = pages?;
        Ok(dictionary)
    }

    fn page(&self, arch: &str, words: &[Word]) -> Result<Page> {
        let (tool, generation) = (self.0.display(), sass::generation(arch));
        let prepare = || {
            let mut file = cleanup::temporary_file(&env::temp_dir())?;
            file.write_all(&words::join(words, generation))?;
            io::Result::Ok((file, tempfile::tempfile()?))
        };
        let (file, mut errors) = prepare().map_err(Error::io("a temporary file"))?;
        let suffix = if arch.ends_with('a') && generation >= 90 { "a" } else { "" };
        let mut command = Command::new(&self.0);
        command.args(["-b", &format!("SM{generation}{suffix}"), "-ndf", "-novliw"]).arg(file.path());
        let mut run = || {
            let child = cleanup::spawn(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors.try_clone()?))?;
            let (output, mut listing, mut complaint) = (lock(&child).stdout.take(), Vec::new(), Vec::new());
            output.map(|mut output| output.read_to_end(&mut listing)).transpose()?;
            let status = lock(&child).wait()?;
            errors.rewind().and_then(|()| errors.read_to_end(&mut complaint))?;
            io::Result::Ok((status, listing, complaint))
        };
        let (status, listing, complaint) = run().map_err(|why| {
            Error::Tool(format!("reading a binary needs nvdisasm, and `{tool}` cannot be run: {why}. {INSTALL}"))
        })?;
        let complaint = String::from_utf8_lossy(&complaint);
        if complaint.contains("is not defined for option") {
            let release = if generation < 75 { "CUDA 12" } else { "a newer CUDA" };
            return Err(Error::Tool(format!(
                "`{tool}` does not know {arch}. Install the nvdisasm of {release} and name it with --nvdisasm, or choose with --arch"
            )));
        }
        Page::parse(&String::from_utf8_lossy(&listing), words.len()).filter(|_| status.success()).ok_or_else(|| {
            let said = complaint.lines().next().unwrap_or("it gave no reason");
            Error::Tool(format!("`{tool}` failed on {arch} code ({status}): {said}. Install the nvdisasm of the CUDA release that built it, or a newer one"))
        })
    }
}
