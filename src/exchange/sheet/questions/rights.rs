//! Asks which statements of rights keep a scan offline.

use std::collections::{BTreeMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::Interview;
use crate::archive::policy::{access, holds};
use crate::base::error::Result;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::settings_file;
use crate::exchange::sheet::lookup::is_address;
use crate::model::settings::Statements;
use crate::model::{Key, Value};

impl Interview<'_> {
    /// Returns the text of the settings with the answer in it. A statement that closes scans today
    /// is ticked from the start, so it is opened only if the keeper unticks it.
    pub(super) fn rights(&mut self) -> Result<Option<String>> {
        let (archive, statements) = (self.lookup.archive, self.new_statements());
        if statements.is_empty() {
            return Ok(None);
        }
        let choices = statements.values().map(|(text, _)| Choice::new(text, text)).collect();
        let closing = statements.values().filter(|(_, closes)| *closes).map(|(text, _)| text);
        let closing: Vec<_> = closing.cloned().collect();
        let text = "Which of these statements keep a scan offline?".to_owned();
        let mut question = Question {
            takes_several: true,
            proposed: closing.clone(),
            may_hold: true,
            ..Question::new(QuestionKind::Rights, "(rights)", text, choices)
        };
        // The id depends on the list, so that an answer to another list cannot open a statement
        // that the keeper never saw.
        question.id += &format!("{:x}", xxh3_64(format!("{statements:?}").as_bytes()));
        let Some(ticked) = self.ask(question) else { return Ok(None) };
        let opened: Vec<_> = closing.into_iter().filter(|text| !ticked.contains(text)).collect();
        let text = archive.settings_text();
        let text = settings_file::with_statements(&archive.root, text, "restricted", ticked)?;
        settings_file::with_statements(&archive.root, &text, "open", &opened).map(Some)
    }

    /// The statements that the settings call neither open nor closed, from rows that have scans.
    /// Each comes with whether it closes scans today. One that an item with a scan already has is
    /// left out.
    fn new_statements(&self) -> BTreeMap<String, (String, bool)> {
        let (sheet, archive) = (&*self.sheet, self.lookup.archive);
        let is_unexplained = |value: &&Value| access::is_unexplained(value, &archive.settings);
        let has_scan = |values: &[Value]| {
            values.iter().any(|value| value.key == Key::File && !is_address(&value.text))
        };
        let mut rules = sheet.mapping.columns.iter().filter_map(|entry| entry.rule.key());
        let mut statements = BTreeMap::<_, (String, bool)>::new();
        if !rules.any(|key| key.element() == Some(Key::Rights)) {
            return statements;
        }
        let policy = self.lookup.access();
        let mut note = |value: &Value, may_add: bool| {
            let key = Statements::key(&value.text);
            if may_add || statements.contains_key(&key) {
                let entry = statements.entry(key).or_insert((value.text.to_string(), false));
                entry.1 = entry.1 || !policy.closing_keys(std::slice::from_ref(value)).is_empty();
            }
        };
        let items =
            archive.items.iter().filter(|it| !self.options.ask_again && has_scan(&it.values));
        let known = items.flat_map(|item| &item.values).filter(is_unexplained);
        let known: HashSet<_> = known.map(|value| Statements::key(&value.text)).collect();
        for layout in sheet.layouts(&self.lookup) {
            let rows = || layout.table.rows.iter().map(|row| layout.read(row).values);
            // An album's statement stands in one row, and its scans in others.
            let has_albums = layout.parent.is_some() && rows().any(|values| has_scan(&values));
            for values in rows().filter(|values| has_albums || has_scan(values)) {
                // The text of a row that is held back must stay out of a public repository.
                if archive.settings.source_is_public()
                    && holds::holds_back(&values, self.lookup.today)
                {
                    continue;
                }
                for value in values.iter().filter(is_unexplained) {
                    note(value, !known.contains(&Statements::key(&value.text)));
                }
            }
        }
        statements
    }
}
