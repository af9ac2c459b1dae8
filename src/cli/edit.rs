//! `oaigen edit`.

use std::io::{self, IsTerminal};

use clap::CommandFactory;

use super::{Cli, Folder, is_on_terminal, open_in_browser, print_error};
use crate::base::error::Result;
use crate::editor::Server;
use crate::say;

const EXAMPLES: &str = "\
Examples:
  oaigen edit
  oaigen edit my-archive --port 9000 --no-open";

/// Open the editor in your browser, to describe items, add scans and publish
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// The port to use on this computer; 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the editor's address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Args { folder: Folder { root }, port, no_open }: Args) -> Result<()> {
    let server = Server::listen(&root, port)?;
    let address = server.address_with_key();
    say!("The editor is at this address. It includes your key, so do not share it.\n");
    say!("{address}\n");
    say!("Keep this window open while you work. Ctrl+C stops the editor.");
    if !no_open {
        open_in_browser(&address);
    }
    server.run(print_error)
}

/// Whether a person has started oaigen with no arguments, as a double click does.
pub fn should_be_offered() -> bool {
    std::env::args_os().len() == 1 && is_on_terminal() && io::stdout().is_terminal()
}

/// Prints the help, and asks whether to open the editor.
pub fn offer() -> Result<()> {
    say!("{}", Cli::command().render_help());
    let question = dialoguer::Confirm::new().with_prompt("Open the editor in your browser?");
    if question.default(true).interact().unwrap_or(false) {
        run(Args { folder: Folder { root: ".".into() }, port: 0, no_open: false })?;
    }
    Ok(())
}
