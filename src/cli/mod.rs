//! The command line: a file for each command.

mod build;
mod check;
mod completions;
mod confirm;
mod diagnostics;
mod edit;
mod export;
mod import;
mod init;
mod man;
mod names;
mod publish;
mod results;
mod schema;
mod serve;
mod status;
mod upload;
mod verify;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::error::{Error, Result};
use crate::base::text::count;

const EXAMPLES: &str = "\
Examples:
  oaigen edit                       do everything in your browser
  oaigen init my-archive            start an archive
  oaigen import catalogue.xlsx      make items from a spreadsheet
  oaigen serve --open               preview the site on this computer
  oaigen publish                    build the site, upload it, and test what is live

The exit status is 0 after success, 1 if the archive has errors or a check failed, and 2 if the
command was mistyped or the computer or the network failed.";

/// Turns a folder of item descriptions and scans into a website, and an OAI-PMH repository for
/// aggregators to harvest
#[derive(Parser)]
#[command(name = "oaigen", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Edit(edit::Args),
    Init(init::Args),
    Import(import::Args),
    Export(export::Args),
    Check(check::Args),
    Status(status::Args),
    Serve(serve::Args),
    Build(build::Args),
    Publish(publish::Args),
    Upload(upload::Args),
    Verify(verify::Args),
    Completions(completions::Args),
    Man(man::Args),
    Schema(schema::Args),
}

#[derive(clap::Args)]
pub struct Folder {
    /// The archive's folder
    #[arg(value_name = "DIR", default_value = ".")]
    pub root: PathBuf,
}

/// Like `println!`, but does not panic if the reader has closed the pipe, as `| head` does.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stdout(), $($text)*);
    }};
}

pub fn run() -> ExitCode {
    if let Some(password) = crate::upload::password_for_ssh() {
        // ssh has started this program to ask it something. If there is no answer yet, the question
        // is printed among ssh's own messages, where the editor finds it and shows it to the user.
        if password.is_empty() {
            eprintln!("{}", std::env::args_os().nth(1).unwrap_or_default().display());
        }
        println!("{password}");
        return ExitCode::SUCCESS;
    }
    let outcome = if edit::should_be_offered() { edit::offer() } else { run_command() };
    outcome.map_or_else(
        |error| {
            print_error(&error);
            ExitCode::from(error.exit_status())
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run_command() -> Result<()> {
    match Cli::parse().command {
        Command::Edit(args) => edit::run(args),
        Command::Init(args) => init::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
        Command::Check(args) => check::run(args),
        Command::Status(args) => status::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Build(args) => build::run(args),
        Command::Publish(args) => publish::run(args),
        Command::Upload(args) => upload::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
        Command::Schema(args) => schema::run(args),
    }
}

/// Whether a person is there to answer questions.
fn is_on_terminal() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

fn open_in_browser(address: &str) {
    if let Err(error) = open::that_detached(address) {
        eprintln!("warning: cannot open a browser: {error}");
    }
}

fn print_error(error: &Error) {
    if let Error::Faults(faults) = error {
        diagnostics::print(faults);
        let errors = faults.iter().filter(|fault| fault.is_error()).count();
        eprintln!("{} to fix; nothing was written.", count(errors, "error"));
    } else {
        eprintln!("error: {error}");
    }
}
