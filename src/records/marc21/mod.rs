//! MARC 21 in XML, for library catalogues.

mod crosswalk;
mod fixed;

use std::borrow::Cow;

use super::Writer;
use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::Settings;

pub(super) const WRITER: Writer = Writer { needs: &[], write };

const START: &str = concat!(
    r#"<record xmlns="http://www.loc.gov/MARC21/slim""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://www.loc.gov/MARC21/slim"#,
    r#" http://www.loc.gov/standards/marcxml/schema/MARC21slim.xsd">"#,
);

/// A field of binary MARC, which catalogues convert to, holds 9,999 bytes.
const MOST_BYTES_IN_A_NOTE: usize = 9000;

struct Field<'a> {
    /// The three digits of the tag, followed by the two indicators, such as `24500`.
    tag: &'static str,
    subfields: Vec<(&'static str, Cow<'a, str>)>,
}

impl<'a> Field<'a> {
    fn new(tag: &'static str, code: &'static str, text: impl Into<Cow<'a, str>>) -> Self {
        Self { tag, subfields: Vec::new() }.and(code, text)
    }

    /// Adds a subfield, unless it is empty.
    fn and(mut self, code: &'static str, text: impl Into<Cow<'a, str>>) -> Self {
        self.subfields.extend(Some((code, text.into())).filter(|(_, text)| !text.is_empty()));
        self
    }

    /// A note (a field 5XX) that is too long is split over several fields.
    fn write(&self, xml: &mut Xml) {
        match &self.subfields[..] {
            [] => {}
            [(code, text)] if self.tag.starts_with('5') => {
                let mut rest: &str = text;
                while rest.len() > MOST_BYTES_IN_A_NOTE {
                    let most = rest.floor_char_boundary(MOST_BYTES_IN_A_NOTE);
                    let end = rest[..most].rfind(char::is_whitespace).unwrap_or(most);
                    write_field(xml, self.tag, &[(code, rest[..end].into())]);
                    rest = rest[end..].trim_start();
                }
                write_field(xml, self.tag, &[(code, rest.into())]);
            }
            subfields => write_field(xml, self.tag, subfields),
        }
    }
}

fn write_field(xml: &mut Xml, tag: &str, subfields: &[(&str, Cow<str>)]) {
    xml.open("datafield", &[("tag", &tag[..3]), ("ind1", &tag[3..4]), ("ind2", &tag[4..])]);
    for (code, text) in subfields {
        xml.open("subfield", &[("code", code)]);
        // MARC has no line breaks or tabs.
        for (index, line) in text.split(['\n', '\t']).filter(|line| !line.is_empty()).enumerate() {
            xml.raw(if index == 0 { "" } else { " " }).text(line);
        }
        xml.close("subfield");
    }
    xml.close("datafield");
}

fn write(item: &DigitalObject, settings: &Settings, xml: &mut Xml) -> Result<(), Refusal> {
    xml.raw(START).element("leader", &[], &fixed::leader(item));
    xml.element("controlfield", &[("tag", "001")], item.identifier.as_str());
    xml.element("controlfield", &[("tag", "008")], &fixed::general_information(item));
    let mut fields = crosswalk::fields(item, settings);
    fields.sort_by_key(|field| &field.tag[..3]);
    fields.iter().for_each(|field| field.write(xml));
    xml.close("record");
    Ok(())
}
