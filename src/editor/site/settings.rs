//! The parts of the Site screen that are a form for some of the settings.

use minijinja::context;

use super::editing::SettingsForm;
use super::fields::{Field, PARTS};
use super::pictures;
use super::saving::{self, NotSaved};
use crate::archive::changes::Change;
use crate::base::error::Result;
use crate::editor::{Request, Response, url, words};
use crate::starter::answers;

fn part(request: &Request) -> (&'static str, &'static [Field]) {
    *PARTS.iter().find(|(name, _)| *name == request.query.text("part")).unwrap_or(&PARTS[0])
}

pub fn form(request: &Request, not_saved: Option<&NotSaved>) -> Result<Response> {
    let ((part, fields), editing) = (part(request), SettingsForm::open(request)?);
    let values = context! {
        part,
        fields => editing.views(fields, not_saved),
        faults => request.diagnostics(editing.faults.iter().filter(|_| not_saved.is_none())),
        batch => request.form.text("batch"),
    };
    saving::render(request, "site.html", &editing.version, not_saved, values)
}

pub fn save(request: &Request) -> Result<Response, NotSaved> {
    let ((part, fields), mut editing) = (part(request), SettingsForm::open(request)?);
    saving::require_version(request, &editing.version)?;
    let what = context! { name => words::plain(&format!("site_part_{part}")) };
    let mut change = Change::new(request.root(), words::filled("site_changed", what));
    editing.apply(fields)?;

    // As in `oaigen init`, the site's first address also gives the identifiers their domain.
    if editing.draft.is_stand_in("repository_id")
        && editing.settings.site != editing.before.site
        && let Some(id) = answers::repository_id_for(&editing.settings.site)
    {
        editing.draft.set_text(&["repository_id"], &id);
    }
    let new_logo = pictures::add_dropped(request, &mut change, "logo", None)?;
    if let Some(name) = &new_logo {
        editing.draft.set_text(&["logo"], name);
    }
    if let Some(old) = &editing.before.logo
        && new_logo.or(editing.settings.logo.clone()).as_ref() != Some(old)
    {
        pictures::remove_if_unused(request.root(), &mut change, old)?;
    }
    editing.save(change, &url("/site", &[("part", part)]))
}
