//! Finds files in `public/` that no build wrote, but that would be uploaded as if one had.
//!
//! A sync program's `a 2.jpg` would otherwise stay online after `a.jpg` was withdrawn.

use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::{copy_names, folder, litter};
use crate::media::PICTURES;
use crate::model::layout::FILES;

/// `own` has the paths of the last publication and of the new one.
///
/// `public/` may be a web server's folder, so other files and folders at its top are left alone,
/// unless they are named as copies of ours.
pub fn find(public: &Path, own: &HashSet<&str>) -> Vec<Diagnostic> {
    let tops = own.iter().filter_map(|path| path.split('/').next());
    // These two are searched even if we have no files in them any more, as a sync program may bring
    // back a scan that was taken down.
    let tops: HashSet<&str> = tops.chain([FILES, PICTURES]).collect();
    // Hosts add files to `.well-known/` when they renew a certificate.
    let searched = Vec::from_iter(tops.iter().filter(|top| !top.starts_with('.')));
    let found: Vec<_> = searched.par_iter().flat_map_iter(|top| files_below(public, top)).collect();
    let mut strays: Vec<_> = found.iter().filter(|path| !own.contains(path.as_str())).collect();
    if !strays.is_empty() {
        // Some disks list a file of ours in another letter case, or with its accents encoded
        // differently. That is not a stray.
        let folded = |path: &str| path.to_lowercase().nfc().collect::<String>();
        let found: HashSet<_> = found.iter().map(String::as_str).collect();
        let respelt: HashSet<_> = own.difference(&found).map(|path| folded(path)).collect();
        strays.retain(|path| !respelt.contains(&folded(path)));
    }
    let names = public.read_dir().into_iter().flatten().flatten();
    let names = names.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let copies: Vec<_> = names.filter(|name| is_copy(name, &tops)).collect();
    let error = |path: &String| {
        let cause = "no build wrote this, so it would stay online after a takedown";
        let remedy = format!(
            "delete it if it is a sync program's copy; to publish it, move it to static/{path}"
        );
        Diagnostic::error(&public.join(path), Position::START, cause, remedy)
    };
    strays.into_iter().chain(&copies).map(error).collect()
}

fn files_below(public: &Path, top: &str) -> impl Iterator<Item = String> {
    let is_harmless =
        |name: &str| litter::is_litter(name) || folder::is_in_icloud(name) || name == ".htaccess";
    let walk = WalkDir::new(public.join(top)).follow_root_links(false).min_depth(1).into_iter();
    let entries =
        walk.filter_entry(move |entry| !is_harmless(&entry.file_name().to_string_lossy()));
    let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    files.map(|entry| folder::relative(public, entry.path()))
}

/// Whether the name is that of a sync program's copy of one of ours, such as `index 2.html` or the
/// folder `files (conflicted copy)`.
fn is_copy(name: &str, own: &HashSet<&str>) -> bool {
    let lower = name.to_lowercase();
    let (stem, extension) = lower.split_at(lower.rfind('.').unwrap_or(lower.len()));
    let is_numbered = |original: &str| {
        let number = stem.strip_prefix(original).and_then(|added| added.strip_prefix(' '));
        number.is_some_and(|number| number.trim_matches(['(', ')']).parse::<u8>().is_ok())
    };
    let is_of_ours = |(original, is_marked): (&str, bool)| {
        let original_name = [original, extension].concat();
        (is_marked || is_numbered(original))
            && own.iter().any(|own| own.eq_ignore_ascii_case(&original_name))
    };
    !own.contains(name) && !litter::is_litter(name) && copy_names::originals(stem).any(is_of_ours)
}
