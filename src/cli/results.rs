//! `--json` and `--report`, by which a command gives its result to programs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use super::is_on_terminal;
use crate::base::error::{Error, IoContext, Result};
use crate::base::write;
use crate::say;

/// A JSON file is recognised as an earlier report if it has one of these pairs of fields. They
/// belong to an import, a build, an upload and a verification.
const REPORT_FIELDS: [[&str; 2]; 4] = [
    ["imported", "dry_run"],
    ["restamped", "files_written"],
    ["files_sent", "files_deleted"],
    ["outcome", "problems"],
];

#[derive(clap::Args)]
pub struct Results {
    /// Print the result as JSON, for programs, and ask for no confirmation
    #[arg(long)]
    pub json: bool,
    /// Write that JSON to this file, which must be new or an earlier report
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(replaceable))]
    report: Option<PathBuf>,
}

impl Results {
    pub fn are_for_a_program(&self) -> bool {
        self.json || self.report.is_some()
    }

    /// Prints a line for people. With `--json` it goes to standard error, so that standard output
    /// has only JSON.
    pub fn say(&self, text: &str) {
        if self.json {
            eprintln!("{text}");
        } else {
            say!("{text}");
        }
    }

    pub fn may_ask(&self) -> bool {
        !self.json && is_on_terminal()
    }

    /// Prints the result or saves it, as the options ask. With neither option it does nothing.
    pub fn write(&self, result: &impl Serialize) -> Result<()> {
        if self.json {
            print_json(result, CompactFormatter);
        }
        let Some(path) = &self.report else { return Ok(()) };
        let json = serde_json::to_vec(result).map_err(io::Error::from).when("write", path)?;
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            // A pipe, or a link such as /dev/stdout, is written to and not replaced.
            return fs::write(path, json).when("write", path);
        }
        // The path is checked again, because the command may have created that file since: a first
        // build writes the ledger.
        write::replace(&replaceable(path.clone()).map_err(Error::Usage)?, &json)
    }
}

/// Every command prints its JSON through this. The text is written as it is made, because that of
/// a large archive might not fit in memory.
pub fn print_json(value: &impl Serialize, formatter: impl Formatter) {
    let mut out = BufWriter::new(io::stdout().lock());
    // A write fails when the reader has stopped, as `| head` does, and that is no error of ours.
    if value.serialize(&mut Serializer::with_formatter(&mut out, formatter)).is_ok() {
        let _ = writeln!(out);
    }
}

/// Refuses a path that holds anything but an earlier report. It runs while the arguments are
/// parsed, so that a mistyped name stops the command before it does anything.
fn replaceable(path: PathBuf) -> Result<PathBuf, String> {
    let is_taken = |found: fs::Metadata| {
        found.is_dir() || found.is_file() && found.len() > 0 && !is_report(&path)
    };
    if path.metadata().is_ok_and(is_taken) {
        let path = path.display();
        return Err(format!(
            "{path} is not an earlier report, so it is not replaced; give the report a new name, such as report.json"
        ));
    }
    Ok(path)
}

/// An empty object counts too, because a script may write `{}` first, to have valid JSON even if
/// the command fails.
fn is_report(path: &Path) -> bool {
    let read = |file| serde_json::from_reader(BufReader::new(file)).ok();
    File::open(path).ok().and_then(read).is_some_and(|fields: HashMap<String, IgnoredAny>| {
        let has_all = |names: &[&str; 2]| names.iter().all(|name| fields.contains_key(*name));
        fields.is_empty() || REPORT_FIELDS.iter().any(has_all)
    })
}
