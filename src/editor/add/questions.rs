//! Turns an import's questions into the fields of a form, and that form back into answers.

use std::collections::HashMap;

use minijinja::value::Serde;
use minijinja::{Value, context};
use xxhash_rust::xxh3::xxh3_64;

use super::result::item_name;
use crate::base::text::quote;
use crate::editor::{Fields, Request, Snapshot, words};
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::sheet::Rehearsal;

/// At most this many similar questions about single items are shown. The rest share one answer.
const MOST_ALIKE: usize = 20;

/// The values of the form, by the names of its fields.
pub struct Chosen<'a>(HashMap<&'a str, Vec<&'a str>>);

/// Ids and choices can hold any text from the spreadsheet, and a browser may alter such text. So
/// the form carries hashes of them.
fn code(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

fn own_field(question: &Question) -> String {
    format!("answer-{}", code(&question.id))
}

/// The name of the field that answers all similar questions at once. Questions about single items
/// are similar if they offer the same choices.
fn shared_field(question: &Question) -> Option<String> {
    let labels: String = question.choices.iter().map(|choice| choice.label.as_str()).collect();
    question.kind.is_about_one_item().then(|| format!("others-{}", code(&labels)))
}

impl<'a> Chosen<'a> {
    pub fn of(form: &'a Fields) -> Self {
        let mut fields = HashMap::<_, Vec<_>>::new();
        for (name, value) in form.pairs() {
            fields.entry(name.as_str()).or_default().push(value.as_str());
        }
        Self(fields)
    }

    /// The chosen values, or `None` if the form did not have this question. A list of tick boxes
    /// always sends one empty value, so it is found even if nothing is ticked.
    pub fn to(&self, question: &Question) -> Option<Vec<String>> {
        let own = self.0.get(own_field(question).as_str());
        let codes = own.or_else(|| self.0.get(shared_field(question)?.as_str()))?;
        let values = question.choices.iter().map(|choice| &choice.value);
        Some(values.filter(|value| codes.contains(&code(value).as_str())).cloned().collect())
    }
}

pub fn shown(request: &Request, snapshot: &Snapshot, rehearsal: &Rehearsal) -> Vec<Value> {
    // Questions about columns are shown in the order of the spreadsheet's columns.
    let columns = &rehearsal.report.columns;
    let mut questions: Vec<_> = rehearsal.questions.iter().collect();
    questions.sort_by_cached_key(|question| match question.kind {
        QuestionKind::Tabs | QuestionKind::IdColumn => (0, None),
        QuestionKind::Column | QuestionKind::PublishingCells => {
            (1, columns.iter().position(|column| column.name == question.subject))
        }
        _ => (2, None),
    });

    let (mut shown, mut alike) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    let mut shared_fields = Vec::new();
    for question in questions {
        if let Some(field) = shared_field(question) {
            let group = alike.entry(field.clone()).or_default();
            group.push(question);
            if group.len() == MOST_ALIKE + 1 {
                shared_fields.push(field);
            }
            if group.len() > MOST_ALIKE {
                continue;
            }
        }
        let mut text = question.text.clone();
        if question.kind.is_about_one_item() {
            let path = request.relative(question.subject.as_ref());
            if snapshot.entry(&path).is_some() {
                text = text.replace(&question.subject, &item_name(snapshot, &path));
            }
        }
        let samples = Vec::from_iter(question.samples.iter().map(|sample| quote(sample)));
        let field = field(request, rehearsal, question, own_field(question));
        shown.push(context! { text, samples, ..field });
    }
    for name in shared_fields {
        let others = &alike[&name][MOST_ALIKE..];
        let text = words::filled("add_other_questions", context! { n => others.len() });
        shown.push(context! { text, ..field(request, rehearsal, others[0], name) });
    }
    shown
}

fn field(request: &Request, rehearsal: &Rehearsal, question: &Question, name: String) -> Value {
    let answer = rehearsal.answers.to(question).unwrap_or_default();
    let choice = |Choice { value, label }: &Choice| {
        // A column's menu ends with the keys that have no plain name. Their label is just the key.
        let is_key = question.kind == QuestionKind::Column && label == value;
        context! { code => code(value), label => quote(label), is_key, is_chosen => answer.contains(value) }
    };
    context! {
        is_new => request.form.has("sheet") && !request.form.has(&name),
        name,
        kind => Serde(&question.kind),
        takes_several => question.takes_several,
        choices => Vec::from_iter(question.choices.iter().map(choice)),
    }
}
