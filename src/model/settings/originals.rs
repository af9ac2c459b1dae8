//! The setting `originals`: the kinds of file that are published byte for byte.

use super::syntax;
use crate::base::diagnostic::{Faults, Refusal};
use crate::base::yaml::Fields;

const KEY: &str = "originals";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Originals {
    /// In small letters, without the dot, and with one spelling for each kind.
    Endings(Vec<String>),
    /// `true` or `false`, which version 0.2.0 took and which must still be read. Neither lists an
    /// ending.
    Switch(bool),
}

impl Originals {
    pub(super) fn read(fields: &Fields, faults: &mut Faults) -> Self {
        let endings = fields.many(KEY, faults, ending);
        match &endings[..] {
            [only] => syntax::switch(only).map_or(Self::Endings(endings), Self::Switch),
            _ => Self::Endings(endings),
        }
    }

    pub fn endings(&self) -> &[String] {
        match self {
            Self::Endings(endings) => endings,
            Self::Switch(_) => &[],
        }
    }

    /// Whether the name or path of a file has one of the listed endings.
    pub fn includes(&self, name: &str) -> bool {
        self.endings().iter().any(|listed| {
            name.rsplit_once('.').is_some_and(|(_, ending)| usual_spelling(ending) == *listed)
        })
    }
}

fn ending(text: &str) -> Result<String, Refusal> {
    let ending = text.strip_prefix('.').unwrap_or(text);
    if ending.is_empty() || !ending.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        return Err(Refusal::new(
            format!("`{text}` is not the ending of a file's name"),
            "list what follows the last dot, in square brackets, as in `originals: [tif, docx]`",
        ));
    }
    Ok(usual_spelling(ending))
}

fn usual_spelling(ending: &str) -> String {
    match ending.to_lowercase().as_str() {
        "tiff" => "tif",
        "jpeg" => "jpg",
        other => other,
    }
    .to_owned()
}
