//! What every kind of page is made with.

use std::sync::{Mutex, PoisonError};

use minijinja::Value;

use super::stencil::Stencil;
use super::values::values;
use super::words::Words;
use super::{Site, links};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::ledger::Publication;
use crate::model::Settings;

pub(super) struct Pages<'a> {
    pub catalogue: &'a Site,
    pub publication: &'a Publication,
    pub settings: &'a Settings,
    pub words: &'a Words,
    pub site: &'a dyn Sink,
    pub cards: Stencil,
    errors: Mutex<Vec<Diagnostic>>,
}

impl<'a> Pages<'a> {
    pub fn new(catalogue: &'a Site, publication: &'a Publication, site: &'a dyn Sink) -> Self {
        let has_own_cards = catalogue.templates.theme.own("card.html").is_some();
        Self {
            catalogue,
            publication,
            settings: publication.settings(),
            words: &catalogue.words,
            site,
            cards: Stencil::new("card.html", "card", !has_own_cards),
            errors: Mutex::default(),
        }
    }

    pub fn put(&self, path: &str, template: &str, page: Value) -> Result<()> {
        let canonical = links::canonical(self.settings, path);
        let page = values! { root => links::root_from(path), canonical, page };
        self.site.put(path, self.render(template, page).as_bytes())
    }

    /// An error is noted and the work goes on, so that one run shows them all.
    pub fn render(&self, template: &str, values: Value) -> String {
        self.catalogue.templates.render(template, values).unwrap_or_else(|error| {
            let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
            if !errors.contains(&error) {
                errors.push(error);
            }
            String::new()
        })
    }

    /// Fails if a template did.
    pub fn settle(&self) -> Result<()> {
        let errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        diagnostic::settle(errors.clone()).map(drop)
    }
}
