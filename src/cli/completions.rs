//! `oaigen completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::base::error::Result;
use crate::say;

const EXAMPLES: &str = "\
Examples:
  oaigen completions bash > ~/.local/share/bash-completion/completions/oaigen
  oaigen completions zsh > ~/.zfunc/_oaigen
  oaigen completions fish > ~/.config/fish/completions/oaigen.fish
  oaigen completions powershell >> $PROFILE";

/// Print a script that lets your shell complete oaigen's commands when you press Tab
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that you use
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "oaigen", &mut script);
    say!("{}", String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
