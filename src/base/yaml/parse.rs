//! Builds the tree from the parser's events.

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Span, StrInput};

use super::mistakes::Scalar;
use super::{Kind, Node, Pair, mistakes};
use crate::base::diagnostic::{Faults, Position, Refusal};
use crate::base::xml;

const MOST_NESTING: usize = 32;
const MOST_VALUES: usize = 100_000;

/// The file's one document, or `None` if it cannot be parsed. Mistakes that leave the YAML valid
/// are added to `faults`, and the document is still returned.
pub fn parse<'a>(text: &'a str, faults: &mut Faults) -> Option<Node<'a>> {
    // The parser takes U+0000 for the end of the file, so this must come first.
    if xml::may_need_care(text)
        && let Some((offset, character)) = text.char_indices().find(|(_, c)| xml::is_forbidden(*c))
    {
        let at = Position::of_offset(text, offset);
        return faults.accept(at, Err(xml::forbidden(character)));
    }
    let has_hash = memchr::memchr(b'#', text.as_bytes()).is_some();
    let mut reader = Reader {
        parser: Parser::new_from_str(text),
        text,
        scalars: has_hash.then(Vec::new),
        dashed: Vec::new(),
        values: 0,
    };
    match reader.document() {
        Ok(node) => {
            reader.scalars.inspect(|scalars| mistakes::lost_comments(text, scalars, faults));
            mistakes::broken_lists(text, &reader.dashed, faults);
            mistakes::windows_paths(text, faults);
            Some(node)
        }
        Err((at, refusal)) => faults.accept(at, Err(refusal)),
    }
}

type Parsed<T> = Result<T, (Position, Refusal)>;

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    text: &'a str,
    /// Where each scalar stands, if the text may have comments.
    scalars: Option<Vec<Scalar>>,
    /// The scalars that have a dash or a bullet, and so may have been meant as lists.
    dashed: Vec<Scalar>,
    values: usize,
}

fn position(marker: Marker) -> Position {
    Position::new(marker.line(), marker.col() + 1)
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Parsed<(Event<'a>, Span)> {
        let event = self.parser.next_event();
        event.unwrap_or(Ok((Event::StreamEnd, Span::default()))).map_err(|error: ScanError| {
            mistakes::explain(self.text, position(*error.marker()), error.info())
        })
    }

    fn document(&mut self) -> Parsed<Node<'a>> {
        let mut document = None;
        loop {
            let (event, span) = self.next()?;
            match event {
                Event::StreamEnd => break,
                Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => {}
                // A closing `---`, as front matter has it, starts a document with nothing in it.
                Event::Scalar(text, ..) if text.is_empty() => {}
                _ if document.is_some() => {
                    let remedy =
                        "keep one item in a file: move what follows `---` to a file of its own";
                    let refusal = Refusal::new("the file holds a second document", remedy);
                    return Err((position(span.start), refusal));
                }
                _ => document = Some(self.node(event, span, 0)?),
            }
        }
        Ok(document.unwrap_or(Node { at: Position::START, kind: Kind::Map(Vec::new()) }))
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Parsed<Node<'a>> {
        let at = position(span.start);
        self.values += 1;
        if depth > MOST_NESTING || self.values > MOST_VALUES {
            let cause = format!(
                "the file has more than {MOST_VALUES} values or {MOST_NESTING} levels of nesting"
            );
            return Err((at, Refusal::new(cause, "keep such data in a file of its own")));
        }
        let kind = match event {
            Event::Scalar(text, style, 0, None) => {
                let quoted = style != ScalarStyle::Plain;
                if let Some(scalars) = self.scalars.as_mut().filter(|_| quoted || !text.is_empty())
                {
                    scalars.push(Scalar { start: at, end: position(span.end), quoted });
                }
                let is_folded = span.end.line() > span.start.line();
                let has_dash = |text: &str| {
                    text.starts_with(mistakes::DASHES)
                        || is_folded && (text.contains(" -") || text.contains(" •"))
                };
                if !quoted && has_dash(&text) {
                    self.dashed.push(Scalar { start: at, end: position(span.end), quoted });
                }
                // Scripts write these two for an empty value. YAML's `Null` is kept, as it is a
                // surname.
                let is_null = !quoted && ["null", "~"].contains(&&*text);
                Kind::Text { text: if is_null { "".into() } else { text }, quoted }
            }
            // The event that starts a list has an empty span, unless the list starts with `[`.
            Event::SequenceStart(0, None) => self.list(!span.is_empty(), depth)?,
            Event::MappingStart(0, None) => self.map(depth)?,
            _ => return Err(mistakes::anchor_or_tag(self.text, at)),
        };
        Ok(Node { at, kind })
    }

    fn list(&mut self, bracketed: bool, depth: usize) -> Parsed<Kind<'a>> {
        let mut entries = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => return Ok(Kind::List { entries, bracketed }),
                (event, span) => entries.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Parsed<Kind<'a>> {
        let mut pairs = Vec::with_capacity(16);
        loop {
            let key = match self.next()? {
                (Event::MappingEnd, _) => return Ok(Kind::Map(pairs)),
                (event, span) => self.node(event, span, depth + 1)?,
            };
            let Kind::Text { text, .. } = key.kind else {
                let remedy = "if the brackets are part of the text, put the whole value in quotes";
                return Err((key.at, Refusal::new("a key must be plain text", remedy)));
            };
            let (event, span) = self.next()?;
            pairs.push(Pair { key: text, at: key.at, value: self.node(event, span, depth + 1)? });
        }
    }
}
