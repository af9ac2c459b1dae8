//! The settings while they are being edited. A setting is named by its keys from the top, such as
//! `["access", "open"]`.

use std::path::{Path, PathBuf};

use crate::archive::edit::Obstacle;
use crate::archive::edit::tree::{self, Tree};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::{Error, Result};
use crate::base::{source, yaml};
use crate::model::oai::SetSpec;
use crate::model::settings::{FILE, Settings, stand_ins};

pub const SETS: &str = "sets";
const NAME: &str = "name";

pub struct SettingsDraft {
    root: PathBuf,
    text: String,
    tree: Tree,
    /// The keys that still have the starter's examples, which count as having no value.
    stand_ins: Vec<String>,
    is_edited: bool,
}

impl SettingsDraft {
    pub fn of(root: &Path, text: &str) -> Result<Self> {
        let Some(tree) = Tree::read(text) else {
            return Err(Error::Faults(Settings::of_faulty_text(root, text).1));
        };
        let stand_ins = source::lines(text).filter_map(stand_ins::key_of).map(Into::into).collect();
        Ok(Self { root: root.to_owned(), text: text.to_owned(), tree, stand_ins, is_edited: false })
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn is_stand_in(&self, key: &str) -> bool {
        self.stand_ins.iter().any(|other| other == key)
    }

    fn get(&self, keys: &[&str]) -> Option<&Tree> {
        if let [SETS, spec, NAME] = keys
            && let Some(name @ Tree::Text(_)) = self.get(&[SETS, spec])
        {
            return Some(name);
        }
        let mut found = &self.tree;
        for depth in 0..keys.len() {
            let Tree::Map(pairs) = found else { return None };
            found = &pairs[position(pairs, keys, depth)?].1;
        }
        Some(found)
    }

    fn entries(&self, keys: &[&str]) -> &[Tree] {
        self.get(keys).filter(|_| !self.is_stand_in(keys[0])).map_or(&[], Tree::entries)
    }

    /// The setting's one text, or those in its list.
    pub fn texts(&self, keys: &[&str]) -> Vec<String> {
        self.entries(keys).iter().filter_map(Tree::as_text).map(Into::into).collect()
    }

    /// Empty text removes the setting.
    pub fn set_text(&mut self, keys: &[&str], text: &str) {
        self.set(keys, (!text.is_empty()).then(|| Tree::Text(text.to_owned())));
    }

    /// Replaces the texts in a list. Its other entries, such as an archive's own formats, stay.
    pub fn set_list(&mut self, keys: &[&str], texts: &[String]) {
        let others = self.entries(keys).iter().filter(|entry| entry.as_text().is_none()).cloned();
        let entries: Vec<_> = texts.iter().cloned().map(Tree::Text).chain(others).collect();
        let was_one = matches!(self.get(keys), Some(Tree::Text(text)) if !text.is_empty());
        match &entries[..] {
            [] => self.set(keys, None),
            [only @ Tree::Text(_)] if was_one => self.set(keys, Some(only.clone())),
            _ => self.set(keys, Some(Tree::List(entries))),
        }
    }

    fn set(&mut self, keys: &[&str], value: Option<Tree>) {
        // `photos: Photographs` is short for a set that has only a name.
        if let [SETS, spec, below @ ..] = keys
            && !below.is_empty()
        {
            let short = self.get(&[SETS, spec]).cloned();
            match short {
                None | Some(Tree::Text(_)) if below == [NAME] => {
                    return self.set(&[SETS, spec], value);
                }
                Some(name @ Tree::Text(_)) => {
                    self.set(&[SETS, spec], Some(Tree::Map(vec![(NAME.into(), name)])));
                }
                _ => {}
            }
        }
        self.is_edited = true;
        self.stand_ins.retain(|key| key != keys[0]);
        set_below(&mut self.tree, keys, 0, value);
    }

    /// Gives a set another spec, or with `None` removes it.
    pub fn move_set(&mut self, from: &SetSpec, to: Option<&SetSpec>) {
        let set = self.get(&[SETS, from.as_str()]).cloned();
        // A parent that is not declared exists only through the collections below it. It is
        // declared here, so that it does not disappear with the last of them.
        if let Some(parent) = from.parent()
            && self.get(&[SETS, parent.as_str()]).is_none()
        {
            self.set_text(&[SETS, parent.as_str()], parent.last_part());
        }
        if let Some(to) = to {
            self.set(&[SETS, to.as_str()], set);
        }
        self.set(&[SETS, from.as_str()], None);
    }

    /// The file's new text, in which all that was not edited stays as it was typed.
    pub fn to_text(&self) -> Result<String> {
        let mark = format!(" # {}", stand_ins::PLACEHOLDER);
        let without_old_mark = |line: &str| match stand_ins::key_of(line) {
            Some(key) if !self.is_stand_in(key) => line.replace(&mark, ""),
            _ => line.to_owned(),
        };
        let text: String = self.text.split_inclusive('\n').map(without_old_mark).collect();
        tree::rewrite(&text, &self.tree).map_err(|obstacle: Obstacle| {
            let path = self.root.join(FILE);
            let refusal = obstacle.refusal(&path);
            Diagnostic::error(&path, Position::START, refusal.cause, refusal.remedy).into()
        })
    }
}

/// Finds `keys[depth]` among the pairs. A setting's key may be spelled in several ways, but a spec
/// must match exactly, because `a-b` and `ab` are different collections.
fn position(pairs: &[(String, Tree)], keys: &[&str], depth: usize) -> Option<usize> {
    let is_spec = depth == 1 && keys[0] == SETS;
    let is_same =
        |key: &str| if is_spec { key == keys[depth] } else { yaml::same_key(key, keys[depth]) };
    pairs.iter().position(|(key, _)| is_same(key))
}

/// Sets or removes a nested value. A key that has nothing left below it is removed too.
fn set_below(tree: &mut Tree, keys: &[&str], depth: usize, value: Option<Tree>) {
    if value.is_some() && !matches!(tree, Tree::Map(_)) {
        *tree = Tree::Map(Vec::new());
    }
    let Tree::Map(pairs) = tree else { return };
    let index = position(pairs, keys, depth).unwrap_or_else(|| {
        pairs.push((keys[depth].to_owned(), Tree::Map(Vec::new())));
        pairs.len() - 1
    });
    let nothing = Tree::Map(Vec::new());
    if depth + 1 < keys.len() {
        set_below(&mut pairs[index].1, keys, depth + 1, value);
    } else {
        pairs[index].1 = value.unwrap_or_else(|| nothing.clone());
    }
    if pairs[index].1 == nothing {
        pairs.remove(index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, edit: impl Fn(&mut SettingsDraft)) -> String {
        let mut draft = SettingsDraft::of(Path::new(""), text).unwrap();
        edit(&mut draft);
        draft.to_text().unwrap()
    }

    #[test]
    fn only_the_edited_setting_changes() {
        for (before, after) in [
            ("# n\nName: A # a\n\nhost: 'php'", "# n\nName: \"B: #1\" # a\n\nhost: 'php'"),
            ("\u{feff}name: A\r\nhost: php\r\n", "\u{feff}name: \"B: #1\"\r\nhost: php\r\n"),
            ("name: >\n  A\n  a\n\n# h\nhost: php\n", "name: \"B: #1\"\n\n# h\nhost: php\n"),
            ("# name: A\nhost: php\n", "# name: A\nname: \"B: #1\"\nhost: php\n"),
            ("name: Our archive # PLACEHOLDER\n", "name: \"B: #1\"\n"),
        ] {
            assert_eq!(edited(before, |draft| draft.set_text(&["name"], "B: #1")), after);
        }
    }

    #[test]
    fn a_list_keeps_its_comments_and_own_formats() {
        let before = "formats:\n- mods # hub\n- {prefix: p}\n- edm # old\nhost: php\n";
        let formats = ["mods".to_owned(), "marc21".to_owned()];
        assert_eq!(
            edited(before, |draft| draft.set_list(&["formats"], &formats)),
            "formats:\n- mods # hub\n- marc21\n- {prefix: p}\n# old\nhost: php\n"
        );
    }

    #[test]
    fn a_set_is_described_in_any_of_its_forms() {
        for (before, after) in [
            ("  a-b: A\n", "  a-b:\n    name: A\n    description: D\n"),
            ("  a-b: {name: A} # a\n", "  a-b: {name: A, description: D} # a\n"),
            ("  a-b:\n    name: A\n", "  a-b:\n    name: A\n    description: D\n"),
        ] {
            let file = |set| format!("sets:\n  ab: Other\n{set}\n# h\nhost: php\n");
            let describe = |draft: &mut SettingsDraft| {
                draft.set_text(&[SETS, "a-b", "description"], "D");
            };
            assert_eq!(edited(&file(before), describe), file(after));
        }
    }
}
