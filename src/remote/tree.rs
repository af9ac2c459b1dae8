//! Reads XML as real repositories send it, and notes where that was not well-formed.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::name::{Namespace, ResolveResult};
use quick_xml::{NsReader, Reader, XmlVersion};

use crate::base::xml;
use crate::model::oai;

/// Dublin Core needs six levels, and METS around MODS about twenty.
const MOST_DEPTH: usize = 100;
/// This limits memory. A real response of the largest allowed size has fewer than half as many.
const MOST_ELEMENTS: usize = 10_000_000;
const DC: [&str; 2] = ["http://purl.org/dc/", "https://purl.org/dc/"];
/// HTML elements that end a line, so that the words before and after them are not run together.
const BREAKS: [&str; 4] = ["p", "br", "div", "li"];

/// The namespaces that matter here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// OAI-PMH's own namespace, or none at all.
    Oai,
    /// The Dublin Core elements, or the DCMI terms.
    DublinCore,
    Other,
}

/// Something that a strict XML parser would have stopped at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Flaw {
    #[error("a character that XML forbids")]
    Forbidden,
    #[error("an & that starts no entity of XML")]
    Ampersand,
    #[error("bytes that are not in the declared encoding")]
    Encoding,
    #[error("text outside the response")]
    Stray,
}

pub struct Element {
    pub space: Space,
    /// As written, with any prefix.
    pub tag: Box<str>,
    /// Without namespace declarations.
    pub attributes: Vec<(Box<str>, String)>,
    pub children: Vec<Element>,
    /// Where its start tag stands in the source.
    pub offset: usize,
    prefix_length: usize,
    text: Range<usize>,
}

#[derive(Default)]
pub struct Tree {
    pub roots: Vec<Element>,
    /// All the text of the document, in order. Each element has a range of it, which includes the
    /// text of its children.
    text: String,
    /// Each flaw, with its offset in `text`.
    pub flaws: Vec<(usize, Flaw)>,
}

impl Element {
    pub fn name(&self) -> &str {
        &self.tag[self.prefix_length..]
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| **key == *name).map(|(_, value)| value.trim())
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }
}

/// The text in the encoding that it declares, and whether some bytes were not in that encoding.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let label = match Reader::from_str(start.trim_start()).read_event() {
        Ok(Event::Decl(head)) => head.encoding().and_then(Result::ok).map(Cow::into_owned),
        _ => None,
    };
    let declared = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let (text, _, damaged) = declared.unwrap_or(encoding_rs::UTF_8).output_encoding().decode(bytes);
    (text, damaged)
}

impl Tree {
    /// An error is a cause, with its offset in `source`.
    pub fn parse(source: &str, is_damaged: bool) -> Result<Self, (usize, String)> {
        let mut reader = NsReader::from_str(source);
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        let (mut tree, mut open, mut elements) = (Self::default(), Vec::<Element>::new(), 0);
        loop {
            let offset = reader.buffer_position() as usize;
            let refuse = |cause: String| Err((offset, cause));
            let event = reader.read_event().map_err(|error| (offset, error.to_string()))?;
            match event {
                Event::Start(_) if open.len() == MOST_DEPTH => {
                    return refuse(format!("elements are nested more than {MOST_DEPTH} deep"));
                }
                Event::Start(_) if elements == MOST_ELEMENTS => {
                    return refuse(format!("there are more than {MOST_ELEMENTS} elements"));
                }
                Event::Start(start) => {
                    elements += 1;
                    let space = Space::of(&reader.resolver().resolve_element(start.name()).0);
                    open.push(tree.open(&start, space, offset).map_err(|cause| (offset, cause))?);
                }
                Event::End(_) => tree.close(&mut open),
                Event::Text(text) => {
                    tree.note(open.is_empty() && !text.trim().is_empty(), Flaw::Stray);
                    tree.note(text.contains('&'), Flaw::Ampersand);
                    tree.push(&text.xml10_content(), is_damaged);
                }
                Event::CData(text) => tree.push(&text.xml10_content(), is_damaged),
                Event::GeneralRef(reference) => tree.push_reference(&reference),
                Event::DocType(text) if text.contains("<!ENTITY") => {
                    return refuse("it declares entities, which OAI-PMH forbids".into());
                }
                Event::Eof => {
                    return match open.last() {
                        Some(last) => refuse(format!("it breaks off inside <{}>", last.tag)),
                        None => Ok(tree),
                    };
                }
                _ => {}
            }
        }
    }

    pub fn text(&self, element: &Element) -> &str {
        self.text[element.text.clone()].trim()
    }

    pub fn flaws_in(&self, element: &Element) -> impl Iterator<Item = Flaw> {
        let before = |end| self.flaws.partition_point(|(at, _)| *at < end);
        self.flaws[before(element.text.start)..before(element.text.end)].iter().map(|found| found.1)
    }

    fn open(&self, start: &BytesStart, space: Space, offset: usize) -> Result<Element, String> {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| error.to_string())?;
            if attribute.key.as_namespace_binding().is_none() {
                let value = attribute.normalized_value(XmlVersion::Explicit1_0);
                let value = value.map_or_else(|_| attribute.value.to_string(), Cow::into_owned);
                attributes.push((attribute.key.0.into(), value));
            }
        }
        let (tag, text) = (start.name().0.into(), self.text.len()..self.text.len());
        let prefix_length = start.name().0.len() - start.local_name().as_ref().len();
        Ok(Element { space, tag, attributes, children: Vec::new(), offset, prefix_length, text })
    }

    fn close(&mut self, open: &mut Vec<Element>) {
        let Some(mut element) = open.pop() else { return };
        element.text.end = self.text.len();
        if BREAKS.contains(&element.name()) {
            self.text.push('\n');
        }
        open.last_mut().map_or(&mut self.roots, |parent| &mut parent.children).push(element);
    }

    fn note(&mut self, is_there: bool, flaw: Flaw) {
        if is_there {
            self.flaws.push((self.text.len(), flaw));
        }
    }

    /// Appends text. A character that XML forbids is dropped, or becomes a space if it is a kind of
    /// white space.
    fn push(&mut self, text: &str, is_damaged: bool) {
        let is_space = |c: char| matches!(c, '\x0b' | '\x0c');
        self.note(is_damaged && text.contains(char::REPLACEMENT_CHARACTER), Flaw::Encoding);
        if xml::may_need_care(text) && text.contains(|c| xml::is_forbidden(c) || is_space(c)) {
            self.note(true, Flaw::Forbidden);
            self.text += &text.replace(is_space, " ").replace(xml::is_forbidden, "");
        } else {
            self.text += text;
        }
    }

    fn push_reference(&mut self, reference: &BytesRef) {
        match (reference.resolve_char_ref(), resolve_predefined_entity(reference)) {
            (Ok(Some(character)), _) => self.push(character.encode_utf8(&mut [0; 4]), false),
            (_, Some(text)) => self.text += text,
            (Err(_), _) if reference[1..].trim_start_matches('x').chars().all(|c| c == '0') => {
                self.note(true, Flaw::Forbidden);
            }
            _ => {
                self.note(true, Flaw::Ampersand);
                self.push(&format!("&{};", &**reference), false);
            }
        }
    }
}

impl Space {
    fn of(namespace: &ResolveResult) -> Self {
        match namespace {
            ResolveResult::Unbound => Self::Oai,
            // The namespace of a Static Repository starts with OAI-PMH's, and counts as the same.
            ResolveResult::Bound(Namespace(name))
                if name.starts_with(oai::NAMESPACE.trim_end_matches('/')) =>
            {
                Self::Oai
            }
            ResolveResult::Bound(Namespace(name)) if DC.iter().any(|dc| name.starts_with(dc)) => {
                Self::DublinCore
            }
            // A record that was cut out of its response has lost the declaration.
            ResolveResult::Unknown(prefix) if prefix.starts_with("dc") => Self::DublinCore,
            _ => Self::Other,
        }
    }
}
