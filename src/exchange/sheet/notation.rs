//! How several values are written in one cell, and how text is kept from being changed by a
//! spreadsheet program.

use chrono::Month;

use crate::base::diagnostic::{Faults, Refusal};
use crate::base::text::quote;
use crate::base::xml::XmlText;
use crate::base::yaml::{self, Fields};
use crate::exchange::merge::Field;
use crate::model::{Detail, Key, Value, details};

/// The columns by which an exported spreadsheet is known.
pub const ID_COLUMN: &str = "oaigen_id";
pub const CHECKSUM_COLUMN: &str = "oaigen_checksums";
pub const SEPARATOR: &str = "||";
/// Stands for values that Excel would cut short. An import leaves them as they are.
pub const TOO_LONG: &str = "{too long for a cell: edit the item's file}";
/// What a cell shows when its formula fails.
pub const ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"];
/// Excel's limit, less one for an apostrophe.
const MOST_CELL_UNITS: usize = 32_766;

/// The cell for those `values` that belong to the field.
pub fn join(field: &Field, values: &[Value]) -> String {
    let own = values.iter().filter(|value| field.matches(value));
    let cell =
        own.map(|value| spelled(field, value)).collect::<Vec<_>>().join(&format!(" {SEPARATOR} "));
    if cell.encode_utf16().count() > MOST_CELL_UNITS { TOO_LONG.to_owned() } else { cell }
}

/// The value's text, or `{value: "...", orcid: "..."}` where that alone would not read back.
fn spelled(field: &Field, value: &Value) -> String {
    let details = value.details().iter().filter(|(detail, _)| !field.implies(*detail));
    let mut parts = vec![(value.key.value_name(), &value.text)];
    parts.extend(details.map(|(detail, text)| (detail.name(), text)));
    // A workbook takes `_x0041_` for the escape of a letter, and programs disagree on how to escape
    // that in turn.
    let is_awkward = value.text.starts_with('{')
        || value.text.contains(SEPARATOR)
        || value.text.contains("_x0")
        || ERRORS.contains(&value.text.as_str());
    if parts.len() == 1 && !is_awkward {
        return value.text.to_string();
    }
    let quoted = |text: &str| yaml::quoted(text).replace('|', "\\x7C").replace("_x0", "\\x5Fx0");
    let parts: Vec<_> =
        parts.iter().map(|(name, text)| format!("{name}: {}", quoted(text))).collect();
    format!("{{{}}}", parts.join(", "))
}

/// Reads one part of a cell as a value. `None` if it is empty.
pub fn value(field: &Field, text: &str) -> Result<Option<Value>, Refusal> {
    let main = field.key.value_name();
    let lang = field.lang.iter().map(|lang| (Detail::Lang, lang.clone()));
    let label = field.label.iter().filter(|label| !label.is_none());
    let given = lang.chain(label.map(|label| (Detail::Label, label.spelled.clone())));
    let rest = text.strip_prefix('{').and_then(|rest| rest.strip_prefix(main));
    if !rest.is_some_and(|rest| rest.starts_with(':')) {
        let text = Some(XmlText::new(text)?).filter(|text| !text.is_empty());
        return Ok(text.map(|text| Value::new(field.key, text).with_details(given)));
    }
    let mut faults = Faults::of("".as_ref());
    let others = field.key.details().iter().filter(|detail| !field.implies(**detail));
    let names: Vec<_> = others.clone().map(|detail| detail.name()).chain([main]).collect();
    let value = yaml::parse(text, &mut faults).and_then(|node| {
        let fields = Fields::new(node.pairs("", &mut faults), &names, "this value", &mut faults);
        let others = others.filter_map(|&detail| {
            let parse = |text: &str| details::parse(detail, text);
            Some((detail, fields.one(detail.name(), &mut faults, parse)?))
        });
        let details: Vec<_> = given.chain(others).collect();
        let text = fields.one(main, &mut faults, |text| XmlText::new(text))?;
        Some(Value::new(field.key, text).with_details(details))
    });
    faults.found.pop().map_or(Ok(value), |fault| Err(Refusal::new(fault.cause, fault.remedy)))
}

/// The parts of a cell between any of the separators, empty ones too.
pub fn split<'a>(cell: &'a str, separators: &[String]) -> Vec<&'a str> {
    let mut parts = vec![cell];
    for separator in separators.iter().filter(|separator| cell.contains(separator.as_str())) {
        parts = parts.into_iter().flat_map(|part| split_at(part, separator)).collect();
    }
    parts
}

/// Warns if a part of an export's cell looks like several names or terms. An export separates them
/// with `||`, but keepers are used to typing `;`.
pub fn unsplit_list(key: Key, parts: &[&str]) -> Option<Refusal> {
    use Key::{Advisor, Contributor, Coverage, Creator, Language, Subject, Type};
    let element = key.element().unwrap_or(key);
    if !matches!(element, Subject | Coverage | Creator | Contributor | Advisor | Type | Language) {
        return None;
    }
    let lists = parts.iter().filter(|part| !part.starts_with('{'));
    let (part, list) = lists.map(|it| (it, split_at(it, ";"))).find(|(_, list)| list.len() > 1)?;
    Some(Refusal::new(
        format!("`{}` is imported as one {}", quote(part), key.name()),
        format!("for several, write `{}` and import again", quote(&list.join(" || "))),
    ))
}

/// Splits the cell, but not at a `;` or `,` between brackets, or at the end of `&amp;` or `&#233;`.
fn split_at<'a>(cell: &'a str, separator: &str) -> Vec<&'a str> {
    if ![";", ","].contains(&separator) || !cell.contains(['(', '&']) {
        return cell.split(separator).map(str::trim).collect();
    }
    let is_balanced = cell.matches('(').count() == cell.matches(')').count();
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, mark) in cell.match_indices(['(', ')', ';', ',']) {
        match mark {
            "(" if is_balanced => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ if mark == separator && depth == 0 && !ends_in_entity(&cell[..=at]) => {
                parts.push(cell[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(cell[start..].trim());
    parts
}

fn ends_in_entity(text: &str) -> bool {
    let Some(name) = text.strip_suffix(';') else { return false };
    let before = name.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    before.ends_with('&') && {
        let entity = &text[before.len() - 1..];
        html_escape::decode_html_entities(entity) != entity
    }
}

/// The addresses of a cell that lists several. An address may have a `,` or `;` of its own, so it
/// ends only where the next one starts.
pub fn addresses(cell: &str) -> Vec<&str> {
    const BETWEEN: [char; 6] = [',', ';', '|', '^', ' ', '\n'];
    if !cell.starts_with("http") {
        return vec![cell];
    }
    let is_start = |at: &usize| {
        cell[..*at].ends_with(BETWEEN)
            && ["http://", "https://"].iter().any(|it| cell[*at..].starts_with(it))
    };
    let starts = cell.match_indices("http").map(|(at, _)| at).filter(is_start);
    let (mut parts, mut start) = (Vec::new(), 0);
    for next in starts {
        parts.push(cell[start..next].trim_end_matches(BETWEEN));
        start = next;
    }
    parts.push(&cell[start..]);
    parts
}

/// Whether a spreadsheet program would change this cell of a CSV file, by taking it for a formula,
/// a date or a number. A leading apostrophe prevents that. Apostrophes that the cell already starts
/// with are ignored here.
pub fn needs_apostrophe(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_safe_number = cell.len() <= 11
        && !cell.starts_with('0')
        && cell.bytes().all(|byte| byte.is_ascii_digit());
    let is_read = |word: &str| {
        ["", "e", "t", "am", "pm", "sept"].iter().any(|known| word.eq_ignore_ascii_case(known))
            || word.parse::<Month>().is_ok()
    };
    let is_figure = cell.contains(|c: char| c.is_ascii_digit())
        && cell.split(|c: char| !c.is_alphabetic()).all(is_read);
    cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || ["true", "false"].iter().any(|word| cell.eq_ignore_ascii_case(word))
        || is_figure && !is_safe_number
}

/// An exported cell without the apostrophe that kept it text.
pub fn without_apostrophe(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_apostrophe(rest)).unwrap_or(cell)
}
