//! Simple Dublin Core, which every repository offers.

use super::Writer;
use super::dublin_core::{self, Added, write_element};
use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::terms::eu_repo;
use crate::model::{Aggregator, Key, Settings};

pub(super) const WRITER: Writer = Writer { needs: &[], write };

/// The start tag of a record, and of a description in the same format.
pub const START: &str = concat!(
    r#"<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/""#,
    r#" xmlns:dc="http://purl.org/dc/elements/1.1/""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/oai_dc/"#,
    r#" http://www.openarchives.org/OAI/2.0/oai_dc.xsd">"#,
);

fn write(item: &DigitalObject, settings: &Settings, xml: &mut Xml) -> Result<(), Refusal> {
    // Journals' own systems give the citation as a source, so that is where harvesters look.
    let mut added = dublin_core::additions(item, settings, Key::Source);
    if settings.aggregators.contains(&Aggregator::Openaire) {
        // OpenAIRE reads only the first type, so ours goes first. It takes the first date for that
        // of the work, so an embargo's end goes last.
        added.extend(eu_repo::implied(item).into_iter().map(|(element, term)| match element {
            Key::Date => Added::last(element, term),
            _ => Added::first(element, term),
        }));
    }
    xml.raw(START);
    dublin_core::each_value(item, added, |key, lang, text| {
        if let Some(element) = key.element() {
            write_element(xml, element, lang, text);
        }
    });
    xml.close("oai_dc:dc");
    Ok(())
}
