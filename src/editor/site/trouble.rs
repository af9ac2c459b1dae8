//! Why a form of the Site screen was not saved, and the step of saving that all its forms share.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::archive::changes::{self, Change, Outcome, Version};
use crate::base::error::{Error, Result};
use crate::editor::{Request, Response};
use crate::ledger::Effect;

#[derive(Default)]
pub struct Trouble {
    /// By the names of the fields.
    pub errors: BTreeMap<&'static str, String>,
    /// What belongs to no field.
    pub failure: Option<Error>,
    pub is_stale: bool,
    /// What the user must agree to first.
    pub effects: Vec<Effect>,
}

impl From<Error> for Trouble {
    fn from(failure: Error) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }
}

impl Trouble {
    pub fn in_field(name: &'static str, error: String) -> Self {
        Self { errors: [(name, error)].into(), ..Self::default() }
    }

    /// The form's values say nothing of a file that has changed since they were shown.
    pub fn unless_current(request: &Request, version: &Version) -> Result<(), Self> {
        if Version::from(request.form.text("version")) == *version {
            return Ok(());
        }
        Err(Self { is_stale: true, ..Self::default() })
    }

    /// The answer that agrees to these effects, and to no others that later typing may add.
    pub fn agreement(&self) -> String {
        Version::of(format!("{:?}", self.effects).as_bytes()).to_string()
    }
}

/// Shows a form: afresh, or again with what was typed and why it was not saved.
pub fn render(
    request: &Request,
    template: &str,
    version: &Version,
    trouble: Option<&Trouble>,
    values: Value,
) -> Result<Response> {
    let Some(trouble) = trouble else {
        return request.render(template, context! { version => version.to_string(), ..values });
    };
    let trouble = context! {
        has_errors => !trouble.errors.is_empty(),
        errors => Serde(&trouble.errors),
        failure => trouble.failure.as_ref().map(|error| request.explain(error)),
        is_stale => trouble.is_stale,
        effects => Serde(&trouble.effects),
        agreement => trouble.agreement(),
    };
    request
        .refuse(template, context! { version => request.form.text("version"), trouble, ..values })
}

/// Writes the change, and leads on to the page `next`.
pub fn commit(request: &Request, change: Change, next: &str) -> Result<Response, Trouble> {
    match change.commit()? {
        Outcome::Saved => {
            let change = changes::latest(request.root());
            Ok(request.redirect_with_undo(next, &request.t("site_saved"), &change)?)
        }
        Outcome::Unchanged => Ok(request.redirect(next, &request.t("site_unchanged"))?),
        Outcome::Stale(_) => Err(Trouble { is_stale: true, ..Trouble::default() }),
    }
}
