//! Finds the links in the items that would break when the old server is switched off.

use std::fmt::Write as _;

use linkify::{LinkFinder, LinkKind};
use rayon::prelude::*;
use serde::Serialize;
use url::Url;

use super::links::OldServer;
use crate::base::folder;
use crate::base::text::{count, quote};
use crate::build::Loaded;
use crate::model::{Item, Key};

/// An address in an item that leads to the old server.
#[derive(Clone, Serialize)]
pub struct OldLink {
    path: String,
    key: &'static str,
    url: String,
}

#[derive(Default)]
pub struct OldLinks {
    pub links: Vec<OldLink>,
    handles: usize,
    /// Each address that gave no file, with the reason.
    pub failures: Vec<(String, String)>,
    /// The keeper has asked for the files.
    is_move: bool,
    is_server_known: bool,
}

impl OldLinks {
    pub fn find(archive: &Loaded, server: &OldServer, is_move: bool) -> Self {
        let (root, site) = (&archive.collection.root, archive.collection.settings.site.as_str());
        let mut finder = LinkFinder::new();
        finder.kinds(&[LinkKind::Url]);
        let of_item = |item: &Item| {
            let values = item.values.iter().filter(|value| value.key != Key::OldUrl);
            let values = values.filter(|value| value.text.contains("://"));
            let (mut links, mut has_handle) = (Vec::new(), false);
            for (value, link) in
                values.flat_map(|it| finder.links(&it.text).map(move |link| (it, link)))
            {
                let Ok(url) = Url::parse(link.as_str()) else { continue };
                has_handle |= server.handle_page(&url, &item.identifier).is_some();
                if server.has(&url) && !url.as_str().starts_with(&format!("{site}items/")) {
                    let path = folder::relative(root, item.path_of(value));
                    links.push(OldLink { path, key: value.key.name(), url: link.as_str().into() });
                }
            }
            (links, has_handle)
        };
        let published = archive.collection.items.par_iter().map(|item| of_item(item));
        let found = published.chain(archive.withheld.items.par_iter().map(|item| of_item(item)));
        let (links, handles): (Vec<_>, Vec<_>) = found.unzip();
        Self {
            links: links.concat(),
            handles: handles.into_iter().filter(|has| *has).count(),
            failures: Vec::new(),
            is_move,
            is_server_known: !server.hosts.is_empty(),
        }
    }

    /// Lists at most `most` of each kind.
    pub fn write(&self, out: &mut String, most: usize) {
        let mut list = |title: String, lines: &[String]| {
            if !lines.is_empty() {
                let _ = writeln!(out, "\n{title}");
            }
            lines.iter().take(most).for_each(|line| out.extend(["  ", line, "\n"]));
            if lines.len() > most {
                let _ = writeln!(out, "  and {} more; --list shows all", lines.len() - most);
            }
        };
        let failures = self.failures.iter().map(|(url, why)| format!("{}: {why}", quote(url)));
        let title = format!("Not fetched ({}); the same command tries again:", self.failures.len());
        list(title, &failures.collect::<Vec<_>>());
        let lines =
            self.links.iter().map(|it| format!("{}  {}: {}", it.path, it.key, quote(&it.url)));
        let links = count(self.links.len(), "link");
        list(format!("Still pointing at the old server ({links}):"), &lines.collect::<Vec<_>>());
        if !self.links.is_empty() && !self.is_move {
            *out +=
                "Before you switch it off, import again with `--files open` or `--files closed`.\n";
        } else if self.is_move
            && self.is_server_known
            && self.links.len() + self.failures.len() == 0
        {
            *out += "\nNo link in the items points at the old server.\n";
        }
        if self.handles > 0 {
            let _ = writeln!(
                out,
                "\nThe handles of {} lead to the old server. They keep working only if the handle \
                 service stays, and its addresses redirect to this site.",
                count(self.handles, "item")
            );
        }
    }
}
