//! Reads ALTO, the XML that text recognition makes. It has its words in attributes.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

/// `None` if the text is not ALTO. A file that is damaged or cut short is read up to the fault.
pub fn words(xml: &str) -> Option<String> {
    let mut reader = Reader::from_str(xml);
    let mut elements = std::iter::from_fn(|| {
        loop {
            match reader.read_event().ok()? {
                Event::Start(element) | Event::Empty(element) => return Some(element),
                Event::Eof => return None,
                _ => {}
            }
        }
    });
    elements.next().filter(|root| root.local_name().as_ref() == "alto")?;
    let mut words = String::new();
    for element in elements {
        match element.local_name().as_ref() {
            "TextBlock" | "TextLine" => words.push('\n'),
            "String" => {
                if !words.ends_with('\n') {
                    words.push(' ');
                }
                words.push_str(&attribute(&element, "CONTENT").unwrap_or_default());
                if attribute(&element, "SUBS_TYPE").is_some_and(|kind| kind == "HypPart1") {
                    end_with_hyphen(&mut words);
                }
            }
            "HYP" => end_with_hyphen(&mut words),
            _ => {}
        }
    }
    Some(words)
}

/// ALTO has three ways to mark a hyphenated word, and a file may use them all at once. The word
/// gets only one hyphen.
fn end_with_hyphen(words: &mut String) {
    if words.ends_with(char::is_alphanumeric) {
        words.push('-');
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let attribute = element.try_get_attribute(name).ok()??;
    Some(html_escape::decode_html_entities(&attribute.value).into_owned())
}
