//! Reads and checks a whole archive.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use chrono::NaiveDate;
use rayon::prelude::*;

use super::defaults::{Defaults, is_defaults};
use super::resolve::Resolver;
use super::values::ItemFile;
use super::{
    Archive, ArchiveItem, Files, ReadFiles, defaults, icloud_copies, own_records, policy, values,
};
use crate::base::diagnostic::{self, Diagnostic, Faults, Position, gather};
use crate::base::error::Result;
use crate::base::mutex;
use crate::base::{copy_names, folder, litter, progress, source};
use crate::model::layout::{ENDPOINT, ITEMS, STATIC};
use crate::model::{Key, Settings, settings};

/// The hidden names that web servers are meant to see.
const HIDDEN_BUT_SERVED: [&str; 3] = [".htaccess", ".well-known", ".nojekyll"];

impl Archive {
    /// `today` decides which embargoes have ended.
    pub fn load(root: &Path, today: NaiveDate) -> Result<Self> {
        Self::load_with(root, today, None)
    }

    /// As [`Self::load`], but files that have not changed come from `cache`, and the others are
    /// added to it.
    pub fn load_with(root: &Path, today: NaiveDate, cache: Option<&ReadFiles>) -> Result<Self> {
        let (archive, diagnostics) = Self::load_despite_errors(root, today, cache)?;
        Ok(Self { warnings: diagnostic::fail_on_errors(diagnostics)?, ..archive })
    }

    /// All that can be read, and beside it the errors and warnings. This is for showing the archive
    /// to its keeper: nothing may be published from it while there are errors.
    pub fn load_despite_errors(
        root: &Path,
        today: NaiveDate,
        cache: Option<&ReadFiles>,
    ) -> Result<(Self, Vec<Diagnostic>)> {
        let (settings, mut diagnostics) = Settings::read(root)?;
        diagnostics.extend(settings_in_conflict(root));
        let mut of_files = Vec::new();
        let (files, listing) =
            rayon::join(|| Files::list(root, &mut of_files), || list_items(root, &mut diagnostics));
        diagnostics.append(&mut of_files);
        let (files, listing, static_files) =
            (files?, listing?, static_files(root, &mut diagnostics)?);
        if let Some(cache) = cache {
            cache.set_has_links(!listing.links.is_empty());
        }

        let (yaml, others): (Vec<_>, Vec<_>) =
            listing.files.into_iter().partition(|path| is_yaml(path));
        let resolver = Resolver::new(&settings, &files, today);
        let (defaults, mut items) = read_items(
            &yaml,
            |path, found| read_checked(path, &settings, cache, found),
            |path, file, defaults, found| resolve_file(path, file, &resolver, defaults, found),
            &mut diagnostics,
        )?;
        let mut unread = own_records::attach(&settings, &mut items, others, &mut diagnostics)?;
        unread.retain(|path| !litter::is_housekeeping(path));
        diagnostics.extend(
            unread.iter().map(|path| defaults::misnamed(path).unwrap_or_else(|| not_read(path))),
        );
        diagnostics.par_extend(items.par_iter().filter_map(defaults::taken_for_an_item));
        let outside = Some(root.join("_defaults.yaml")).filter(|path| path.exists());
        diagnostics.extend(outside.and_then(|path| defaults::misnamed(&path)));

        items.par_sort_unstable_by(|a, b| {
            a.identifier.cmp(&b.identifier).then_with(|| a.path.cmp(&b.path))
        });
        diagnostics.extend(duplicates(&items));
        diagnostics.extend(icloud_copies::errors(&items));
        let (root, warnings) = (root.to_owned(), Vec::new());
        Ok((Self { root, settings, items, defaults, files, static_files, warnings }, diagnostics))
    }
}

pub fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
}

/// Every file below `items/` but the hidden ones, which are editors' and sync tools' copies.
pub fn item_paths(root: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<PathBuf>> {
    Ok(list_items(root, diagnostics)?.files)
}

fn list_items(root: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<folder::Listing> {
    let mut listing = folder::list(root, ITEMS, &[], diagnostics)?;
    diagnostics.extend(listing.hidden.iter().filter_map(|path| defaults::misnamed(path)));
    listing.files.retain(|path| {
        let Some(error) = copy_names::conflict(path, "item") else { return true };
        diagnostics.push(error);
        false
    });
    Ok(listing)
}

fn settings_in_conflict(root: &Path) -> impl Iterator<Item = Diagnostic> {
    let paths = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| {
            copy_names::in_conflict_with(path).is_some_and(|it| it.ends_with(settings::FILE))
        })
        .filter_map(|path| copy_names::conflict(&path, "file"))
}

/// What one file says, without defaults. `None` if it is not YAML.
pub fn read_own_values(path: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<ItemFile>> {
    let mut faults = Faults::of(path);
    let file = source::bytes(path, source::MOST_YAML_BYTES)
        .and_then(|bytes| Ok(values::read(&source::decode(path, &bytes)?, &mut faults)));
    diagnostics.append(&mut faults.found);
    Ok(gather(file, diagnostics)?.flatten())
}

/// Reads the YAML files among `paths` with `read`: first the defaults, and then the items. `make`
/// turns each item's file into whatever the caller needs to keep of it.
pub fn read_items<T: Send>(
    paths: &[PathBuf],
    read: impl Fn(&Path, &mut Vec<Diagnostic>) -> Result<Option<ItemFile>> + Sync,
    make: impl Fn(&Path, ItemFile, &Defaults, &mut Vec<Diagnostic>) -> Option<T> + Sync,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Defaults, Vec<T>)> {
    let yaml = paths.iter().filter(|path| is_yaml(path));
    let (shared, paths): (Vec<_>, Vec<_>) = yaml.partition(|path| is_defaults(path));
    let mut defaults = Defaults::default();
    for path in shared {
        let values = read(path, diagnostics)?.map(|file| file.values);
        defaults.add(path, values.unwrap_or_default(), diagnostics);
    }
    let bar = progress::bar("Reading items", paths.len());
    let diagnostics = Mutex::new(diagnostics);
    let read_one = |path: &PathBuf| {
        bar.inc(1);
        let mut found = Vec::new();
        let item = read(path, &mut found)?.and_then(|file| make(path, file, &defaults, &mut found));
        if !found.is_empty() {
            mutex::lock(&diagnostics).append(&mut found);
        }
        Ok(item)
    };
    // The parallel step knows its length and allocates once. The second step reuses that memory.
    let read: Vec<Result<_>> = paths.into_par_iter().map(read_one).collect();
    let items = read.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
    Ok((defaults, items))
}

/// What one file says. `private` and `embargo` are errors if anyone can read the archive's folder.
pub(super) fn read_checked(
    path: &Path,
    settings: &Settings,
    cache: Option<&ReadFiles>,
    found: &mut Vec<Diagnostic>,
) -> Result<Option<ItemFile>> {
    let file = match cache {
        Some(cache) => cache.read(path, found)?,
        None => read_own_values(path, found)?,
    };
    found.extend(file.iter().flat_map(|file| policy::exposed(file, path, settings)));
    Ok(file)
}

pub(super) fn resolve_file(
    path: &Path,
    file: ItemFile,
    resolver: &Resolver,
    defaults: &Defaults,
    found: &mut Vec<Diagnostic>,
) -> Option<ArchiveItem> {
    if file.values.is_empty() && found.is_empty() {
        // Otherwise the folder's defaults alone would publish a file that was only begun, or was
        // damaged.
        let remedy = "write at least `title: ...` in it, or `status: draft`, or delete it";
        found.push(Diagnostic::error(path, Position::START, "this item is empty", remedy));
    }
    resolver.item(path, file.values, defaults, found)
}

/// What loading would report of the item at `path`, if its file had this text. `items` are those
/// that the archive has now.
pub fn check_item<'a>(
    path: &Path,
    text: &str,
    resolver: &Resolver,
    defaults: &Defaults,
    mut items: impl Iterator<Item = &'a ArchiveItem>,
) -> Vec<Diagnostic> {
    let mut faults = Faults::of(path);
    let file = values::read(text.trim_start_matches('\u{feff}'), &mut faults);
    let mut found = faults.found;
    let Some(file) = file else { return found };
    found.extend(policy::exposed(&file, path, resolver.settings));
    if let Some(item) = resolve_file(path, file, resolver, defaults, &mut found) {
        let twin = items.find(|other| other.identifier == item.identifier && other.path != path);
        found.extend(twin.map(|twin| duplicate(twin, &item)));
    }
    found
}

fn not_read(path: &Path) -> Diagnostic {
    let remedy = "an item's file ends in .yaml; scans belong in files/, and `oaigen import` reads spreadsheets";
    Diagnostic::warning(path, Position::START, "this file is not read", remedy)
}

pub(super) fn duplicates(sorted: &[ArchiveItem]) -> impl Iterator<Item = Diagnostic> {
    let twins = sorted.windows(2).filter(|pair| pair[0].identifier == pair[1].identifier);
    twins.map(|pair| duplicate(&pair[0], &pair[1]))
}

fn duplicate(first: &ArchiveItem, second: &ArchiveItem) -> Diagnostic {
    let named = second.first(Key::OaiIdentifier).or(second.first(Key::Id));
    Diagnostic::error(
        &second.path,
        named.map_or(Position::START, |value| value.at),
        format!(
            "{} is also the identifier of {}",
            second.identifier,
            diagnostic::shown(&first.path).display()
        ),
        "give the newer of the two another file name, or its own `id`",
    )
}

fn static_files(root: &Path, diagnostics: &mut Vec<Diagnostic>) -> Result<Vec<(String, PathBuf)>> {
    let listing = folder::list(root, STATIC, &HIDDEN_BUT_SERVED, diagnostics)?;
    diagnostics.extend(listing.hidden.iter().map(|path| {
        let cause = "this is hidden, or is an editor's copy, so it is not published";
        let remedy = "delete it, or give it an ordinary name to publish it";
        Diagnostic::warning(path, Position::START, cause, remedy)
    }));
    diagnostics.extend(listing.files.iter().filter_map(|path| copy_names::conflict(path, "file")));
    let folder = root.join(STATIC);
    let files = listing.files.into_iter().map(|path| (folder::relative(&folder, &path), path));
    let files: Vec<_> = files.collect();
    diagnostics.extend(files.iter().filter_map(|(path, source)| refuse_reserved(path, source)));
    Ok(files)
}

/// Refuses a file of `static/` whose path the endpoint needs.
fn refuse_reserved(path: &str, source: &Path) -> Option<Diagnostic> {
    let top = path.split('/').next().unwrap_or_default().to_lowercase();
    let cause = format!("`{top}` is a name that the endpoint needs in the site");
    [ENDPOINT, "oai"]
        .contains(&top.as_str())
        .then(|| Diagnostic::error(source, Position::START, cause, "give it another name"))
}
