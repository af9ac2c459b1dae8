//! Asks for the mapping's settings: the ids, hidden rows, the order in dates, and scans by id.

use std::collections::HashSet;

use super::{Interview, MOST_SAMPLES, proposal, samples};
use crate::base::error::Result;
use crate::base::text::{count, quote_within};
use crate::base::yaml;
use crate::exchange::merge::Field;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::sheet::SheetReport;
use crate::exchange::sheet::dates::{self, Dates};
use crate::exchange::sheet::mapping::{Cells, ColumnLine, ColumnRule, HIDDEN_ROWS, name_of};
use crate::model::Key;

/// The choice "None of these". No column has an empty name.
const NO_COLUMN: &str = "";

impl Interview<'_> {
    /// While the question is open, returns the column that it proposes.
    pub(super) fn id_column(&mut self) -> Result<Option<String>> {
        let (sheet, mapping) = (&*self.sheet, &self.sheet.mapping);
        let has_addresses =
            mapping.columns.iter().any(|it| it.rule.key() == Some(Key::OaiIdentifier));
        let current = match &mapping.id_columns[..] {
            _ if !self.options.can_ask || mapping.preset.is_export() => return Ok(None),
            [] if !has_addresses && sheet.filled_columns().next().is_some() => None,
            [name] if self.options.ask_again => Some(name.clone()),
            _ => return Ok(None),
        };
        let likely = sheet.filled_columns().find(|cells| {
            proposal::by_heading(&cells.column.heading) == Some(Key::Identifier.name())
                && !cells.column.hidden
                && cells.filled().collect::<HashSet<_>>().len() * 2 > cells.all().count()
        });
        let proposed = current.clone().or(likely.map(|cells| cells.column.name.clone()));
        let choice = |cells: Cells| {
            let shown: Vec<_> = cells.filled().take(3).map(|it| quote_within(it, 18)).collect();
            Choice::new(&cells.column.name, format!("{}: {}", cells.column.name, shown.join(" | ")))
        };
        let choices = sheet.filled_columns().map(choice);
        let choices = choices.chain([Choice::new(NO_COLUMN, "None of these")]).collect();
        let text = "Which column holds each item's permanent number?".to_owned();
        let question = Question {
            proposed: vec![proposed.clone().unwrap_or_default()],
            ..Question::new(QuestionKind::IdColumn, "(ids)", text, choices)
        };
        match self.ask_one(question) {
            None => return Ok(proposed.filter(|_| current.is_none())),
            Some(name) if name == NO_COLUMN || Some(name) == current.as_deref() => {}
            Some(name) => {
                self.set("id_column", &yaml::scalar(name))?;
                if self.sheet.mapping.rule(name).is_none_or(ColumnRule::is_left_out) {
                    let line = ColumnLine::new(name, ColumnRule::to(Field::plain(Key::Identifier)));
                    self.sheet.mapping = self.sheet.mapping.with_lines(&[line])?;
                }
            }
        }
        Ok(None)
    }

    pub(super) fn hidden_rows(&mut self) -> Result<()> {
        let current = self.sheet.mapping.hidden_rows;
        let hidden = self.sheet.tables.iter().flat_map(|table| {
            table.rows.iter().filter(|row| row.hidden).map(|row| table.place_of(row))
        });
        let samples: Vec<_> = hidden.take(MOST_SAMPLES).collect();
        if samples.is_empty() || current.is_some() && !self.options.ask_again {
            return Ok(());
        }
        let choices = vec![
            Choice::new("hold", "Keep them as drafts"),
            Choice::new("publish", "Publish them"),
        ];
        let text =
            "Some rows of the spreadsheet are hidden. What should happen to them?".to_owned();
        let mut question = Question {
            samples,
            may_hold: true,
            ..Question::new(QuestionKind::HiddenRows, SheetReport::HIDDEN_ROWS, text, choices)
        };
        if current.is_some() {
            question.proposed = vec![name_of(&HIDDEN_ROWS, &current).to_owned()];
        }
        self.ask_one(question).map_or(Ok(()), |value| self.set("hidden_rows", value))
    }

    /// An order is proposed only if some dates in the spreadsheet are impossible in the other
    /// order.
    pub(super) fn date_order(&mut self) -> Result<()> {
        let (current, mut texts) = (self.sheet.mapping.dates, Vec::new());
        if current != Dates::Certain && !self.options.ask_again {
            return Ok(());
        }
        for table in &self.sheet.tables {
            let columns = table.columns.iter().filter(|it| {
                matches!(self.sheet.mapping.rule(&it.name), Some(ColumnRule::Values(rule))
                    if dates::is_date(rule.field.key) && rule.dates.is_none())
            });
            for index in columns.map(|column| column.index) {
                let typed = table.rows.iter().filter(|row| table.day(row, index).is_none());
                texts.extend(typed.map(|row| row.cell(index)));
            }
        }
        let reads = |text: &str, order| dates::read(text, order, None).is_ok();
        texts.retain(|text| reads(text, Dates::DayFirst) || reads(text, Dates::MonthFirst));
        let samples = samples(texts.iter().copied().filter(|text| !reads(text, Dates::Certain)));
        if samples.is_empty() || self.sheet.mapping.preset.is_export() {
            return Ok(());
        }
        let fits = |order| texts.iter().all(|text| reads(text, order));
        let proposed = match (fits(Dates::DayFirst), fits(Dates::MonthFirst)) {
            _ if current != Dates::Certain => current,
            (true, false) => Dates::DayFirst,
            (false, true) => Dates::MonthFirst,
            _ => Dates::AsTyped,
        };
        let choices = vec![
            Choice::new("day-first", "The day: 01/10/1923 is 1 October"),
            Choice::new("month-first", "The month: 01/10/1923 is 10 January"),
            Choice::new("as-typed", "Leave all dates as they are typed"),
        ];
        let text = "What comes first in these dates?".to_owned();
        let question = Question {
            samples,
            proposed: vec![name_of(&dates::CHOICES, &proposed).to_owned()],
            ..Question::new(QuestionKind::DateOrder, "(dates)", text, choices)
        };
        self.ask_one(question).map_or(Ok(()), |value| self.set("dates", value))
    }

    /// Rows that already have items are not counted, or an unchanged spreadsheet would raise the
    /// question again. They do count if their scan has only an empty draft, because that scan
    /// arrived after the last import.
    pub(super) fn scans_by_id(&mut self) -> Result<()> {
        let (sheet, mapping, again) = (&*self.sheet, &self.sheet.mapping, self.options.ask_again);
        let files = &self.lookup.archive.files;
        let is_decided = mapping.scans_by_id.is_some() && !again;
        if is_decided || mapping.preset.is_export() || files.all().next().is_none() {
            return Ok(());
        }
        let archive = self.lookup.archive;
        let drafts = archive.scan_drafts().flat_map(|draft| archive.scans_of(&draft.values));
        let undescribed: HashSet<_> = drafts.filter_map(|it| it.strip_prefix("files/")).collect();
        let mut found = Vec::new();
        for layout in sheet.layouts(&self.lookup) {
            for row in layout.table.rows.iter().filter(|row| !layout.has_cell(row, Key::File)) {
                let id = layout.id(row).unwrap_or_default();
                if let [path] = files.fitting(&id)[..]
                    && (again || self.lookup.item(&id).is_none() || undescribed.contains(path))
                {
                    found.push(format!("{id}: {path}"));
                }
            }
        }
        if found.is_empty() {
            return Ok(());
        }
        let text = format!(
            "For {}, the archive has a scan that is named after the number. Do they belong together?",
            count(found.len(), "row")
        );
        let mut choices =
            vec![Choice::new("yes", "Yes, attach these scans"), Choice::new("no", "No")];
        if mapping.scans_by_id == Some(false) {
            choices.reverse();
        }
        found.truncate(MOST_SAMPLES);
        let question = Question {
            samples: found,
            ..Question::new(QuestionKind::ScansById, "(scans)", text, choices)
        };
        self.ask_one(question).map_or(Ok(()), |value| self.set("scans_by_id", value))
    }
}
