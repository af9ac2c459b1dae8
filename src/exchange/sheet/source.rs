//! Works out which source a file is, and so which mapping reads it.
//!
//! A file is an earlier source only if the keeper says so, if it has that source's path, or if some
//! of its rows are what that source last said. Any other file is a new source.

use std::collections::HashMap;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::Sheet;
use super::layout::TableLayout;
use super::lookup::Lookup;
use super::mapping::Mapping;
use super::preset::Preset;
use super::reader::Row;
use crate::base::error::Result;
use crate::base::{folder, yaml};
use crate::exchange::merge::field::EMPTY;
use crate::exchange::merge::history::{Checksums, Line};
use crate::exchange::merge::{Destination, EXPORT_MAPPING, Target, are_other_items};
use crate::exchange::places;
use crate::exchange::question::Answers;
use crate::model::Key;
use crate::model::oai::file_stem;

/// The action on GitHub imports whatever is put in this folder.
const INBOX: &str = "inbox";
/// Once this many rows have matched a source, the rest are not compared.
const ENOUGH_ROWS: usize = 50;
/// A row may have these from its parents or its pages, so their cells may be empty.
const FROM_OTHER_ROWS: [Key; 4] = [Key::File, Key::Thumbnail, Key::Sets, Key::AccessRights];

#[derive(Default)]
pub struct SheetSource {
    pub name: String,
    /// The name that the file gets as a new source.
    pub name_if_new: String,
    /// The keeper has named the source, with `--source`.
    pub is_named_by_keeper: bool,
    /// The file's path as the history records it. `None` if the path does not identify a source.
    path: Option<String>,
}

impl SheetSource {
    pub fn prefix_if_new(&self) -> String {
        format!("{}-", self.name_if_new)
    }

    /// The lines that record this source. An export gets none, because each of its rows says which
    /// item it is.
    pub fn history_lines(&self, mapping: &Mapping) -> Vec<String> {
        let (name, mapping) = (self.name.as_str(), &mapping.name());
        let path = self.path.iter().map(|path| Line::Path { path, source: name });
        let lines = path.chain([Line::Source { name, mapping }]);
        lines.filter(|_| mapping != EXPORT_MAPPING).map(|line| line.text()).collect()
    }
}

impl Sheet {
    /// Sets the spreadsheet's source and its mapping. Returns the archive's other mappings.
    pub(super) fn identify(
        &mut self,
        file: &Path,
        archive: &Destination,
        stated: Option<&str>,
        answers: &Answers,
    ) -> Result<Vec<Mapping>> {
        let (root, history) = (&archive.root, &archive.history);
        let own_name = as_name(&file.file_stem().unwrap_or_default().to_string_lossy());
        if Preset::recognising(&self.tables).is_export() {
            (self.source.name, self.mapping) = (own_name, Mapping::open(root, EXPORT_MAPPING)?);
            return Ok(Vec::new());
        }
        let is_free = |name: &String| history.mapping_of(name).is_none() && name != EXPORT_MAPPING;
        let stated =
            stated.map(|name| if is_free(&name.into()) { as_name(name) } else { name.into() });
        let wanted = stated.as_ref().unwrap_or(&own_name);
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let name_if_new =
            [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let (path, mut all) = (recorded_path(file, root), Mapping::all(root)?);
        let named = |name: &str| all.iter().find(|mapping| mapping.name() == name);

        let by_path = path.as_ref().and_then(|path| history.source_at(path)).map(str::to_owned);
        // A mapping that the keeper wrote under a new file's name means that the file is a source
        // of its own.
        let by_mapping = (is_free(&own_name) && named(&own_name).is_some()).then_some(own_name);
        let is_named_by_keeper = stated.is_some();
        let earlier =
            stated.or(by_path).or(by_mapping).or_else(|| self.source_by_rows(archive, &all));
        let mut name = earlier.unwrap_or_else(|| name_if_new.clone());

        let recorded = history.mapping_of(&name);
        let mapping = named(&name).or_else(|| match recorded {
            Some(mapping) => named(mapping),
            None => Mapping::with_same_columns(&all, &self.tables),
        });
        self.mapping = mapping.cloned().map_or_else(|| Mapping::open(root, &name), Ok)?;
        if are_other_items(&name, answers) {
            name.clone_from(&name_if_new);
            let own = named(&name).unwrap_or(&self.mapping).clone();
            let copy = own.saved_as(Mapping::open(root, &name)?.path);
            self.mapping = copy.with_setting("id_prefix", &yaml::scalar(&format!("{name}-")))?;
        }
        all.retain(|other| other.path != self.mapping.path);
        self.source = SheetSource { name, name_if_new, is_named_by_keeper, path };
        Ok(all)
    }

    /// The source that has the most rows in common with this spreadsheet, when that source's
    /// mapping reads it.
    fn source_by_rows(&mut self, archive: &Destination, mappings: &[Mapping]) -> Option<String> {
        let (lookup, mut best) = (Lookup::of(archive), None);
        for mapping in mappings {
            let Ok(prepared) = mapping.prepared(&self.tables) else { continue };
            self.mapping = prepared;
            let is_its_mapping = |source: &str| {
                source == mapping.name()
                    || archive.history.mapping_of(source) == Some(&mapping.name())
            };
            for (source, (same, retitled)) in self.compare_rows(&lookup) {
                // One `Untitled` that two boxes have in common does not make them one box.
                if same > 0 && same >= retitled && is_its_mapping(source) {
                    best = best.max(Some((same, std::cmp::Reverse(source))));
                }
            }
        }
        best.map(|(_, source)| source.0.to_owned())
    }

    /// For each source, how many rows are as it last said, and how many have another title.
    fn compare_rows<'a>(&self, lookup: &Lookup<'a>) -> HashMap<&'a str, (usize, usize)> {
        let (archive, mut counts) = (lookup.archive, HashMap::<_, (usize, usize)>::new());
        for layout in self.layouts(lookup) {
            let known = layout.table.rows.iter().filter_map(|row| {
                let id = layout.id(row).ok()?;
                let has_identifier = layout.has_cell(row, Key::OaiIdentifier);
                let values = if has_identifier { layout.read(row).values } else { Vec::new() };
                let short_id = archive.short_id_of(&id, &values)?;
                let history = &archive.history;
                Some((row, history.row(history.joined(&short_id).unwrap_or(&short_id))?))
            });
            for (row, last) in known {
                let (is_same, is_retitled) = compare_row(&layout, row, &last.said);
                for source in last.sources.iter() {
                    let (same, retitled) = counts.entry(source).or_default();
                    *same += usize::from(is_same);
                    *retitled += usize::from(is_retitled);
                    if *same >= ENOUGH_ROWS.max(*retitled) {
                        return counts;
                    }
                }
            }
        }
        counts
    }
}

/// Returns whether the row still says what was `said`, and whether its title differs. Status and
/// embargo are not compared, so that a file which only takes items down is still recognised.
fn compare_row(layout: &TableLayout, row: &Row, said: &Checksums) -> (bool, bool) {
    let values = layout.read(row).values;
    let compare = |target: &Target| {
        let (key, last) = (target.field.key, said.latest(&target.name));
        let now = target.field.checksum(&values);
        let is_unknown = last == EMPTY || now == EMPTY && FROM_OTHER_ROWS.contains(&key);
        let counts = !is_unknown && !target.remapped && !matches!(key, Key::Status | Key::Embargo);
        // An older copy of the spreadsheet is that source too.
        counts.then(|| (key, now == last || said.has_moved_on_from(&target.name, now)))
    };
    let compared: Vec<_> = layout.targets.iter().filter_map(compare).collect();
    let needs_title = said.fields().any(|field| field.key == Key::Title);
    let is_conclusive = compared.iter().any(|(key, _)| *key == Key::Title || !needs_title);
    (
        is_conclusive && compared.iter().all(|(_, same)| *same),
        compared.contains(&(Key::Title, false)),
    )
}

fn as_name(text: &str) -> String {
    file_stem(places::whole_slug(text).as_deref(), text)
}

/// The file's path as the history records it. The history is committed, so a path outside the
/// archive is only hashed. A path in the inbox or a hidden folder is not recorded, because
/// different spreadsheets pass through those under one name.
fn recorded_path(file: &Path, root: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    let root = root.canonicalize().ok().filter(|root| file.starts_with(root));
    let inside = root.map(|root| folder::relative(&root, &file));
    match inside {
        Some(path) if path.split('/').any(|part| part == INBOX || part.starts_with('.')) => None,
        Some(path) if !path.contains(char::is_control) => Some(path),
        _ => Some(format!("#{:016x}", xxh3_64(file.as_os_str().as_encoded_bytes()))),
    }
}
