//! A dry run is carried out on a scratch copy of the archive, so that its report is exact.

use std::fs;
use std::path::Path;

use crate::archive::Archive;
use crate::base::error::{IoContext, Result};
use crate::base::{diagnostic, folder};
use crate::build::{self, Loaded};
use crate::exchange::merge::history;
use crate::ledger::Ledger;
use crate::media::Cache;
use crate::model::layout::{FILES, PUBLIC};
use crate::model::oai::Datestamp;
use crate::model::settings;
use crate::{archive, ledger};

pub fn copy(root: &Path, scratch: &Path) -> Result<()> {
    let mut errors = Vec::new();
    let mut texts = archive::item_paths(root, &mut errors)?;
    texts.extend([root.join(settings::FILE), root.join(ledger::FILE), history::path(root)]);
    // These files only need to exist, so their copies are empty.
    let mut others = folder::list_anywhere(root, FILES, &mut errors)?.files;
    others.push(root.join(PUBLIC).join(ledger::COPY));
    diagnostic::fail_on_errors(errors)?;
    for (paths, is_read) in [(texts, true), (others, false)] {
        for path in paths.iter().filter(|path| path.exists()) {
            let copy = scratch.join(path.strip_prefix(root).unwrap_or(path));
            let bytes = if is_read { fs::read(path).when("read", path)? } else { Vec::new() };
            let folder = copy.parent().unwrap_or(scratch);
            let written = fs::create_dir_all(folder).and_then(|()| fs::write(&copy, bytes));
            written.when("write", &copy)?;
        }
    }
    Ok(())
}

/// Loads the items from the scratch copy, and their files from the real archive.
pub fn load(root: &Path, scratch: &Path, now: Datestamp) -> Result<Loaded> {
    let archive = Archive { root: root.to_owned(), ..Archive::load(scratch, now.day())? };
    let ledger = Ledger::read(&scratch.join(ledger::FILE))?;
    let mut loaded = build::make_public(archive, now.day(), ledger.as_ref(), &[], Cache::ReadOnly)?;
    loaded.collection.root = scratch.to_owned();
    Ok(loaded)
}
