//! `oaigen export`.

use std::path::PathBuf;

use super::Folder;
use crate::base::error::Result;
use crate::base::text::count;
use crate::exchange::sheet::export;
use crate::say;

const EXAMPLES: &str = "\
Examples:
  oaigen export --to items.xlsx
  oaigen export my-archive --to items.csv
  oaigen export --private --to inventory.xlsx

Edit the spreadsheet, then bring the changes back with `oaigen import`.";

/// Write all items to a spreadsheet, to edit many at once
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// The .xlsx or .csv file to write, which must not exist yet
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Add the staff-only fields, which items keep under `private`
    #[arg(long)]
    private: bool,
}

pub fn run(args: Args) -> Result<()> {
    let inventory = export::run(&args.folder.root, &args.to, args.private)?;
    say!("Exported {} to {}.", count(inventory.items(), "item"), args.to.display());
    if args.private {
        say!("It has the staff-only fields, so take care whom you give it to.");
    }
    if !inventory.knows_what_is_public {
        say!(
            "It does not show which items are public, because the archive has errors. `oaigen check` lists them."
        );
    }
    if inventory.too_long() > 0 {
        let cells = count(inventory.too_long(), "cell");
        say!(
            "{cells} would be too long for a spreadsheet. Importing it will not change those values."
        );
    }
    say!("Edit it without changing its first and last columns, then run `oaigen import` on it.");
    say!(
        "To hold an item back, write `draft` in the column status. Changing oaigen_public does nothing."
    );
    Ok(())
}
