//! The hosts. Each has one file, with its [`Adapter`].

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
use limits::{FileSizes, Violation};
use setup::Setup;

/// The path of the site's [`Manifest`].
pub const MANIFEST: &str = "oaigen/manifest.json";
/// The response header in which the installed rules or worker give their version.
pub const RULES_HEADER: &str = "X-Oaigen-Rules";
/// Raise this whenever the published files need something that older rules or workers cannot do.
pub const RULES_VERSION: u32 = 1;

fn adapter(host: Host) -> &'static Adapter {
    match host {
        Host::GithubPages => &github_pages::ADAPTER,
        Host::Cloudflare => &cloudflare::ADAPTER,
        Host::Netlify => &netlify::ADAPTER,
        Host::Php => &php::ADAPTER,
        Host::Apache => &apache::ADAPTER,
        Host::Nginx => &nginx::ADAPTER,
    }
}

pub fn advice(host: Host) -> &'static Advice {
    &adapter(host).advice
}

/// Everything that is particular to one host.
struct Adapter {
    advice: Advice,
    dialect: &'static dyn Dialect,
    /// Writes the host's own files into the site, and returns those that go in `hosting/`.
    install: fn(&Setup) -> Result<Hosting>,
    /// See [`Store::slots`].
    slots: for<'a> fn(&Setup<'a>, &Prefix) -> Option<Box<dyn Slots + 'a>>,
    /// The text that goes before the root program, in the same file.
    prologue: fn(&Setup) -> Result<String>,
    /// Runs after the rest of the site is written, so its files never replace any other.
    write_last: fn(&Publication, &dyn Sink) -> Result<()>,
    /// The host's rules are uploaded with the site, so the base URL must lie inside the site.
    answers_only_in_site: bool,
    /// Finds the files that the host would refuse, or that would be dangerous on it.
    check: fn(&FileSizes) -> Vec<Violation>,
}

impl Adapter {
    /// A host that needs nothing but these three.
    const fn new(
        advice: Advice,
        dialect: &'static dyn Dialect,
        install: fn(&Setup) -> Result<Hosting>,
    ) -> Self {
        Self {
            advice,
            dialect,
            install,
            slots: |_, _| None,
            prologue: |_| Ok(String::new()),
            write_last: |_, _| Ok(()),
            answers_only_in_site: false,
            check: |_| Vec::new(),
        }
    }
}

/// How programs are written in the files for a host.
trait Dialect: Sync {
    fn extension(&self) -> &'static str;

    /// See [`Store::fan_out`].
    fn fan_out(&self) -> usize;

    fn serialize(&self, program: &Program, out: &mut Vec<u8>);
}

struct Files<'a> {
    adapter: &'static Adapter,
    setup: &'a Setup<'a>,
}

impl Store for Files<'_> {
    fn fan_out(&self) -> usize {
        self.adapter.dialect.fan_out()
    }

    fn store(&self, program: Program) -> Result<FileName> {
        put_program(self.adapter.dialect, &program, self.setup.sink, FileName::of)
    }

    fn slots(&self, prefix: &Prefix) -> Option<Box<dyn Slots + '_>> {
        (self.adapter.slots)(self.setup, prefix)
    }
}

/// `name` makes the file's name from its bytes.
fn put_program(
    dialect: &dyn Dialect,
    program: &Program,
    sink: &dyn Sink,
    name: impl FnOnce(&[u8]) -> FileName,
) -> Result<FileName> {
    thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::default());
    BUFFER.with_borrow_mut(|bytes| {
        bytes.clear();
        dialect.serialize(program, bytes);
        let name = name(bytes);
        sink.put(&format!("{ENDPOINT}/{name}.{}", dialect.extension()), bytes).map(|()| name)
    })
}

/// The files of `hosting/`, by name.
pub type Hosting = Vec<(&'static str, String)>;

pub struct Installed {
    /// The path of the root program. Replacing that file switches the endpoint to this publication.
    pub root: String,
    pub hosting: Hosting,
}

/// Writes the host's rules and the endpoint's files. Call it first, so that no other file of the
/// site can take one of their paths.
pub fn write(publication: &Publication, sink: &dyn Sink) -> Result<Installed> {
    let (adapter, setup) = (adapter(publication.settings().host), Setup::new(publication, sink));
    let (hosting, dialect) = ((adapter.install)(&setup)?, adapter.dialect);
    let root = endpoint::plan(publication, &Files { adapter, setup: &setup }, |records| {
        bulk::write(publication, records, sink)
    })?;
    let mut bytes = (adapter.prologue)(&setup)?.into_bytes();
    dialect.serialize(&root, &mut bytes);
    // `start` sorts after the folders that it leads to, so most tools upload it last.
    let root = format!("{ENDPOINT}/start/root.{}", dialect.extension());
    sink.put(&root, &bytes)?;
    Ok(Installed { root, hosting })
}

/// Writes the host's last files and the manifest. Call it after the pages and files are written.
pub fn finish(publication: &Publication, sink: &dyn Sink) -> Result<()> {
    let settings = publication.settings();
    (adapter(settings.host).write_last)(publication, sink)?;
    let manifest = Manifest {
        host: settings.host,
        site: settings.site.to_string(),
        base_url: settings.has_endpoint().then(|| settings.base_url.to_string()),
        rules: RULES_VERSION,
        digest: format!("{:016x}", sink.digest()),
    };
    sink.put(MANIFEST, &serde_json::to_vec_pretty(&manifest).unwrap_or_default())
}

/// Describes the published site, so that `verify` and later builds can tell what is online.
#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub host: Host,
    pub site: String,
    /// `None` on GitHub Pages without the worker.
    pub base_url: Option<String>,
    pub rules: u32,
    /// A hash of all the site's files.
    pub digest: String,
}
