//! What one column becomes, and how a mapping spells that.

use std::fmt;

use crate::base::diagnostic::Refusal;
use crate::base::xml::XmlText;
use crate::base::yaml;
use crate::exchange::merge::Field;
use crate::exchange::sheet::dates::{self, Dates};
use crate::exchange::sheet::holding::{CellLists, Effect};
use crate::model::{Detail, Key};

pub const CHILDREN: [(&str, Children); 3] =
    [("pages", Children::Pages), ("sets", Children::Sets), ("items", Children::Items)];
const DETAILS: [(Detail, Key); 6] = [
    (Detail::Orcid, Key::Creator),
    (Detail::Affiliation, Key::Creator),
    (Detail::Uri, Key::Subject),
    (Detail::Label, Key::File),
    (Detail::Alt, Key::File),
    (Detail::Transcript, Key::File),
];
pub const LINES: &str = "\n";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ColumnRule {
    /// Nothing is imported while such a column has content.
    #[default]
    Undecided,
    Ignore,
    Values(ValueRule),
    /// Its cells decide whether their rows are published.
    Status {
        /// `None` until the mapping says which cells do what.
        cells: Option<CellLists>,
        /// A cell that says `open` is kept as `accessRights` too.
        keeps_access: bool,
    },
    /// Its cells have the id of the row's parent or, `by_depth`, the row's level in an outline.
    Parent {
        children: Children,
        by_depth: bool,
    },
    /// Its numbers put pages in order.
    Order,
    /// Its cells add to the values of other columns. `of` has the names or the keys of those.
    Adds {
        of: Vec<String>,
        addition: Addition,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueRule {
    pub field: Field,
    pub separators: Vec<String>,
    pub dates: Option<Dates>,
    pub label: Option<XmlText>,
    /// A file that is not in `files/` yet is left out, rather than an error.
    pub waits: bool,
}

/// What rows with a parent become. Whichever it is, they are held back or closed if their parent
/// is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Children {
    Pages,
    /// Items, in a collection that is named after the parent.
    Sets,
    Items,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    Detail(Detail),
    Approximate,
    Longitude,
    /// The cell goes after the value, with this between them.
    Join(String),
    /// The value is taken only where the cell is one of these.
    Filter(CellLists),
}

impl ColumnRule {
    pub fn to(field: Field) -> Self {
        if field.key == Key::Status {
            return Self::Status { cells: None, keeps_access: false };
        }
        Self::Values(ValueRule {
            field,
            separators: Vec::new(),
            dates: None,
            label: None,
            waits: false,
        })
    }

    /// The rule as it applies to the column of this name: staff-only cells are kept under that
    /// name, unless the rule has a `label`.
    pub fn for_column(mut self, name: &str) -> Self {
        if let Self::Values(rule) = &mut self
            && rule.field == Field::plain(Key::Private)
        {
            rule.field = Field::plain(Key::Private).under(rule.label.as_deref().unwrap_or(name));
        }
        if let Self::Status { cells: Some(CellLists { remarks: Some(rule), .. }), .. } = &mut self {
            rule.field = Field::plain(Key::Private).under(name);
        }
        self
    }

    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Values(rule) => Some(rule.field.clone()),
            Self::Status { .. } => Some(Field::plain(Key::Status)),
            _ => None,
        }
    }

    pub fn key(&self) -> Option<Key> {
        self.field().map(|field| field.key)
    }

    pub fn is_left_out(&self) -> bool {
        matches!(self, Self::Undecided | Self::Ignore)
    }

    /// Whether it keeps its cells, or some rows, from being published.
    pub fn holds_anything_back(&self) -> bool {
        *self == Self::Ignore || self.key() == Some(Key::Private) || self.guards_publication()
    }

    /// Whether something could be published by mistake if its column were gone.
    pub fn guards_publication(&self) -> bool {
        matches!(self, Self::Parent { .. } | Self::Adds { addition: Addition::Filter(_), .. })
            || matches!(self.key(), Some(Key::Status | Key::Embargo | Key::AccessRights))
    }

    /// The rule that one word stands for.
    pub fn named(word: &str) -> Result<Self, Refusal> {
        let adds = |of: Key, addition| Self::Adds { of: vec![of.name().to_owned()], addition };
        let detail = DETAILS.iter().find(|(detail, _)| word.eq_ignore_ascii_case(detail.name()));
        if let Some(&(detail, of)) = detail {
            return Ok(adds(of, Addition::Detail(detail)));
        }
        Ok(match word.to_lowercase().as_str() {
            "undecided" => Self::Undecided,
            "ignore" => Self::Ignore,
            "parent" => Self::Parent { children: Children::Pages, by_depth: false },
            "depth" => Self::Parent { children: Children::Sets, by_depth: true },
            "order" => Self::Order,
            "approximate" => adds(Key::Date, Addition::Approximate),
            "latitude" => Self::to(Field::plain(Key::Coordinates)),
            "longitude" => adds(Key::Coordinates, Addition::Longitude),
            "join" => Self::Adds { of: Vec::new(), addition: Addition::Join(" ".into()) },
            "filter" => {
                Self::Adds { of: Vec::new(), addition: Addition::Filter(Default::default()) }
            }
            _ => Self::to(word.parse()?),
        })
    }

    /// The rule's `key`, and its options, as a mapping writes them.
    fn parts(&self) -> (String, Vec<(&'static str, String)>) {
        let list = |cells: &CellLists, effect| bracketed(cells.with(effect).map(in_braces));
        let mut more = Vec::new();
        let word = match self {
            Self::Undecided => "undecided",
            Self::Ignore => "ignore",
            Self::Order => "order",
            Self::Values(rule) if rule.field.key == Key::Private => {
                return (Key::Private.name().to_owned(), rule.options());
            }
            Self::Values(rule) => return (rule.field.heading(), rule.options()),
            Self::Status { cells, keeps_access } => {
                for (name, effect) in Effect::NAMED {
                    if let Some(cells) = cells
                        && (effect != Effect::Embargo || cells.with(effect).next().is_some())
                    {
                        more.push((name, list(cells, effect)));
                    }
                }
                more.extend(keeps_access.then(|| ("also", Key::AccessRights.name().to_owned())));
                let keeps_remarks = cells.as_ref().is_some_and(|lists| lists.remarks.is_some());
                more.extend(keeps_remarks.then(|| ("also", Key::Private.name().to_owned())));
                "status"
            }
            Self::Parent { children, by_depth } => {
                more.push(("as", name_of(&CHILDREN, children).to_owned()));
                if *by_depth { "depth" } else { "parent" }
            }
            Self::Adds { of, addition } => {
                more.push(("of", one_or_more(of.iter().map(|name| in_braces(name)).collect())));
                match addition {
                    Addition::Detail(detail) => detail.name(),
                    Addition::Approximate => "approximate",
                    Addition::Longitude => "longitude",
                    Addition::Join(mark) => {
                        more.push(("with", yaml::quoted(mark)));
                        "join"
                    }
                    Addition::Filter(cells) => {
                        more.push(("publish", list(cells, Effect::Publish)));
                        "filter"
                    }
                }
            }
        };
        (word.to_owned(), more)
    }

    /// Such as `subject, split: ";"`.
    pub fn summary(&self) -> String {
        let (word, more) = self.parts();
        word + &spelled(&more)
    }
}

impl ValueRule {
    fn options(&self) -> Vec<(&'static str, String)> {
        let mark = |mark: &String| if mark == LINES { "lines".into() } else { yaml::quoted(mark) };
        let split = || one_or_more(self.separators.iter().map(mark).collect());
        let options = [
            ("split", (!self.separators.is_empty()).then(split)),
            ("dates", self.dates.map(|order| name_of(&dates::CHOICES, &order).to_owned())),
            ("label", self.label.as_deref().map(in_braces)),
            ("missing", self.waits.then(|| "wait".to_owned())),
        ];
        options.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
    }
}

impl fmt::Display for ColumnRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.parts() {
            (word, more) if more.is_empty() => f.write_str(&word),
            (word, more) => write!(f, "{{key: {}{}}}", in_braces(&word), spelled(&more)),
        }
    }
}

pub fn name_of<T: PartialEq>(choices: &[(&'static str, T)], wanted: &T) -> &'static str {
    choices.iter().find(|(_, choice)| choice == wanted).map_or("", |(name, _)| name)
}

fn spelled(options: &[(&str, String)]) -> String {
    options.iter().map(|(name, text)| format!(", {name}: {text}")).collect()
}

fn in_braces(text: &str) -> String {
    yaml::in_brackets(text).into_owned()
}

fn bracketed(entries: impl Iterator<Item = String>) -> String {
    format!("[{}]", entries.collect::<Vec<_>>().join(", "))
}

fn one_or_more(mut entries: Vec<String>) -> String {
    if entries.len() == 1 { entries.remove(0) } else { bracketed(entries.into_iter()) }
}
