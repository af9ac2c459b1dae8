//! Changes an item value by value, so that its file changes no more than a person's edit would.

use super::{Obstacle, of_key, read, replace_values, set_keys};
use crate::base::xml::XmlText;
use crate::model::{Key, Value};

/// Like [`set_keys`], but a list keeps its layout, and its values keep their quotes and comments.
pub fn revise(text: &str, keys: &[Key], values: &[Value]) -> Result<String, Obstacle> {
    let file = read(text).ok_or(Obstacle::Layout)?;
    let mut changes = Vec::new();
    for &key in keys {
        let (old, new) = (of_key(&file.values, key), of_key(values, key));
        if new.is_empty() {
            continue;
        }
        for (value, successors) in old.iter().zip(successors(&old, &new)) {
            if successors != std::slice::from_ref(value) {
                let texts: Vec<XmlText> = successors.iter().map(|it| it.text.clone()).collect();
                changes.push((value.at, texts));
            }
        }
    }
    let changes: Vec<_> = changes.iter().map(|(at, texts)| (*at, &texts[..])).collect();
    let in_place = replace_values(text, &changes);
    // This does what could not be done in place, such as adding a key or changing a detail.
    set_keys(in_place.as_deref().unwrap_or(text), keys, values)
}

/// For each old value, the new ones that take its place. A value that stays keeps its own place,
/// so that a comment beside it is still about it.
fn successors<'a>(old: &[Value], mut new: &'a [Value]) -> Vec<&'a [Value]> {
    let mut places = Vec::new();
    for (index, value) in old.iter().enumerate() {
        let later = &old[index + 1..];
        let stands_later = |other: &Value| later.contains(other);
        // How many of the remaining new values this place takes. The last place takes them all. A
        // value that stays takes itself and those inserted before it. Any other is replaced by the
        // next new value, unless that one has its own place further on.
        let count = match new.iter().position(|other| other == value || stands_later(other)) {
            _ if later.is_empty() => new.len(),
            Some(place) if new[place] == *value => place + 1,
            Some(place) => place.min(1),
            None => new.len().min(1),
        };
        let (taken, rest) = new.split_at(count);
        places.push(taken);
        new = rest;
    }
    places
}
