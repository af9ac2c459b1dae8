//! What every kind of page is made with.

use std::sync::Mutex;

use minijinja::{Value, context};

use super::words::Words;
use super::{Site, links};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::mutex;
use crate::base::sink::Sink;
use crate::ledger::Publication;
use crate::model::Settings;

pub(super) struct Pages<'a> {
    pub site: &'a Site,
    pub publication: &'a Publication,
    pub settings: &'a Settings,
    pub words: &'a Words,
    pub sink: &'a dyn Sink,
    errors: Mutex<Vec<Diagnostic>>,
}

impl<'a> Pages<'a> {
    pub fn new(site: &'a Site, publication: &'a Publication, sink: &'a dyn Sink) -> Self {
        let (settings, words) = (publication.settings(), &site.words);
        Self { site, publication, settings, words, sink, errors: Mutex::default() }
    }

    pub fn put(&self, path: &str, template: &str, page: Value) -> Result<()> {
        let canonical = links::canonical(self.settings, path);
        let page = context! { root => links::root_from(path), canonical, page };
        self.sink.put(path, self.render(template, page).as_bytes())
    }

    /// A part of a page, as HTML that another template can print.
    pub fn part(&self, template: &str, values: Value) -> Value {
        Value::from_safe_string(self.render(template, values))
    }

    /// Like [`Self::part`], but no template is run if there is nothing to list.
    pub fn list_part(
        &self,
        template: &str,
        list: Vec<Value>,
        values: impl FnOnce(Value) -> Value,
    ) -> Value {
        if list.is_empty() { Value::from("") } else { self.part(template, values(list.into())) }
    }

    /// An error is noted and the work goes on, so that one run shows them all.
    pub fn render(&self, template: &str, values: Value) -> String {
        self.site.templates.render(template, values).unwrap_or_else(|error| {
            let mut errors = mutex::lock(&self.errors);
            if !errors.contains(&error) {
                errors.push(error);
            }
            String::new()
        })
    }

    /// Fails if a template did.
    pub fn fail_on_errors(&self) -> Result<()> {
        let errors = mutex::lock(&self.errors);
        diagnostic::fail_on_errors(errors.clone()).map(drop)
    }
}
