//! Writes values as the YAML of an item that is pleasant to edit by hand.

use crate::archive::mistakes;
use crate::base::yaml;
use crate::model::Value;

/// The lines for `values`, in which those of one key stand together.
pub fn to_yaml(values: &[Value]) -> String {
    let mut out = String::new();
    for group in values.chunk_by(|a, b| a.key == b.key) {
        out += group[0].key.name();
        out.push(':');
        match group {
            [only] if only.details().is_empty() => push_text(&mut out, &only.text, "  "),
            _ => group.iter().for_each(|value| push_entry(&mut out, value)),
        }
        out.push('\n');
    }
    out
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
    // Editors strip the ends of lines, so only text without such white space is set as a block.
    let is_tidy = |line: &str| line == line.trim_end() && !line.contains(yaml::needs_escape);
    if text.contains('\n')
        && text.split('\n').all(|line| is_tidy(line) && !mistakes::holds_back(line))
    {
        *out += " |-";
        for line in text.split('\n') {
            out.extend(["\n", if line.is_empty() { "" } else { indent }, line]);
        }
    } else {
        out.extend([" ", &yaml::scalar(text)]);
    }
}
