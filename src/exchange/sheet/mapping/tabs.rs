//! Chooses the tabs of a workbook that hold items.

use super::Mapping;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::count;
use crate::base::yaml;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::sheet::preset::is_known;
use crate::exchange::sheet::reader::{Table, same_name};
use crate::exchange::sheet::refusal::SheetRefusal;
use crate::model::terms::holding_words;

impl Mapping {
    /// `None` if the mapping names the tabs, or only one could be meant.
    pub fn tabs_question(&self, tables: &[Table]) -> Option<Question> {
        let likely = likely_tables(tables);
        if !self.tabs.is_empty() || likely.len() < 2 {
            return None;
        }
        let choice = |table: &Table| {
            let name = table.tab.as_ref()?;
            Some(Choice::new(name, format!("{name} ({})", count(table.rows.len(), "row"))))
        };
        let first = likely.iter().filter_map(|table| table.tab.clone()).take(1);
        let text = "Which tabs hold the items to publish?".to_owned();
        let choices = tables.iter().filter_map(choice).collect();
        Some(Question {
            takes_several: true,
            proposed: first.filter(|name| !holding_words::in_heading(name)).collect(),
            may_hold: true,
            ..Question::new(QuestionKind::Tabs, "(tabs)", text, choices)
        })
    }

    /// Splits the tables into those to import and the others. If several could be meant, the keeper
    /// must choose, because a second tab often holds what must not be published.
    pub fn choose_tabs(&self, tables: Vec<Table>) -> Result<(Vec<Table>, Vec<Table>), Diagnostic> {
        let name = |table: &Table| table.tab.clone().unwrap_or_default();
        let likely = likely_tables(&tables);
        let is_there = |tab: &&String| tables.iter().any(|table| same_name(&name(table), tab));
        let (wanted, cause) = match (self.tabs.iter().find(|tab| !is_there(tab)), &likely[..]) {
            (None, _) if !self.tabs.is_empty() => (self.tabs.clone(), String::new()),
            (_, [only]) if self.tabs.is_empty() || tables.len() == 1 => {
                (vec![name(only)], String::new())
            }
            (Some(tab), _) => {
                (Vec::new(), format!("the workbook has no tab `{tab}` with anything in it"))
            }
            (None, _) => (Vec::new(), "it is not clear which tabs hold the items".to_owned()),
        };
        if let Some(first) = tables.first().filter(|_| wanted.is_empty()) {
            let names: Vec<_> = likely.iter().map(|table| yaml::quoted(&name(table))).collect();
            let line = format!("tabs: [{}]", names.join(", "));
            let remedy =
                format!("{}, without any tab that must not be published", self.how_to_set(&line));
            return Err(first.error(&first.header, 0, SheetRefusal::new(cause, "", remedy)));
        }
        Ok(tables
            .into_iter()
            .partition(|table| wanted.iter().any(|tab| same_name(tab, &name(table)))))
    }
}

/// The visible tables whose headings are known, or else all visible ones.
fn likely_tables(tables: &[Table]) -> Vec<&Table> {
    let has_items = |table: &&Table| {
        !table.hidden && table.columns.iter().filter(|column| is_known(&column.heading)).count() > 1
    };
    let mut likely: Vec<_> = tables.iter().filter(has_items).collect();
    if likely.is_empty() {
        likely.extend(tables.iter().filter(|table| !table.hidden || tables.len() == 1));
    }
    likely
}
