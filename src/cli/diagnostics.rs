//! Prints diagnostics.

use std::io::Write;

use crate::base::diagnostic::{Diagnostic, render};

/// Writes them to standard error, and to GitHub when a workflow runs the command.
pub fn print(diagnostics: &[Diagnostic]) {
    // `eprint!` would panic if the reader had closed the pipe.
    let _ = anstream::stderr().write_all(render::for_people(diagnostics).as_bytes());
    if std::env::var_os("GITHUB_ACTIONS").is_some() {
        let lines: String =
            diagnostics.iter().map(|each| render::annotation(each) + "\n").collect();
        let _ = std::io::stderr().write_all(lines.as_bytes());
    }
}
