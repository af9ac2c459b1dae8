//! The small language of the endpoint's files. It has only what every host can do.
//!
//! A request starts at the root program. Each program either goes on to one other program, or
//! writes a whole response. So if a file is missing, the request fails before any of its answer is
//! sent.

use std::borrow::Cow;
use std::fmt;

use crate::base::error::Result;
use crate::base::shared_text::SharedText;
use crate::model::oai::Prefix;
use crate::model::oai::arguments::Argument;

/// A variable, which holds text for the length of one request. It is empty until it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Var {
    /// From the host: the raw query, or the body of a POST.
    Query,
    /// From the host: the time, as a datestamp.
    Now,
    /// From the host: the percent-decoded value.
    Given(Argument),
    Verb,
    /// Scratch text for a test.
    Probe,
    /// The response up to the attributes of `<request>`.
    Envelope,
    /// [`Var::Envelope`], with every argument but the identifier.
    Head,
    /// `Low` and `High` are the bounds of the date window, from `from` and `until`. Like all stamps
    /// in variables, they are written as 14 digits.
    Low,
    High,
    /// The position in the list from which to answer. See [`super::Record::position`].
    Position,
    /// The list's name in tokens.
    List,
    ListSize,
    FirstStamp,
    LastStamp,
    Cursor,
    /// `Next` is the position at which the next page starts, and `NextStamp` is the stamp there.
    Next,
    NextStamp,
    /// The start of the response. It is written and emptied just before the first record, so if it
    /// is still set at the end, no record was in the window.
    Opening,
    /// The attributes of `<resumptionToken>`.
    Counts,
    /// The name of the file that answers a GetRecord which found no record.
    Fallback,
}

impl Var {
    /// The variable's name in the files. It is in lower case, because nginx needs that.
    pub fn name(self) -> &'static str {
        match self {
            Self::Query => "query",
            Self::Now => "now",
            Self::Given(Argument::MetadataPrefix) => "prefix",
            Self::Given(Argument::ResumptionToken) => "token",
            Self::Given(argument) => argument.name(),
            Self::Verb => "verb",
            Self::Probe => "probe",
            Self::Envelope => "envelope",
            Self::Head => "head",
            Self::Low => "low",
            Self::High => "high",
            Self::Position => "position",
            Self::List => "list",
            Self::ListSize => "size",
            Self::FirstStamp => "first",
            Self::LastStamp => "last",
            Self::Cursor => "cursor",
            Self::Next => "next",
            Self::NextStamp => "nextstamp",
            Self::Opening => "opening",
            Self::Counts => "counts",
            Self::Fallback => "fallback",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Part {
    /// Must be ASCII without `$`, `&` or `\`, because hosts give those signs different meanings.
    Text(Cow<'static, str>),
    Var(Var),
    /// A group of the pattern that has just matched.
    Group(u8),
}

impl From<&'static str> for Part {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Part {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Var> for Part {
    fn from(var: Var) -> Self {
        Self::Var(var)
    }
}

/// `parts!["text", Var::Head]`.
macro_rules! parts {
    ($($part:expr),* $(,)?) => { vec![$($crate::endpoint::Part::from($part)),*] };
}
pub(crate) use parts;

#[derive(Clone, Debug)]
pub enum Step {
    /// The XML must not contain `<!--`, which nginx and Apache could take for a directive.
    Write(SharedText),
    Echo(Var),
    EchoEscaped(Var),
    Set(Var, Vec<Part>),
    /// Goes on to another program. It must be the last step that a program takes.
    GoTo(FileName),
    /// Goes on to the program that [`Var::Fallback`] names.
    FallBack,
}

impl Step {
    pub fn write(text: impl AsRef<str>) -> Self {
        Self::Write(text.as_ref().into())
    }
}

#[derive(Clone, Debug)]
pub enum Test {
    Equals(Var, String),
    Differs(Var, String),
    Matches(Var, String),
    Fails(Var, String),
    /// The value sorts before `bound`, byte by byte. A host may skip the first `shared` bytes:
    /// they are the same in every value for which the answer matters.
    Before {
        var: Var,
        bound: Vec<u8>,
        shared: usize,
    },
    /// None of these stamps is later than the one after it.
    Ascending(Vec<Part>),
}

impl Test {
    pub fn is_empty(var: Var) -> Self {
        Self::Equals(var, String::new())
    }

    pub fn is_given(var: Var) -> Self {
        Self::Differs(var, String::new())
    }
}

/// Takes the steps of the first case whose test passes, or else `otherwise`. Choices cannot be
/// nested, because nginx cannot nest its `if`.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub cases: Vec<(Test, Vec<Step>)>,
    pub otherwise: Vec<Step>,
}

impl Choice {
    pub fn always(steps: Vec<Step>) -> Self {
        Self { cases: Vec::new(), otherwise: steps }
    }

    pub fn when(test: Test, steps: Vec<Step>) -> Self {
        Self { cases: vec![(test, steps)], otherwise: Vec::new() }
    }
}

pub type Program = Vec<Choice>;

/// 96 bits that name a stored program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileName(u128);

impl FileName {
    pub fn of(content: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_128(content) >> 32)
    }

    /// The name of a file that is not named by its content. See [`Slots`].
    pub const fn numbered(number: u128) -> Self {
        Self(number)
    }
}

/// The first digit is a folder, so that no folder has too many files for an FTP server to list.
impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:x}/{:023x}", self.0 >> 92, self.0 & ((1 << 92) - 1))
    }
}

/// Keeps programs where a host will find them.
pub trait Store: Sync {
    /// The most cases in a router, which is a program that only chooses the next file. This affects
    /// the speed of an answer, and never its content.
    fn fan_out(&self) -> usize;

    fn store(&self, program: Program) -> Result<FileName>;

    /// The slots for a format's records, if the host can compute a file's name from an identifier.
    fn slots(&self, _: &Prefix) -> Option<Box<dyn Slots + '_>> {
        None
    }
}

/// Files of GetRecord answers that a host finds by hashing the identifier. Unlike all other
/// programs, they keep their names from build to build.
///
/// During an upload, a slot may therefore be older or newer than the root. So a slot never answers
/// that a record does not exist. If the root leads to a slot that lacks the record, the request
/// fails, and the harvester tries again.
pub trait Slots: Sync {
    fn count(&self) -> usize;

    fn find(&self, identifier: &str) -> usize;

    fn name(&self, slot: usize) -> FileName;

    /// Every slot must be stored, even an empty one, so that none is left from an earlier build.
    fn store(&self, slot: usize, cases: Vec<(Test, Vec<Step>)>) -> Result<()>;
}
