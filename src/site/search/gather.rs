//! Reads the items: their words, their whole values, and what they are sorted by.

use chrono::{Datelike, NaiveDate};

use super::Placed;
use super::fields::Field;
use super::stems::Tally;
use super::vocabulary::{Vocabulary, Word};
use super::wholes::{Kind, Whole};
use crate::base::error::Result;
use crate::base::text::{after, natural_key};
use crate::media::{DigitalObject, PublicFile};
use crate::model::date::without_time;
use crate::model::oai::SetSpec;
use crate::model::{Date, Detail, Key, Settings};
use crate::site::browse::{self, Index};

type FirstAndLastDay = (Option<NaiveDate>, Option<NaiveDate>);

/// What a run of items gives the index.
#[derive(Default)]
pub struct Gathered {
    /// In lists that are not joined, as that would hold them twice.
    pub words: Vec<Vec<Word>>,
    pub wholes: Vec<Whole>,
    /// Each item's slot after what it is sorted by.
    pub titles: Vec<(Vec<u8>, u32)>,
    pub dates: Vec<(FirstAndLastDay, u32)>,
    pub languages: Tally,
}

impl Gathered {
    pub fn join(mut self, mut later: Self) -> Self {
        self.words.append(&mut later.words);
        self.wholes.append(&mut later.wholes);
        self.titles.append(&mut later.titles);
        self.dates.append(&mut later.dates);
        self.languages.append(later.languages);
        self
    }
}

pub fn gather(placed: &[Placed], levels: u32, settings: &Settings) -> Result<Gathered> {
    let mut reader = Reader {
        settings,
        levels,
        vocabulary: Vocabulary::default(),
        gathered: Gathered::default(),
        slot: 0,
        plain: String::new(),
    };
    for (slot, item) in placed {
        reader.slot = *slot;
        reader.add_words(item)?;
        reader.add_whole_values(item);
    }
    Ok(Gathered { words: reader.vocabulary.into_words().into(), ..reader.gathered })
}

struct Reader<'a> {
    settings: &'a Settings,
    levels: u32,
    vocabulary: Vocabulary,
    gathered: Gathered,
    /// That of the item that is being read.
    slot: u32,
    /// The words of the last whole value.
    plain: String,
}

impl Reader<'_> {
    fn add_words(&mut self, item: &DigitalObject) -> Result<()> {
        if self.settings.search_files {
            let transcripts = item.files.iter().filter_map(|file| file.transcript.as_deref());
            for text in item.files.iter().chain(transcripts).map(PublicFile::text) {
                text?.inspect(|text| self.vocabulary.add_value(text));
            }
            self.vocabulary.end_field(Field::FileText);
        }
        for field in [Field::Description, Field::Other, Field::Name, Field::Title] {
            for value in item.values.iter().filter(|value| Field::of(value.key) == Some(field)) {
                self.vocabulary.add_value(without_time(&value.text).unwrap_or(&value.text));
            }
            match field {
                Field::Description => self.add_captions(item),
                Field::Other => self.add_implied(item),
                _ => {}
            }
            self.vocabulary.end_field(field);
        }
        let languages = self.gathered.languages.add(item, self.settings);
        self.vocabulary.end_item(self.slot, self.levels, languages);
        Ok(())
    }

    fn add_captions(&mut self, item: &DigitalObject) {
        let captions = item.files.iter().flat_map(|file| [&file.label, &file.alt]).flatten();
        captions.for_each(|caption| self.vocabulary.add_value(caption));
    }

    /// What the item is found by without having it as a value: the names of its sets, its
    /// authors' institutions, and the years, decades and months that its dates cover.
    fn add_implied(&mut self, item: &DigitalObject) {
        for spec in item.sets.iter().flat_map(SetSpec::lineage) {
            self.settings.sets.get(spec).inspect(|set| self.vocabulary.add_value(&set.name));
        }
        for value in &item.values {
            value.detail(Detail::Affiliation).inspect(|name| self.vocabulary.add_value(name));
            let is_time = matches!(value.key.element(), Some(Key::Date | Key::Coverage))
                && value.text.contains(|c: char| c.is_ascii_digit());
            is_time
                .then(|| Date::covering(&value.text))
                .flatten()
                .inspect(|date| self.add_date(date));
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
            // The browser knows the months' names in every language, and asks for this.
            self.vocabulary.add_value(&format!("{}month", first.month()));
        }
    }

    fn add_whole_values(&mut self, item: &DigitalObject) {
        let mut order = None;
        for value in &item.values {
            if value.key.element() == Some(Key::Title) {
                self.add_whole(Kind::TitleOrIdentifier, &value.text);
                order.get_or_insert_with(|| natural_key(&self.plain));
            } else if value.key == Key::Identifier {
                self.add_whole(Kind::TitleOrIdentifier, local_part(&value.text));
            } else if Index::of(value).is_some() {
                self.add_whole(Kind::Heading, &value.text);
            }
        }
        let id = item.identifier.local_id(&self.settings.repository_id);
        let id = id.as_deref().unwrap_or(local_part(item.identifier.as_str()));
        self.add_whole(Kind::TitleOrIdentifier, id);
        // No text has this byte, so items without a title come last.
        self.gathered.titles.push((order.unwrap_or_else(|| vec![u8::MAX]), self.slot));
        let date = browse::dates_of(item).iter().map(Date::sort_key).min();
        self.gathered.dates.extend(date.map(|date| (date, self.slot)));
    }

    fn add_whole(&mut self, kind: Kind, text: &str) {
        self.plain.clear();
        // A heading of one word weighs enough as it is.
        let fewest_words = if kind == Kind::Heading { 2 } else { 1 };
        if self.vocabulary.push_plainly(&mut self.plain, text) >= fewest_words {
            self.gathered.wholes.push(Whole::new(&self.plain, kind, self.slot));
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
