//! The hosts. Each has a file with its dialect, its limits, what it installs, and its advice.

mod advice;
mod apache;
pub mod bulk;
mod cloudflare;
mod github_pages;
mod htaccess;
mod json;
mod limits;
mod netlify;
mod nginx;
mod php;
mod redirects;
mod setup;
mod ssi;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

pub use advice::{Advice, Sign, Symptom};
pub use limits::{check_address, check_sizes};
pub use setup::SHARED_FOLDERS;

use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::endpoint::{self, FileName, Program, Slots, Store};
use crate::ledger::Publication;
use crate::model::Host;
use crate::model::layout::ENDPOINT;
use crate::model::oai::Prefix;
use limits::{Excess, Sizes};
use setup::Setup;

/// Where a site says what it needs of its host.
pub const MANIFEST: &str = "oaigen/manifest.json";
/// The response header in which the installed rules or worker give their version.
pub const RULES_HEADER: &str = "X-Oaigen-Rules";
/// Raised whenever published files need something that older rules or workers do not do.
pub const RULES_VERSION: u32 = 1;

fn adapter(host: Host) -> &'static dyn Adapter {
    match host {
        Host::GithubPages => &github_pages::GithubPages,
        Host::Cloudflare => &cloudflare::Cloudflare,
        Host::Netlify => &netlify::Netlify,
        Host::Php => &php::Php,
        Host::Apache => &apache::Apache,
        Host::Nginx => &nginx::Nginx,
    }
}

pub fn advice(host: Host) -> &'static Advice {
    adapter(host).advice()
}

/// All that is particular to one host.
trait Adapter: Sync {
    fn advice(&self) -> &'static Advice;

    fn dialect(&self) -> &'static dyn Dialect;

    /// Puts the host's own files in the site, and returns those of `hosting/`.
    fn install(&self, setup: &Setup) -> Result<Hosting>;

    /// See [`Store::slots`].
    fn slots<'a>(&self, _: &Setup<'a>, _: &Prefix) -> Option<Box<dyn Slots + 'a>> {
        None
    }

    /// What goes before the root program.
    fn prologue(&self, _: &Setup) -> Result<String> {
        Ok(String::new())
    }

    /// Puts files that must give way to any other at the same path.
    fn fill_gaps(&self, _: &Publication, _: &dyn Sink) -> Result<()> {
        Ok(())
    }

    /// Whether its rules are uploaded with the site, and so reach no address outside it.
    fn answers_only_in_site(&self) -> bool {
        false
    }

    /// What it would refuse, or do harm with.
    fn check(&self, _: &Sizes) -> Vec<Excess> {
        Vec::new()
    }
}

/// How a host's files spell a program.
trait Dialect: Sync {
    fn extension(&self) -> &'static str;

    /// See [`Store::fan_out`].
    fn fan_out(&self) -> usize;

    fn serialize(&self, program: &Program, out: &mut Vec<u8>);
}

struct Files<'a> {
    adapter: &'static dyn Adapter,
    setup: &'a Setup<'a>,
}

impl Store for Files<'_> {
    fn fan_out(&self) -> usize {
        self.adapter.dialect().fan_out()
    }

    fn store(&self, program: Program) -> Result<FileName> {
        put_program(self.adapter.dialect(), &program, self.setup.site, FileName::of)
    }

    fn slots(&self, prefix: &Prefix) -> Option<Box<dyn Slots + '_>> {
        self.adapter.slots(self.setup, prefix)
    }
}

/// `name` is given the bytes of the file.
fn put_program(
    dialect: &dyn Dialect,
    program: &Program,
    site: &dyn Sink,
    name: impl FnOnce(&[u8]) -> FileName,
) -> Result<FileName> {
    thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::default());
    BUFFER.with_borrow_mut(|bytes| {
        bytes.clear();
        dialect.serialize(program, bytes);
        let name = name(bytes);
        site.put(&format!("{ENDPOINT}/{name}.{}", dialect.extension()), bytes).map(|()| name)
    })
}

/// The files of `hosting/`, by name.
pub type Hosting = Vec<(&'static str, String)>;

pub struct Installed {
    /// The file whose arrival switches the endpoint to this publication.
    pub root: String,
    pub hosting: Hosting,
}

/// Puts the host's rules and the endpoint's files in the site. Call it before all else.
pub fn write(publication: &Publication, site: &dyn Sink) -> Result<Installed> {
    let (adapter, setup) = (adapter(publication.settings().host), Setup::new(publication, site));
    let (hosting, dialect) = (adapter.install(&setup)?, adapter.dialect());
    let root = endpoint::plan(publication, &Files { adapter, setup: &setup }, |records| {
        bulk::write(publication, records, site)
    })?;
    let mut bytes = adapter.prologue(&setup)?.into_bytes();
    dialect.serialize(&root, &mut bytes);
    // `start` sorts after the folders that it leads to, so most tools upload it last.
    let root = format!("{ENDPOINT}/start/root.{}", dialect.extension());
    site.put(&root, &bytes)?;
    Ok(Installed { root, hosting })
}

/// Completes a site that has its pages and files, and describes it in its manifest.
pub fn finish(publication: &Publication, site: &dyn Sink) -> Result<()> {
    adapter(publication.settings().host).fill_gaps(publication, site)?;
    let settings = publication.settings();
    let manifest = Manifest {
        host: settings.host,
        site: settings.site.to_string(),
        base_url: settings.has_endpoint().then(|| settings.base_url.to_string()),
        rules: RULES_VERSION,
        digest: format!("{:016x}", site.digest()),
    };
    site.put(MANIFEST, &serde_json::to_vec_pretty(&manifest).unwrap_or_default())
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub host: Host,
    pub site: String,
    /// `None` on GitHub Pages without the worker.
    pub base_url: Option<String>,
    pub rules: u32,
    /// Differs whenever the site's files do.
    pub digest: String,
}
