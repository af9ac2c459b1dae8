//! An archive with a stand-in for its host, which answers from the ledger that was uploaded.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use oaigen::hosts::{MANIFEST, RULES_HEADER, RULES_VERSION};
use oaigen::ledger::{COPY, Entry, Ledger};

use super::web::{self, Reply, Request};
use crate::support::{Archive, Run};

const PAGE_SIZE: usize = 2;

type Fault = Box<dyn Fn(&Request, Reply) -> Reply + Send>;

pub struct Hosted {
    pub archive: Archive,
    pub site: String,
    fault: Arc<Mutex<Fault>>,
}

impl Hosted {
    /// Three items, neither built nor uploaded.
    pub fn new(more_settings: &str) -> Self {
        let archive = Archive::bare();
        let fault: Arc<Mutex<Fault>> = Arc::new(Mutex::new(Box::new(|_, reply| reply)));
        let (root, spoil) = (archive.root().to_owned(), fault.clone());
        let site =
            web::serve(move |request| spoil.lock().unwrap()(request, answer(&root, request)));
        for id in ["a", "b", "c"] {
            archive.write(&format!("items/{id}.yaml"), format!("title: Item {id}\nsets: maps\n"));
        }
        let hosted = Self { archive, site, fault };
        hosted.settings(more_settings);
        hosted
    }

    pub fn published(more_settings: &str) -> Self {
        let hosted = Self::new(more_settings);
        hosted.archive.ok(&["build", "--at", "2020-01-01"]);
        hosted.upload();
        hosted
    }

    pub fn settings(&self, more_settings: &str) {
        let text = crate::support::SETTINGS.replace("https://archive.example.org/", &self.site);
        let text = format!("{text}catalogue: false\nsets: {{maps: Maps}}\n{more_settings}");
        self.archive.write("oaigen.yaml", text);
    }

    /// The site's copy and the endpoint's files arrive apart, as they can on a real host.
    pub fn upload(&self) {
        self.upload_part("copy");
        self.upload_part("endpoint");
    }

    pub fn upload_part(&self, part: &str) {
        self.archive.write("live-manifest", self.archive.read(&format!("public/{MANIFEST}")));
        self.archive.write(&format!("live-{part}"), self.archive.read(&format!("public/{COPY}")));
    }

    /// A clone of the archive as it is now.
    pub fn colleague(&self) -> Archive {
        let (clone, kept) = (Archive::bare(), ["items/", "files/", "oaigen."]);
        let mut files = self.archive.files();
        files.retain(|path, _| kept.iter().any(|start| path.starts_with(start)));
        files.into_iter().for_each(|(path, bytes)| clone.write(&path, bytes));
        clone
    }

    pub fn upload_from(&self, other: &Archive) {
        for (part, path) in [("manifest", MANIFEST), ("copy", COPY), ("endpoint", COPY)] {
            self.archive.write(&format!("live-{part}"), other.read(&format!("public/{path}")));
        }
    }

    /// From now on, the site is what this folder holds.
    pub fn serve_from(&self, folder: &Path) {
        let (folder, root) = (folder.to_owned(), self.archive.root().to_owned());
        self.spoil(move |request, _| {
            for (part, path) in [("manifest", MANIFEST), ("copy", COPY), ("endpoint", COPY)] {
                _ = fs::copy(folder.join(path), root.join(format!("live-{part}")));
            }
            answer(&root, request)
        });
    }

    /// From now on, every reply passes through `fault`.
    pub fn spoil(&self, fault: impl Fn(&Request, Reply) -> Reply + Send + 'static) {
        *self.fault.lock().unwrap() = Box::new(fault);
    }

    pub fn verify(&self) -> Run {
        self.archive.run(&["verify"])
    }

    pub fn pending(&self) -> usize {
        self.archive.ledger().entries.iter().filter(|entry| entry.pending).count()
    }
}

fn answer(root: &Path, request: &Request) -> Reply {
    let site = format!("http://{}/", request.headers["host"]);
    let (Ok(copy), Some(ledger)) =
        (fs::read(root.join("live-copy")), Ledger::read(&root.join("live-endpoint")).unwrap())
    else {
        return Reply::new(404, "Not found");
    };
    match &request.path[1..] {
        COPY => Reply::new(200, copy),
        MANIFEST => Reply::new(200, fs::read(root.join("live-manifest")).unwrap()),
        "oai" => Reply::oai(&content(&ledger, &site, request))
            .with(RULES_HEADER, &RULES_VERSION.to_string()),
        _ => Reply::new(404, "Not found"),
    }
}

fn content(ledger: &Ledger, site: &str, request: &Request) -> String {
    let error = |code| format!("<error code='{code}'/>");
    let verb = request.argument("verb");
    let inside = match verb {
        "Identify" => format!("<baseURL>{site}oai</baseURL>"),
        "ListMetadataFormats" => "<metadataPrefix>oai_dc</metadataPrefix>".into(),
        "ListSets" => "<set><setSpec>maps</setSpec></set>".into(),
        "GetRecord" => match ledger.entry(&request.argument("identifier").parse().unwrap()) {
            Some(entry) => header(entry),
            None => return error("idDoesNotExist"),
        },
        "ListRecords" | "ListIdentifiers" if request.arguments.len() == 1 => {
            return error("badArgument");
        }
        "ListRecords" | "ListIdentifiers" => page(ledger, request),
        _ => return error("badVerb"),
    };
    format!("<{verb}>{inside}</{verb}>")
}

fn page(ledger: &Ledger, request: &Request) -> String {
    let (from, until) = (request.argument("from"), request.argument("until"));
    let is_inside = |entry: &&Entry| {
        let stamp = entry.stamp.to_string();
        *stamp >= *from && stamp[..until.len()] <= *until
    };
    let list: Vec<_> = ledger.entries.iter().filter(is_inside).map(header).collect();
    let start: usize = request.argument("resumptionToken").parse().unwrap_or(0);
    let end = list.len().min(start + PAGE_SIZE);
    let token = if end < list.len() { end.to_string() } else { String::new() };
    format!("{}<resumptionToken>{token}</resumptionToken>", list[start..end].concat())
}

fn header(entry: &Entry) -> String {
    let status = if entry.is_deleted() { " status='deleted'" } else { "" };
    let (identifier, stamp) = (&entry.identifier, entry.stamp);
    format!(
        "<header{status}><identifier>{identifier}</identifier><datestamp>{stamp}</datestamp>\
         <setSpec>maps</setSpec></header>"
    )
}
