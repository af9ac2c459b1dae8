//! The logo and the pages' pictures, which are kept in `static/`.

use std::path::Path;

use super::saving::NotSaved;
use crate::archive::changes::{self, Change, Version};
use crate::base::error::Result;
use crate::base::{folder, source};
use crate::editor::{Request, batches, words};
use crate::exchange::sheet::lookup::spec_part;
use crate::model::layout::{PAGES, STATIC, TEMPLATES};
use crate::site::style::PICTURE_ENDINGS;

/// Adds the picture that was dropped on the form, if one was, and returns its path in `static/`.
pub fn add_dropped(
    request: &Request,
    change: &mut Change,
    field: &'static str,
    subfolder: Option<&str>,
) -> Result<Option<String>, NotSaved> {
    let batch = request.form.text("batch");
    if batch.is_empty() {
        return Ok(None);
    }
    let file = batches::only_file(request.root(), batch)?;
    let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !PICTURE_ENDINGS.contains(&ending.as_str()) {
        return Err(NotSaved::in_field(field, words::plain("site_not_a_picture")));
    }
    let stem = spec_part(&file.file_stem().unwrap_or_default().to_string_lossy());
    let start = subfolder.map(|subfolder| format!("{subfolder}/")).unwrap_or_default();
    let path = |stem: &str| format!("{start}{stem}.{ending}");
    let folder = request.root().join(STATIC);
    let name = path(&super::free_name(&stem, |stem| folder.join(path(stem)).exists()));
    change.move_in(&file, &format!("{STATIC}/{name}"), Version::absent());
    Ok(Some(name))
}

/// Removes a former logo, unless a page or template mentions it. Left in `static/`, it would still
/// be published.
pub fn remove_if_unused(root: &Path, change: &mut Change, name: &str) -> Result<()> {
    for folder in [PAGES, TEMPLATES] {
        for file in folder::list(root, folder, &[], &mut Vec::new())?.files {
            if source::read(&file, source::MEGABYTE).is_ok_and(|text| text.contains(name)) {
                return Ok(());
            }
        }
    }
    let path = format!("{STATIC}/{name}");
    if let Some(file) = changes::inside(root, &path).ok().filter(|file| file.is_file()) {
        change.remove(&path, Version::of_file(&file)?);
    }
    Ok(())
}
