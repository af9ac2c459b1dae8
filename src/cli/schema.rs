//! `oaigen schema`.

use super::names;
use crate::base::error::Result;
use crate::say;
use crate::starter::schema::Subject;

const EXAMPLES: &str = "\
Examples:
  oaigen schema settings > .schemas/settings.json
  oaigen schema item > .schemas/item.json";

/// Print a JSON Schema, which lets a text editor suggest keys and mark mistakes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The kind of file that the schema describes
    #[arg(value_name = "KIND", value_parser = names::parser::<Subject>())]
    subject: Subject,
}

pub fn run(args: Args) -> Result<()> {
    say!("{}", args.subject.to_json().trim_end());
    Ok(())
}
