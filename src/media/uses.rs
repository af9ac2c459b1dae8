//! What a file is used for, which decides what must be made of it.

use super::facts::{Derivative, Facts};
use super::form::{self, Form, Role, may_have_pages};
use crate::model::Settings;

pub struct Uses<'a> {
    settings: &'a Settings,
    /// Each name that items call the file by, with its role there. Symbolic links can give one file
    /// several names.
    names: Vec<(&'a str, Role)>,
}

impl<'a> Uses<'a> {
    pub fn none(settings: &'a Settings) -> Self {
        Self { settings, names: Vec::with_capacity(1) }
    }

    pub fn add(&mut self, name: &'a str, role: Role) {
        if !self.names.contains(&(name, role)) {
            self.names.push((name, role));
        }
    }

    pub fn needs_copies(&self) -> bool {
        let is_shown = |(name, role): &(&str, Role)| {
            matches!(role, Role::File | Role::Thumbnail) && may_have_pages(form::named_type(name))
        };
        self.settings.pictures && self.names.iter().any(is_shown)
    }

    pub fn needs_hidden_check(&self) -> bool {
        self.names.iter().any(|(name, role)| form::needs_hidden_check(name, *role, self.settings))
    }

    pub fn needs_zoom(&self) -> bool {
        self.settings.zoom
    }

    /// Whether the facts already include the copies that the settings ask for.
    pub fn has_copies_in(&self, facts: &Facts) -> bool {
        !self.needs_copies() || facts.pages.is_some() && facts.made_with_zoom == self.needs_zoom()
    }

    /// A cleaned version that is to be published, and has not been made yet.
    pub fn missing_cleaning(&self, facts: &Facts) -> Option<Derivative> {
        self.names.iter().find_map(|(name, role)| {
            match form::of(name, *role, facts, self.settings) {
                Ok(Form::Cleaned(cleaned)) if facts.cleaned(cleaned).is_none() => Some(cleaned),
                _ => None,
            }
        })
    }
}
