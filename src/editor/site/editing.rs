//! Fills a form's fields from `oaigen.yaml`, and writes the edited ones back.

use minijinja::Value;

use super::fields::Field;
use super::saving::{self, NotSaved};
use crate::archive::changes::{Change, Version};
use crate::archive::edit;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, Result};
use crate::editor::{Request, Response};
use crate::exchange::settings_draft::{SETS, SettingsDraft};
use crate::hosts;
use crate::ledger::{self, Ledger};
use crate::model::Settings;
use crate::model::settings::FILE;

pub struct SettingsForm<'r> {
    request: &'r Request,
    pub version: Version,
    pub draft: SettingsDraft,
    /// The settings as they are in the file.
    pub before: Settings,
    /// The settings with the edits that have been applied so far.
    pub settings: Settings,
    pub faults: Vec<Diagnostic>,
    /// For each fault that an edit caused, the name of the field and the fault's cause.
    field_faults: Vec<(&'static str, String)>,
    /// The collection that `set.` refers to in a field's name.
    pub spec: String,
}

impl<'r> SettingsForm<'r> {
    pub fn open(request: &'r Request) -> Result<Self> {
        let file = request.root().join(FILE);
        let (version, text) = (Version::of_file(&file)?, edit::text_of(&file)?);
        let draft = SettingsDraft::of(request.root(), &text)?;
        let (settings, faults) = read(request, &text);
        let (before, field_faults, spec) = (settings.clone(), Vec::new(), String::new());
        Ok(Self { request, version, draft, before, settings, faults, field_faults, spec })
    }

    fn values(&self, field: &Field) -> Vec<String> {
        match field.in_effect {
            Some(in_effect) => vec![in_effect(&self.settings)],
            None => self.draft.texts(&keys(field, &self.spec)),
        }
    }

    pub fn views(&self, fields: &[Field], not_saved: Option<&NotSaved>) -> Vec<Value> {
        let error = |field: &Field| not_saved?.errors.get(field.name);
        fields.iter().map(|it| it.view(self.request, &self.values(it), error(it))).collect()
    }

    /// Applies the edited fields one by one. The settings are read again after each, to learn which
    /// field caused an error.
    pub fn apply(&mut self, fields: &[Field]) -> Result<()> {
        for field in fields {
            let Some(values) = field.edited(self.request, &self.values(field)) else { continue };
            let keys = keys(field, &self.spec);
            if field.control.is_list() {
                self.draft.set_list(&keys, &values);
            } else {
                self.draft.set_text(&keys, &values.concat());
            }
            let (settings, faults) = read(self.request, &self.draft.to_text()?);
            let new =
                faults.iter().filter(|it| self.faults.iter().all(|old| old.cause != it.cause));
            self.field_faults.extend(new.map(|fault| (field.name, fault.cause.clone())));
            (self.settings, self.faults) = (settings, faults);
        }
        Ok(())
    }

    /// Adds the settings to `change` and commits it. They must be valid, and the user must have
    /// agreed to any effect on harvesters.
    pub fn save(self, mut change: Change, next: &str) -> Result<Response, NotSaved> {
        let (request, text) = (self.request, self.draft.to_text()?);
        let (settings, faults) = read(request, &text);
        let (mut not_saved, mut others) = (NotSaved::default(), Vec::new());
        for fault in faults.into_iter().filter(Diagnostic::is_error) {
            match self.field_faults.iter().find(|(_, cause)| *cause == fault.cause) {
                // The remedy is left out, because it is about YAML. The field's hint does that job
                // in the form.
                Some((name, cause)) => _ = not_saved.errors.insert(*name, cause.clone()),
                None => others.push(fault),
            }
        }
        not_saved.failure = (!others.is_empty()).then_some(Error::Faults(others));
        if not_saved.failure.is_some() || !not_saved.errors.is_empty() {
            return Err(not_saved);
        }
        let ledger = Ledger::read(&request.root().join(ledger::FILE))?.unwrap_or_default();
        not_saved.effects = ledger.effects_of(&self.before, &settings);
        if !not_saved.effects.is_empty() && request.form.text("agree") != not_saved.agreement() {
            return Err(not_saved);
        }
        if self.draft.is_edited() {
            change.write(FILE, self.version, text);
        }
        saving::commit(request, change, next)
    }
}

fn keys<'a>(field: &Field, spec: &'a str) -> Vec<&'a str> {
    match field.name.strip_prefix("set.") {
        Some(below) => [SETS, spec].into_iter().chain(below.split('.')).collect(),
        None => field.name.split('.').collect(),
    }
}

fn read(request: &Request, text: &str) -> (Settings, Vec<Diagnostic>) {
    let text = text.trim_start_matches('\u{feff}');
    let (settings, mut faults) = Settings::of_faulty_text(request.root(), text);
    if faults.is_empty() {
        faults.extend(hosts::check_address(request.root(), &settings));
    }
    (settings, faults)
}
