//! Reads the items: their words, their values for exact matches, and what they are sorted by.

use chrono::{Datelike, NaiveDate};

use super::Placed;
use super::exact_matches::{ExactMatch, Kind};
use super::fields::Field;
use super::stems::Tally;
use super::vocabulary::{Vocabulary, Word};
use crate::base::error::Result;
use crate::base::text::after;
use crate::media::{DigitalObject, PublicFile};
use crate::model::date::without_time;
use crate::model::oai::SetSpec;
use crate::model::{Date, Detail, Key, Settings, titles};
use crate::site::browse::{self, Index};

type FirstAndLastDay = (Option<NaiveDate>, Option<NaiveDate>);

/// What a run of items gives the index.
#[derive(Default)]
pub struct Gathered {
    /// These lists are not joined into one, because that would need twice the memory.
    pub words: Vec<Vec<Word>>,
    pub exact_matches: Vec<ExactMatch>,
    /// Each item's sort key, with its document id.
    pub titles: Vec<(Vec<u8>, u32)>,
    pub dates: Vec<(FirstAndLastDay, u32)>,
    pub languages: Tally,
}

impl Gathered {
    pub fn join(mut self, mut later: Self) -> Self {
        self.words.append(&mut later.words);
        self.exact_matches.append(&mut later.exact_matches);
        self.titles.append(&mut later.titles);
        self.dates.append(&mut later.dates);
        self.languages.append(later.languages);
        self
    }
}

/// `shared` has the values that nearly all items have.
pub fn gather(
    placed: &[Placed],
    shared: &[&str],
    levels: u32,
    settings: &Settings,
) -> Result<Gathered> {
    let mut reader = Reader {
        settings,
        levels,
        shared,
        shared_in_item: Vec::new(),
        vocabulary: Vocabulary::default(),
        gathered: Gathered::default(),
        document_id: 0,
        plain: String::new(),
    };
    for (document_id, item) in placed {
        reader.document_id = *document_id;
        reader.add_words(item)?;
        reader.add_exact_matches(item);
    }
    Ok(Gathered { words: reader.vocabulary.into_words().into(), ..reader.gathered })
}

/// The item's files and transcripts whose text is searched.
pub fn searched_files<'a>(
    item: &'a DigitalObject,
    settings: &Settings,
) -> impl Iterator<Item = &'a PublicFile> + use<'a> {
    let files = if settings.search_files { &item.files[..] } else { &[] };
    let transcripts = files.iter().filter_map(|file| file.transcript.as_deref());
    files.iter().chain(transcripts).filter(|file| file.has_text())
}

/// The names of the item's sets, and of the sets above them.
pub fn set_names<'a>(
    item: &'a DigitalObject,
    settings: &'a Settings,
) -> impl Iterator<Item = &'a str> {
    let specs = item.sets.iter().flat_map(SetSpec::lineage);
    specs.filter_map(|spec| settings.sets.get(spec)).map(|set| &*set.name)
}

struct Reader<'a> {
    settings: &'a Settings,
    levels: u32,
    shared: &'a [&'a str],
    /// The shared values that were met in this item. They are added last, as a field of their own.
    shared_in_item: Vec<&'a str>,
    vocabulary: Vocabulary,
    gathered: Gathered,
    /// The id of the item that is being read.
    document_id: u32,
    /// The words of the last value that was added for exact matches.
    plain: String,
}

impl Reader<'_> {
    fn add_words(&mut self, item: &DigitalObject) -> Result<()> {
        for file in searched_files(item, self.settings) {
            file.text()?.inspect(|text| self.vocabulary.add_value(text));
        }
        self.vocabulary.end_field(Field::FileText);
        for field in [Field::Description, Field::Other, Field::Name, Field::Title] {
            for value in item.values.iter().filter(|value| Field::of(value.key) == Some(field)) {
                self.add_unless_shared(without_time(&value.text).unwrap_or(&value.text));
            }
            match field {
                Field::Description => self.add_captions(item),
                Field::Other => self.add_implied(item),
                _ => {}
            }
            self.vocabulary.end_field(field);
        }
        self.shared_in_item.drain(..).for_each(|text| self.vocabulary.add_value(text));
        self.vocabulary.end_field(Field::Shared);
        let languages = self.gathered.languages.add(item, self.settings);
        self.vocabulary.end_item(self.document_id, self.levels, languages);
        Ok(())
    }

    fn add_unless_shared(&mut self, text: &str) {
        match self.shared.iter().find(|shared| **shared == text) {
            Some(shared) => self.shared_in_item.push(shared),
            None => self.vocabulary.add_value(text),
        }
    }

    fn add_captions(&mut self, item: &DigitalObject) {
        let captions = item.files.iter().flat_map(|file| [&file.label, &file.alt]).flatten();
        captions.for_each(|caption| self.vocabulary.add_value(caption));
    }

    /// What the item is found by without having it as a value: the names of its sets, its
    /// authors' institutions, and the years, decades and months that its dates cover.
    fn add_implied(&mut self, item: &DigitalObject) {
        set_names(item, self.settings).for_each(|name| self.add_unless_shared(name));
        for value in &item.values {
            value.detail(Detail::Affiliation).inspect(|name| self.vocabulary.add_value(name));
            let is_time = matches!(value.key.element(), Some(Key::Date | Key::Coverage))
                && value.text.contains(|c: char| c.is_ascii_digit());
            if is_time {
                Date::likely(&value.text).iter().for_each(|date| self.add_date(date));
            }
        }
    }

    fn add_date(&mut self, date: &Date) {
        let mut decade = None;
        for year in browse::years_of(date).filter(|year| *year > 0) {
            self.vocabulary.add_value(&year.to_string());
            if decade.replace(browse::decade_of(year)) != decade {
                self.vocabulary.add_value(&format!("{}s", browse::decade_of(year)));
            }
        }
        let month = |day: NaiveDate| (day.year(), day.month());
        if let (Some(first), Some(last)) = (date.first_day(), date.last_day())
            && month(first) == month(last)
        {
            // December is indexed as `12month`. The browser turns a month's name into this term.
            self.vocabulary.add_value(&format!("{}month", first.month()));
        }
    }

    fn add_exact_matches(&mut self, item: &DigitalObject) {
        let mut order = None;
        for value in &item.values {
            if value.key.element() == Some(Key::Title) {
                self.add_exact_match(Kind::TitleOrIdentifier, &value.text);
                order.get_or_insert_with(|| {
                    super::sort_key(titles::without_article(value, item, self.settings))
                });
            } else if value.key == Key::Identifier {
                self.add_exact_match(Kind::TitleOrIdentifier, local_part(&value.text));
            } else if Index::of(value).is_some() {
                self.add_exact_match(Kind::Heading, &value.text);
            }
        }
        let id = item.identifier.local_id(&self.settings.repository_id);
        let id = id.as_deref().unwrap_or(local_part(item.identifier.as_str()));
        self.add_exact_match(Kind::TitleOrIdentifier, id);
        // No text has this byte, so items without a title come last.
        self.gathered.titles.push((order.unwrap_or_else(|| vec![u8::MAX]), self.document_id));
        let date = browse::dates_of(item).iter().map(Date::sort_key).min();
        self.gathered.dates.extend(date.map(|date| (date, self.document_id)));
    }

    fn add_exact_match(&mut self, kind: Kind, text: &str) {
        self.plain.clear();
        // A heading of one word already ranks high, so it needs no exact match.
        let fewest_words = if kind == Kind::Heading { 2 } else { 1 };
        if self.vocabulary.push_plainly(&mut self.plain, text) >= fewest_words {
            self.gathered.exact_matches.push(ExactMatch::new(&self.plain, kind, self.document_id));
        }
    }
}

/// An identifier without the host or scheme that resolves it, so that any form of a DOI or a
/// handle finds any other.
fn local_part(identifier: &str) -> &str {
    match identifier.split_once("://") {
        Some((_, rest)) => rest.split_once('/').map_or("", |(_, path)| path),
        None => after(identifier, "doi:").or(after(identifier, "hdl:")).unwrap_or(identifier),
    }
}
