//! The files that the last build left in `public/`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::inventory::Inventory;
use super::ownership;
use crate::base::diagnostic::{self, Diagnostic, Position};
use crate::base::error::{Error, Result};
use crate::model::layout::PUBLIC;

pub struct BuiltSite {
    /// The archive's `public/`.
    pub folder: PathBuf,
    /// Sorted by name. The list `.oaigen-files` is not among them.
    pub files: Vec<BuiltFile>,
}

pub struct BuiltFile {
    /// The path in the site, with `/` between its parts.
    pub name: String,
    /// The XXH3 hash of its bytes.
    pub hash: u64,
    pub size: u64,
}

impl BuiltSite {
    /// Fails unless every file is as the build wrote it. The caller must hold the [`super::Lock`].
    pub fn read(root: &Path) -> Result<Self> {
        let (folder, list) = (root.join(PUBLIC), Inventory::read(root, PUBLIC)?);
        // A line without a source is an old file that a build was about to remove. If the list
        // still has one, that build did not finish.
        let versions = list.lines().map(|(name, it)| Some((name, it.filter(|it| it.source != 0)?)));
        let Some(versions) = versions.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
        else {
            let folder = folder.display();
            return Err(Error::Usage(format!(
                "{folder} holds no finished build: run `oaigen publish`, which builds and uploads"
            )));
        };
        let changed = versions.par_iter().filter_map(|(name, version)| {
            let path = folder.join(name);
            let cause = "this file was changed or deleted after the build, so nothing is uploaded";
            let remedy = "delete it if it is there, and build again; your own files go in static/";
            (!ownership::is_intact(&path, version, list.written))
                .then(|| Diagnostic::error(&path, Position::START, cause, remedy))
        });
        diagnostic::fail_on_errors(changed.collect())?;
        let files = versions.iter().map(|(name, version)| BuiltFile {
            name: (*name).to_owned(),
            hash: version.hash,
            size: version.size,
        });
        Ok(Self { files: files.collect(), folder })
    }
}
