//! Recognises an item that has been renamed or copied, by what it says.

use xxhash_rust::xxh3::xxh3_64;

use super::{Item, Key};

/// What cataloguers write where there is no title.
const NO_TITLE: [&str; 6] =
    ["untitled", "no title", "sin título", "sans titre", "ohne titel", "bez názvu"];

impl Item {
    /// A hash of the item's description, without its id, status and collections. It stays the same
    /// when the item is renamed.
    pub fn content_hash(&self) -> u64 {
        let mut content = String::with_capacity(2048);
        for value in self.values.iter().filter(|value| value.key.is_content()) {
            content.extend([value.key.name(), "\0", &value.text, "\0"]);
        }
        xxh3_64(content.as_bytes())
    }

    /// A hash of the title, description, identifier and URL, which stays the same if a copy is
    /// edited elsewhere. The last two are included because the photographs of a series may share
    /// the first two. `None` if the item lacks a title or a description of its own.
    pub fn main_values_hash(&self) -> Option<u64> {
        let (title, description) = (self.own_text(Key::Title)?, self.own_text(Key::Description)?);
        let text = |key| self.first(key).map_or("", |value| &value.text);
        let texts = [title, description, text(Key::Identifier), text(Key::Url)];
        Some(xxh3_64(texts.join("\0").as_bytes()))
    }

    /// The hashes by which a copy of the item is recognised, even after a small edit.
    pub fn text_hashes(&self) -> impl Iterator<Item = u64> + use<> {
        self.main_values_hash().into_iter().chain([self.content_hash()])
    }

    /// The first value of the element that is in the item's own file. Values from a folder's
    /// defaults are the same in every item, and so do not show that one is a copy.
    pub fn own_text(&self, element: Key) -> Option<&str> {
        let own = self.under(element).find(|value| value.defaults().is_none());
        own.map(|value| value.text.as_str())
    }

    /// Whether it has a description, identifier, URL or file of its own. Without one of those,
    /// being equal to another item means little: the items of a series often share title, date and
    /// subjects.
    pub fn is_particular(&self) -> bool {
        let is_own = |key| self.all(key).any(|value| value.defaults().is_none());
        self.own_text(Key::Description).is_some()
            || [Key::Identifier, Key::Url, Key::File].into_iter().any(is_own)
    }

    /// Whether all that it says of itself is "Untitled". Two such items are not the same item.
    pub fn is_placeholder(&self) -> bool {
        let mut own =
            self.values.iter().filter(|it| it.key.is_content() && it.defaults().is_none());
        own.all(|value| {
            let text = value.text.trim_matches(['[', ']', '(', ')', '.']).to_lowercase();
            value.key == Key::Title && NO_TITLE.contains(&&*text)
        })
    }
}
