//! The words in a file, for the search.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::collection::Source;
use super::facts::{Derivative, Facts};
use super::store::Store;
use crate::base::error::{IoContext, Result};

/// How much of one file's text is read: about ten thousand pages.
pub const MAX_TEXT: usize = 20 << 20;

pub enum TextSource {
    Plain(PathBuf),
    /// Captions, HTML or XML, of which only the words count.
    Marked(PathBuf),
    InMemory(Arc<str>),
}

impl TextSource {
    pub fn of(source: &Source, facts: &Facts, named: Option<&str>, store: &Store) -> Option<Self> {
        if let Some(pdf) = &facts.pdf {
            facts.text_size()?;
            let kept = || Self::Plain(store.path(facts.hash, Derivative::Text));
            return Some(pdf.text.clone().map_or_else(kept, Self::InMemory));
        }
        match named? {
            "text/plain" | "text/markdown" | "text/x-markdown" | "text/csv" => {
                Some(Self::Plain(store.locate(source)))
            }
            "text/vtt"
            | "application/x-subrip"
            | "text/html"
            | "text/xml"
            | "application/xml"
            | "application/tei+xml" => Some(Self::Marked(store.locate(source))),
            _ => None,
        }
    }

    pub fn read(&self) -> Result<String> {
        match self {
            Self::InMemory(text) => Ok(text.to_string()),
            Self::Plain(path) => start_of(path),
            Self::Marked(path) => start_of(path).map(|text| without_markup(&text)),
        }
    }
}

fn start_of(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_TEXT as u64).read_to_end(&mut bytes))
        .when("read", path)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn without_markup(text: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let blocks = r"<!--(?s:.*?)-->|<script(?s:.*?)</script>|<style(?s:.*?)</style>|<[^<>]*>";
        let captions =
            r"\AWEBVTT.*|^(?:NOTE|STYLE|REGION)\b.*(?:\r?\n.+)*|^(?:.+\r?\n)?[\d:.,]+ +--> .*";
        Regex::new(&format!("(?mR-u){blocks}|{captions}")).expect("the pattern is valid")
    });
    let words = MARKUP.replace_all(text.as_bytes(), b" ");
    html_escape::decode_html_entities(&String::from_utf8_lossy(&words)).into_owned()
}
