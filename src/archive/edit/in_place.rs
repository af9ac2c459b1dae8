//! Replaces single values where they stand, so that lists, quotes and comments stay as they are.

use std::collections::BTreeMap;

use super::{in_plain_form, read, set_keys};
use crate::base::diagnostic::Position;
use crate::base::xml::XmlText;
use crate::base::yaml;
use crate::model::{Key, Value};

/// The text in which the value at each position has become the values given for it.
/// `None` if the file cannot be changed as it is laid out.
pub fn replace_values(text: &str, changes: &[(Position, &[XmlText])]) -> Option<String> {
    in_plain_form(text, |text| replace_in_plain_text(text, changes).ok_or(())).ok()
}

fn replace_in_plain_text(text: &str, changes: &[(Position, &[XmlText])]) -> Option<String> {
    let changes: BTreeMap<_, _> = changes.iter().copied().collect();
    let (mut wanted, mut changed) = (Vec::new(), Vec::new());
    for value in read(text)?.values {
        let Some(&new) = changes.get(&value.at) else {
            wanted.push(value);
            continue;
        };
        wanted.extend(new.iter().map(|text| Value { text: text.clone(), ..value.clone() }));
        changed.push((value, new));
    }
    if changed.len() != changes.len() {
        return None;
    }
    // Edits are made from the end, so that none moves the position of another.
    changed.sort_by_key(|(value, _)| std::cmp::Reverse(value.at));
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut all_keys, mut keys_left) = (Vec::new(), Vec::new());
    for (value, new) in &changed {
        let line = lines.get_mut(value.at.line as usize - 1)?;
        match replace_in_line(line, value, new, line_end) {
            Some(edited) => *line = edited,
            None => keys_left.push(value.key),
        }
        all_keys.push(value.key);
    }
    // The keys that could not be changed in place are written anew. If the result does not read
    // back as it should, all the changed keys are written anew, starting from the old text.
    let rewrite = |text: &str, keys: &[Key]| {
        let edited = set_keys(text, keys, &wanted).ok()?;
        (read(&edited)?.values == wanted).then_some(edited)
    };
    rewrite(&lines.concat(), &keys_left).or_else(|| rewrite(text, &all_keys))
}

/// The line with `old` replaced by the `new` values, in the same style of quotes and list. `None`
/// if that cannot be done within the line, as when a value takes several lines.
fn replace_in_line(line: &str, old: &Value, new: &[XmlText], line_end: &str) -> Option<String> {
    let (start, _) = line.char_indices().nth(old.at.column as usize - 1)?;
    let (head, rest) = line.split_at(start);
    let in_single_quotes = |text: &str| format!("'{}'", text.replace('\'', "''"));
    let is_entry = head.trim() == "-";
    let is_after_key = head.trim_end().ends_with(':') && !head.contains(['[', '{']);
    let spelled = |text: &str| match rest.chars().next() {
        Some('"') => yaml::quoted(text),
        Some('\'') => in_single_quotes(text),
        _ if !is_entry && !is_after_key => yaml::in_brackets(text).into_owned(),
        _ => yaml::scalar(text).into_owned(),
    };
    let tail = rest.strip_prefix(&spelled(&old.text)).or_else(|| rest.strip_prefix(&*old.text))?;
    let tail_of_line = tail.trim_end_matches(['\r', '\n']);
    let entries = |head: &str, texts: &[XmlText]| -> String {
        texts.iter().map(|text| format!("{line_end}{head}{}", spelled(text))).collect()
    };
    let edited = match new {
        _ if new.iter().any(|text| text.contains('\n')) => return None,
        [only] => format!("{head}{}{tail_of_line}", spelled(only)),
        _ if !old.details().is_empty() => return None,
        // The value is removed: from a list of dashes, where its comment stays, or from brackets.
        [] if is_entry && tail_of_line.trim().is_empty() => return Some(String::new()),
        [] if is_entry => head.replacen("- ", "", 1) + tail_of_line.trim_start(),
        [] if is_after_key => return None,
        [] => match tail_of_line.strip_prefix(',') {
            Some(others) => format!("{head}{}", others.trim_start()),
            None => format!("{}{tail_of_line}", head.trim_end().trim_end_matches(',')),
        },
        // The value becomes several: more dashes, a new list below the key, or more in brackets.
        [first, others @ ..] if is_entry => {
            format!("{head}{}{tail_of_line}{}", spelled(first), entries(head, others))
        }
        _ if is_after_key => {
            let indent = &head[..head.len() - head.trim_start().len()];
            format!("{}{tail_of_line}{}", head.trim_end(), entries(&format!("{indent}  - "), new))
        }
        _ => {
            let list: Vec<_> = new.iter().map(|text| spelled(text)).collect();
            format!("{head}{}{tail_of_line}", list.join(", "))
        }
    };
    Some(edited + &tail[tail_of_line.len()..])
}
