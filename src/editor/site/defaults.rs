//! The values that every item has unless it gives its own: `items/_defaults.yaml`.

use std::fs;

use minijinja::context;

use super::fields::{DEFAULTS, Field};
use super::saving::{self, NotSaved};
use crate::archive::changes::{Change, Version};
use crate::archive::{self, edit, values};
use crate::base::diagnostic::{self, Faults};
use crate::base::error::{Error, Result};
use crate::base::xml::XmlText;
use crate::editor::{Request, Response, words};
use crate::model::layout::ITEMS;
use crate::model::{Key, Value};

struct DefaultsFile {
    path: String,
    version: Version,
    text: String,
    values: Vec<Value>,
}

impl DefaultsFile {
    fn open(request: &Request) -> Result<Self> {
        let folder = request.root().join(ITEMS);
        let mut files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|it| it.path());
        let found = files.find(|file| archive::is_defaults(file) && archive::is_yaml(file));
        let file = found.unwrap_or_else(|| folder.join("_defaults.yaml"));
        let version = Version::of_file(&file)?;
        let text = if file.exists() { edit::text_of(&file)? } else { String::new() };
        let mut faults = Faults::of(&file);
        let read = values::read(text.trim_start_matches('\u{feff}'), &mut faults);
        diagnostic::fail_on_errors(faults.found)?;
        let values = read.unwrap_or_default().values;
        Ok(Self { path: request.relative(&file), version, text, values })
    }

    fn texts(&self, field: &Field) -> Vec<String> {
        let values = self.values.iter().filter(|value| Some(value.key) == key_of(field));
        values.map(|value| value.text.as_str().to_owned()).collect()
    }
}

fn key_of(field: &Field) -> Option<Key> {
    Key::from_name(field.name.strip_prefix("default.")?)
}

pub fn form(request: &Request, not_saved: Option<&NotSaved>) -> Result<Response> {
    let file = DefaultsFile::open(request)?;
    let error = |field: &Field| not_saved?.errors.get(field.name);
    let fields = DEFAULTS.iter().map(|field| field.view(request, &file.texts(field), error(field)));
    let values = context! { part => "defaults", fields => Vec::from_iter(fields) };
    saving::render(request, "site.html", &file.version, not_saved, values)
}

pub fn save(request: &Request) -> Result<Response, NotSaved> {
    let file = DefaultsFile::open(request)?;
    saving::require_version(request, &file.version)?;
    let (mut keys, mut values) = (Vec::new(), Vec::new());
    for field in DEFAULTS {
        let edited = field.edited(request, &file.texts(field));
        let Some((key, texts)) = key_of(field).zip(edited) else { continue };
        keys.push(key);
        for text in texts {
            let text = XmlText::new(text).map_err(|it| NotSaved::in_field(field.name, it.cause))?;
            // A value that stays keeps its details, such as its language.
            let old = file.values.iter().find(|value| value.key == key && value.text == text);
            values.push(old.cloned().unwrap_or_else(|| Value::new(key, text)));
        }
    }
    let what = context! { name => words::plain("site_part_defaults") };
    let mut change = Change::new(request.root(), words::filled("site_changed", what));
    if !keys.is_empty() {
        let text = edit::revise(&file.text, &keys, &values)
            .map_err(|obstacle| Error::Failed(obstacle.refusal(file.path.as_ref()).to_string()))?;
        change.write(&file.path, file.version, text);
    }
    saving::commit(request, change, "/site/defaults")
}
