//! Chooses the tabs of a workbook that hold items.

use super::Mapping;
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::base::yaml;
use crate::exchange::sheet::preset::is_known;
use crate::exchange::sheet::reader::{Table, same_name};

impl Mapping {
    /// The tables to import, and the others. Where several could be meant, the user must say:
    /// a second tab is as likely to hold what must not be published.
    pub fn choose_tabs(&self, tables: Vec<Table>) -> Result<(Vec<Table>, Vec<Table>), Diagnostic> {
        let name = |table: &Table| table.tab.clone().unwrap_or_default();
        let has_items = |table: &&Table| {
            !table.hidden
                && table.columns.iter().filter(|column| is_known(&column.heading)).count() > 1
        };
        let mut likely: Vec<_> = tables.iter().filter(has_items).collect();
        if likely.is_empty() {
            likely.extend(tables.iter().filter(|table| !table.hidden || tables.len() == 1));
        }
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
                format!("{}, less any tab that is not to be published", self.how_to_set(&line));
            return Err(first.error(&first.header, 0, Refusal::new(cause, remedy)));
        }
        Ok(tables
            .into_iter()
            .partition(|table| wanted.iter().any(|tab| same_name(tab, &name(table)))))
    }
}
