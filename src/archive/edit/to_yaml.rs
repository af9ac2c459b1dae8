//! Writes values as the YAML of an item that is pleasant to edit by hand.

use super::staff;
use crate::archive::mistakes;
use crate::base::yaml;
use crate::model::{Key, Value};

/// The lines for `values`, in which those of one key stand together.
pub fn to_yaml(values: &[Value]) -> String {
    let mut out = String::new();
    for group in values.chunk_by(|a, b| a.key == b.key) {
        out += group[0].key.name();
        out.push(':');
        if group[0].key == Key::Private {
            out.push('\n');
            for label in staff::labels(group) {
                out += &indented(&staff_field(label, group), "  ");
            }
            continue;
        }
        match group {
            [only] if only.details().is_empty() => push_text(&mut out, &only.text, "  "),
            _ => group.iter().for_each(|value| push_entry(&mut out, value)),
        }
        out.push('\n');
    }
    out
}

/// The lines for those of `values` that have this label. Empty if none has.
pub(super) fn staff_field(label: &str, values: &[Value]) -> String {
    let mut rest = String::from(":");
    match staff::texts(label, values)[..] {
        [] => return String::new(),
        [only] => push_text(&mut rest, only, "  "),
        ref several => several.iter().for_each(|text| {
            rest += "\n  -";
            push_text(&mut rest, text, "    ");
        }),
    }
    // Without quotes, a label such as `embargo` would be reported as a key indented by mistake.
    let is_like_a_key = mistakes::looks_like_a_hold(&format!("{label}{rest}"));
    format!("{}{rest}\n", if is_like_a_key { yaml::quoted(label).into() } else { yaml::key(label) })
}

pub(super) fn indented(text: &str, indent: &str) -> String {
    let indent_of = |line: &str| if line.trim().is_empty() { "" } else { indent };
    text.split_inclusive('\n').flat_map(|line| [indent_of(line), line]).collect()
}

fn push_entry(out: &mut String, value: &Value) {
    *out += "\n  -";
    if value.details().is_empty() {
        return push_text(out, &value.text, "    ");
    }
    out.extend([" ", value.key.value_name(), ":"]);
    push_text(out, &value.text, "      ");
    for (detail, text) in value.details() {
        out.extend(["\n    ", detail.name(), ":"]);
        push_text(out, text, "      ");
    }
}

fn push_text(out: &mut String, text: &str, indent: &str) {
    // Several lines are written as a block, unless one ends in white space, which text editors
    // would strip, or looks like an indented `status: draft`, which would be reported as a mistake.
    let is_tidy = |line: &str| line == line.trim_end() && !line.contains(yaml::needs_escape);
    if text.contains('\n')
        && text.split('\n').all(|line| is_tidy(line) && !mistakes::looks_like_a_hold(line))
    {
        *out += " |-";
        for line in text.split('\n') {
            out.extend(["\n", if line.is_empty() { "" } else { indent }, line]);
        }
    } else {
        out.extend([" ", &yaml::scalar(text)]);
    }
}
