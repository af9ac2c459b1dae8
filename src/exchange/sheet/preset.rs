//! What the columns of each system's export mean, as the files in `templates/presets/` say.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::heading::ColumnHeading;
use super::mapping::{ColumnRule, read_rule, read_separators};
use super::reader::Table;
use super::terms::Terms;
use crate::base::diagnostic::{Faults, Refusal, choose};
use crate::base::yaml::{self, Fields, Node};
use crate::model::Key;
use crate::model::terms::holding_words;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/presets/", $name, ".yaml")))),*]
    };
}

/// A spreadsheet gets the first preset that recognises it. The last one recognises any.
const FILES: [(&str, &str); 13] = files![
    "oaigen",
    "atom",
    "archivesspace",
    "pastperfect",
    "omeka",
    "tainacan",
    "dspace",
    "workbench-export",
    "workbench",
    "collectionbuilder",
    "contentdm",
    "articles",
    "plain"
];
const KEYS: [&str; 14] = [
    "recognised_by",
    "parents_name_a_page",
    "also",
    "ids",
    "split",
    "splits_prose",
    "fillers",
    "terms",
    "skip_rows_starting_with",
    "record_dates",
    "parents_also_named_by",
    "translated_by",
    "drafts_without",
    "columns",
];

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    FILES
        .iter()
        .map(|(name, text)| Preset::parse(name, text, &mut Faults::of(name.as_ref())))
        .collect()
});

pub struct Preset {
    pub name: &'static str,
    /// A spreadsheet must have a heading from each group.
    recognised_by: Vec<Vec<String>>,
    /// Another preset whose rules apply too.
    also: Option<String>,
    /// The headings that may hold the ids, the most likely first.
    ids: Vec<String>,
    /// What the system puts between values, if that is known.
    pub separators: Option<Vec<String>>,
    /// The system also separates several titles or descriptions in this way.
    pub splits_prose: bool,
    /// An album's own file is only a picture of one of its pages.
    pub parents_name_a_page: bool,
    fillers: Option<Vec<String>>,
    pub terms: Terms,
    pub comment_mark: Option<String>,
    /// Headings that date the system's record, and not the item. They are left out.
    record_dates: Vec<String>,
    /// The column by whose cells a row may name its parent, in place of the parent's id.
    pub parents_also_named_by: Option<String>,
    /// The column with the language of each row. Rows that share an id are then one item.
    pub translated_by: Option<String>,
    /// The system exports its unpublished items too, and only this column would tell them apart.
    drafts_without: Option<String>,
    columns: HashMap<String, Vec<ColumnRule>>,
    /// The rules for headings that are given with `*` at their end.
    patterns: Vec<(String, ColumnRule)>,
}

impl Preset {
    pub fn plain() -> &'static Self {
        &PRESETS[FILES.len() - 1]
    }

    pub fn named(name: &str) -> Result<&'static Self, Refusal> {
        let choices: Vec<_> = PRESETS.iter().map(|preset| (preset.name, preset)).collect();
        choose(name, "a preset", &choices)
    }

    pub fn recognising(tables: &[Table]) -> &'static Self {
        let columns = tables.iter().flat_map(|table| &table.columns);
        let headings: Vec<_> = columns.map(|column| ColumnHeading::of(&column.heading)).collect();
        let is_there = |name: &String| headings.iter().any(|heading| heading.matches(name));
        let fits = |preset: &&Self| preset.recognised_by.iter().all(|any| any.iter().any(is_there));
        PRESETS.iter().find(fits).unwrap_or(Self::plain())
    }

    /// Whether this is the preset for the files of `oaigen export`.
    pub fn is_export(&self) -> bool {
        self.name == FILES[0].0
    }

    /// Whether the table may have unpublished items that nothing in it marks.
    pub fn hides_status(&self, table: &Table) -> bool {
        self.drafts_without.as_ref().is_some_and(|name| table.column(name).is_none())
    }

    /// This preset, followed by those that it falls back on.
    fn chain(&self) -> impl Iterator<Item = &Self> {
        let also = PRESETS.iter().find(|other| Some(other.name) == self.also.as_deref());
        [Some(self), also, Some(Self::plain())].into_iter().flatten()
    }

    /// Texts that the system writes in place of an empty cell or value.
    pub fn fillers(&self) -> &[String] {
        self.chain().find_map(|preset| preset.fillers.as_deref()).unwrap_or_default()
    }

    /// How likely the heading is to hold the ids. Lower is more likely.
    pub fn rank_as_id(&self, heading: &ColumnHeading) -> Option<usize> {
        self.chain().flat_map(|preset| &preset.ids).position(|name| *name == heading.bare)
    }

    /// The rules that a column of this name may have, the best first.
    pub fn rules(&self, heading: &ColumnHeading) -> Option<&[ColumnRule]> {
        self.chain().find_map(|preset| preset.listed(heading)).or_else(|| {
            let (_, rule) = self.patterns.iter().find(|(name, _)| heading.matches(name))?;
            (!holding_words::in_heading(heading.typed)).then_some(std::slice::from_ref(rule))
        })
    }

    fn listed(&self, heading: &ColumnHeading) -> Option<&[ColumnRule]> {
        if self.record_dates.contains(&heading.whole) {
            return Some(&[ColumnRule::Ignore]);
        }
        [&heading.whole, &heading.bare].iter().find_map(|name| Some(&**self.columns.get(*name)?))
    }

    fn parse(name: &'static str, text: &str, faults: &mut Faults) -> Self {
        let document = yaml::parse(text, faults);
        let pairs = document.as_ref().map_or(&[][..], |node| node.pairs("", faults));
        let fields = Fields::new(pairs, &KEYS, "a preset", faults);
        let owned = |text: &str| Ok(text.to_owned());
        let words = |text: &str| Ok(text.split_whitespace().map(str::to_owned).collect::<Vec<_>>());
        let (mut columns, mut patterns) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for entry in fields.get("columns").map_or(&[][..], Node::entries) {
            let entry =
                Fields::new(entry.pairs("", faults), &["names", "rule"], "a column", faults);
            let rule = entry.get("rule").map(|node| read_rule(node, faults)).unwrap_or_default();
            for name in entry.one("names", faults, words).unwrap_or_default() {
                match name.ends_with('*') {
                    true => patterns.push((name, rule.clone())),
                    false => columns.entry(name).or_default().push(rule.clone()),
                }
            }
        }
        let terms = [
            ("authorities", Terms::Authorities),
            ("vocabularies", Terms::Vocabularies),
            ("api-addresses", Terms::ApiAddresses),
        ];
        Self {
            name,
            recognised_by: fields.many("recognised_by", faults, words),
            also: fields.one("also", faults, owned),
            ids: fields.one("ids", faults, words).unwrap_or_default(),
            separators: fields.get("split").map(|node| read_separators(node, faults)),
            parents_name_a_page: fields.get("parents_name_a_page").is_some(),
            splits_prose: fields.get("splits_prose").is_some(),
            fillers: fields.get("fillers").map(|_| fields.many("fillers", faults, owned)),
            terms: fields
                .one("terms", faults, |it| choose(it, "terms", &terms))
                .unwrap_or_default(),
            comment_mark: fields.one("skip_rows_starting_with", faults, owned),
            record_dates: fields.one("record_dates", faults, words).unwrap_or_default(),
            parents_also_named_by: fields.one("parents_also_named_by", faults, owned),
            translated_by: fields.one("translated_by", faults, owned),
            drafts_without: fields.one("drafts_without", faults, owned),
            columns,
            patterns,
        }
    }
}

/// Whether the text is a heading that some preset or key knows.
pub fn is_known(text: &str) -> bool {
    text.len() < 100 && {
        let heading = ColumnHeading::of(text);
        let knows = |preset: &Preset| {
            preset.ids.contains(&heading.bare)
                || preset.listed(&heading).is_some_and(|rules| !rules[0].is_left_out())
        };
        !matches!(Preset::plain().listed(&heading), Some([rule]) if rule.is_left_out())
            && heading.key().is_some()
            || PRESETS.iter().any(knows)
    }
}

/// Whether the text is a heading for ids or titles, which nearly every table has.
pub fn is_essential(text: &str) -> bool {
    is_known(text) && {
        let heading = ColumnHeading::of(text);
        let listed = Preset::plain().listed(&heading).and_then(|rules| rules[0].key());
        listed.or(heading.key()) == Some(Key::Title)
            || PRESETS.iter().any(|preset| preset.ids.contains(&heading.bare))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_is_read_without_errors() {
        for (name, text) in FILES {
            let mut faults = Faults::of(name.as_ref());
            let preset = Preset::parse(name, text, &mut faults);
            assert_eq!(faults.found, []);
            assert!(preset.also.is_none_or(|other| Preset::named(&other).is_ok()));
            for name in preset.columns.keys() {
                assert_eq!(&ColumnHeading::of(name).whole, name);
            }
        }
    }
}
