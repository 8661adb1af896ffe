//! Why a comparison could not be made. Every message names the place and the way out.

use std::{fmt::Display, io};

/// The result of anything that reads users' files.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A reason to exit with status 2.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused.
    #[error("{path}: {source}")]
    Io {
        /// The file or stream.
        path: String,
        /// What the system said.
        source: io::Error,
    },
    /// A file holds something that cannot be trusted.
    #[error("{path}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    Input {
        /// The file, with the archive member or revision where there is one.
        path: String,
        /// Counted from 1.
        line: Option<usize>,
        /// What is wrong, and what to do about it.
        message: String,
    },
    /// `nvdisasm` is missing, unsuitable, or failed.
    #[error("{0}")]
    Tool(String),
    /// The request cannot be met with these inputs.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub(crate) fn input(path: impl Display, message: impl Display) -> Self {
        Self::Input { path: path.to_string(), line: None, message: message.to_string() }
    }

    pub(crate) fn yaml(path: impl Display, why: &serde_yaml::Error) -> Self {
        let message = why.to_string().split(" at line ").next().unwrap_or_default().to_owned();
        Self::Input { path: path.to_string(), line: why.location().map(|place| place.line()), message }
    }

    /// For `map_err`.
    pub(crate) fn io(path: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_string(), source }
    }
}

/// A problem in a text, found by a reader that does not know which file the text came from.
#[derive(Debug)]
pub(crate) struct Fault {
    pub line: usize,
    pub message: String,
}

impl Fault {
    pub fn new(line: usize, message: impl Display) -> Self {
        Self { line, message: message.to_string() }
    }

    pub fn within(self, path: impl Display) -> Error {
        Error::Input { path: path.to_string(), line: Some(self.line), message: self.message }
    }
}
