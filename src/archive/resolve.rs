//! Gives an item's values their meaning: its identifier, status, sets, link and files.

use std::path::Path;

use chrono::NaiveDate;

use super::assets::{Files, Target};
use super::policy::holds;
use super::{ArchiveItem, Defaults, Status};
use crate::base::diagnostic::{Diagnostic, Position, Refusal, Suggestions, choose};
use crate::base::text::{count, quote};
use crate::base::xml::XmlText;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::settings::{SetRules, web_address};
use crate::model::{Asset, Detail, Item, Key, LocalFile, Settings, Value, addresses, details};

const STATUSES: [(&str, Status); 3] =
    [("draft", Status::Draft), ("withdrawn", Status::Withdrawn), ("published", Status::Published)];

/// The one validation of an item's values, for a build and for an import.
pub struct Resolver<'a> {
    pub settings: &'a Settings,
    files: &'a Files,
    today: NaiveDate,
    rules: SetRules<'a>,
    set_names: Suggestions<'a>,
}

impl<'a> Resolver<'a> {
    pub fn new(settings: &'a Settings, files: &'a Files, today: NaiveDate) -> Self {
        let rules = SetRules::of(&settings.sets);
        let set_names = Suggestions::among(settings.sets.keys().map(SetSpec::as_str));
        Self { settings, files, today, rules, set_names }
    }

    /// Makes an item from the `values` of its own file, and adds its errors to `diagnostics`.
    /// Returns `None` if it has no valid identifier.
    pub fn item(
        &self,
        path: &Path,
        mut values: Vec<Value>,
        defaults: &Defaults,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<ArchiveItem> {
        let settings = self.settings;
        let replaced = defaults.apply(path, &mut values).into_iter().cloned().collect();
        let mut read = ValueReader { path, values: &values, diagnostics };
        let status = self.status(&mut read);
        let mut sets = read.all(Key::Sets, |text| self.declared_set(text));
        sets.extend(self.rules.matching(&values));
        let link = read.one(Key::Url, |text| web_address(text).map(|_| text.replace(' ', "%20")));
        read.all(Key::Featured, details::featured);
        read.all(Key::OldUrl, web_address);
        read.all(Key::Coordinates, str::parse::<details::Coordinates>);
        let identifier = self.identifier(&mut read);

        // Missing files are no error here if the item is not going to be public. A draft's scans
        // may not be there yet, and those of a withdrawn item may have been deleted.
        let mut ignored = Vec::new();
        if !status.is_or_will_be_public() {
            read.diagnostics = &mut ignored;
        }
        let files = self.assets(Key::File, &mut read);
        let thumbnail = self.assets(Key::Thumbnail, &mut read).pop().map(Box::new);

        let identifier = identifier?;
        let page = || settings.url_of(&addresses::item_page(settings, &identifier));
        let link = link.or_else(|| settings.catalogue.then(page));
        let (values, sets) = (shrunk(values), shrunk(SetSpec::deepest(sets)));
        let (path, own_records) = (path.to_owned(), Vec::new());
        let item = Item { path, identifier, values, sets, link, own_records };
        Some(ArchiveItem { item, status, files, thumbnail, replaced })
    }

    fn assets(&self, key: Key, read: &mut ValueReader) -> Vec<Asset> {
        let mut assets = Vec::new();
        for (index, value) in read.values.iter().enumerate().filter(|(_, value)| value.key == key) {
            let has_one_file = key == Key::Thumbnail || !value.details().is_empty();
            match self.files.resolve(&value.text, self.settings) {
                Ok(Target::Folder(pages, others)) if !has_one_file => {
                    let asset = |page| Asset { is_of_folder: true, ..self.local(page, index) };
                    assets.extend(pages.into_iter().map(asset));
                    read.diagnostics.extend(left_out(&others, read.path_of(value), value.at));
                }
                target => {
                    let asset =
                        target.and_then(|target| self.asset_with_details(target, value, index));
                    assets.extend(read.accept(read.path_of(value), value.at, asset));
                }
            }
        }
        assets
    }

    fn asset_with_details(
        &self,
        target: Target,
        value: &Value,
        index: usize,
    ) -> Result<Asset, Refusal> {
        let transcript = value.detail(Detail::Transcript).map(|text| {
            self.single_asset(self.files.resolve(text, self.settings)?, index).map(Box::new)
        });
        let text = |detail| value.detail(detail).and_then(|text| XmlText::new(text).ok());
        Ok(Asset {
            label: text(Detail::Label),
            alt: text(Detail::Alt),
            transcript: transcript.transpose()?,
            ..self.single_asset(target, index)?
        })
    }

    fn single_asset(&self, target: Target, index: usize) -> Result<Asset, Refusal> {
        match target {
            Target::Address(url) => Ok(Asset::at(url, index)),
            Target::File(file) => Ok(self.local(file, index)),
            Target::Folder(..) => Err(Refusal::new(
                "this names a folder, but a thumbnail, a transcript or a file with a label must be a single file",
                "name the file itself",
            )),
        }
    }

    fn local(&self, file: &LocalFile, index: usize) -> Asset {
        Asset { local: Some(file.clone()), ..Asset::at(self.settings.url_of(&file.path), index) }
    }

    fn identifier(&self, read: &mut ValueReader) -> Option<Identifier> {
        let local = |id: &str| Identifier::local(&self.settings.repository_id, id);
        if read.has(Key::OaiIdentifier) {
            read.one(Key::OaiIdentifier, str::parse)
        } else if read.has(Key::Id) {
            read.one(Key::Id, local)
        } else {
            let stem = read.path.file_stem().unwrap_or_default().to_string_lossy();
            read.accept(read.path, Position::START, local(&stem))
        }
    }

    fn status(&self, read: &mut ValueReader) -> Status {
        read.all(Key::Status, |text| choose(text, "a status", &STATUSES));
        read.all(Key::Embargo, details::embargo_day);
        holds::status(read.values, self.today)
    }

    fn declared_set(&self, text: &str) -> Result<SetSpec, Refusal> {
        if let Some((spec, _)) = self.settings.sets.get_key_value(text) {
            return Ok(spec.clone());
        }
        if text.contains(',') {
            let remedy = format!("for several collections, write sets: [{text}]");
            return Err(Refusal::new(format!("`{text}` is read as one collection"), remedy));
        }
        let spec = text.parse()?;
        if !self.settings.readable {
            return Ok(spec);
        }
        let otherwise = format!("add `{text}: Its name` below `sets:` in oaigen.yaml");
        let remedy = self.set_names.remedy(text, &otherwise);
        Err(Refusal::new(format!("the collection `{text}` is not declared"), remedy))
    }
}

/// Moves the list into an allocation of just its size. `shrink_to_fit` would save nothing, as the
/// allocator keeps the larger block.
fn shrunk<T>(mut list: Vec<T>) -> Vec<T> {
    let mut shrunk = Vec::with_capacity(list.len());
    shrunk.append(&mut list);
    shrunk
}

/// The warning for the files in an album's folder that are not its pages.
fn left_out(files: &[&LocalFile], path: &Path, at: Position) -> Option<Diagnostic> {
    files.first()?;
    let names: Vec<_> = files.iter().map(|file| file.path.as_str()).collect();
    let (number, names) = (count(names.len(), "file"), quote(&names.join(", ")));
    let cause = format!("this leaves out {number} of the folder: {names}");
    let remedy = "a folder gives only its own pictures, PDFs and recordings, without copies of them; \
                  name any other file that is to be published";
    Some(Diagnostic::warning(path, at, cause, remedy))
}

/// Parses an item's values, and reports each refusal where the value stands.
struct ValueReader<'a> {
    path: &'a Path,
    values: &'a [Value],
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> ValueReader<'a> {
    fn has(&self, key: Key) -> bool {
        self.values.iter().any(|value| value.key == key)
    }

    fn path_of(&self, value: &'a Value) -> &'a Path {
        value.defaults().unwrap_or(self.path)
    }

    fn all<T>(&mut self, key: Key, parse: impl Fn(&str) -> Result<T, Refusal>) -> Vec<T> {
        let values = self.values.iter().filter(|value| value.key == key);
        values
            .filter_map(|value| self.accept(self.path_of(value), value.at, parse(&value.text)))
            .collect()
    }

    fn one<T>(&mut self, key: Key, parse: impl Fn(&str) -> Result<T, Refusal>) -> Option<T> {
        self.all(key, parse).into_iter().next()
    }

    fn accept<T>(&mut self, path: &Path, at: Position, parsed: Result<T, Refusal>) -> Option<T> {
        parsed.map_err(|refusal| self.diagnostics.push(refusal.at(path, at))).ok()
    }
}
