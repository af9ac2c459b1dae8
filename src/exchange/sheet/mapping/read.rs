//! Reads a mapping file.

use std::path::Path;

use super::rule::{Addition, CHILDREN, ColumnRule, LINES};
use super::{HIDDEN_ROWS, MappedColumn, Mapping};
use crate::base::diagnostic::{self, Faults, Refusal, choose, shown};
use crate::base::error::Result;
use crate::base::xml::XmlText;
use crate::base::yaml::{self, Fields, Kind, Node};
use crate::exchange::merge::Conflicts;
use crate::exchange::sheet::dates::{self, Dates};
use crate::exchange::sheet::holding::{CellLists, Effect};
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::reader::same_name;
use crate::model::{Detail, Key};

const KEYS: [&str; 13] = [
    "preset",
    "id_column",
    "id_prefix",
    "tabs",
    "skip_rows_starting_with",
    "hidden_rows",
    "all_public",
    "public_parents",
    "held_parents",
    "scans_by_id",
    "dates",
    "conflicts",
    "columns",
];
const ALL_PUBLIC: [(&str, Option<bool>); 3] =
    [("yes", Some(true)), ("no", Some(false)), ("undecided", None)];
const CONFLICTS: [(&str, Conflicts); 3] = [
    ("stop", Conflicts::Stop),
    ("keep-items", Conflicts::KeepItems),
    ("use-sheet", Conflicts::UseSource),
];

pub fn parse(path: &Path, text: String) -> Result<Mapping> {
    let faults = &mut Faults::of(path);
    let document = yaml::parse(&text, faults);
    let pairs = document.as_ref().map_or(&[][..], |node| node.pairs("id_column: id", faults));
    let fields = Fields::new(pairs, &KEYS, "a mapping", faults);
    let mut columns: Vec<MappedColumn> = Vec::new();
    for pair in fields.get("columns").map_or(&[][..], |node| node.pairs("Title: title", faults)) {
        if let Some(first) = columns.iter().find(|entry| same_name(&entry.name, &pair.key)) {
            let cause =
                format!("`{}` is mapped twice, here and on line {}", pair.key, first.at.line);
            faults.add(pair.at, cause, "keep one of the two lines");
        }
        let rule = read_rule(&pair.value, faults).for_column(&pair.key);
        columns.push(MappedColumn { name: pair.key.to_string(), rule, at: pair.at });
    }
    let conflicts = |text: &str| choose(text, "a way to settle conflicts", &CONFLICTS);
    let hidden_rows = |text: &str| choose(text, "a choice for hidden rows", &HIDDEN_ROWS);
    let yes_or_no = |text: &str| choose(text, "a choice", &[("yes", true), ("no", false)]);
    let mapping = Mapping {
        path: shown(path).to_owned(),
        text: text.clone(),
        given: fields.positions(),
        preset: fields.one("preset", faults, Preset::named).unwrap_or(Preset::plain()),
        id_columns: fields.many("id_column", faults, owned),
        id_prefix: fields.one("id_prefix", faults, owned).unwrap_or_default(),
        tabs: fields.many("tabs", faults, owned),
        comment_mark: fields.one("skip_rows_starting_with", faults, owned),
        hidden_rows: fields.one("hidden_rows", faults, hidden_rows).flatten(),
        all_public: fields
            .one("all_public", faults, |it| choose(it, "an answer", &ALL_PUBLIC))
            .flatten(),
        public_parents: fields.many("public_parents", faults, owned),
        held_parents: fields.many("held_parents", faults, owned),
        dates: fields.one("dates", faults, date_order).unwrap_or_default(),
        conflicts: fields.one("conflicts", faults, conflicts).unwrap_or(Conflicts::Stop),
        scans_by_id: fields.one("scans_by_id", faults, yes_or_no),
        columns,
        new_columns: Vec::new(),
    };
    diagnostic::fail_on_errors(std::mem::take(&mut faults.found)).map(|_| mapping)
}

fn owned(text: &str) -> Result<String, Refusal> {
    Ok(text.to_owned())
}

fn date_order(text: &str) -> Result<Dates, Refusal> {
    choose(text, "a way to read dates", &dates::CHOICES)
}

pub fn read_rule(node: &Node, faults: &mut Faults) -> ColumnRule {
    let pairs = if let Kind::Map(pairs) = &node.kind { &pairs[..] } else { &[] };
    let word = pairs.iter().find(|pair| yaml::same_key(&pair.key, "key")).map(|pair| &pair.value);
    if word.is_none() && !pairs.is_empty() {
        let remedy = "write it like {key: subject, split: \";\"}";
        faults.add(node.at, "this column has no `key`", remedy);
        return ColumnRule::Undecided;
    }
    let Some(mut rule) = word.unwrap_or(node).parsed("a column", faults, ColumnRule::named) else {
        return ColumnRule::Undecided;
    };
    let fields = Fields::new(pairs, options_of(&rule), "this kind of column", faults);
    match &mut rule {
        ColumnRule::Undecided | ColumnRule::Ignore | ColumnRule::Order => {}
        ColumnRule::Values(rule) => {
            let waits = |text: &str| choose(text, "a choice", &[("wait", true), ("stop", false)]);
            let separators = fields.get("split").map(|node| read_separators(node, faults));
            rule.separators = separators.unwrap_or_default();
            rule.dates = fields.one("dates", faults, date_order);
            rule.label = fields.one("label", faults, |text| XmlText::new(text));
            rule.waits = fields.one("missing", faults, waits).unwrap_or(false);
        }
        ColumnRule::Status { cells, keeps_access } => {
            let keys = [Key::AccessRights, Key::Private].map(|key| (key.name(), key));
            let also = fields.one("also", faults, |text| choose(text, "a second key", &keys));
            *keeps_access = also == Some(Key::AccessRights);
            *cells = cell_lists(&fields, faults);
            if also == Some(Key::Private) {
                cells.get_or_insert_default().remarks = CellLists::for_remarks("").remarks;
            }
        }
        ColumnRule::Parent { children, .. } => {
            let choice = |text: &str| choose(text, "a choice for rows with a parent", &CHILDREN);
            *children = fields.one("as", faults, choice).unwrap_or(*children);
        }
        ColumnRule::Adds { of, addition } => {
            if !fields.lacks("of") {
                *of = fields.many("of", faults, owned);
            } else if of.is_empty() {
                faults.add(node.at, "this column has no `of`", "add `of:` and the other's name");
            }
            match (addition, fields.get("with").map(|node| &node.kind)) {
                (Addition::Join(mark), Some(Kind::Text { text, .. })) => *mark = text.to_string(),
                (Addition::Filter(cells), _) => {
                    *cells = cell_lists(&fields, faults).unwrap_or_default();
                }
                _ => {}
            }
        }
    }
    rule
}

fn options_of(rule: &ColumnRule) -> &'static [&'static str] {
    match rule {
        // A keeper who changes a column's key to `ignore` may leave the rest of its line as it was.
        ColumnRule::Undecided | ColumnRule::Ignore => {
            &["key", "split", "dates", "label", "missing", "publish", "hold", "embargo", "also"]
        }
        ColumnRule::Order => &["key"],
        ColumnRule::Values(rule) if rule.field.key.details().contains(&Detail::Label) => {
            &["key", "split", "dates", "missing", "label"]
        }
        ColumnRule::Values(_) => &["key", "split", "dates", "missing"],
        ColumnRule::Status { .. } => &["key", "publish", "hold", "embargo", "also", "split"],
        ColumnRule::Parent { .. } => &["key", "as"],
        ColumnRule::Adds { addition: Addition::Join(_), .. } => &["key", "of", "with"],
        ColumnRule::Adds { addition: Addition::Filter(_), .. } => &["key", "of", "publish"],
        ColumnRule::Adds { .. } => &["key", "of"],
    }
}

pub fn read_separators(node: &Node, faults: &mut Faults) -> Vec<String> {
    let separator = |text: &str| match text.to_lowercase().as_str() {
        "no" | "none" | "false" => Ok(None),
        "lines" => Ok(Some(LINES.to_owned())),
        mark if mark.contains(char::is_alphanumeric) => Err(Refusal::new(
            format!("cells cannot be split at `{text}`"),
            "write a sign in quotes, such as \";\", or `lines`, or `no`",
        )),
        mark => Ok(Some(mark.to_owned())),
    };
    node.entries().iter().filter_map(|entry| entry.parsed("split", faults, separator)?).collect()
}

/// `None` if the rule has no list.
fn cell_lists(fields: &Fields, faults: &mut Faults) -> Option<CellLists> {
    let mut lists = None;
    for (name, effect) in Effect::NAMED {
        let Some(node) = fields.get(name) else { continue };
        let lists: &mut CellLists = lists.get_or_insert_default();
        for entry in node.entries() {
            match &entry.kind {
                // Only `""` stands for an empty cell: a list that was left unfinished does not.
                Kind::Text { text, quoted: false } if text.is_empty() => {}
                Kind::Text { text, .. } if lists.add(text.trim(), effect) == effect => {}
                Kind::Text { text, .. } => {
                    faults.add(entry.at, format!("`{text}` is in two lists"), "keep it in one");
                }
                _ => drop(entry.text(name, faults)),
            }
        }
    }
    lists
}
