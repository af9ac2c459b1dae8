//! Adds, replaces, removes, moves and describes an item's pages, as one change that can be undone.

use std::path::{Path, PathBuf};

use super::{Page, Pages, name_of, refused, uses};
use crate::archive::changes::{Change, Outcome, Version};
use crate::archive::policy::Reason;
use crate::archive::{ArchiveItem, FreeNames, Status, edit};
use crate::base::diagnostic::Refusal;
use crate::base::error::{Error, Result};
use crate::base::xml::XmlText;
use crate::base::{folder, source};
use crate::model::layout::FILES;
use crate::model::{Detail, Key, LocalFile, Settings, Value};

/// The archive around the item whose pages are edited.
pub struct Surroundings<'a> {
    pub root: &'a Path,
    pub settings: &'a Settings,
    pub item: &'a ArchiveItem,
    /// Why the policy holds back the item, or some of its files.
    pub reasons: &'a [Reason],
    pub others: Vec<&'a ArchiveItem>,
    /// Why the policy holds back the other items, or their files.
    pub others_reasons: Vec<(&'a ArchiveItem, &'a Reason)>,
    /// Whether some item has errors. We may then not know of all the scans that it names.
    pub has_errors: bool,
}

/// Each `index` must be that of a page in the list.
pub struct Editing<'a> {
    archive: Surroundings<'a>,
    pages: Pages,
    names: FreeNames<'a>,
    change: Change,
    /// The files that were removed or replaced. They leave `files/`, unless something else needs
    /// them.
    released: Vec<LocalFile>,
    changed_keys: Vec<Key>,
}

impl<'a> Editing<'a> {
    pub fn new(archive: Surroundings<'a>, pages: Pages, change: Change) -> Self {
        let mut names = FreeNames::new(archive.root, archive.settings);
        archive.others.iter().for_each(|item| names.avoid(&item.values));
        names.avoid(&archive.item.values);
        Self { archive, pages, names, change, released: Vec::new(), changed_keys: Vec::new() }
    }

    /// Moves the files in as the last pages, and returns the index of the first.
    pub fn add(&mut self, uploads: &[PathBuf]) -> Result<usize> {
        let first = self.pages.list.len();
        for upload in uploads {
            let file = self.move_in(upload);
            self.pages.list.push(self.page(Key::File, file)?);
        }
        self.changed_keys.push(Key::File);
        Ok(first)
    }

    /// Gives the page another scan. It keeps its label and transcript.
    pub fn replace(&mut self, index: usize, upload: &Path) -> Result<()> {
        let file = self.move_in(upload);
        self.pages.list[index].value.text = self.text(name_of(&file))?;
        let old = self.pages.list[index].file.replace(file);
        self.release(index, old);
        Ok(())
    }

    pub fn remove(&mut self, index: usize) -> Result<()> {
        let page = self.pages.list[index].clone();
        if page.is_inherited && self.pages.list.len() == 1 {
            return Err(self.inherited_file_error());
        }
        self.release(index, page.file);
        self.release(index, page.transcript);
        self.pages.list.remove(index);
        Ok(())
    }

    /// Returns the page's new index, which is the last if `wanted` is past the end.
    pub fn move_to(&mut self, index: usize, wanted: usize) -> usize {
        let page = self.pages.list.remove(index);
        let new_index = wanted.min(self.pages.list.len());
        self.pages.list.insert(new_index, page);
        self.changed_keys.push(Key::File);
        new_index
    }

    /// An empty text removes the detail.
    pub fn set_detail(&mut self, index: usize, detail: Detail, text: &str) -> Result<()> {
        let text = self.text(text.trim())?;
        let value = &mut self.pages.list[index].value;
        let mut details = value.details().to_vec();
        details.retain(|(other, _)| *other != detail);
        details.extend((!text.is_empty()).then_some((detail, text)));
        details.sort_by_key(|(detail, _)| *detail);
        value.set_details(details);
        self.changed_keys.push(Key::File);
        Ok(())
    }

    /// Saves typed text as the page's transcript. `shown` is the version that it was typed over.
    pub fn type_transcript(&mut self, index: usize, text: &str, shown: Version) -> Result<()> {
        if text.trim().is_empty() {
            return self.set_transcript(index, None);
        }
        let (page, text) = (&self.pages.list[index], format!("{}\n", text.trim_end()));
        let own = page
            .transcript
            .as_ref()
            .filter(|file| !page.is_inherited && self.is_only_ours(file, 1));
        if let Some(file) = own {
            self.change.write(&file.path, shown, text);
            return Ok(());
        }
        let stem = page.file.as_ref().and_then(|file| file.source.file_stem()?.to_str());
        let ending = if text.starts_with("WEBVTT") { "vtt" } else { "txt" };
        let file = self.new_file(&format!("{}.{ending}", stem.unwrap_or("transcript")));
        self.change.write(&file.path, Version::absent(), text);
        self.set_transcript(index, Some(file))
    }

    /// Makes the file the page's transcript, or leaves the page without one.
    pub fn replace_transcript(&mut self, index: usize, upload: Option<&Path>) -> Result<()> {
        let file = upload.map(|upload| self.move_in(upload));
        self.set_transcript(index, file)
    }

    fn set_transcript(&mut self, index: usize, file: Option<LocalFile>) -> Result<()> {
        self.set_detail(index, Detail::Transcript, file.as_ref().map_or("", name_of))?;
        let old = std::mem::replace(&mut self.pages.list[index].transcript, file);
        self.release(index, old);
        Ok(())
    }

    pub fn use_as_thumbnail(&mut self, index: usize) -> Result<()> {
        self.set_thumbnail(self.pages.list[index].file.clone())
    }

    /// Makes the file the item's thumbnail, or leaves the item without one of its own.
    pub fn replace_thumbnail(&mut self, upload: Option<&Path>) -> Result<()> {
        let file = upload.map(|upload| self.move_in(upload));
        self.set_thumbnail(file)
    }

    fn set_thumbnail(&mut self, file: Option<LocalFile>) -> Result<()> {
        let new = file.map(|file| self.page(Key::Thumbnail, file)).transpose()?;
        match std::mem::replace(&mut self.pages.thumbnail, new) {
            Some(old) if !old.is_inherited => self.released.extend(old.file),
            Some(_) if self.pages.thumbnail.is_none() => return Err(self.inherited_file_error()),
            _ => {}
        }
        self.changed_keys.push(Key::Thumbnail);
        Ok(())
    }

    pub fn commit(mut self) -> Result<Outcome> {
        self.refuse_to_open_elsewhere()?;
        let path = &self.archive.item.path;
        let mut values = self.file_values();
        values.extend(self.pages.thumbnail.as_ref().map(|thumbnail| thumbnail.value.clone()));
        let text = edit::revise(&self.pages.text, &self.changed_keys, &values)
            .map_err(|obstacle| refused(path, obstacle.refusal(path)))?;
        if text != self.pages.text {
            let path = folder::relative(self.archive.root, path);
            self.change.write(&path, self.pages.version.clone(), text);
        }
        self.released.dedup();
        for file in &self.released {
            if self.is_only_ours(file, 0) {
                let version = Version::of_file(&self.archive.root.join(&file.path))?;
                self.change.remove(&file.path, version);
            }
        }
        self.change.commit()
    }

    /// Refuses to remove a scan if another item has the same one, and it is held back there only
    /// because this item closes it. The keeper has not chosen to publish it in that other item.
    fn refuse_to_open_elsewhere(&self) -> Result<()> {
        let Surroundings { root, item, others_reasons, .. } = &self.archive;
        let held = others_reasons.iter().filter_map(|(other, reason)| match reason {
            Reason::SameFile { hash, owner: Some(owner), .. } if *owner == item.identifier => {
                Some((*hash, *other))
            }
            _ => None,
        });
        let held = foldhash::HashMap::from_iter(held);
        if held.is_empty() {
            return Ok(());
        }
        for lost in item.local_files().filter(|file| self.times_named(file) == 0) {
            if let Some(other) = held.get(&source::hash(&root.join(&lost.source))?) {
                let number = other.identifier.short_name(&self.archive.settings.repository_id);
                let cause = format!(
                    "item {number} has {} too, and would publish it if it were taken out of this item",
                    name_of(lost)
                );
                let remedy = format!(
                    "take it out of item {number} first; if it is rightly public, add it to the \
                     open files in the settings"
                );
                return Err(refused(&item.path, Refusal::new(cause, remedy)));
            }
        }
        Ok(())
    }

    fn times_named(&self, file: &LocalFile) -> usize {
        let named = self.pages.list.iter().chain(&self.pages.thumbnail).flat_map(Page::files);
        named.filter(|named| named.source == file.source).count()
    }

    /// The item's new values of `file`. An album whose pages are unchanged is still named by its
    /// folder.
    fn file_values(&self) -> Vec<Value> {
        let mut values = Vec::from_iter(self.pages.list.iter().map(|page| page.value.clone()));
        for (folder, pages) in &self.pages.albums {
            match values.windows(pages.len().max(1)).position(|run| run == pages) {
                Some(start) => _ = values.splice(start..start + pages.len(), [folder.clone()]),
                None => values.retain(|value| !self.is_held_for_a_draft(value)),
            }
        }
        values
    }

    /// The policy holds back a draft's scan in an album, but not in a list that names it. So such
    /// a scan must be left out when an album becomes a list.
    fn is_held_for_a_draft(&self, value: &Value) -> bool {
        self.archive.reasons.iter().any(|reason| {
            let Reason::SameFile { path, owner: Some(owner), .. } = reason else { return false };
            let is_its_draft =
                |item: &&ArchiveItem| item.identifier == *owner && item.status == Status::Draft;
            *path == format!("{FILES}/{}", value.text)
                && self.archive.others.iter().any(is_its_draft)
        })
    }

    /// Whether this item names the file exactly `times` times, and no other item can need it.
    fn is_only_ours(&self, file: &LocalFile, times: usize) -> bool {
        let is_link = file.source != Path::new(&file.path);
        self.times_named(file) == times
            && !is_link
            && !self.archive.has_errors
            && !self.archive.others.iter().any(|item| uses(item, file))
    }

    fn release(&mut self, index: usize, file: Option<LocalFile>) {
        self.changed_keys.push(Key::File);
        // A scan that was taken out must not stay on the site as the thumbnail.
        let shows_it = |it: &mut Page| file.is_some() && it.file == file && !it.is_inherited;
        if self.pages.thumbnail.take_if(shows_it).is_some() {
            self.changed_keys.push(Key::Thumbnail);
        }
        self.released.extend(file.filter(|_| !self.pages.list[index].is_inherited));
    }

    fn move_in(&mut self, upload: &Path) -> LocalFile {
        let file = self.new_file(&upload.file_name().unwrap_or_default().to_string_lossy());
        self.change.move_in(upload, &file.path, Version::absent());
        file
    }

    fn new_file(&mut self, wanted: &str) -> LocalFile {
        LocalFile::at(format!("{FILES}/{}", self.names.take_for_file(wanted)))
    }

    fn page(&self, key: Key, file: LocalFile) -> Result<Page> {
        let value = Value::new(key, self.text(name_of(&file))?);
        Ok(Page { value, file: Some(file), transcript: None, is_inherited: false })
    }

    fn text(&self, text: &str) -> Result<XmlText> {
        XmlText::new(text).map_err(|refusal| refused(&self.archive.item.path, refusal))
    }

    fn inherited_file_error(&self) -> Error {
        let cause = "every item of this folder gets this file, unless it has one of its own";
        let remedy = "replace it here, or take it out of the folder's _defaults.yaml";
        refused(&self.archive.item.path, Refusal::new(cause, remedy))
    }
}
