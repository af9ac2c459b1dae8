//! `oaigen publish`.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use super::Folder;
use super::build::print_summary;
use super::confirm::{self, Confirmed};
use super::results::Results;
use super::upload::{UploadDisplay, credentials};
use super::verify::print_waiting;
use crate::base::error::{Error, Result};
use crate::base::mutex::lock;
use crate::build::publish::{self, Event, Request, Uploader};

const EXAMPLES: &str = "\
Examples:
  oaigen publish
  oaigen publish my-archive --confirm deletions
  oaigen publish -- sh -c 'cd hosting && npx wrangler deploy'

The site goes to the address in the setting `upload`, or in OAIGEN_UPLOAD_TO. A password or the text
of a private key is read from OAIGEN_UPLOAD_KEY; on a terminal, oaigen asks for the password.

To upload with a command of your own, write it after --. It runs in the current folder, without a
shell. If the upload takes longer than `publish_delay`, oaigen builds again and repeats the command.";

/// Build the site, upload it, and test the live site
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    confirmed: Confirmed,
    /// How long to wait for the live site to show the upload [default: 10m on GitHub Pages, else 30s]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    wait: Option<Duration>,
    #[command(flatten)]
    results: Results,
    /// A command of your own that uploads public/, in place of the setting `upload`
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> Result<()> {
    let (results, display) = (&args.results, UploadDisplay::default());
    let (builds, uploads) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let report = |event: Event| match event {
        Event::Built(built) => lock(&builds).push(print_summary(built, results)),
        Event::Uploading(progress) => display.show(progress),
        Event::Uploaded(uploaded) => {
            display.finish(uploaded, results);
            lock(&uploads).push(uploaded.clone());
        }
        Event::Waiting(cause) => print_waiting(cause),
        Event::Late(verification) => {
            results.say(verification.to_string().trim_end());
            results.say("\nGiving those records new datestamps, and uploading again.");
        }
    };
    let (credentials, command) = (credentials(results), || upload(&args.command, results));
    let uploader = if args.command.is_empty() {
        Uploader::Own(&credentials)
    } else {
        Uploader::Other(&command)
    };
    let published =
        confirm::run_with_questions(&args.confirmed.answers, results, |answers, is_wanted| {
            let request = Request {
                answers,
                is_wanted,
                seen: None,
                wait: args.wait,
                uploader,
                report: &report,
            };
            publish::run(&args.folder.root, request)
        })?;
    if !published.is_switched_off {
        results.say(published.verification.to_string().trim_end());
    }
    let mut json = published.verification.to_json();
    json["builds"] = serde_json::json!(builds);
    json["uploads"] = serde_json::json!(uploads);
    results.write(&json)?;
    published.conclude()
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
