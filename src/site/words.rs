//! The catalogue's own words, from one file per language.

use std::collections::BTreeMap;

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};
use minijinja::Value;

use super::theme;
use super::theme::Theme;
use crate::base::diagnostic::{Diagnostic, Faults, suggest};
use crate::base::yaml::{self, Pair};
use crate::media::Collection;
use crate::model::terms::languages;
use crate::model::{Key, settings};

const ENGLISH: &str = "languages/en.yaml";
/// The groups that take any key.
const OPEN_GROUPS: [&str; 2] = ["language_names", "type_names"];
const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

type Texts = BTreeMap<String, String>;

#[derive(Default)]
pub struct Words {
    /// The language that the words are in.
    tag: String,
    texts: Texts,
    /// `fields`, `items` and the like, which have texts below them.
    groups: BTreeMap<String, Texts>,
}

/// The tag as browsers and the rules for numbers know it: `es-MX` for `spa-MX`.
fn usual_tag(tag: &str) -> String {
    let (wide, rest) = tag.split_at(tag.find('-').unwrap_or(tag.len()));
    let wide = wide.to_lowercase();
    let short =
        languages::of_code(&wide).and_then(|language| languages::names(language).short_code);
    [short.unwrap_or(&wide), rest].concat()
}

/// The names that a language's files may have, with the most general first: `pt`, then `pt-BR`.
fn file_names(tag: &str) -> Vec<String> {
    let wide = tag.split('-').next().unwrap_or(tag).to_lowercase();
    let mut tags = vec![usual_tag(&wide), wide, tag.to_owned()];
    tags.dedup();
    tags.iter().map(|tag| format!("languages/{tag}.yaml")).collect()
}

fn has_words_in(tag: &str, theme: &Theme) -> bool {
    file_names(tag).iter().any(|name| theme.own(name).or(theme::built_in(name)).is_some())
}

pub fn missing_language(collection: &Collection, theme: &Theme) -> Option<Diagnostic> {
    let (settings, tag) = (&collection.settings, &collection.settings.language);
    let warning = Diagnostic::error(
        &collection.root.join(settings::FILE),
        settings.position_of("language"),
        format!("the catalogue has no words in `{tag}`, so its own are in English"),
        format!("write en, es or cs, or translate them in templates/languages/{tag}.yaml"),
    );
    (!has_words_in(tag, theme)).then(|| warning.into_warning())
}

impl Words {
    /// Each file overrides those before it, so English stands in for what a translation lacks.
    pub fn load(tag: &str, theme: &Theme, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let tag = if has_words_in(tag, theme) { tag } else { "en" };
        let mut words = Self { tag: usual_tag(tag), ..Self::default() };
        let mut layers = vec![(ENGLISH.to_owned(), theme::built_in(ENGLISH))];
        for name in file_names(tag) {
            layers.extend([theme::built_in(&name), theme.own(&name)].map(|t| (name.clone(), t)));
        }
        for (name, text) in layers {
            let path = theme.path_of(&name);
            let mut faults = Faults::of(&path);
            if let Some(document) = text.and_then(|text| yaml::parse(text, &mut faults)) {
                words.add(document.pairs("search: Search", &mut faults), &mut faults);
            }
            diagnostics.append(&mut faults.found);
        }
        words
    }

    /// The catalogue's words in English, and with them those of `text`, a language file of ours.
    pub fn english_with(text: &str, faults: &mut Faults) -> Self {
        let mut words = Self { tag: "en".to_owned(), ..Self::default() };
        let both = format!("{text}\n{}", theme::built_in(ENGLISH).unwrap_or_default());
        if let Some(document) = yaml::parse(&both, faults) {
            words.add(document.pairs("search: Search", faults), faults);
        }
        words
    }

    /// The first file that is added defines the keys. In later files, any other key is an error.
    fn add(&mut self, pairs: &[Pair], faults: &mut Faults) {
        let is_first = self.texts.is_empty();
        for pair in pairs {
            let key = &*pair.key;
            let is_group = matches!(pair.value.kind, yaml::Kind::Map(_));
            if self.groups.contains_key(key) || (is_first && is_group) {
                self.add_group(pair, is_first, faults);
            } else if is_first || self.texts.contains_key(key) {
                let text = pair.value.text(key, faults);
                self.texts.extend(text.map(|text| (key.to_owned(), text.to_string())));
            } else {
                refuse(pair, self.texts.keys().chain(self.groups.keys()), faults);
            }
        }
    }

    fn add_group(&mut self, pair: &Pair, is_first: bool, faults: &mut Faults) {
        let group = self.groups.entry(pair.key.to_string()).or_default();
        let is_plural = pair.key == "items";
        let known: Vec<String> = match is_plural {
            true => PLURAL_FORMS.map(str::to_owned).into(),
            false => group.keys().cloned().collect(),
        };
        let mut read = Texts::new();
        for inner in pair.value.pairs("name: Text", faults) {
            if is_first
                || OPEN_GROUPS.contains(&&*pair.key)
                || known.iter().any(|key| *key == inner.key)
            {
                let text = inner.value.text(&inner.key, faults);
                read.extend(text.map(|text| (inner.key.to_string(), text.to_string())));
            } else {
                refuse(inner, known.iter(), faults);
            }
        }
        if is_plural {
            if !read.contains_key("other") {
                let remedy = "add a line such as `other: \"{n} items\"` below it";
                faults.add(pair.at, "`items` lacks the form for all other numbers", remedy);
            }
            // Each language has its own plural forms, so none of the earlier file's are kept.
            group.clear();
        }
        group.extend(read);
    }

    pub fn tag(&self) -> &str {
        &self.tag
    }

    pub fn text(&self, key: &str) -> &str {
        self.texts.get(key).map_or("", String::as_str)
    }

    pub fn group(&self, key: &str) -> &Texts {
        static NONE: Texts = Texts::new();
        self.groups.get(key).unwrap_or(&NONE)
    }

    pub fn label(&self, key: Key) -> &str {
        self.group("fields").get(key.name()).map_or(key.name(), String::as_str)
    }

    /// In the order of [`Key::ALL`].
    pub fn labels(&self) -> Vec<&str> {
        Key::ALL.iter().map(|key| self.label(*key)).collect()
    }

    fn locale(&self) -> Locale {
        self.tag.parse().unwrap_or(Locale::UNKNOWN)
    }

    /// A number with its digits grouped as the language has it.
    pub fn number(&self, number: usize) -> String {
        self.decimal(&number.into())
    }

    fn decimal(&self, number: &Decimal) -> String {
        DecimalFormatter::try_new(self.locale().into(), Default::default())
            .map_or_else(|_| number.to_string(), |format| format.format(number).to_string())
    }

    /// "340 kB" or "1.2 MB". Nothing is less than 1 kB.
    pub fn size(&self, bytes: u64) -> String {
        let units = [("GB", 1_000_000_000), ("MB", 1_000_000)];
        let is_reached = |(_, size): &(&str, u64)| bytes >= size - size / 2000;
        let (unit, size) = units.into_iter().find(is_reached).unwrap_or(("kB", 1000));
        let tenths = (bytes + size / 20) / (size / 10);
        let number = match tenths < 100 && unit != "kB" {
            true => {
                let mut number = Decimal::from(tenths);
                number.multiply_pow10(-1);
                number
            }
            false => ((bytes + size / 2) / size).max(1).into(),
        };
        format!("{}\u{a0}{unit}", self.decimal(&number))
    }

    /// "1 item" or "1,200 items".
    pub fn items(&self, count: usize) -> String {
        let form = self.plural_form("items", count);
        form.map(|form| form.replace("{n}", &self.number(count))).unwrap_or_default()
    }

    /// The text of the group `key` that goes with this number.
    pub fn plural_form(&self, key: &str, count: usize) -> Option<&str> {
        let rules = PluralRules::try_new_cardinal(self.locale().into());
        let category = rules.ok().map(|rules| rules.category_for(count));
        let forms = self.group(key);
        let fitting =
            forms.iter().find(|(name, _)| PluralCategory::get_for_cldr_string(name) == category);
        fitting.map(|(_, form)| form).or(forms.get("other")).map(String::as_str)
    }

    pub fn to_value(&self) -> Value {
        let texts = self.texts.iter().map(|(key, text)| (key.clone(), Value::from(text)));
        let groups = self.groups.iter().map(|(key, group)| (key.clone(), group.clone().into()));
        texts.chain(groups).collect::<BTreeMap<String, Value>>().into()
    }
}

fn refuse<'a>(pair: &Pair, known: impl Iterator<Item = &'a String>, faults: &mut Faults) {
    let remedy = suggest(&pair.key, known.map(String::as_str), "delete the line");
    faults.add(pair.at, format!("the catalogue has no word called `{}`", pair.key), remedy);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<String> {
        let mut faults = Faults::of("language.yaml".as_ref());
        let mut words = Words::default();
        words.add(yaml::parse(text, &mut faults).unwrap().pairs("", &mut faults), &mut faults);
        assert_eq!(faults.found, []);
        words.groups.remove("items").unwrap();
        words.groups.retain(|name, _| !OPEN_GROUPS.contains(&name.as_str()));
        let below = words.groups.into_values().flat_map(Texts::into_keys);
        words.texts.into_keys().chain(below).collect()
    }

    #[test]
    fn every_language_has_every_word() {
        let english = keys(theme::built_in(ENGLISH).unwrap());
        for key in Key::ALL.iter().filter(|key| key.is_content()) {
            assert!(english.iter().any(|name| name == key.name()), "{key:?}");
        }
        for (name, text) in Theme::built_in_files().filter(|(name, _)| name.ends_with(".yaml")) {
            assert_eq!(keys(text), english, "{name}");
        }
    }
}
