//! YAML as the keeper typed it: every scalar is text, and everything has a position.

mod fields;
mod mistakes;
mod parse;
mod quote;

use std::borrow::Cow;

pub use fields::Fields;
pub use parse::parse;
pub use quote::{in_brackets, key, needs_escape, quoted, scalar};

use super::diagnostic::{Faults, Position, Refusal};
use super::xml::XmlText;

#[derive(Debug)]
pub struct Node<'a> {
    pub at: Position,
    pub kind: Kind<'a>,
}

#[derive(Debug)]
pub enum Kind<'a> {
    Text { text: Cow<'a, str>, quoted: bool },
    List { entries: Vec<Node<'a>>, bracketed: bool },
    Map(Vec<Pair<'a>>),
}

#[derive(Debug)]
pub struct Pair<'a> {
    pub key: Cow<'a, str>,
    pub at: Position,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// The entries of a list, or else the node itself, so that a key can take one value or several.
    pub fn entries(&self) -> &[Node<'a>] {
        match &self.kind {
            Kind::List { entries, .. } => entries,
            _ => std::slice::from_ref(self),
        }
    }

    /// The node's text, unless it is empty. Anything but text is a fault of `key`.
    pub fn text(&self, key: &str, faults: &mut Faults) -> Option<XmlText> {
        let Kind::Text { text, .. } = &self.kind else {
            let remedy = "write one value; put it in quotes if it has brackets or a colon";
            faults.add(self.at, format!("`{key}` takes text here"), remedy);
            return None;
        };
        faults.accept(self.at, XmlText::new(text.as_ref())).filter(|text| !text.is_empty())
    }

    /// What `parse` makes of the node's text, unless that is empty or refused.
    pub fn parsed<T>(
        &self,
        key: &str,
        faults: &mut Faults,
        parse: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Option<T> {
        let text = self.text(key, faults)?;
        faults.accept(self.at, parse(&text))
    }

    pub fn is_empty(&self) -> bool {
        match &self.kind {
            Kind::Text { text, .. } => text.trim().is_empty(),
            Kind::List { entries, .. } => entries.iter().all(Self::is_empty),
            Kind::Map(pairs) => pairs.is_empty(),
        }
    }

    /// The node's `key: value` pairs. Anything else, unless it is empty, is a fault.
    pub fn pairs(&self, example: &str, faults: &mut Faults) -> &[Pair<'a>] {
        match &self.kind {
            Kind::Map(pairs) => pairs,
            _ if self.is_empty() => &[],
            _ => {
                let remedy =
                    format!("write lines such as `{example}`, with a space after the colon");
                faults.add(self.at, "expected `key: value` lines here", remedy);
                &[]
            }
        }
    }
}

/// Whether `typed` is the key `name`, whatever its letter case and word separators.
pub fn same_key(typed: &str, name: &str) -> bool {
    letters(typed).eq(letters(name))
}

/// The key in lower case, without `_`, `-` and spaces. Keys are compared in this form.
pub fn letters(key: &str) -> impl Iterator<Item = u8> {
    let kept = key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' '));
    kept.map(|byte| byte.to_ascii_lowercase())
}

/// Reports a key that stands a second time, as YAML would keep only one.
pub fn repeated_key(key: &str, first: Position, second: Position, faults: &mut Faults) {
    let cause = format!("`{key}` is given twice, here and on line {}", first.line);
    let remedy =
        "give it once; for several values, put each on a line below it that starts with `  - `";
    faults.add(second, cause, remedy);
}
