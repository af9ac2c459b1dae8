//! Takes the words out of captions, HTML and XML.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::alto;
use crate::base::source;

/// The elements of HTML and TEI that may stand inside a word, as in `<i>Mary</i>'s`.
const INLINE: &str = "a b bdi bdo cite code em font i mark q s small span strong sub sup time u wbr \
    c date emph ex foreign g hi name orgname persname placename ref rs supplied unclear";
/// The elements of HTML and TEI that start or end a line.
const LINES: &str = "br div h1 h2 h3 h4 h5 h6 li p tr cb head l lb line pb";

/// The kind of markup that a text file has around its words.
#[derive(Clone, Copy)]
pub enum Markup {
    None,
    Captions,
    Tags,
}

impl Markup {
    /// `None` for a media type whose words are not read.
    pub fn of(media_type: Option<&str>) -> Option<Self> {
        match media_type? {
            "text/plain"
            | "text/markdown"
            | "text/x-markdown"
            | "text/csv"
            | "text/tab-separated-values" => Some(Self::None),
            "text/vtt" | "application/x-subrip" => Some(Self::Captions),
            "text/html" | "text/xml" | "application/xml" | "application/tei+xml" => {
                Some(Self::Tags)
            }
            _ => None,
        }
    }

    /// The text without this markup.
    pub fn words(self, text: String) -> String {
        match self {
            Self::None => text,
            Self::Captions => spoken_words(&cues(&text)),
            Self::Tags => alto::words(&text).unwrap_or_else(|| without_tags(&text)),
        }
    }
}

/// The text of the captions: the lines from each cue's times to the next empty line.
fn cues(captions: &str) -> String {
    let (mut spoken, mut is_in_cue) = (String::new(), false);
    for line in source::lines(captions).map(str::trim) {
        if line.contains("-->") || line.is_empty() {
            is_in_cue = !line.is_empty();
        } else if is_in_cue {
            spoken.extend([line, "\n"]);
        }
    }
    spoken
}

/// Turns `<v Mary>` into `Mary: `, and leaves out the tags that style or time the words.
fn spoken_words(cues: &str) -> String {
    static TAGS: LazyLock<Regex> = LazyLock::new(|| {
        let voice = r"<v(?:\.[^\s<>]*)?\s+(?<speaker>[^<>]*[^<>\s])\s*>[ \t]*";
        let pattern =
            format!(r"(?i-u){voice}|(?<gap><br\s*/?>|<rt>)|</?\w[^<>]*>|\{{\\[^{{}}]*\}}");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    replace_tags(cues, &TAGS, |tag| match tag.name("speaker") {
        Some(speaker) => [speaker.as_bytes(), b": "].concat(),
        None => Vec::from(if tag.name("gap").is_some() { " " } else { "" }),
    })
}

fn without_tags(text: &str) -> String {
    // A comment or script that is never closed runs to the end of the text. Otherwise the rest of
    // the text would be searched for its end again at each such start.
    static TAGS: LazyLock<Regex> = LazyLock::new(|| {
        let blocks =
            r"<!--.*?(?:-->|\z)|<(?:script|style)(?:\s[^<>]*[^<>/])?>.*?(?:</(?:script|style)>|\z)";
        // TEI marks a line break that is inside a word with `break="no"`.
        let in_word = r#"(?<in_word>-?\s*<[clp]b\s[^<>]*break=["']no["'][^<>]*>\s*)"#;
        let pattern = format!(r"(?is-u){blocks}|{in_word}|</?(?:\w+:)?(?<name>[\w-]*)[^<>]*>");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    replace_tags(text, &TAGS, |tag| {
        let name = tag.name("name").map_or(&[][..], |name| name.as_bytes());
        let is_among =
            |names: &str| names.split(' ').any(|it| name.eq_ignore_ascii_case(it.as_bytes()));
        if tag.name("in_word").is_some() || is_among(INLINE) {
            ""
        } else if is_among(LINES) {
            "\n"
        } else {
            " "
        }
    })
}

fn replace_tags<T: AsRef<[u8]>>(text: &str, tags: &Regex, with: impl Fn(&Captures) -> T) -> String {
    let words = tags.replace_all(text.as_bytes(), with);
    html_escape::decode_html_entities(&String::from_utf8_lossy(&words)).into_owned()
}
