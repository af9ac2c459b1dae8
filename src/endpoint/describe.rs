//! What the repository says of itself: Identify, its sets and its formats.

use crate::base::xml::Xml;
use crate::ledger::Ledger;
use crate::model::Settings;
use crate::model::oai::{FormatName, NAMESPACE as OAI, XSI_NAMESPACE};
use crate::records::oai_dc;

/// The fields of Identify that differ between an endpoint and a Static Repository file.
pub struct IdentifyFields<'a> {
    pub base_url: &'a str,
    pub earliest: &'a str,
    pub deleted_record: &'a str,
    pub granularity: &'a str,
}

/// Writes the elements that every Identify has. `prefix` is their namespace prefix, such as `oai:`.
pub fn identity(settings: &Settings, fields: &IdentifyFields, prefix: &str, xml: &mut Xml) {
    let emails = settings.admin_emails.iter().map(|email| ("adminEmail", email.as_str()));
    let start = [
        ("repositoryName", settings.name.as_str()),
        ("baseURL", fields.base_url),
        ("protocolVersion", "2.0"),
    ];
    let end = [
        ("earliestDatestamp", fields.earliest),
        ("deletedRecord", fields.deleted_record),
        ("granularity", fields.granularity),
    ];
    for (name, text) in start.into_iter().chain(emails).chain(end) {
        xml.element(&format!("{prefix}{name}"), &[], text);
    }
}

pub fn identify(settings: &Settings, ledger: &Ledger) -> Xml {
    let mut xml = Xml::default();
    let fields = IdentifyFields {
        base_url: settings.base_url.as_str(),
        earliest: &ledger.earliest_stamp().to_string(),
        deleted_record: "persistent",
        granularity: "YYYY-MM-DDThh:mm:ssZ",
    };
    identity(settings, &fields, "", &mut xml);

    // Identify may declare the `oai-identifier` scheme only if every identifier follows it.
    let scheme = format!("oai:{}:", settings.repository_id);
    let follows = |text: &str| {
        text.len() > scheme.len()
            && text.starts_with(&scheme)
            && text.is_ascii()
            && !text.contains(['#', '^', '`', '{', '|', '}'])
    };
    let identifiers = || ledger.entries.iter().map(|entry| entry.identifier.as_str());
    if let Some(sample) = identifiers().next().filter(|_| identifiers().all(follows)) {
        description(&mut xml, "oai-identifier", "oai-identifier", |xml| {
            xml.element("scheme", &[], "oai").element(
                "repositoryIdentifier",
                &[],
                &settings.repository_id,
            );
            xml.element("delimiter", &[], ":").element("sampleIdentifier", &[], sample);
        });
    }
    if let Some(text) = &settings.description {
        in_dublin_core(&mut xml, "description", text);
    }
    if let Some(rights) = &settings.metadata_rights {
        xml.open("description", &[]);
        let applies_to = format!("{OAI}entity#metadata");
        container(&mut xml, "rightsManifest", "rights/", &[("appliesTo", &applies_to)]);
        xml.open("rights", &[]).empty("rightsReference", &[("ref", rights.as_str())]);
        xml.close("rights").close("rightsManifest").close("description");
    }
    if !settings.friends.is_empty() {
        description(&mut xml, "friends", "friends/", |xml| {
            for friend in &settings.friends {
                xml.element("baseURL", &[], friend.as_str());
            }
        });
    }
    xml
}

fn description(xml: &mut Xml, name: &str, namespace: &str, content: impl Fn(&mut Xml)) {
    container(xml.open("description", &[]), name, namespace, &[]);
    content(xml);
    xml.close(name).close("description");
}

/// Opens one of the containers that the protocol's guidelines define.
fn container(xml: &mut Xml, name: &str, namespace: &str, more: &[(&str, &str)]) {
    let namespace = format!("{OAI}{namespace}");
    let location = format!("{namespace} {OAI}{name}.xsd");
    let attributes =
        [("xmlns", &*namespace), ("xmlns:xsi", XSI_NAMESPACE), ("xsi:schemaLocation", &location)];
    xml.open(name, &[&attributes[..], more].concat());
}

fn in_dublin_core(xml: &mut Xml, wrapper: &str, text: &str) {
    xml.open(wrapper, &[]).raw(oai_dc::START).element("dc:description", &[], text);
    xml.close("oai_dc:dc").close(wrapper);
}

pub fn sets(settings: &Settings, ledger: &Ledger) -> Xml {
    let mut xml = Xml::default();
    for (spec, name) in &ledger.sets {
        let declared = settings.sets.get(spec);
        xml.open("set", &[]).element("setSpec", &[], spec.as_str());
        xml.element("setName", &[], declared.map_or(name, |set| &set.name));
        if let Some(text) = declared.and_then(|set| set.description.as_ref()) {
            in_dublin_core(&mut xml, "setDescription", text);
        }
        xml.close("set").raw("\n");
    }
    xml
}

/// `prefix` is the namespace prefix of the elements, such as `oai:`.
pub fn formats<'a>(formats: impl Iterator<Item = &'a FormatName>, prefix: &str) -> Xml {
    let mut xml = Xml::default();
    let name = |name: &str| format!("{prefix}{name}");
    for format in formats {
        xml.open(&name("metadataFormat"), &[]).element(
            &name("metadataPrefix"),
            &[],
            format.prefix.as_str(),
        );
        xml.element(&name("schema"), &[], &format.schema).element(
            &name("metadataNamespace"),
            &[],
            &format.namespace,
        );
        xml.close(&name("metadataFormat"));
    }
    xml
}
