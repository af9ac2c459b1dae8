//! Columns that say more about the values of another.

use super::{RowReader, add_detail};
use crate::base::diagnostic::Refusal;
use crate::base::text::{count, quote};
use crate::base::xml::XmlText;
use crate::exchange::merge::field::composed;
use crate::exchange::sheet::dates::{self, is_date};
use crate::exchange::sheet::holding::Effect;
use crate::exchange::sheet::layout::ValueColumn;
use crate::exchange::sheet::mapping::Addition;
use crate::exchange::sheet::notation;
use crate::exchange::sheet::reader::Column;
use crate::exchange::sheet::refusal::SheetRefusal;
use crate::model::terms::holding_words;
use crate::model::{Value, details};

impl RowReader<'_> {
    /// The source's cell is empty, so a longitude or the end of a range has nothing to be added to.
    pub fn warn_of_unused_additions(&mut self, source: &ValueColumn) {
        for (column, addition) in &source.additions {
            let is_half = matches!(addition, Addition::Longitude | Addition::Join(_));
            if is_half && !self.layout.unless_filler(self.row.cell(column.index)).is_empty() {
                let cause = format!("left out, as `{}` is empty", source.column.name);
                self.warn(column, Refusal::new(cause, "fill in both cells"));
            }
        }
    }

    /// Adds another column's cell to the values of `source`. If there are several values, the
    /// cell's parts are paired with them in order.
    pub fn add(
        &mut self,
        column: &Column,
        addition: &Addition,
        source: &ValueColumn,
        values: &mut [Option<Value>],
    ) -> Result<(), Refusal> {
        let layout = self.layout;
        let cell = composed(layout.cell(self.row, column.index)?);
        let is_one = values.len() == 1 && matches!(addition, Addition::Detail(_));
        let mut parts =
            if is_one { vec![&*cell] } else { notation::split(&cell, &source.rule.separators) };
        if matches!(addition, Addition::Approximate | Addition::Filter(_)) && parts.len() == 1 {
            parts = vec![parts[0]; values.len()];
        }
        let wanted = values.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        if matches!(addition, Addition::Detail(_))
            && !cell.is_empty()
            && parts.len() != values.len()
            && parts.len() != wanted
        {
            let (given, name) = (count(parts.len(), "value"), &source.column.name);
            let cause = format!(
                "this cell has {given}, and `{name}` has {wanted}; they are paired in their order"
            );
            let remedy = "give one for each, with nothing between two separators for a gap";
            self.warn(column, Refusal::new(cause, remedy));
        }
        for (slot, part) in values.iter_mut().zip(parts.into_iter().chain(std::iter::repeat(""))) {
            let (Some(value), part) = (slot.as_mut(), layout.unless_filler(part)) else { continue };
            let text = match addition {
                Addition::Filter(lists) if lists.effect(part) != Some(Effect::Publish) => {
                    let cause = format!(
                        "left out a value of `{}`, as this says `{}`",
                        source.column.name,
                        quote(part)
                    );
                    let remedy = format!(
                        "to publish it, add that to this column's `publish` in {}",
                        layout.mapping.path.display()
                    );
                    self.warn(column, SheetRefusal::new(cause, "", remedy));
                    *slot = None;
                    continue;
                }
                _ if part.is_empty() => continue,
                Addition::Detail(detail) => {
                    add_detail(value, *detail, details::parse(*detail, part)?);
                    continue;
                }
                Addition::Approximate if !holding_words::says_no(part) => {
                    dates::approximate(&value.text)
                }
                Addition::Longitude => format!("{}, {part}", value.text),
                Addition::Join(mark) if is_date(value.key) => match dates::without_zeros(part) {
                    end if end == value.text.as_str() => continue,
                    end => format!("{}{mark}{end}", value.text),
                },
                Addition::Join(mark) => format!("{}{mark}{part}", value.text),
                Addition::Approximate | Addition::Filter(_) => continue,
            };
            value.text = XmlText::new(text)?;
        }
        Ok(())
    }
}
