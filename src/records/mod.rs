//! The metadata formats. A format is one file here, its name in `model::format`, and a line in
//! [`writer`].

mod dublin_core;
pub mod edm;
pub mod files;
mod marc21;
mod mods;
pub mod oai_dc;
pub mod oai_openaire;
mod oai_qdc;
mod rendered;

pub use rendered::{FormatRecords, Metadata, Rendered, Summary};

use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::format::BuiltIn;
use crate::model::oai::Prefix;
use crate::model::{Format, Key, Settings};

struct Writer {
    needs: &'static [Need],
    /// Writes an item's metadata element, or says what the item lacks for it.
    write: fn(&DigitalObject, &Settings, &mut Xml) -> Result<(), Refusal>,
}

fn writer(format: BuiltIn) -> Writer {
    match format {
        BuiltIn::OaiDc => oai_dc::WRITER,
        BuiltIn::OaiQdc => oai_qdc::WRITER,
        BuiltIn::Mods => mods::WRITER,
        BuiltIn::OaiOpenaire => oai_openaire::WRITER,
        BuiltIn::Edm => edm::WRITER,
        BuiltIn::Marc21 | BuiltIn::MarcXml => marc21::WRITER,
    }
}

/// Appends the element that goes inside `<metadata>`. If the item is refused, `xml` may be left
/// with part of a record, which the caller must discard.
pub fn write(
    format: &Format,
    item: &DigitalObject,
    settings: &Settings,
    xml: &mut Xml,
) -> Result<(), Refusal> {
    match format.built_in {
        Some(format) => (writer(format).write)(item, settings, xml),
        None => write_own(&format.name.prefix, item, xml),
    }
}

/// What an item must have to be offered in a built-in format.
pub fn needs(format: &Format) -> &'static [Need] {
    format.built_in.map_or(&[], |format| writer(format).needs)
}

fn write_own(prefix: &Prefix, item: &DigitalObject, xml: &mut Xml) -> Result<(), Refusal> {
    let Some((_, record)) = item.own_records.iter().find(|(own, _)| own == prefix) else {
        let cause = format!("the item has no file in the format `{prefix}`");
        let stem = item.path.file_stem().unwrap_or_default().to_string_lossy();
        return Err(Refusal::new(cause, format!("put {stem}.{prefix}.xml beside it")));
    };
    xml.raw(record);
    Ok(())
}

/// Something without which an item is not offered in a format.
#[derive(Debug)]
pub struct Need {
    /// What `check` calls the rule.
    pub name: &'static str,
    /// The element whose value is wrong, if the item has one.
    pub about: Option<Key>,
    pub is_met: fn(&DigitalObject) -> bool,
    pub cause: &'static str,
    pub remedy: &'static str,
}

impl Need {
    fn refusal(&self) -> Refusal {
        Refusal::new(self.cause, self.remedy)
    }

    fn check(&self, item: &DigitalObject) -> Result<(), Refusal> {
        if (self.is_met)(item) { Ok(()) } else { Err(self.refusal()) }
    }
}

/// Writes an element around its members, or nothing if there are none.
fn write_group<T>(
    xml: &mut Xml,
    name: &str,
    members: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut Xml, T),
) {
    let mut members = members.peekable();
    if members.peek().is_some() {
        xml.open(name, &[]);
        members.for_each(|member| write(xml, member));
        xml.close(name);
    }
}
