//! Checks one XML file, and writes it anew so that it can stand inside a response.

use std::path::Path;

use quick_xml::escape::{escape, partial_escape};
use roxmltree::{Document, Node, ParsingOptions};

use super::limits;
use super::limits::Fault;
use crate::base::diagnostic::{Diagnostic, Position, Refusal};
use crate::base::xml::Xml;
use crate::model::oai::{FormatName, XSI_NAMESPACE};

/// Harvesters built on libxml2 refuse a whole response that is 256 elements deep.
const MOST_DEPTH: usize = 100;

/// The root element of `text`, without comments, CDATA, processing instructions or entities.
pub fn rewrite(text: &str, path: &Path, format: &FormatName) -> Result<String, Diagnostic> {
    let placed = |(offset, refusal): Fault| refusal.at(path, Position::of_offset(text, offset));
    limits::check(text).map_err(placed)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let at = Position { line: error.pos().row, column: error.pos().col };
        let remedy = "fix it, or export it again; in text, write & as &amp; and < as &lt;";
        Diagnostic::error(path, at, format!("the file is not well-formed XML: {error}"), remedy)
    })?;
    let root = document.root_element();
    check_namespace(root, format).map_err(placed)?;
    let mut xml = Xml::default();
    write_element(&mut xml, root, format, 1).map_err(placed)?;
    Ok(xml.into_string())
}

fn check_namespace(root: Node, format: &FormatName) -> Result<(), Fault> {
    let FormatName { prefix, namespace, .. } = format;
    let found = match root.tag_name().namespace() {
        Some(found) if found == namespace => return Ok(()),
        None | Some("") => "no namespace".to_owned(),
        Some(found) => format!("the namespace {found}"),
    };
    let cause = format!("the root element has {found}, but `{prefix}` has {namespace}");
    let remedy = format!("give it xmlns=\"{namespace}\", or correct `namespace` in oaigen.yaml");
    Err((root.range().start, Refusal::new(cause, remedy)))
}

fn write_element(
    xml: &mut Xml,
    element: Node,
    format: &FormatName,
    depth: usize,
) -> Result<(), Fault> {
    let start = element.range().start;
    if depth > MOST_DEPTH {
        let cause = format!("elements are nested more than {MOST_DEPTH} deep here");
        return Err((start, Refusal::new(cause, "make the record flatter")));
    }
    let name = name_at(element, start + 1);
    xml.raw("<").raw(name);
    write_namespaces(xml, element);
    for attribute in element.attributes() {
        write_attribute(xml, name_at(element, attribute.range().start), attribute.value());
    }
    if depth == 1 {
        complete_root(xml, element, format);
    }
    xml.raw(">");
    for child in element.children() {
        if child.is_element() {
            write_element(xml, child, format, depth + 1)?;
        } else if child.is_text() {
            xml.raw(&partial_escape(child.text().unwrap_or_default()));
        }
    }
    xml.close(name);
    Ok(())
}

/// The name that starts at `offset`, with the prefix that the parser does not keep.
fn name_at<'input>(node: Node<'_, 'input>, offset: usize) -> &'input str {
    let mut parts =
        node.document().input_text()[offset..].split([' ', '\t', '\r', '\n', '/', '>', '=']);
    parts.next().unwrap_or_default()
}

/// Declares each namespace that the parent does not. Even one that no name uses is kept, because a
/// value such as that of `xsi:type` may use its prefix.
fn write_namespaces(xml: &mut Xml, element: Node) {
    let parent = element.parent_element();
    if parent.is_some_and(|parent| parent.namespaces().eq(element.namespaces())) {
        return;
    }
    for namespace in element.namespaces() {
        let inherited = parent.and_then(|parent| parent.lookup_namespace_uri(namespace.name()));
        if inherited != Some(namespace.uri()) {
            let name = namespace.name().map_or("xmlns".to_owned(), |name| format!("xmlns:{name}"));
            write_attribute(xml, &name, namespace.uri());
        }
    }
}

fn complete_root(xml: &mut Xml, root: Node, format: &FormatName) {
    // Names without a prefix would otherwise fall into the namespace of the response.
    if root.default_namespace().is_none() {
        xml.attribute("xmlns", "");
    }
    // The protocol wants every record to name its schema.
    if !root.has_attribute((XSI_NAMESPACE, "schemaLocation")) {
        let mut prefix = "xsi".to_owned();
        while root.lookup_namespace_uri(Some(&prefix)).is_some_and(|uri| uri != XSI_NAMESPACE) {
            prefix.push('_');
        }
        if root.lookup_namespace_uri(Some(&prefix)).is_none() {
            xml.attribute(&format!("xmlns:{prefix}"), XSI_NAMESPACE);
        }
        let location = format!("{} {}", format.namespace, format.schema);
        xml.attribute(&format!("{prefix}:schemaLocation"), &location);
    }
}

fn write_attribute(xml: &mut Xml, name: &str, value: &str) {
    // A parser would read these two as spaces.
    let value = escape(value).replace('\n', "&#10;").replace('\t', "&#9;");
    xml.raw(" ").raw(name).raw("=\"").raw(&value).raw("\"");
}
