//! Changes the labelled fields below `private`, and keeps whatever else the keeper wrote there.

use super::lines::{Lines, pairs_of};
use super::to_yaml::{indented, staff_field};
use super::{Obstacle, comments, read, to_yaml};
use crate::archive::values::{self, STAFF_NOTE};
use crate::base::diagnostic::Faults;
use crate::base::yaml::{self, Kind, Pair};
use crate::model::{Detail, Key, Value};

/// The label of a staff-only value. It is empty for any other value.
pub fn label(value: &Value) -> &str {
    match value.key {
        Key::Private => value.detail(Detail::Label).unwrap_or(STAFF_NOTE),
        _ => "",
    }
}

/// Each label once, in the order of the values.
pub fn labels(values: &[Value]) -> Vec<&str> {
    let mut seen = foldhash::HashSet::default();
    values.iter().map(label).filter(|label| seen.insert(*label)).collect()
}

pub fn texts<'a>(wanted: &str, values: &'a [Value]) -> Vec<&'a str> {
    values.iter().filter(|value| label(value) == wanted).map(|value| value.text.as_str()).collect()
}

/// `text` is the lines of the key `private`. Returns them with `wanted` as their fields.
pub fn set(text: &str, wanted: &[Value]) -> Result<String, Obstacle> {
    let file = read(text).ok_or(Obstacle::Layout)?;
    let document = yaml::parse(text, &mut Faults::unreported()).ok_or(Obstacle::Layout)?;
    let private = pairs_of(&document).first().ok_or(Obstacle::Layout)?;
    let (lines, fields) = (Lines::of(text), pairs_of(&private.value));
    let margin = " ".repeat(private.at.column as usize - 1);
    let is_plain = |pair: &Pair| values::staff_field(&pair.key, &pair.value).is_some();
    let is_in_braces = lines.is_in_braces(&private.value);
    let has_only_fields = file.private.is_none()
        || matches!(private.value.kind, Kind::Map(_)) && fields.iter().all(is_plain);
    if has_only_fields && (wanted.is_empty() || is_in_braces || file.private.is_none()) {
        return Ok(indented(&(comments(&lines.all) + &to_yaml(wanted)), &margin));
    } else if is_in_braces {
        return Err(Obstacle::Layout);
    }
    let Some(first) = fields.first() else {
        // Free text or a list cannot stand beside fields, so it moves below a label of its own.
        let (key, rest) = text.split_once(':').ok_or(Obstacle::Layout)?;
        let moved = indented(&format!("{margin}{STAFF_NOTE}:{rest}"), "  ");
        return set(&format!("{key}:\n{moved}"), wanted);
    };

    let indent = " ".repeat(first.at.column as usize - 1);
    let (mut edits, all) = (Vec::new(), [&file.staff[..], wanted].concat());
    for label in labels(&all).into_iter().filter(|it| texts(it, &file.staff) != texts(it, wanted)) {
        let mut new = Some(staff_field(label, wanted));
        for (index, pair) in fields.iter().enumerate().filter(|(_, it)| it.key.trim() == label) {
            if !is_plain(pair) {
                return Err(Obstacle::NestedStaffField);
            }
            let range = lines.of_pair(fields, index);
            let kept = comments(&lines.all[range.clone()]);
            edits.push((range, indented(&(kept + &new.take().unwrap_or_default()), &indent)));
        }
        let end = lines.all.len();
        edits.extend(new.map(|new| (end..end, indented(&new, &indent))));
    }
    Ok(lines.replaced(edits))
}
