//! The fields that are chosen from a menu, and what their values are called.

use serde::Serialize;

use super::fields::Sources;
use crate::editor::{collections, words};
use crate::model::terms::access::{Access, LEVELS};
use crate::model::terms::rights::Statement;
use crate::model::{Key, details};

const STATUSES: [&str; 3] = ["published", "draft", "withdrawn"];

#[derive(Serialize)]
pub struct Choice {
    pub value: String,
    label: String,
}

impl Choice {
    pub fn of(key: Key, value: &str) -> Self {
        Self { value: value.to_owned(), label: label(key, value) }
    }
}

/// Empty if the key has no menu.
pub fn of(key: Key, Sources { snapshot, item, inherited, .. }: &Sources) -> Vec<Choice> {
    let choice = |value: &str| Choice::of(key, value);
    match key {
        Key::Status => {
            let mut menu = Vec::from(STATUSES.map(choice));
            // An item without a status is public, so "Public" normally writes nothing. It must
            // write `published` only to overrule a folder's default.
            let mut of_folders = Vec::new();
            snapshot.defaults.apply(&item.file, &mut of_folders);
            if of_folders.iter().any(|value| value.key == key) {
                menu.insert(
                    0,
                    Choice { value: String::new(), label: words::plain("item_as_folder") },
                );
            } else {
                menu[0].value.clear();
            }
            menu
        }
        Key::AccessRights => LEVELS.iter().map(|level| choice(level.word())).collect(),
        Key::Rights | Key::License => Statement::usual().map(|it| choice(&it.uri)).collect(),
        Key::Featured => {
            // The word `no` is needed only to overrule the folder.
            let has_default = inherited.iter().any(|value| value.key == key);
            ["yes"].into_iter().chain(has_default.then_some("no")).map(choice).collect()
        }
        Key::Sets => {
            let menu = collections::menu(&snapshot.settings).into_iter();
            menu.map(|(spec, label)| Choice { value: spec.to_owned(), label }).collect()
        }
        _ => Vec::new(),
    }
}

/// The label for a value, however the file spells it.
pub fn label(key: Key, text: &str) -> String {
    let known = match key {
        Key::Status => {
            let status = STATUSES.iter().find(|status| status.eq_ignore_ascii_case(text));
            status.map(|status| words::plain(&format!("item_status_{status}")))
        }
        Key::AccessRights => Access::named(text, key)
            .map(|level| words::plain(&format!("item_access_{}", level.word()))),
        Key::Rights | Key::License => Statement::named(text).map(|statement| statement.label()),
        Key::Featured => details::featured(text).ok().map(|is_featured| {
            words::plain(if is_featured { "item_featured_yes" } else { "item_featured_no" })
        }),
        _ => None,
    };
    known.unwrap_or_else(|| text.to_owned())
}
