//! Users' text on its way into HTML.

use linkify::{LinkFinder, LinkKind};

use crate::model::terms::links::is_web;

/// The text in pieces, each with whether it is a web address. `None` if it has no such address.
pub fn split_at_links(text: &str) -> Option<Vec<(&str, bool)>> {
    text.contains("://").then(|| {
        let spans = LinkFinder::new().kinds(&[LinkKind::Url]).spans(text);
        spans.map(|span| (span.as_str(), span.kind().is_some() && is_web(span.as_str()))).collect()
    })
}

/// JSON that can stand in a `<script>`: nothing in it can end the element or start a comment.
pub fn script_json(data: &impl serde::Serialize) -> String {
    let mut json = Vec::with_capacity(1024);
    let json =
        serde_json::to_writer(&mut json, data).ok().and_then(|()| String::from_utf8(json).ok());
    let json = json.unwrap_or_default();
    if json.contains('<') { json.replace('<', "\\u003c") } else { json }
}
