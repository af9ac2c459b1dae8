//! Recognises the names that file managers and sync programs give to a copy of a file.

use std::path::{Path, PathBuf};

use super::diagnostic::{Diagnostic, Position};

/// The word "copy" in the languages that file managers come in.
const COPY_WORDS: [&str; 10] =
    ["copy", "copia", "cópia", "copie", "kopi", "kopia", "kopie", "kopio", "копия", "копія"];
/// How "conflict" and "conflicted" start in those languages.
const CONFLICT_STEMS: [&str; 3] = ["confli", "konfli", "конфл"];
/// What Dropbox, Nextcloud, pCloud, Seafile and Google Drive add in brackets.
const CONFLICT_PHRASES: [&str; 6] = [
    "conflicted copy",
    "(case conflict",
    "sync conflict",
    "(conflicted)",
    "(sfconflict ",
    "[conflict]",
];
/// OneDrive adds the computer's name to a conflicted copy. The default name of a Windows computer
/// is one of these prefixes, followed by this many random letters and digits.
const COMPUTER_NAMES: [(&str, usize); 2] = [("-DESKTOP-", 7), ("-LAPTOP-", 8)];

/// A file's name as it is compared: without its extension, in lower case.
pub fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Each name that `name` could have been made from by adding words before or after it, and whether
/// the added words mark a copy. For `letter - copy`, one of the results is `("letter", true)`.
///
/// `(1)` marks a copy. `(2)` does not, because Windows also numbers a series of files in that way.
pub fn originals(name: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_marked = |added: &str| {
        let is_mark = |word| COPY_WORDS.contains(&word) || ["desktop", "laptop"].contains(&word);
        added == "(1)" || words(added).any(is_mark) || tells_of_conflict(added)
    };
    name.match_indices(|c: char| !c.is_alphanumeric()).flat_map(move |(at, gap)| {
        let (start, end) = (&name[..at], &name[at + gap.len()..]);
        [(start, is_marked(end)), (end, is_marked(start))]
    })
}

/// If the name leaves no doubt that this is a sync program's conflicted copy, the original's path.
pub fn in_conflict_with(file: &Path) -> Option<PathBuf> {
    let stem = file.file_stem()?.to_str()?;
    let named =
        |stem: &str| Some(file.with_file_name(format!("{stem}.{}", file.extension()?.display())));
    for (prefix, length) in COMPUTER_NAMES {
        let Some((original, computer)) = stem.rsplit_once(prefix) else { continue };
        let random = computer.bytes().take_while(|c| c.is_ascii_uppercase() || c.is_ascii_digit());
        if random.count() == length && named(original)?.exists() {
            return named(original);
        }
    }
    let mut starts = stem.rmatch_indices(['(', '[', '.', '_']).map(|(at, _)| at);
    let start = starts.find(|at| tells_of_conflict(&stem[*at..].to_lowercase()))?;
    named(stem[..start].trim_end())
}

/// The error for a conflicted copy. It cannot simply be ignored, because either version may be the
/// one with a takedown or a correction. `noun` says what the file is, such as "item".
pub fn conflict(file: &Path, noun: &str) -> Option<Diagnostic> {
    in_conflict_with(file).map(|original| two_versions(file, &original, noun))
}

pub fn two_versions(copy: &Path, original: &Path, noun: &str) -> Diagnostic {
    let original = original.file_name().unwrap_or_default().display();
    let cause = format!("a sync program has left two versions of one {noun}: this and {original}");
    let remedy = format!("compare them, keep what is right as {original}, and delete this file");
    Diagnostic::error(copy, Position::START, cause, remedy)
}

/// `17.yaml` for `17 2.yaml`, which is how iCloud names a conflicted copy. Such a name alone proves
/// nothing, as it may be one of a series.
pub fn without_icloud_number(file: &Path) -> Option<PathBuf> {
    let (stem, extension) = file.to_str()?.rsplit_once('.')?;
    let original = stem.strip_suffix(|last| matches!(last, '2'..='9'))?.strip_suffix(' ')?;
    Some(format!("{original}.{extension}").into())
}

/// Whether the end of a name is what a sync program adds to a conflicted copy. The word "conflict"
/// alone is not enough, because archives have items about conflicts.
fn tells_of_conflict(added: &str) -> bool {
    let is_conflict = |word: &str| CONFLICT_STEMS.iter().any(|stem| word.starts_with(stem));
    let is_translated = || {
        words(added).any(is_conflict)
            && words(added).any(|word| COPY_WORDS.contains(&word))
            && added.bytes().filter(u8::is_ascii_digit).count() >= "yyyymmdd".len()
    };
    if added.starts_with(['(', '[']) {
        return CONFLICT_PHRASES.iter().any(|phrase| added.contains(phrase)) || is_translated();
    }
    // Syncthing and ownCloud add the time, as in `sync-conflict-20270102-093612`.
    let rest = added.trim_start_matches(['.', '_']).trim_start_matches("sync-");
    rest.strip_prefix("conflict-").is_some_and(|time| {
        time.split(|c: char| !c.is_ascii_digit()).map(str::len).take(2).eq([8, 6])
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}
