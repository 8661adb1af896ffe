//! The file that says which format a baseline has and which kernel files belong to it.

use super::{MARK, text_of};
use crate::{
    error::{Error, Result},
    input::File,
};
use serde::{Deserialize, Serialize};

pub const NAME: &str = "manifest.yaml";
const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    format: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub toolchain: Option<String>,
    /// Set while kernel files are being replaced, so that a mixture of old and new never passes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
    pub kernels: Vec<String>,
}

/// `folder/name.yaml`, in characters that cannot lead anywhere else.
fn is_ours(path: &str) -> bool {
    let is_plain =
        |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    path.strip_suffix(".yaml")
        .and_then(|path| path.split_once('/'))
        .is_some_and(|(folder, name)| is_plain(folder) && is_plain(name))
}

impl Manifest {
    pub fn new(toolchain: Option<String>, mut kernels: Vec<String>, incomplete: bool) -> Self {
        kernels.sort();
        kernels.dedup();
        Self { format: FORMAT, toolchain, incomplete, kernels }
    }

    pub fn read(file: &File) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = text_of(file)?;
        if !text.starts_with(MARK) {
            return Err(Error::input(&file.name, "sassdiff did not write this file. Choose another folder with --baseline"));
        }
        let manifest = serde_yaml::from_str::<Self>(&text);
        let format =
            manifest.as_ref().map(|it| it.format).ok().or_else(|| Some(serde_yaml::from_str::<Version>(&text).ok()?.format));
        if let Some(format) = format.filter(|&format| format != FORMAT) {
            return Err(Error::input(
                &file.name,
                format!("this baseline has format {format}, and this sassdiff reads format {FORMAT}. Upgrade sassdiff"),
            ));
        }
        let manifest = manifest.map_err(|why| Error::yaml(&file.name, &why))?;
        match manifest.kernels.iter().find(|path| !is_ours(path)) {
            Some(path) => {
                Err(Error::input(&file.name, format!("`{path}` is not the name of a kernel file. Restore the manifest from git")))
            }
            None => Ok(manifest),
        }
    }

    pub fn text(&self) -> String {
        format!("{MARK}\n{}", serde_yaml::to_string(self).unwrap_or_default())
    }
}
