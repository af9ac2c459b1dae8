//! `oaigen verify`, `oaigen publish` and what `oaigen build` asks of the site.

mod asking;
mod causes;
mod check_live;
mod files;
pub mod host;
#[cfg(unix)]
mod publish;
mod stamps;
pub mod web;

use crate::support::{Run, assert_has};

/// Asserts a run's exit status, and some of what it printed.
#[track_caller]
pub fn assert_ends(run: &Run, status: i32, parts: &[&str]) {
    let text = format!("{}{}", run.out, run.err);
    assert_eq!(run.status, status, "{text}");
    assert_has(&text, parts);
}

#[cfg(windows)]
#[test]
fn a_command_is_found_without_its_extension() {
    let hosted = host::Hosted::new("");
    hosted.archive.write("tools/upload-archive.cmd", "@exit /b 7\r\n");
    let mut publish = hosted.archive.command(&["publish", "--", "upload-archive"]);
    let run = publish.env("PATH", hosted.archive.path("tools")).output().unwrap();
    assert_has(&String::from_utf8_lossy(&run.stderr), &["`upload-archive` failed", "7"]);
}
