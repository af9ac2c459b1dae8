//! Why a form of the Site screen was not saved, and the step of saving that all its forms share.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::archive::changes::{self, Change, Outcome, Version};
use crate::base::error::{Error, Result};
use crate::editor::{Request, Response, words};
use crate::ledger::Effect;

#[derive(Default)]
pub struct NotSaved {
    /// The key is the name of the field.
    pub errors: BTreeMap<&'static str, String>,
    /// An error that belongs to no single field.
    pub failure: Option<Error>,
    pub is_stale: bool,
    /// Effects on harvesters, which the user must agree to first.
    pub effects: Vec<Effect>,
}

impl From<Error> for NotSaved {
    fn from(failure: Error) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

impl NotSaved {
    pub fn in_field(name: &'static str, error: String) -> Self {
        Self { errors: [(name, error)].into(), ..Self::default() }
    }

    /// A hash of the effects, which the "Save it anyway" button sends. If further typing changes
    /// the effects, the user is asked again.
    pub fn agreement(&self) -> String {
        Version::of(format!("{:?}", self.effects).as_bytes()).to_string()
    }
}

/// Refuses to save if the file has changed since the form was shown.
pub fn require_version(request: &Request, version: &Version) -> Result<(), NotSaved> {
    if Version::from(request.form.text("version")) == *version {
        return Ok(());
    }
    Err(NotSaved { is_stale: true, ..NotSaved::default() })
}

/// Shows a form: afresh, or again with what was typed and why it was not saved.
pub fn render(
    request: &Request,
    template: &str,
    version: &Version,
    not_saved: Option<&NotSaved>,
    values: Value,
) -> Result<Response> {
    let Some(not_saved) = not_saved else {
        return request.render(template, context! { version => version.to_string(), ..values });
    };
    let not_saved = context! {
        has_errors => !not_saved.errors.is_empty(),
        errors => Serde(&not_saved.errors),
        failure => not_saved.failure.as_ref().map(|error| request.explain(error)),
        is_stale => not_saved.is_stale,
        effects => Serde(&not_saved.effects),
        agreement => not_saved.agreement(),
    };
    request
        .refuse(template, context! { version => request.form.text("version"), not_saved, ..values })
}

/// Writes the change, and leads on to the page `next`.
pub fn commit(request: &Request, change: Change, next: &str) -> Result<Response, NotSaved> {
    match change.commit()? {
        Outcome::Saved => {
            let change = changes::latest(request.root());
            Ok(request.redirect_with_undo(next, &words::plain("site_saved"), &change)?)
        }
        Outcome::Unchanged => Ok(request.redirect(next, &words::plain("site_unchanged"))?),
        Outcome::Stale(_) => Err(NotSaved { is_stale: true, ..NotSaved::default() }),
    }
}
