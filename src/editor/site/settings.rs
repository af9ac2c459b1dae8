//! The parts of the Site screen that are a form for some of the settings.

use minijinja::context;

use super::editing::Editing;
use super::fields::{Field, PARTS};
use super::pictures;
use super::trouble::{self, Trouble};
use crate::archive::changes::Change;
use crate::base::error::Result;
use crate::editor::{Request, Response, url};
use crate::starter::answers;

fn part(request: &Request) -> (&'static str, &'static [Field]) {
    *PARTS.iter().find(|(name, _)| *name == request.query.text("part")).unwrap_or(&PARTS[0])
}

pub fn show(request: &Request) -> Result<Response> {
    form(request, None)
}

pub fn save(request: &Request) -> Result<Response> {
    try_save(request).or_else(|trouble| form(request, Some(&trouble)))
}

fn form(request: &Request, trouble: Option<&Trouble>) -> Result<Response> {
    let ((part, fields), editing) = (part(request), Editing::open(request)?);
    let values = context! {
        part,
        fields => editing.views(fields, trouble),
        faults => request.diagnostics(editing.faults.iter().filter(|_| trouble.is_none())),
        batch => request.form.text("batch"),
    };
    trouble::render(request, "site.html", &editing.version, trouble, values)
}

fn try_save(request: &Request) -> Result<Response, Trouble> {
    let ((part, fields), mut editing) = (part(request), Editing::open(request)?);
    Trouble::unless_current(request, &editing.version)?;
    let what = context! { name => request.t(&format!("site_part_{part}")) };
    let mut change = Change::new(request.root(), request.t_with("site_changed", what));
    editing.apply(fields)?;

    // As in `oaigen init`, the site's first address also gives the identifiers their domain.
    if editing.draft.is_stand_in("repository_id")
        && editing.settings.site != editing.before.site
        && let Some(id) = answers::repository_id_for(&editing.settings.site)
    {
        editing.draft.set_text(&["repository_id"], &id);
    }
    let new_logo = pictures::take_in(request, &mut change, "logo", None)?;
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
