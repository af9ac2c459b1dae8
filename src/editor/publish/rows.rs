//! An item or a file, as the Publish screen lists it.

use foldhash::HashMap;
use serde::Serialize;

use crate::archive::policy::{HeldBack, Reason};
use crate::base::folder;
use crate::build::Prepared;
use crate::editor::reasons;
use crate::model::layout::{FILES, STATIC};
use crate::model::{Item, Key};
use crate::upload::clone::{Action, ChangedFile};

#[derive(Clone, Default, Serialize)]
pub struct Row {
    title: String,
    /// The path of the item's YAML file. For a scan, that is the item to which it belongs.
    path: Option<String>,
    /// The file to show a picture of.
    picture: Option<String>,
    /// Why it is listed, as the last part of `publish_note_…` in the language file. `detail` fills
    /// the blank in those words.
    note: Option<&'static str>,
    detail: String,
}

pub struct Rows<'a> {
    prepared: &'a Prepared,
    /// By identifier, each with its first file.
    items: HashMap<&'a str, (&'a Item, Option<&'a str>)>,
}

impl<'a> Rows<'a> {
    pub fn new(prepared: &'a Prepared) -> Self {
        let (collection, mut items) = (&prepared.publication.collection, HashMap::default());
        for scan in &collection.scans {
            let item: &Item = &collection.items[scan.item];
            items.entry(item.identifier.as_str()).or_insert((item, Some(&*scan.file.path)));
        }
        for item in &collection.items {
            items.entry(item.identifier.as_str()).or_insert((item, None));
        }
        for item in &prepared.withheld.items {
            let first_file = item.scans_and_transcripts().next().map(|file| &*file.path);
            items.insert(item.identifier.as_str(), (&item.item, first_file));
        }
        Self { prepared, items }
    }

    /// Of an item whose file is deleted, only the id is known.
    pub fn item(&self, identifier: &str) -> Row {
        let collection = &self.prepared.publication.collection;
        let own_prefix = format!("oai:{}:", collection.settings.repository_id);
        let id = identifier.strip_prefix(&own_prefix).unwrap_or(identifier);
        let Some((item, first_file)) = self.items.get(identifier) else {
            return Row { title: id.to_owned(), note: Some("deleted"), ..Row::default() };
        };
        Row {
            title: item.under(Key::Title).next().map_or(id, |title| &title.text).to_owned(),
            path: Some(folder::relative(&collection.root, &item.path)),
            picture: first_file.and_then(picture_of),
            ..Row::default()
        }
    }

    pub fn file(&self, path: &str, item: Option<&str>) -> Row {
        let row = Row { title: path.to_owned(), picture: picture_of(path), ..Row::default() };
        match item.map(|identifier| self.item(identifier)) {
            Some(item) => Row { path: item.path, note: Some("file_of"), detail: item.title, ..row },
            None => row,
        }
    }

    pub fn held_back(&self) -> Vec<Row> {
        self.prepared.withheld.held.iter().map(|held| self.held(held)).collect()
    }

    pub fn held(&self, held: &HeldBack) -> Row {
        let root = &self.prepared.publication.collection.root;
        let mut row = match &held.identifier {
            Some(identifier) => self.item(identifier.as_str()),
            None => self.file(&folder::relative(root, &held.path), None),
        };
        if let Reason::SameFile { path, .. } = &held.reason {
            row.picture = picture_of(path);
        }
        let (note, detail) = reasons::describe(&held.reason);
        Row { note: Some(note), detail, ..row }
    }

    pub fn to_commit(&self, files: &[ChangedFile]) -> Vec<Row> {
        let root = &self.prepared.publication.collection.root;
        let by_path = self.items.iter().map(|(name, (item, _))| (&item.path, *name));
        let by_path: HashMap<_, _> = by_path.collect();
        let row = |file: &ChangedFile| {
            let mut row = match by_path.get(&root.join(&file.path)) {
                Some(identifier) => self.item(identifier),
                None => self.file(&file.path, None),
            };
            row.picture.take_if(|_| file.action == Action::Remove);
            let note = match file.action {
                Action::Add => "add",
                Action::Change => "change",
                Action::Remove => "remove",
            };
            Row { note: Some(note), ..row }
        };
        files.iter().map(row).collect()
    }
}

fn picture_of(path: &str) -> Option<String> {
    let kind = mime_guess::from_path(path).first()?;
    let can_be_shown = kind.type_() == "image" || kind.subtype() == "pdf";
    let is_scan = path.split_once('/').is_some_and(|(top, _)| [FILES, STATIC].contains(&top));
    (can_be_shown && is_scan).then(|| path.to_owned())
}
