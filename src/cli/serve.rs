//! `oaigen serve`.

use std::sync::{Arc, Mutex};

use axum::middleware;

use super::{Folder, diagnostics, open_in_browser, print_error};
use crate::archive::{Archive, ReadFiles};
use crate::base::error::Result;
use crate::base::local_server::LocalServer;
use crate::base::mutex::lock;
use crate::preview::server::{self, Latest};
use crate::preview::watch::Edits;
use crate::preview::{Preview, viewers};
use crate::say;

const EXAMPLES: &str = "\
Examples:
  oaigen serve --open
  oaigen serve my-archive --port 9000";

/// Preview the site on this computer, and keep the preview up to date as you edit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// The port to use on this computer; 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// Open the catalogue in the browser
    #[arg(long)]
    open: bool,
}

pub fn run(Args { folder: Folder { root }, port, open }: Args) -> Result<()> {
    let listener = LocalServer::listen(port)?;
    let site = listener.address.clone();
    let (edits, earlier) = (Edits::watch(&root, |_| {})?, ReadFiles::default());
    let load = move || -> Result<Preview> {
        let read = |day| Archive::load_with(&root, day, Some(&earlier));
        let (preview, warnings) = Preview::load(&root, &site, &read)?;
        diagnostics::print(&warnings);
        Ok(preview)
    };
    let latest = Arc::new(Mutex::new(load()?));
    say!("Serving {site} with the endpoint at {site}oai", site = listener.address);
    say!("Edits show when you reload the page. Ctrl+C stops it.");
    if open {
        open_in_browser(listener.address.as_str());
    }
    let shared = latest.clone();
    std::thread::spawn(move || {
        for () in edits {
            match load() {
                Ok(preview) => {
                    let mut latest = lock(&shared);
                    let old = std::mem::replace(&mut *latest, preview);
                    drop(latest);
                    say!("Reloaded.");
                    drop(old);
                }
                Err(error) => {
                    print_error(&error);
                    eprintln!("The preview still shows the last version that had no errors.");
                }
            }
        }
    });
    let routes = server::routes(move || Latest::Ready(latest.clone()), print_error);
    listener.run(routes.layer(middleware::from_fn(viewers::allow_local_viewers)))
}
