//! Works out one change to many items, and what it would really do to each. It writes nothing.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use rayon::prelude::*;
use serde::Serialize;

use super::policy::access;
use super::{ArchiveItem, Defaults, Files, Resolver, Status, edit};
use super::{is_defaults, item_paths, read_items, read_own_values};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::base::folder::relative;
use crate::base::xml::XmlText;
use crate::model::oai::SetSpec;
use crate::model::{Detail, Key, Settings, Value};

pub enum Edit {
    AddToSet(SetSpec),
    /// Also takes the item out of the collections that it names now.
    MoveToSet(SetSpec),
    RemoveFromSet(SetSpec),
    Publish,
    MakeDraft,
    Withdraw,
    OpenFiles,
    CloseFiles,
    /// Without `old`, it fills the field where it is empty. Without `new`, it removes `old`.
    Replace {
        key: Key,
        old: Option<XmlText>,
        new: Option<XmlText>,
        /// Whether `new` is only another spelling of the same person, place or thing.
        is_respelling: bool,
    },
}

pub enum Outcome {
    /// The item is already as it should be.
    Needless,
    Impossible(Hindrance),
    Changed(Box<Changed>),
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum Hindrance {
    /// These defaults decide it, and the item cannot overrule them.
    Folder(String),
    /// The item is held back until this day, whatever its status.
    Embargo(String),
    /// The item is in the collection because it matches a rule in the settings.
    SetRule,
    /// These words in the item still close its files.
    Statement(String),
    /// The file cannot be changed, or would have this error afterwards.
    Error(String),
}

pub struct Changed {
    pub text: String,
    pub before: ArchiveItem,
    pub after: ArchiveItem,
    /// The defaults from which the item had this field until now.
    pub inherited_from: Option<String>,
}

/// One outcome for each of `paths`.
pub fn plan(
    root: &Path,
    settings: &Settings,
    today: NaiveDate,
    edit: &Edit,
    paths: &[PathBuf],
) -> Result<Vec<Outcome>> {
    // Errors in other files are ignored, as they need not stop a change to these items.
    let elsewhere = &mut Vec::new();
    let files = Files::list(root, elsewhere)?;
    let mut shared = item_paths(root, elsewhere)?;
    shared.retain(|path| is_defaults(path));
    let (defaults, _) = read_items(&shared, read_own_values, |_, _, _, _| Some(()), elsewhere)?;
    let resolver = Resolver::new(settings, &files, today);
    let planner = Planner { root, today, edit, resolver, defaults };
    Ok(paths
        .par_iter()
        .map(|path| planner.item(path).unwrap_or_else(Outcome::Impossible))
        .collect())
}

/// Whether nothing that the item or its folders state keeps its files closed.
pub fn has_open_files(item: &ArchiveItem, settings: &Settings, today: NaiveDate) -> bool {
    access::barriers(item, settings, today).is_empty()
}

impl Edit {
    /// The fields in which a value may be replaced. Scans are changed one item at a time.
    pub fn replaceable_keys() -> impl Iterator<Item = Key> {
        let is_special = |key: &Key| matches!(key, Key::File | Key::Thumbnail);
        Key::ALL.iter().copied().filter(move |key| key.is_content() && !is_special(key))
    }

    pub fn key(&self) -> Key {
        match self {
            Self::AddToSet(_) | Self::MoveToSet(_) | Self::RemoveFromSet(_) => Key::Sets,
            Self::Publish | Self::MakeDraft | Self::Withdraw => Key::Status,
            Self::OpenFiles | Self::CloseFiles => Key::AccessRights,
            Self::Replace { key, .. } => *key,
        }
    }

    /// The values that the item's own file should have for [`Self::key`]. They include the
    /// inherited ones that stay, because an item's own values replace all those of its folder.
    fn wanted(&self, item: &ArchiveItem) -> Vec<Value> {
        let key = self.key();
        let only = |text: &str| Vec::from_iter(XmlText::new(text).map(|it| Value::new(key, it)));
        let present = item.all(key).cloned();
        match self {
            Self::AddToSet(set) => present.chain(only(set.as_str())).collect(),
            Self::MoveToSet(set) => only(set.as_str()),
            Self::RemoveFromSet(set) => present.filter(|value| !names_set(value, set)).collect(),
            Self::Publish => only("published"),
            Self::MakeDraft => only("draft"),
            Self::Withdraw => only("withdrawn"),
            Self::OpenFiles => only("open"),
            Self::CloseFiles => only("restricted"),
            Self::Replace { old: None, new, .. } => new.iter().flat_map(|new| only(new)).collect(),
            Self::Replace { old: Some(old), new, is_respelling, .. } => {
                replaced(present.collect(), old, new.as_ref(), *is_respelling)
            }
        }
    }
}

fn names_set(value: &Value, set: &SetSpec) -> bool {
    value.text.parse().is_ok_and(|named: SetSpec| named.is_within(set))
}

/// Whether a detail is about the person or thing that a value names, as an ORCID iD is.
fn belongs_to_name(detail: Detail) -> bool {
    !matches!(detail, Detail::Lang | Detail::Label | Detail::Alt | Detail::Transcript)
}

/// How many details of this field identify a person or thing, such as ORCID iDs and URIs.
pub fn count_links(item: &ArchiveItem, key: Key) -> usize {
    item.all(key).flat_map(Value::details).filter(|(detail, _)| belongs_to_name(*detail)).count()
}

/// The values with `old` replaced by `new`. If the item has `new` already, it is not added twice.
fn replaced(
    values: Vec<Value>,
    old: &XmlText,
    new: Option<&XmlText>,
    is_respelling: bool,
) -> Vec<Value> {
    let has_new = values.iter().any(|value| Some(&value.text) == new);
    let mut result = Vec::new();
    for mut value in values {
        if value.text == *old {
            let mut details = value.details().to_vec();
            details.retain(|(detail, _)| is_respelling || !belongs_to_name(*detail));
            let Some(new) = new.filter(|_| !has_new || !details.is_empty()) else { continue };
            value.text = new.clone();
            value.set_details(details);
        }
        if Some(&value.text) != new || !result.contains(&value) {
            result.push(value);
        }
    }
    result
}

struct Planner<'a> {
    root: &'a Path,
    today: NaiveDate,
    edit: &'a Edit,
    resolver: Resolver<'a>,
    defaults: Defaults,
}

impl Planner<'_> {
    fn item(&self, path: &Path) -> Result<Outcome, Hindrance> {
        let old_text = edit::text_of(path).map_err(|error| Hindrance::Error(error.to_string()))?;
        let (before, old_errors) = self.resolve(path, &old_text)?;
        if let (Edit::Publish, Status::Embargoed(day)) = (self.edit, before.status) {
            return Err(Hindrance::Embargo(day.to_string()));
        }
        if self.is_done(&before) {
            return Ok(Outcome::Needless);
        }
        let key = self.edit.key();
        let text = edit::revise(&old_text, &[key], &self.edit.wanted(&before))
            .map_err(|obstacle| Hindrance::Error(obstacle.refusal(self.below_root(path)).cause))?;
        let (after, errors) = self.resolve(path, &text)?;
        if let Some(error) = errors.into_iter().find(|error| !old_errors.contains(error)) {
            return Err(Hindrance::Error(error));
        }
        if !self.is_done(&after) {
            return Err(self.hindrance(&after));
        }
        let inherited_from = before.all(key).find_map(|value| self.defaults_of(value));
        Ok(Outcome::Changed(Box::new(Changed { text, before, after, inherited_from })))
    }

    /// The item that the text would be, and the causes of its errors.
    fn resolve(&self, path: &Path, text: &str) -> Result<(ArchiveItem, Vec<String>), Hindrance> {
        let unreadable = || Hindrance::Error("its file has an error".to_owned());
        let values = edit::read(text).ok_or_else(unreadable)?.values;
        if values.is_empty() {
            return Err(Hindrance::Error("the item would be empty".to_owned()));
        }
        let mut found = Vec::new();
        let item = self.resolver.item(path, values, &self.defaults, &mut found);
        let errors = found.into_iter().filter(Diagnostic::is_error).map(|error| error.cause);
        Ok((item.ok_or_else(unreadable)?, errors.collect()))
    }

    fn is_done(&self, item: &ArchiveItem) -> bool {
        let is_in = |set| item.sets.iter().any(|own| own.is_within(set));
        let barriers = || access::barriers(item, self.resolver.settings, self.today);
        match self.edit {
            Edit::AddToSet(set) => is_in(set),
            Edit::MoveToSet(set) => item.all(Key::Sets).map(|it| &*it.text).eq([set.as_str()]),
            Edit::RemoveFromSet(set) => !is_in(set),
            Edit::Publish => item.status.is_or_will_be_public(),
            // A withdrawn item is left as it is, because making it a draft would weaken its status.
            Edit::MakeDraft => !item.status.is_or_will_be_public(),
            Edit::Withdraw => item.status == Status::Withdrawn,
            Edit::OpenFiles => barriers().is_empty(),
            Edit::CloseFiles => barriers().iter().any(|barrier| barrier.until.is_none()),
            Edit::Replace { key, old: None, .. } => item.first(*key).is_some(),
            Edit::Replace { key, old: Some(old), .. } => item.all(*key).all(|it| it.text != *old),
        }
    }

    /// Why the edit has had no effect on the item.
    fn hindrance(&self, item: &ArchiveItem) -> Hindrance {
        let deciding = match self.edit {
            Edit::RemoveFromSet(set) => item.all(Key::Sets).find(|value| names_set(value, set)),
            Edit::OpenFiles => {
                let barriers = access::barriers(item, self.resolver.settings, self.today);
                barriers.first().map(|barrier| barrier.statement)
            }
            edit => item.all(edit.key()).find(|value| value.defaults().is_some()),
        };
        let Some(value) = deciding else { return Hindrance::SetRule };
        let statement = || Hindrance::Statement(value.text.to_string());
        self.defaults_of(value).map_or_else(statement, Hindrance::Folder)
    }

    fn defaults_of(&self, value: &Value) -> Option<String> {
        value.defaults().map(|path| relative(self.root, path))
    }

    fn below_root<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.root).unwrap_or(path)
    }
}
