//! Explains the places where YAML reads something other than what the keeper meant.

use super::quoted;
use crate::base::diagnostic::{Faults, Position, Refusal};
use crate::base::source;

fn line_of(text: &str, at: Position) -> &str {
    source::lines(text).nth((at.line as usize).saturating_sub(1)).unwrap_or_default()
}

fn from_column(line: &str, column: u32) -> &str {
    let offset = line.char_indices().nth((column as usize).saturating_sub(1));
    offset.map_or("", |(offset, _)| &line[offset..])
}

/// Splits a line into `key: ` or `- `, and the value after it.
fn split_value(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let start = if line.starts_with("- ") { 2 } else { line.find(": ")? + 2 };
    Some((&line[..start], line[start..].trim()))
}

/// The line as it must be written for its whole value to be text.
fn with_quotes(line: &str) -> Option<String> {
    let (lead, value) = split_value(line)?;
    (value.len() < 200).then(|| format!("{lead}{}", quoted(value)))
}

/// Where a scalar that is not empty stands.
pub struct Scalar {
    pub start: Position,
    pub end: Position,
    pub quoted: bool,
}

/// Reports text that YAML would drop as a comment, such as the number in `Box #12`. A `#` with a
/// space after it is taken to be meant as a comment.
pub fn lost_comments(text: &str, scalars: &[Scalar], faults: &mut Faults) {
    for (line, number) in source::lines(text).zip(1..).filter(|(line, _)| line.contains('#')) {
        let (before, after) =
            scalars.split_at(scalars.partition_point(|scalar| scalar.start.line <= number));
        let line_start = Position { line: number, column: 1 };
        // `rest` is what follows the last key or value on this line.
        let rest = match before.last().filter(|last| last.end > line_start) {
            // A `#` in or after quotes, or within a value of several lines, is as it was meant.
            Some(last) if last.quoted || last.end.line > number => continue,
            Some(last) => {
                let rest = from_column(line, last.end.column).trim_start();
                // A comment after a key loses nothing if the key's value is on the lines below.
                let is_value = |next: &Scalar| next.start.column > last.start.column;
                if rest.starts_with(':') && after.first().is_some_and(is_value) {
                    continue;
                }
                rest.strip_prefix(':').unwrap_or(rest)
            }
            None => line.trim_start().strip_prefix('-').unwrap_or_default(),
        };
        let Some(lost) = rest.trim_start().strip_prefix('#') else { continue };
        if lost.starts_with(|c: char| !c.is_whitespace()) {
            let keep = with_quotes(line).unwrap_or_else(|| "the value in quotes".to_owned());
            faults.add(
                Position::new(number as usize, line[..line.len() - lost.len()].chars().count()),
                "YAML would drop what follows this # as a comment",
                format!("to keep it, write {keep}\nif it is a comment, put a space after the #"),
            );
        }
    }
}

/// What people and word processors start the entries of a list with.
pub const DASHES: [char; 4] = ['-', '•', '–', '—'];

/// Reports lines that look like a list but that YAML reads as one text, because they start with a
/// bullet or a long dash, lack the space after the dash, or follow text on the key's line.
pub fn broken_lists(text: &str, scalars: &[Scalar], faults: &mut Faults) {
    if scalars.is_empty() {
        return;
    }
    let lines: Vec<_> = source::lines(text).zip(1..).collect();
    for Scalar { start, end, .. } in scalars {
        let spanned = lines.get(start.line as usize - 1..end.line as usize).unwrap_or_default();
        let dashed = spanned.iter().find_map(|&(line, number)| {
            let indent = line.bytes().take_while(|byte| *byte == b' ').count();
            let at = Position::new(number, indent + 1);
            (at >= *start && line[indent..].starts_with(DASHES)).then_some(at)
        });
        if let Some(at) = dashed {
            let remedy = "for a list, put every value on its own line below the key, after a plain - and an \
                          ordinary space\nif the dash is text, put the whole value in quotes";
            faults.add(at, "YAML would read this dash as text, not as an entry of a list", remedy);
        }
    }
}

/// In double quotes, the backslashes of `"D:\negatives\tray 1"` make a new line and a tab.
pub fn windows_paths(text: &str, faults: &mut Faults) {
    if memchr::memchr(b'\\', text.as_bytes()).is_none() {
        return;
    }
    for (line, number) in source::lines(text).zip(1..) {
        let Some((lead, value)) = split_value(line) else { continue };
        if let [b'"', b'A'..=b'Z' | b'a'..=b'z', b':', b'\\', next, ..] = value.as_bytes()
            && !b"\\ux\"".contains(next)
        {
            let remedy = format!("use single quotes: {lead}'{}'", value.trim_matches('"'));
            faults.add(Position::new(number, 1), "YAML would not keep these backslashes", remedy);
        }
    }
}

pub fn anchor_or_tag(text: &str, at: Position) -> (Position, Refusal) {
    let keep = with_quotes(line_of(text, at)).unwrap_or_else(|| "it in quotes".to_owned());
    let refusal = Refusal::new(
        "in YAML, a value that starts with &, * or ! is not text, but an anchor, an alias or a tag",
        format!("if the sign is text, write {keep}\nto share values, put them in _defaults.yaml"),
    );
    (at, refusal)
}

/// Turns the parser's complaint into one that says what to type.
pub fn explain(text: &str, at: Position, complaint: &str) -> (Position, Refusal) {
    if complaint.contains("anchor") {
        return anchor_or_tag(text, at);
    }
    // A bracket or quote that stays open is noticed only at the end of the file.
    let last_line = u32::try_from(source::lines(text).count()).unwrap_or(u32::MAX);
    let at = if at.line > last_line { Position { line: last_line, column: 1 } } else { at };
    let line = line_of(text, at);
    let needs_quotes = split_value(line).is_some_and(|(_, value)| super::scalar(value) != value);
    let remedy = if text.contains(":\u{a0}") || line.trim_start_matches(' ').starts_with('\u{a0}') {
        "the file has no-break spaces, as text from a web page does: type ordinary spaces after \
         the colons and at the start of lines"
            .to_owned()
    } else if text.starts_with("```") {
        "delete the lines with ``` that were copied with the text".to_owned()
    } else if complaint.contains("tab") {
        "indent with spaces, not tabs".to_owned()
    } else if complaint.contains("escape") {
        "inside double quotes, write a backslash twice".to_owned()
    } else if let Some(mended) = with_quotes(line).filter(|_| needs_quotes) {
        format!(
            "close any quote or bracket that is open; if the whole value is text, write {mended}"
        )
    } else {
        "check this line and the one above: each is `key: value`, with a space after the colon, \
         keys start in the same column, and quotes and brackets are closed"
            .to_owned()
    };
    (at, Refusal::new(format!("this is not valid YAML: {complaint}"), remedy))
}
