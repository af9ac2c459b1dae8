//! `oaigen upload`, and how an upload shows on a terminal.

use std::sync::Mutex;

use indicatif::ProgressBar;

use super::Folder;
use super::results::Results;
use crate::base::error::Result;
use crate::base::mutex::lock;
use crate::base::progress;
use crate::base::text::count;
use crate::model::Settings;
use crate::upload::{self, Context, Credentials, Progress, Secret, Uploaded};

const EXAMPLES: &str = "\
Examples:
  oaigen upload                     send the last build
  oaigen upload --check             only test that you can sign in to the server

The site goes to the address in the setting `upload`, or in OAIGEN_UPLOAD_TO. A password or the text
of a private key is read from OAIGEN_UPLOAD_KEY; on a terminal, oaigen asks for the password.
`oaigen publish` builds, uploads and verifies in one step.";

/// Upload the last build, without building or testing it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Connect and sign in, but send nothing
    #[arg(long, conflicts_with_all = ["json", "report"])]
    check: bool,
    #[command(flatten)]
    results: Results,
}

pub fn run(Args { folder, check, results }: Args) -> Result<()> {
    let (settings, display) = (Settings::load(&folder.root)?, UploadDisplay::default());
    let destination = upload::destination(&settings)?;
    let context = Context {
        root: &folder.root,
        settings: &settings,
        credentials: &credentials(&results),
        report: &|progress| display.show(progress),
    };
    if check {
        upload::connect(&destination, context)?;
        results.say("The host can be reached. Nothing was sent.");
        return Ok(());
    }
    let uploaded = upload::run(&destination, None, context)?;
    display.finish(&uploaded, &results);
    results.write(&uploaded)
}

pub fn credentials(results: &Results) -> Credentials<'static> {
    Credentials::new(
        Secret::from_environment(),
        if results.may_ask() { &ask_password } else { &|_| None },
    )
}

fn ask_password(prompt: &str) -> Option<Secret> {
    let typed = dialoguer::Password::new().with_prompt(prompt).report(false).interact();
    typed.ok().map(|text| Secret::new(&text))
}

#[derive(Default)]
pub struct UploadDisplay(Mutex<Option<ProgressBar>>);

impl UploadDisplay {
    pub fn show(&self, progress: Progress) {
        let mut bar = lock(&self.0);
        match progress {
            Progress::Sending { files, bytes } => {
                *bar =
                    Some(progress::bytes_bar(format!("Sending {}", count(files, "file")), bytes));
            }
            Progress::Sent(bytes) => bar.iter().for_each(|bar| bar.inc(bytes)),
            Progress::Notice(text) => match &*bar {
                Some(bar) => bar.suspend(|| progress::notice(text)),
                None => progress::notice(text),
            },
        }
    }

    pub fn finish(&self, uploaded: &Uploaded, results: &Results) {
        lock(&self.0).take();
        let Uploaded { files, files_sent, files_deleted, .. } = uploaded;
        let files = count(*files, "file");
        results.say(&format!("Sent {files_sent} of {files}, and deleted {files_deleted}."));
        uploaded.to_switch_on.iter().for_each(|steps| results.say(&format!("\n{steps}")));
    }
}
