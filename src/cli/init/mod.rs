//! `oaigen init`.

mod flags;
mod questions;

use std::path::Path;

use self::flags::Flags;
use super::{Folder, is_on_terminal};
use crate::base::error::{Error, Result};
use crate::model::settings::stand_ins::PLACEHOLDER;
use crate::model::{Settings, settings};
use crate::say;
use crate::starter::answers::{Answers, Given};
use crate::starter::{self, GIT_ATTRIBUTES, LEDGER_MERGE};

const EXAMPLES: &str = "\
oaigen asks you for whatever the options leave out. It never overwrites a file. In an existing
archive, it adds only the files that are missing.

Examples:
  oaigen init my-archive
  oaigen init --name 'Riverside Archive' --email archive@example.org \\
      --site https://github.com/riverside/archive \\
      --upload git+https://github.com/riverside/archive.git --source-is-private
  oaigen init my-archive --host php --site https://example.org/archive/
  oaigen init --action riverside/oaigen@main";

const WITHOUT_ACTION: &str = "
No workflows for GitHub were written, because this oaigen does not know where its source code is.
To publish from GitHub, put your own copy of oaigen's source in a public repository there, and run
  oaigen init --action OWNER/NAME@main
The first run compiles that copy, and later runs reuse the result.";

/// Start an archive: its settings, an example item and, for GitHub, the workflows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(Args { folder: Folder { root }, flags }: Args) -> Result<()> {
    let mut given = flags.into_given()?;
    let is_new = !root.join(settings::FILE).exists();
    if !is_new {
        given = existing_settings(&root, &given)?;
    } else if is_on_terminal() {
        questions::ask(&mut given).map_err(|error| Error::Outside(error.to_string()))?;
    }
    let answers = given.complete();
    let files = starter::write(&root, &answers)?;
    files.written.iter().for_each(|name| say!("Wrote {name}"));
    files.kept.iter().for_each(|name| say!("Kept  {name}, which was already there"));
    let attributes = std::fs::read_to_string(root.join(GIT_ATTRIBUTES)).unwrap_or_default();
    if !attributes.contains(LEDGER_MERGE) {
        say!(
            "\nAdd this line to {GIT_ATTRIBUTES}, so that git can merge two people's oaigen.lock:"
        );
        say!("  {LEDGER_MERGE}");
    }
    if is_new {
        print_next_steps(&root, &answers);
    }
    let lacks_workflows =
        answers.action.is_none() && !root.join(".github/workflows/publish.yml").exists();
    if lacks_workflows && !answers.pushes_site && answers.host.needs_public_source() {
        say!("{WITHOUT_ACTION}");
    }
    Ok(())
}

fn existing_settings(root: &Path, flags: &Given) -> Result<Given> {
    let existing = Given::of(&Settings::load(root)?);
    match flags.conflict_with(&existing) {
        Some(key) => Err(Error::Usage(format!(
            "{} has another `{key}`, and init never overwrites a file: change the setting there",
            root.join(settings::FILE).display()
        ))),
        None => Ok(Given { action: flags.action.clone(), ..existing }),
    }
}

fn print_next_steps(root: &Path, answers: &Answers) {
    say!("\nNext, in {}:", if root == "." { Path::new("this folder") } else { root }.display());
    if answers.has_stand_ins() {
        say!("  Fill in the lines marked {PLACEHOLDER} in {}.", settings::FILE);
    }
    say!("  Run `oaigen edit` to do everything else in your browser. Or, in a terminal:");
    say!("  Add items like items/example.yaml, or run `oaigen import` on a spreadsheet.");
    say!("  Run `oaigen serve --open` to look at them.");
    if answers.upload.is_some() {
        say!("  Run `oaigen publish` to put the site online, and keep a backup of the folder.");
        return;
    }
    if answers.action.is_none() {
        say!("  Run `oaigen build`, which says how to upload the site.");
        return;
    }
    if answers.host.needs_public_source() {
        say!("  In the repository on GitHub, under Settings, Pages, set Source to GitHub Actions.");
    } else {
        say!("  Run `oaigen build`, which says how to upload the site. Or let GitHub do that:");
        say!("  Give a private repository there the secrets UPLOAD_TO and UPLOAD_KEY.");
    }
    say!("  Push the folder to its main branch. Each push publishes it.");
}
