//! Moves a collection into another. A collection's spec includes its parent's, so every file that
//! names it must change too.

use std::collections::BTreeSet;
use std::path::Path;

use super::settings_draft::SettingsDraft;
use super::settings_file;
use crate::archive::changes::{Change, Version};
use crate::archive::{articles, edit};
use crate::base::diagnostic::Refusal;
use crate::base::error::{Error, Result};
use crate::base::folder;
use crate::base::xml::XmlText;
use crate::model::layout::IMPORTED_SETS;
use crate::model::oai::{SetSpec, is_within};
use crate::model::{Item, Key, Settings, Value};
use crate::site::page_file::PageFile;

pub struct SetMove {
    pub from: SetSpec,
    pub to: SetSpec,
}

fn failed(refusal: Refusal) -> Error {
    Error::Failed(refusal.to_string())
}

impl SetMove {
    /// Moves the collection and those below it in `draft`, and adds the other files that change to
    /// `change`.
    pub fn apply<'a>(
        &self,
        root: &Path,
        settings: &Settings,
        items: impl Iterator<Item = &'a Item>,
        draft: &mut SettingsDraft,
        change: &mut Change,
    ) -> Result<()> {
        let mut moved = Vec::new();
        // The deepest are moved first. Moving one declares its parent if that is missing, which
        // would bring back a parent that had just been moved.
        for spec in settings.sets.keys().rev().filter(|spec| spec.is_within(&self.from)) {
            let new = self.new_spec(spec.as_str()).parse().map_err(failed)?;
            draft.move_set(spec, Some(&new));
            moved.push(new);
        }
        // An imported collection is hidden while it has no published item. Its new spec is listed
        // as imported too, or the move would make its name public.
        let version = Version::of_file(&root.join(IMPORTED_SETS))?;
        if let Some(text) = settings_file::imported_with(root, moved.iter())? {
            change.write(IMPORTED_SETS, version, text);
        }

        let mut files = BTreeSet::new();
        for item in items {
            let naming = item.values.iter().filter(|value| self.concerns(value));
            files.extend(naming.map(|value| item.path_of(value)));
        }
        for file in files {
            change.write(
                &folder::relative(root, file),
                Version::of_file(file)?,
                self.in_file(file)?,
            );
        }
        self.move_intros(root, change)
    }

    fn move_intros(&self, root: &Path, change: &mut Change) -> Result<()> {
        for file in articles::files(root, &mut Vec::new())? {
            let (version, text) = (Version::of_file(&file)?, edit::text_of(&file)?);
            let page = PageFile::read(&file, &text).ok();
            if let Some(mut page) = page.filter(|it| is_within(&it.intro, self.from.as_str())) {
                page.intro = self.new_spec(&page.intro);
                change.write(
                    &folder::relative(root, &file),
                    version,
                    page.written_into(&file, &text)?,
                );
            }
        }
        Ok(())
    }

    fn concerns(&self, value: &Value) -> bool {
        value.key == Key::Sets && is_within(&value.text, self.from.as_str())
    }

    fn new_spec(&self, old: &str) -> String {
        old.replacen(self.from.as_str(), self.to.as_str(), 1)
    }

    fn in_file(&self, file: &Path) -> Result<String> {
        let (text, refusal) = (edit::text_of(file)?, || failed(edit::refusal(file)));
        let values = edit::read(text.trim_start_matches('\u{feff}')).ok_or_else(refusal)?.values;
        let mut new = Vec::new();
        for value in values.iter().filter(|value| self.concerns(value)) {
            new.push((value.at, [XmlText::new(self.new_spec(&value.text)).map_err(failed)?]));
        }
        let new: Vec<_> = new.iter().map(|(at, texts)| (*at, &texts[..])).collect();
        edit::replace_values(&text, &new).ok_or_else(refusal)
    }
}
