//! Adds to `oaigen.yaml` the collections and the statements of access that imported items need.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::settings_draft::SettingsDraft;
use crate::archive::edit::lines;
use crate::base::error::Result;
use crate::base::{source, yaml};
use crate::model::layout;
use crate::model::oai::SetSpec;
use crate::model::settings::FILE;

const ACCESS: &str = "access";

#[derive(Clone)]
pub struct NewSet {
    pub name: String,
    pub description: Option<String>,
}

/// The text of the archive's `oaigen.yaml`, if it has one.
pub fn read(root: &Path) -> Result<Option<String>> {
    let path = root.join(FILE);
    path.exists().then(|| source::read(&path, source::MOST_YAML_BYTES)).transpose()
}

/// The settings `text` with those of `sets` that it does not declare. All else stays as typed.
pub fn with_sets(root: &Path, text: &str, sets: &BTreeMap<SetSpec, NewSet>) -> Result<String> {
    let path = root.join(FILE);
    let declared = lines::names_below(&path, text, "sets")?;
    let missing = sets.iter().filter(|(spec, _)| !declared.contains(spec.as_str()));
    let entries: Vec<_> = missing.map(|(spec, set)| entry(spec, set)).collect();
    lines::with_entries(&path, text, "sets", &entries)
}

/// The settings `text` with more statements below a level of `access`. All else stays as typed.
pub fn with_statements(root: &Path, text: &str, level: &str, new: &[String]) -> Result<String> {
    if new.is_empty() {
        return Ok(text.to_owned());
    }
    let (mut draft, keys) = (SettingsDraft::of(root, text)?, [ACCESS, level]);
    let statements = [&draft.texts(&keys), new].concat();
    draft.set_list(&keys, &statements);
    draft.to_text()
}

/// Adds the sets to the list of those that came from imports.
pub fn record_imported<'a>(root: &Path, sets: impl Iterator<Item = &'a SetSpec>) -> Result<()> {
    let Some(text) = imported_with(root, sets)? else { return Ok(()) };
    super::save_text(&root.join(layout::IMPORTED_SETS), &text)
}

/// The text of that list with these sets, unless it has them all. Lines are only ever added at its
/// end, so git can merge two people's lists by keeping the lines of both.
pub fn imported_with<'a>(
    root: &Path,
    sets: impl Iterator<Item = &'a SetSpec>,
) -> Result<Option<String>> {
    const HEAD: &str =
        "# Sets that imports added. Each is listed only while it has a published item.";
    let path = root.join(layout::IMPORTED_SETS);
    let old = path.exists().then(|| source::read(&path, source::MOST_YAML_BYTES)).transpose()?;
    let old = old.as_deref().unwrap_or(HEAD);
    let known: HashSet<&str> = old.lines().map(str::trim).collect();
    let new: Vec<_> = sets.map(SetSpec::as_str).filter(|spec| !known.contains(spec)).collect();
    if new.is_empty() {
        return Ok(None);
    }
    Ok(Some(old.lines().chain(new).flat_map(|line| [line, "\n"]).collect()))
}

/// One line that reads the same below `sets:` and between braces.
fn entry(spec: &SetSpec, set: &NewSet) -> String {
    let (spec, name) = (yaml::scalar(spec.as_str()), yaml::in_brackets(&set.name));
    match &set.description {
        Some(about) => {
            format!("{spec}: {{name: {name}, description: {}}}", yaml::in_brackets(about))
        }
        None => format!("{spec}: {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_joins_a_list_of_any_style() {
        for (before, after) in [
            ("name: N\n", "name: N\naccess:\n  open: [B]\n"),
            ("access:\n  open:\n    - A # a\n", "access:\n  open:\n    - A # a\n    - B\n"),
            ("access:\n  open: [A]\n", "access:\n  open: [A, B]\n"),
            ("access:\n  open: A, a # a\n", "access:\n  # a\n  open:\n    - A, a\n    - B\n"),
            ("access:\n  open: []\n", "access:\n  open: [B]\n"),
            ("access:\n  open:\nname: N\n", "access:\n  open: [B]\nname: N\n"),
            ("access: {closed: [A]}\n", "access: {closed: [A], open: [B]}\n"),
        ] {
            assert_eq!(
                with_statements(Path::new(""), before, "open", &["B".into()]).unwrap(),
                after
            );
        }
    }

    #[test]
    fn sets_are_added_and_all_else_stays() {
        let set = |name: &str| NewSet { name: name.into(), description: None };
        let sets = [("a".parse().unwrap(), set("Other")), ("b:c".parse().unwrap(), set("B, C"))];
        let (sets, new) = (BTreeMap::from(sets), "b:c: \"B, C\"");
        for (before, after) in [
            ("name: N # n", format!("name: N # n\nsets:\n  a: Other\n  {new}\n")),
            ("sets: # s\nname: N\n", format!("sets: # s\n  a: Other\n  {new}\nname: N\n")),
            (
                "name: N\n\n# Sets\n# sets:\n#   p: P\n",
                format!("name: N\n\n# Sets\nsets:\n  a: Other\n  {new}\n#   p: P\n"),
            ),
            ("sets: {}\n", format!("sets:\n  a: Other\n  {new}\n")),
            ("sets: {a: A} # s\n", format!("sets: {{{new}, a: A}} # s\n")),
            (
                "sets:\r\n    a: A\r\n\r\n# n\r\nname: N\r\n",
                format!("sets:\r\n    a: A\r\n    {new}\r\n\r\n# n\r\nname: N\r\n"),
            ),
        ] {
            assert_eq!(with_sets(Path::new(""), before, &sets).unwrap(), after);
        }
    }
}
