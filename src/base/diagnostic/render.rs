//! Formats diagnostics for a terminal, and as annotations for GitHub Actions.

use std::fmt::Write as _;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::base::source;

/// Only this many diagnostics quote their line of the file. The rest take one line each.
const MOST_QUOTED: usize = 50;

/// The diagnostics as a terminal shows them.
pub fn for_people(diagnostics: &[Diagnostic]) -> String {
    let mut out = String::new();
    for (index, diagnostic) in diagnostics.iter().enumerate() {
        let text = if index < MOST_QUOTED { quoted(diagnostic) } else { one_line(diagnostic) };
        let _ = writeln!(out, "{text}");
    }
    out
}

fn label(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}

fn one_line(diagnostic: &Diagnostic) -> String {
    let Diagnostic { path, position, severity, cause, remedy, .. } = diagnostic;
    let (path, severity) = (path.display(), label(*severity));
    let line =
        format!("{path}:{}:{}: {severity}: {cause}; {remedy}", position.line, position.column);
    line.replace(char::is_control, " ")
}

fn quoted(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let path = diagnostic.path.to_string_lossy();
    let (line, column) = (diagnostic.position.line as usize, diagnostic.position.column as usize);
    let title = level.primary_title(diagnostic.cause.as_str());
    let group = match source_line(&diagnostic.path, line) {
        Some(text) => {
            let start = text.char_indices().nth(column.saturating_sub(1));
            let underline = start.map_or(text.len(), |(offset, _)| offset)..text.len();
            let snippet = Snippet::source(text).line_start(line).path(path);
            title.element(snippet.annotation(AnnotationKind::Primary.span(underline)))
        }
        None => title.element(Origin::path(path).line(line).char_column(column)),
    };
    let remedy = diagnostic.remedy.replace(|c: char| c.is_control() && c != '\n', " ");
    Renderer::styled().render(&[group.element(Level::HELP.message(remedy))]) + "\n"
}

fn source_line(path: &Path, line: usize) -> Option<String> {
    // Links are not followed, as one could lead to a private file outside the archive.
    path.symlink_metadata().ok().filter(|file| file.is_file())?;
    let text = source::read(path, source::MOST_YAML_BYTES).ok()?;
    source::lines(&text)
        .nth(line.checked_sub(1)?)
        .filter(|line| !may_hold_password(line))
        .map(str::to_owned)
}

/// Whether the line is the setting `upload`, or has an address with a user's name. Either may
/// contain a password, which must not end up in a log.
fn may_hold_password(line: &str) -> bool {
    let has_user = |rest: &str| rest.split(['/', ' ']).next().is_some_and(|it| it.contains('@'));
    line.trim_start().starts_with("upload:") || line.split("://").skip(1).any(has_user)
}

/// The workflow command that makes GitHub show the diagnostic beside its line.
pub fn annotation(diagnostic: &Diagnostic) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = data(&diagnostic.path.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    format!(
        "::{} file={file},line={},col={}::{}",
        label(diagnostic.severity),
        diagnostic.position.line,
        diagnostic.position.column,
        data(&format!("{}\n{}", diagnostic.cause, diagnostic.remedy)),
    )
}
