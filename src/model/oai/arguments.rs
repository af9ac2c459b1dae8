//! The protocol's argument rules, as data. Every host's checks are generated from here.
//!
//! The patterns mean the same to PCRE, JavaScript and Rust. They match bytes, use `$` only as an
//! anchor, and spell as `\xNN` whatever a host's own syntax might take for itself.

use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
pub enum Verb {
    Identify,
    ListMetadataFormats,
    ListSets,
    GetRecord,
    ListIdentifiers,
    ListRecords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum Argument {
    MetadataPrefix,
    Set,
    From,
    Until,
    ResumptionToken,
    Identifier,
}

/// One legal combination of a verb and arguments.
pub struct Form {
    pub verb: Verb,
    pub required: &'static [Argument],
    pub optional: &'static [Argument],
}

use Argument::{From, Identifier, MetadataPrefix, ResumptionToken, Set, Until};

pub const FORMS: [Form; 9] = [
    Form { verb: Verb::GetRecord, required: &[Identifier, MetadataPrefix], optional: &[] },
    Form { verb: Verb::ListRecords, required: &[ResumptionToken], optional: &[] },
    Form { verb: Verb::ListRecords, required: &[MetadataPrefix], optional: &[From, Until, Set] },
    Form { verb: Verb::ListIdentifiers, required: &[ResumptionToken], optional: &[] },
    Form {
        verb: Verb::ListIdentifiers,
        required: &[MetadataPrefix],
        optional: &[From, Until, Set],
    },
    Form { verb: Verb::ListSets, required: &[ResumptionToken], optional: &[] },
    Form { verb: Verb::ListSets, required: &[], optional: &[] },
    Form { verb: Verb::ListMetadataFormats, required: &[], optional: &[Identifier] },
    Form { verb: Verb::Identify, required: &[], optional: &[] },
];

/// The most bytes in the body of a POST, as servers allow in a request line.
pub const MOST_QUERY_BYTES: usize = 8192;

/// Matches a raw query that has something which no legal value has, escaped or not: white space,
/// control characters, markup, a broken escape, or `/../`. A host need not decode such a query.
pub const UNSAFE: &str = concat!(
    r"[\x00-\x20\x22\x23\x3c\x3e\x3f\x5c\x7f]",
    r"|%(?:[01]|2[02]|3[cCeE]|5[cC]|7[fF]|[0-9a-fA-F]?(?:[^0-9a-fA-F]|$))",
    r"|(?:\x2f|%2[fF])(?:\.|%2[eE]){2}(?:\x2f|%2[fF])",
);

/// A response repeats an unknown identifier only if it matches this, and so is certainly a URI: a
/// word, a scheme and a word, or a scheme and a host, followed by a path.
pub const PLAIN_URI: &str = concat!(
    r"^(?:[\w.~-]+(?:\x2f|$)|[A-Za-z][A-Za-z0-9+.-]*:(?:[\w.~-]|\x2f\x2f[\w.-]+(?::\d{1,4})?(?:\x2f|$)))",
    r"(?:[\w.~!*()+,;=:@\x24\x26\x27\x2f\x3f-]|%[0-9a-fA-F]{2})*$",
);

const NAME: &str = r"[\w.!~*()\x27-]+";
const CALENDAR_DAY: &str = concat!(
    r"(?:\d{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)",
    r"|(?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)",
);

impl Verb {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Captures a legal verb from a raw query.
    pub fn pattern() -> String {
        let mut names: Vec<_> = FORMS.iter().map(|form| form.verb.name()).collect();
        names.dedup();
        format!("(?:^|&)verb=({})(?:&|$)", names.join("|"))
    }
}

impl Argument {
    pub const ALL: [Self; 6] = [MetadataPrefix, Set, From, Until, ResumptionToken, Identifier];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the decoded value must match. Such a value needs no escaping in XML.
    /// An identifier has none: it is looked up first, and judged only if it is not found.
    pub fn syntax(self) -> Option<String> {
        match self {
            MetadataPrefix => Some(format!("^{NAME}$")),
            Set => Some(format!("^{NAME}(?::{NAME})*$")),
            From | Until => {
                Some(format!(r"^{CALENDAR_DAY}(?:T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ)?$"))
            }
            ResumptionToken => Some(r"^[!\x23-%\x27-;=\x3f-~]+$".to_owned()),
            Identifier => None,
        }
    }
}

impl Form {
    pub fn arguments(&self) -> impl Iterator<Item = Argument> {
        self.required.iter().chain(self.optional).copied()
    }

    pub fn is_resumed(&self) -> bool {
        self.required.contains(&ResumptionToken)
    }

    /// Matches a raw query that has only this form's keys, each with a value.
    pub fn keys_pattern(&self) -> String {
        let keys: String = self.arguments().flat_map(|argument| ["|", argument.name()]).collect();
        format!("^(?:(?:verb{keys})=[^&]+(?:&|$)|&)*$")
    }
}

/// Finds any of the keys twice in a raw query.
pub fn repeat_pattern<'a>(keys: impl Iterator<Item = &'a str>) -> String {
    let repeats: Vec<_> = keys.map(|key| format!(r"{key}=[\s\S]*&{key}=")).collect();
    format!("(?:^|&)(?:{})", repeats.join("|"))
}
