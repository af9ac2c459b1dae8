//! Qualified Dublin Core, in the form that CONTENTdm serves and DPLA's hubs read.

use super::dublin_core::{self, Added, write_element};
use super::{Writer, files};
use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::{Key, Settings};

pub(super) const WRITER: Writer = Writer { needs: &[], write };

const START: &str = concat!(
    r#"<oai_qdc:qualifieddc xmlns:oai_qdc="http://worldcat.org/xmlschemas/qdc-1.0/""#,
    r#" xmlns:dc="http://purl.org/dc/elements/1.1/""#,
    r#" xmlns:dcterms="http://purl.org/dc/terms/""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://worldcat.org/xmlschemas/qdc-1.0/"#,
    r#" http://worldcat.org/xmlschemas/qdc/1.0/qdc-1.0.xsd">"#,
);

fn write(item: &DigitalObject, settings: &Settings, xml: &mut Xml) -> Result<(), Refusal> {
    let mut added = dublin_core::additions(item, settings, Key::BibliographicCitation);
    // DPLA's hubs take the first `isReferencedBy` for the IIIF manifest.
    added.extend(files::manifest(item, settings).map(|url| Added::first(Key::IsReferencedBy, url)));
    xml.raw(START);
    dublin_core::each_value(item, added, |key, lang, text| write_element(xml, key, lang, text));
    xml.close("oai_qdc:qualifieddc");
    Ok(())
}
