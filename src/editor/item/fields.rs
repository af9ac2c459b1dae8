//! Makes a field of the form for each of the model's keys.

use std::path::Path;

use chrono::{Datelike, NaiveDate};
use serde::Serialize;

use super::form::{self, Row};
use super::menus::{self, Choice};
use super::opened::Opened;
use super::page::Attempt;
use super::suggestions;
use crate::editor::{Request, Snapshot};
use crate::model::terms::rights::Statement;
use crate::model::{Key, Value};

/// The fields that are always shown, in their order. Any other appears when it has a value or is
/// asked for.
const USUAL: [Key; 14] = [
    Key::Title,
    Key::Date,
    Key::Creator,
    Key::Description,
    Key::Subject,
    Key::Spatial,
    Key::Type,
    Key::Rights,
    Key::Sets,
    Key::Private,
    Key::Status,
    Key::AccessRights,
    Key::Embargo,
    Key::Featured,
];

pub struct Sources<'a> {
    pub request: &'a Request,
    pub snapshot: &'a Snapshot,
    pub item: &'a Opened,
    pub attempt: &'a Attempt,
    /// The values that the item has from its folders' defaults.
    pub inherited: &'a [Value],
}

#[derive(Serialize)]
pub struct Field {
    key: &'static str,
    section: &'static str,
    is_shown: bool,
    repeats: bool,
    is_prose: bool,
    has_suggestions: bool,
    detail_names: Vec<&'static str>,
    menu: Vec<Choice>,
    controls: Vec<Control>,
    /// The hash of what the file says now.
    was: String,
    /// What the file says now, if both it and the form have changed this key.
    rival: Option<Vec<Row>>,
    inherited: Vec<Inherited>,
}

#[derive(Serialize)]
struct Control {
    row: Row,
    /// `text`, `day` or `menu`.
    kind: &'static str,
    /// An extra entry for the menu, if the menu lacks the present value. Without it, saving the
    /// form would lose that value.
    extra: Option<Choice>,
}

#[derive(Serialize)]
struct Inherited {
    text: String,
    path: String,
    /// Below `items/`, and empty for the defaults of the whole archive.
    folder: String,
}

pub fn all(sources: &Sources) -> Vec<Field> {
    let others = form::keys().filter(|key| !USUAL.contains(key));
    USUAL.into_iter().chain(others).map(|key| field(key, sources)).collect()
}

fn field(key: Key, sources: &Sources) -> Field {
    let in_file = form::rows_of(&sources.item.values, key);
    let was = form::hash(&in_file);
    let edit = sources.attempt.edits.get(&key);
    let rows = edit.map_or(&in_file, |edit| &edit.rows).clone();
    let has_rival = edit.is_some_and(|edit| edit.was != was && edit.rows != in_file);
    let has_file = sources.item.is_readable && !sources.item.is_gone();

    let of_key = sources.inherited.iter().filter(|value| value.key == key);
    let inherited: Vec<_> = of_key.filter_map(|value| inherit(value, sources.request)).collect();
    let is_used = !rows.is_empty() || !inherited.is_empty() || edit.is_some() && has_file;
    let menu = menus::of(key, sources);
    Field {
        key: key.name(),
        section: section(key),
        is_shown: is_used || USUAL.contains(&key),
        repeats: !key.takes_one_value() && key != Key::AccessRights,
        is_prose: key.element() == Some(Key::Description),
        has_suggestions: !suggestions::keys_for(key).is_empty(),
        detail_names: key.details().iter().map(|detail| detail.name()).collect(),
        controls: controls(key, rows, &menu),
        menu,
        was,
        rival: (has_rival && has_file).then_some(in_file),
        inherited,
    }
}

fn section(key: Key) -> &'static str {
    match key {
        Key::Private => "staff",
        Key::Status | Key::Embargo | Key::AccessRights | Key::Available | Key::Featured => {
            "publication"
        }
        _ => "description",
    }
}

fn inherit(value: &Value, request: &Request) -> Option<Inherited> {
    let path = request.relative(value.defaults()?);
    let folder = Path::new(&path).parent()?.iter().skip(1).map(|name| name.to_string_lossy());
    let folder = folder.collect::<Vec<_>>().join("/");
    let text = menus::label(value.key, &value.text);
    Some(Inherited { text, path, folder })
}

/// A control for each row, and an empty one of each kind that the field would otherwise lack.
fn controls(key: Key, rows: Vec<Row>, menu: &[Choice]) -> Vec<Control> {
    let takes_statements = matches!(key, Key::Rights | Key::License);
    let control = |row: Row| {
        let is_in_menu = row.text.is_empty() || menu.iter().any(|it| it.value == row.text);
        let is_wording = takes_statements && Statement::named(&row.text).is_none();
        if key == Key::Embargo && fits_a_date_input(&row.text) {
            Control { row, kind: "day", extra: None }
        } else if is_wording || menu.is_empty() && key != Key::Sets {
            Control { row, kind: "text", extra: None }
        } else {
            let extra = (!is_in_menu).then(|| Choice::of(key, &row.text));
            Control { row, kind: "menu", extra }
        }
    };
    let mut controls: Vec<_> = rows.into_iter().map(control).collect();
    if takes_statements && controls.iter().all(|control| control.kind != "menu") {
        controls.insert(0, Control { row: Row::blank(key), kind: "menu", extra: None });
    }
    if controls.is_empty() || takes_statements && controls.iter().all(|it| it.kind != "text") {
        controls.push(control(Row::blank(key)));
    }
    controls
}

/// A browser empties a date input whose value is in any other form than 2030-06-01.
fn fits_a_date_input(text: &str) -> bool {
    let is_exact = |day: NaiveDate| day.to_string() == text && (1..=9999).contains(&day.year());
    text.is_empty() || text.parse().is_ok_and(is_exact)
}
