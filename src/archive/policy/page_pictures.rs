//! A picture in `static/page-pictures/` is public only while a published page shows it.

use std::path::Path;

use super::Reason;
use crate::archive::articles;
use crate::base::error::Result;
use crate::model::Settings;
use crate::model::layout::PAGE_PICTURES;

/// The paths that the published pages name, as they are typed there.
pub struct PagePictures(Vec<String>);

impl PagePictures {
    /// `settings` must have lost its hidden collections, whose introductions are not published.
    pub fn read(root: &Path, settings: &Settings) -> Result<Self> {
        if !settings.catalogue {
            return Ok(Self(Vec::new()));
        }
        let files = articles::files(root, &mut Vec::new())?;
        let pages = files.iter().filter_map(|file| articles::published(file, settings));
        Ok(Self(pages.flat_map(|page| articles::paths_in(&page)).collect()))
    }

    /// Why the file at this path below `static/` is held back.
    pub fn reason(&self, path: &str) -> Option<Reason> {
        let is_shown = || self.0.iter().any(|named| Path::new(named).ends_with(path));
        (Path::new(path).starts_with(PAGE_PICTURES) && !is_shown()).then_some(Reason::OnNoPage)
    }
}
