//! Words a conflict, and settles it by the mapping's `conflicts` or by the keeper's answer.

use super::candidate::{Conflicts, Source, Target};
use super::field::Field;
use crate::base::text::excerpt;
use crate::base::yaml;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::model::Value;

const KEEP_ITEM: &str = "keep-item";
const USE_SOURCE: &str = "use-source";
/// How many characters are shown before the place where two texts start to differ.
const LEAD_IN: usize = 25;
/// How many characters of each text are shown in all.
const MOST_SHOWN: usize = 80;

pub struct Conflict {
    /// `None` if the conflict is about the whole item.
    pub field: Option<Field>,
    pub cause: String,
    pub settlement: Settlement,
}

pub enum Settlement {
    Open(Box<Question>),
    /// The mapping says `keep-items`. The next import meets the same conflict again.
    KeepItemForNow,
    /// The keeper chose the item's value. She is not asked again until the source changes.
    KeepItem,
    UseSource,
}

impl Source<'_> {
    /// `subject` is the item's file or id. `labels` say what it means to keep the item as it is,
    /// and to do as the source says.
    pub fn conflict(
        &self,
        subject: &str,
        field: Option<Field>,
        cause: String,
        labels: [&str; 2],
    ) -> Conflict {
        let choices = vec![Choice::new(KEEP_ITEM, labels[0]), Choice::new(USE_SOURCE, labels[1])];
        let name = field.as_ref().map_or_else(|| "item".to_owned(), Field::heading);
        let text = format!("Conflict over the {name}: {cause}. What should happen?");
        let mut question = Question::new(QuestionKind::Conflict, subject, text, choices);
        question.id += &format!(":{name}");
        let settlement = match (self.conflicts, self.answer(&question)) {
            (Conflicts::UseSource, _) | (_, Some(USE_SOURCE)) => Settlement::UseSource,
            (Conflicts::KeepItems, _) => Settlement::KeepItemForNow,
            (_, Some(_)) => Settlement::KeepItem,
            (_, None) => Settlement::Open(question.into()),
        };
        Conflict { field, cause, settlement }
    }

    pub fn answer(&self, question: &Question) -> Option<&str> {
        self.answers?.one(question)
    }
}

/// What the source and the item at `path` say of a field. `source` is "spreadsheet" or "source".
pub fn both_sides(target: &Target, sides: [&[Value]; 2], source: &str, path: &str) -> String {
    let [theirs, ours] = where_they_differ(&sides.map(|values| spelled(&target.field, values)));
    match target.released {
        true => format!("its column no longer gives `{}`, but {path} says {ours}", target.name),
        false => format!("the {source} says {theirs}, but {path} says {ours}"),
    }
}

fn spelled(field: &Field, values: &[Value]) -> String {
    let one = |value: &Value| {
        let details = value.details_but_lang();
        let details = details.map(|(detail, text)| format!(" ({}: {text})", detail.name()));
        [value.text.to_string()].into_iter().chain(details).collect::<String>()
    };
    let own = values.iter().filter(|value| field.matches(value));
    own.map(one).collect::<Vec<_>>().join(" | ")
}

/// Quotes both texts, starting shortly before the first character in which they differ.
fn where_they_differ(texts: &[String; 2]) -> [String; 2] {
    let common = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let skipped = if common > 2 * LEAD_IN { common - LEAD_IN } else { 0 };
    texts.each_ref().map(|text| {
        let rest: String = text.chars().skip(skipped).take(2 * MOST_SHOWN).collect();
        match (text.is_empty(), skipped) {
            (true, _) => "nothing".to_owned(),
            (_, 0) => yaml::quoted(&excerpt(&rest, MOST_SHOWN)),
            _ => yaml::quoted(&format!("…{}", excerpt(&rest, MOST_SHOWN))),
        }
    })
}
