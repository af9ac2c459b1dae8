//! The files of `templates/editor/`, and the functions that its templates can call.

use std::sync::LazyLock;

use minijinja::value::Kwargs;
use minijinja::{Environment, ErrorKind, Value};

use super::sentence::sentence;
use super::words;
use crate::base::error::{Error, Result};
use crate::site::templates::html_environment;

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../templates/editor/", $name))),)*]
    };
}

const FILES: &[(&str, &str)] = embed![
    // Every page
    "base.html",
    "error.html",
    "macros.html",
    "editor.css",
    "editor.js",
    // A file's text, and the history
    "history.html",
    "source.html",
    "source-problems.html",
    "changes.css",
    "changes.js",
    // Items
    "list.html",
    "list-bulk.html",
    "list-confirm.html",
    "list-fixes.html",
    "list-macros.html",
    "list.css",
    "list.js",
    // Item
    "item.html",
    "item-field.html",
    "item.css",
    "item.js",
    // An item's pages, and uploads
    "item-pages.html",
    "pages-file.html",
    "pages-parts.html",
    "pages-scans.html",
    "upload.html",
    "upload.css",
    "upload.js",
    "pages.css",
    "pages.js",
    // Add
    "add.html",
    "add-sheet.html",
    "add-result.html",
    "add-parts.html",
    "add.css",
    "add.js",
    // Site, and starting an archive
    "site.html",
    "site-base.html",
    "site-fields.html",
    "site-collections.html",
    "site-collection.html",
    "site-pages.html",
    "site-page.html",
    "start.html",
    "start-folders.html",
    "start-open.html",
    "site.css",
    "site.js",
    // Publish
    "publish.html",
    "publish-list.html",
    "publish-macros.html",
    "publish-progress.html",
    "publish-result.html",
    "publish-waiting.html",
    "publish.css",
    "publish.js",
];

pub fn file(name: &str) -> Option<&'static str> {
    FILES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

pub fn render(name: &str, values: Value) -> Result<String> {
    static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(environment);
    let template = ENVIRONMENT.get_template(name);
    template.and_then(|template| template.render(values)).map_err(|error| {
        let causes =
            std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
        let causes = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        Error::Outside(format!("oaigen has a fault in one of its own pages: {causes}"))
    })
}

fn environment() -> Environment<'static> {
    let mut environment = html_environment();
    environment.set_loader(|name| Ok(file(name).map(str::to_owned)));
    environment.add_global("words", words::all().to_value());
    environment.add_function("t", word);
    environment.add_function("sentence", sentence);
    environment.add_function("url", url);
    environment.add_filter("number", |number: usize| words::all().number(number));
    environment.add_filter("size", |bytes: u64| words::all().size(bytes));
    environment
}

/// A word that the language file lacks is a fault, unless the template gives a `default`.
fn word(key: &str, values: Kwargs) -> Result<String, minijinja::Error> {
    let default: Option<String> = values.peek("default")?;
    words::lookup(key, &values.into()).or(default).ok_or_else(|| {
        minijinja::Error::new(ErrorKind::InvalidOperation, format!("there is no word `{key}`"))
    })
}

fn url(path: &str, fields: Kwargs) -> Result<String, minijinja::Error> {
    let mut texts = Vec::new();
    for name in fields.args() {
        let value: Option<Value> = fields.peek(name)?;
        texts.extend(value.map(|value| (name, value.to_string())));
    }
    Ok(super::url(path, &Vec::from_iter(texts.iter().map(|(name, text)| (*name, text.as_str())))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_compiles_and_has_its_words() {
        let environment = environment();
        for (name, text) in FILES.iter().filter(|(name, _)| name.ends_with(".html")) {
            environment.get_template(name).unwrap();
            let calls = text.match_indices("t(\"").filter(|(at, _)| {
                !text[..*at].ends_with(|before: char| before.is_alphanumeric() || before == '_')
            });
            for (at, start) in calls {
                let (key, rest) = text[at + start.len()..].split_once('"').unwrap();
                let is_whole_key = rest.starts_with([')', ',']);
                let word = words::lookup(key, &minijinja::context! { n => 2 });
                assert!(word.is_some() || !is_whole_key, "{name} uses `{key}`");
            }
        }
    }
}
