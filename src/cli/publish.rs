//! `oaigen publish`.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::Folder;
use super::build::print_summary;
use super::confirm::{self, Confirmed};
use super::results::Results;
use super::verify::print_waiting;
use crate::base::error::{Error, Result};
use crate::build::Options;
use crate::remote::Asking;
use crate::remote::verify::{self, Conclusion};
use crate::{build, hosts};

/// A second upload sends little, so it is seldom late; one that is late thrice always will be.
const MOST_UPLOADS: usize = 3;

const EXAMPLES: &str = "\
Examples:
  oaigen publish -- rsync -a --delete-after public/ me@example.org:www/archive/
  oaigen publish my-archive -- rclone sync my-archive/public host:www/archive
  oaigen publish --confirm deletions -- sh -c 'cd hosting && npx wrangler deploy'

The command runs where you typed it, without a shell. It runs again if it ended too late.
Give the archive a folder of its own: such commands delete all else that is in it.";

/// Build, upload with your own command, and prove that the upload is live
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    confirmed: Confirmed,
    /// How long the host may take to serve the upload [default: 10m on GitHub Pages, else 30s]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    wait: Option<Duration>,
    #[command(flatten)]
    results: Results,
    /// The command that uploads public/
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Result<()> {
    let (root, results) = (&args.folder.root, &args.results);
    let (answers, asking) = (&args.confirmed.answers, Some(Asking::Insistently));
    let options = Options { at: None, answers, asking, will_be_verified: true };
    let mut builds = Vec::new();
    for round in 1..=MOST_UPLOADS {
        if round > 1 {
            results.tell("\nStamping those records anew, and uploading again.");
        }
        // The answers were for what the keeper saw before the first upload.
        let built = match round {
            1 => confirm::build_asking(root, options)?,
            _ => build::run(root, Options { answers: &[], ..options })?,
        };
        builds.push(print_summary(&built, results));
        let wait = args.wait.unwrap_or(hosts::advice(built.publication.settings().host).usual_wait);
        drop(built);
        upload(&args.command, results)?;
        let verification = verify::archive(root, wait, print_waiting)?;
        results.tell(verification.to_string().trim_end());
        let is_late = verification.conclusion() == Conclusion::Late;
        if !is_late || round == MOST_UPLOADS {
            let mut json = verification.to_json();
            json["builds"] = serde_json::json!(builds);
            results.write(&json)?;
        }
        if !is_late {
            return verification.conclude();
        }
    }
    Err(Error::Failed(format!(
        "the upload was late {MOST_UPLOADS} times, so harvesters may miss these changes: make \
         `publish_delay` in oaigen.yaml longer than an upload takes, and publish again"
    )))
}

fn upload(command: &[OsString], results: &Results) -> Result<()> {
    let (program, arguments) = (&command[0], &command[1..]);
    let name = program.to_string_lossy();
    let cannot_run = |cause: &dyn std::fmt::Display| {
        let hint =
            if name.contains(' ') { "; give it without quotes, or after `sh -c`" } else { "" };
        Error::Outside(format!("cannot run `{name}`: {cause}{hint}"))
    };
    // On Windows `npx` is npx.cmd, which only a search through PATHEXT finds.
    let path = which::which(program)
        .map_err(|_| cannot_run(&"there is no such program, or it may not be run"))?;
    let output = if results.json { std::io::stderr().into() } else { Stdio::inherit() };
    let status = Command::new(path).args(arguments).stdout(output).status();
    let status = status.map_err(|error| cannot_run(&error))?;
    if status.success() {
        return Ok(());
    }
    Err(Error::Outside(format!(
        "`{name}` failed ({status}): fix that and publish again; no change will be lost"
    )))
}
