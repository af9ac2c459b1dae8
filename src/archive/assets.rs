//! Finds the files that `file` and `thumbnail` name.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use mime_guess::mime;
use percent_encoding::percent_decode_str;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use crate::base::diagnostic::{Diagnostic, Refusal, remedy_with_guess};
use crate::base::error::Result;
use crate::base::text::file_order_key;
use crate::base::{copy_names, folder, litter};
use crate::model::layout::FILES;
use crate::model::settings::web_address;
use crate::model::{LocalFile, Settings};

/// The files in `files/`. Names are looked up in this list and not on the disk, because the
/// keeper's disk may ignore letter case while the web host does not.
#[derive(Default)]
pub struct Files {
    /// The files by their paths, with accents composed (NFC) as people type them. macOS may store
    /// them decomposed.
    by_path: BTreeMap<String, LocalFile>,
    by_lower_case: OnceLock<HashMap<String, String>>,
    /// The paths below `files/`, by each name that may stand for them.
    by_name: OnceLock<HashMap<String, Vec<String>>>,
}

/// What a value of `file` or `thumbnail` stands for.
pub enum Target<'a> {
    Address(String),
    File(&'a LocalFile),
    /// A folder's pictures, PDFs and recordings in natural order, and then the files that are left
    /// out. READMEs and checksums are in neither list.
    Folder(Vec<&'a LocalFile>, Vec<&'a LocalFile>),
}

impl Files {
    pub fn list(root: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Self> {
        let listing = folder::list_anywhere(root, FILES, diagnostics)?;
        let entry = |file: &PathBuf| {
            let path = folder::relative(root, file);
            let source = listing.links.get(file).cloned().unwrap_or_else(|| path.clone().into());
            (composed(path.clone()), LocalFile { source, path })
        };
        let by_path = listing.files.par_iter().map(entry).collect::<Vec<_>>().into_iter().collect();
        Ok(Self { by_path, by_lower_case: OnceLock::new(), by_name: OnceLock::new() })
    }

    /// Adds a file that is not there yet, but that a change is about to put at `path`.
    pub fn expect(&mut self, path: &str) {
        self.by_path.insert(composed(path.to_owned()), LocalFile::at(path.to_owned()));
        (self.by_lower_case, self.by_name) = (OnceLock::new(), OnceLock::new());
    }

    pub fn all(&self) -> impl Iterator<Item = &LocalFile> {
        self.by_path.values()
    }

    pub fn resolve(&self, text: &str, settings: &Settings) -> Result<Target<'_>, Refusal> {
        if !text.contains("://") {
            return self.find(text);
        }
        // An address on the archive's own site counts as the local file, so the policy can close
        // it.
        let file = own_path(&web_address(text)?, settings).and_then(|path| self.by_path.get(&path));
        Ok(file.map_or_else(|| Target::Address(text.replace(' ', "%20")), Target::File))
    }

    /// The file or folder at a path that is typed with or without `files/`.
    pub fn find(&self, text: &str) -> Result<Target<'_>, Refusal> {
        let spellings = spellings(text);
        if let Some(file) = spellings.iter().find_map(|path| self.by_path.get(path)) {
            return Ok(Target::File(file));
        }
        if let Some(folder) = spellings.iter().find_map(|path| self.folder(path)) {
            return folder;
        }
        let [in_folder, typed] = &spellings;
        let wanted = if typed.starts_with("files/") { typed } else { in_folder };
        let otherwise = "put it there, in that exact spelling, or give its whole address";
        let remedy = remedy_with_guess(self.near_match(text), otherwise);
        Err(Refusal::new(format!("there is no {wanted}"), remedy))
    }

    /// The album at this path, or `None` if there is no such folder. `files/` itself is never an
    /// album, because one mistyped value would then publish every scan.
    fn folder(&self, path: &str) -> Option<Result<Target<'_>, Refusal>> {
        let name = Some(path.trim_end_matches('/')).filter(|name| name.contains('/'))?;
        let start = format!("{name}/");
        let below = self.by_path.range(start.clone()..);
        let below = below.map_while(|(path, file)| Some((path.strip_prefix(&start)?, file)));
        let mut below: Vec<_> = below.collect();
        if below.is_empty() {
            return None;
        }
        below.sort_by_cached_key(|(name, _)| file_order_key(name));
        let names: HashSet<_> =
            below.iter().map(|(name, _)| copy_names::name_of(Path::new(name))).collect();
        let is_own_page =
            |name: &str| !name.contains('/') && is_page(name) && !is_copy(name, &names);
        let (pages, mut others): (Vec<_>, Vec<_>) =
            below.into_iter().partition(|(name, _)| is_own_page(name));
        others.retain(|(name, _)| is_page(name) || !litter::is_housekeeping(Path::new(name)));
        if pages.is_empty() {
            let cause = format!("{start} has no picture, PDF or recording of its own");
            return Some(Err(Refusal::new(cause, "name the folder that has them, or each file")));
        }
        let files = |named: Vec<_>| named.into_iter().map(|(_, file)| file).collect();
        Some(Ok(Target::Folder(files(pages), files(others))))
    }

    /// The file or folder that differs from `text` only in letter case, or in its kind of spaces.
    pub fn near_match(&self, text: &str) -> Option<&str> {
        let index = self.by_lower_case.get_or_init(|| {
            let with_folders = self.by_path.keys().flat_map(|path| {
                path.match_indices('/').map(|(end, _)| &path[..end]).chain([path.as_str()])
            });
            with_folders.map(|path| (folded(path), path.to_owned())).collect()
        });
        let found = |path: &String| index.get(folded(path).trim_end_matches('/'));
        spellings(text).iter().find_map(found).map(String::as_str)
    }

    /// The paths, without `files/`, of all the files that the name [fits](name_fits).
    pub fn fitting(&self, name: &str) -> Vec<&str> {
        let index = self.by_name.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for path in self.by_path.keys().filter_map(|path| path.strip_prefix("files/")) {
                for name in names_for(path) {
                    index.entry(name).or_default().push(path.to_owned());
                }
            }
            index
        });
        index.get(&as_name(name)).into_iter().flatten().map(String::as_str).collect()
    }
}

/// Whether the file is a file manager's or sync program's copy of one of `others`. An album leaves
/// it out, because it may show the page as it was before a redaction.
fn is_copy(file: &str, others: &HashSet<String>) -> bool {
    let name = copy_names::name_of(Path::new(file));
    copy_names::originals(&name).any(|(original, is_marked)| {
        // `page (2)` is a further copy if there is a `page (1)`, and otherwise one of a series.
        let is_later_copy = || name.ends_with(')') && others.contains(&format!("{original} (1)"));
        others.contains(original) && (is_marked || is_later_copy())
    })
}

/// The path of an address below the archive's own site.
fn own_path(url: &Url, settings: &Settings) -> Option<String> {
    let path = url.path().strip_prefix(settings.site.path())?;
    let is_own = url.authority() == settings.site.authority();
    is_own.then(|| composed(percent_decode_str(path).decode_utf8_lossy().into()))
}

/// The file or folder directly in `files/` to which a path or an address leads, whether or not it
/// is there. Spellings that some disk would confuse give the same name.
pub(super) fn top_name(text: &str, settings: &Settings) -> Option<String> {
    let path = match text.contains("://") {
        true => as_name(&own_path(&web_address(text).ok()?, settings)?),
        false => as_name(text),
    };
    path.split('/').next().map(str::to_owned)
}

/// Whether a spreadsheet may mean this path by the name. Letter case is ignored, and the name may
/// leave out leading folders and a scan's extension. Any folder or extension that it has must
/// match.
pub fn name_fits(name: &str, path: &str) -> bool {
    names_for(path).contains(&as_name(name))
}

fn names_for(path: &str) -> Vec<String> {
    let path = as_name(path);
    let starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    let stem_end = path.rfind('.').filter(|_| is_page(&path));
    let names =
        starts.flat_map(|start| [path.get(start..), stem_end.and_then(|end| path.get(start..end))]);
    names.flatten().filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn as_name(text: &str) -> String {
    let [_, typed] = spellings(text);
    let name = folded(&typed);
    name.strip_prefix("files/").unwrap_or(&name).to_owned()
}

/// Ignores letter case and the kind of space: a Mac puts a narrow space in each screenshot's name.
fn folded(path: &str) -> String {
    path.to_lowercase().replace(char::is_whitespace, " ")
}

/// The paths that `text` may mean: below `files/`, or with that folder typed.
fn spellings(text: &str) -> [String; 2] {
    let typed = composed(text.replace('\\', "/"));
    let typed = typed.trim_start_matches("./").trim_start_matches('/');
    [[FILES, "/", typed].concat(), typed.to_owned()]
}

fn composed(path: String) -> String {
    if path.is_ascii() { path } else { path.nfc().collect() }
}

/// Whether a file of this name is a picture, a PDF or a recording.
pub fn is_page(name: &str) -> bool {
    mime_guess::from_path(name).first().is_some_and(|kind| {
        [mime::IMAGE, mime::AUDIO, mime::VIDEO].contains(&kind.type_())
            || kind == mime::APPLICATION_PDF
    })
}
