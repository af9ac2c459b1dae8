//! The keys that an item may have.

use std::sync::LazyLock;

use foldhash::HashMap;
use strum::IntoStaticStr;

use crate::base::text::after;
use crate::base::yaml;

/// Where a key comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vocabulary {
    /// One of the 15 Dublin Core elements.
    Element,
    /// A DCMI term, with the element that stands for it in simple Dublin Core, if any.
    Term(Option<Key>),
    /// A key of oaigen's own.
    Own,
}

macro_rules! keys {
    ($($key:ident $name:literal $vocabulary:expr,)*) => {
        /// In the order in which records name them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Key { $($key,)* }

        impl Key {
            pub const ALL: &[Key] = &[$(Key::$key,)*];

            pub fn name(self) -> &'static str {
                match self { $(Key::$key => $name,)* }
            }

            pub fn vocabulary(self) -> Vocabulary {
                use Vocabulary::{Element, Own, Term};
                match self { $(Key::$key => $vocabulary,)* }
            }
        }
    };
}

keys! {
    Id "id" Own,
    OaiIdentifier "oai_identifier" Own,
    Title "title" Element,
    Alternative "alternative" Term(Some(Key::Title)),
    Creator "creator" Element,
    Subject "subject" Element,
    Description "description" Element,
    Abstract "abstract" Term(Some(Key::Description)),
    TableOfContents "tableOfContents" Term(Some(Key::Description)),
    Publisher "publisher" Element,
    Contributor "contributor" Element,
    Date "date" Element,
    Issued "issued" Term(Some(Key::Date)),
    Created "created" Term(Some(Key::Date)),
    Available "available" Term(Some(Key::Date)),
    DateAccepted "dateAccepted" Term(Some(Key::Date)),
    DateCopyrighted "dateCopyrighted" Term(Some(Key::Date)),
    DateSubmitted "dateSubmitted" Term(Some(Key::Date)),
    Modified "modified" Term(Some(Key::Date)),
    Valid "valid" Term(Some(Key::Date)),
    Type "type" Element,
    Format "format" Element,
    Extent "extent" Term(Some(Key::Format)),
    Medium "medium" Term(Some(Key::Format)),
    Identifier "identifier" Element,
    BibliographicCitation "bibliographicCitation" Term(Some(Key::Identifier)),
    Source "source" Element,
    Language "language" Element,
    Relation "relation" Element,
    ConformsTo "conformsTo" Term(Some(Key::Relation)),
    HasFormat "hasFormat" Term(Some(Key::Relation)),
    HasPart "hasPart" Term(Some(Key::Relation)),
    HasVersion "hasVersion" Term(Some(Key::Relation)),
    IsFormatOf "isFormatOf" Term(Some(Key::Relation)),
    IsPartOf "isPartOf" Term(Some(Key::Relation)),
    IsReferencedBy "isReferencedBy" Term(Some(Key::Relation)),
    IsReplacedBy "isReplacedBy" Term(Some(Key::Relation)),
    IsRequiredBy "isRequiredBy" Term(Some(Key::Relation)),
    IsVersionOf "isVersionOf" Term(Some(Key::Relation)),
    References "references" Term(Some(Key::Relation)),
    Replaces "replaces" Term(Some(Key::Relation)),
    Requires "requires" Term(Some(Key::Relation)),
    Coverage "coverage" Element,
    Spatial "spatial" Term(Some(Key::Coverage)),
    Temporal "temporal" Term(Some(Key::Coverage)),
    Rights "rights" Element,
    AccessRights "accessRights" Term(Some(Key::Rights)),
    License "license" Term(Some(Key::Rights)),
    RightsHolder "rightsHolder" Term(None),
    Provenance "provenance" Term(None),
    Audience "audience" Term(None),
    EducationLevel "educationLevel" Term(None),
    Mediator "mediator" Term(None),
    InstructionalMethod "instructionalMethod" Term(None),
    AccrualMethod "accrualMethod" Term(None),
    AccrualPeriodicity "accrualPeriodicity" Term(None),
    AccrualPolicy "accrualPolicy" Term(None),
    Coordinates "coordinates" Own,
    Note "note" Own,
    Journal "journal" Own,
    Volume "volume" Own,
    Issue "issue" Own,
    Pages "pages" Own,
    Issn "issn" Own,
    Advisor "advisor" Own,
    Degree "degree" Own,
    Funding "funding" Own,
    DataProvider "data_provider" Own,
    Provider "provider" Own,
    Url "url" Own,
    OldUrl "old_url" Own,
    File "file" Own,
    Thumbnail "thumbnail" Own,
    Sets "sets" Own,
    Featured "featured" Own,
    Status "status" Own,
    Embargo "embargo" Own,
    Private "private" Own,
}

/// More letters than any key has. A name is looked up as an array of this size, to avoid
/// allocating.
const MOST_LETTERS: usize = 32;

static BY_LETTERS: LazyLock<HashMap<[u8; MOST_LETTERS], Key>> =
    LazyLock::new(|| Key::ALL.iter().map(|key| (letters(key.name()), *key)).collect());

fn letters(name: &str) -> [u8; MOST_LETTERS] {
    // The padding is 0xFF, which never occurs in UTF-8.
    let mut letters = [u8::MAX; MOST_LETTERS];
    letters.iter_mut().zip(yaml::letters(name)).for_each(|(place, letter)| *place = letter);
    letters
}

impl Key {
    /// The key that was typed, in any letter case, with or without `dc:` or `dcterms:`.
    pub fn from_name(typed: &str) -> Option<Self> {
        let prefixes = ["dc:", "dc.", "dcterms:", "dcterms."];
        let name = prefixes.iter().find_map(|prefix| after(typed, prefix)).unwrap_or(typed);
        BY_LETTERS.get(&letters(name)).copied()
    }

    /// The Dublin Core element that the key is, or falls back to.
    pub fn element(self) -> Option<Self> {
        match self.vocabulary() {
            Vocabulary::Element => Some(self),
            Vocabulary::Term(parent) => parent,
            Vocabulary::Own => None,
        }
    }

    pub fn takes_one_value(self) -> bool {
        matches!(self, Key::Id | Key::OaiIdentifier | Key::Url | Key::Thumbnail)
            || matches!(self, Key::Status | Key::Embargo | Key::Featured)
            || matches!(self, Key::DataProvider | Key::Provider)
            || matches!(self, Key::Journal | Key::Volume | Key::Issue | Key::Pages | Key::Degree)
    }

    /// Whether the key describes the thing, as opposed to controlling its publication.
    pub fn is_content(self) -> bool {
        use Key::{Embargo, Featured, Id, OaiIdentifier, OldUrl, Private, Sets, Status};
        !matches!(self, Id | OaiIdentifier | OldUrl | Sets | Featured | Status | Embargo | Private)
    }

    /// What may stand beside `value` in `{value: ..., lang: ...}`.
    pub fn details(self) -> &'static [Detail] {
        match (self, self.vocabulary()) {
            (Key::Creator | Key::Contributor | Key::Advisor, _) => {
                &[Detail::Lang, Detail::Orcid, Detail::Uri, Detail::Affiliation]
            }
            (
                Key::Subject | Key::Coverage | Key::Spatial | Key::Publisher | Key::RightsHolder,
                _,
            ) => &[Detail::Lang, Detail::Uri],
            (Key::Note, _) => &[Detail::Lang, Detail::Label],
            (Key::Private, _) => &[Detail::Label],
            (Key::File, _) => &[Detail::Label, Detail::Alt, Detail::Transcript],
            (Key::Funding, _) => &[Detail::Programme, Detail::Award],
            (_, Vocabulary::Own) => &[],
            _ => &[Detail::Lang],
        }
    }

    /// The name of the main text in `{value: ..., lang: ...}`.
    pub fn value_name(self) -> &'static str {
        if self == Key::Funding { "funder" } else { "value" }
    }
}

/// Something said about one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Detail {
    Lang,
    /// Kept as the bare `0000-0002-1825-0097`.
    Orcid,
    /// The address of the name, subject or place at an authority.
    Uri,
    Affiliation,
    Programme,
    Award,
    Label,
    Alt,
    Transcript,
}

impl Detail {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
