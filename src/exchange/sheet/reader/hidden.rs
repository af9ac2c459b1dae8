//! Finds the hidden rows and columns of an xlsx workbook, which calamine does not report.

use std::collections::HashMap;
use std::io::{BufReader, Read, Seek};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::grid::HiddenParts;
use super::{attribute, damaged};
use crate::base::diagnostic::Refusal;

/// By the names of the tabs.
pub fn by_tab(
    mut book: ZipArchive<impl Read + Seek>,
) -> Result<HashMap<String, HiddenParts>, Refusal> {
    let (mut tabs, mut parts) = (Vec::new(), HashMap::new());
    each_tag(&mut book, "workbook.xml", |name, tag| {
        // The prefix of the relationship's id may be any.
        let id = tag.attributes().flatten().find(|it| it.key.0.ends_with(":id"));
        let id = id.and_then(|id| attribute(tag, id.key.0));
        tabs.extend(attribute(tag, "name").zip(id).filter(|_| name == "sheet"));
    })?;
    each_tag(&mut book, "workbook.xml.rels", |_, tag| {
        parts.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
    })?;
    let known = tabs.into_iter().filter_map(|(tab, id)| Some((tab, parts.get(&id)?)));
    known.map(|(tab, part)| Ok((tab, of_tab(&mut book, part)?))).collect()
}

fn of_tab(book: &mut ZipArchive<impl Read + Seek>, part: &str) -> Result<HiddenParts, Refusal> {
    let (mut hidden, mut row) = (HiddenParts::default(), 0_usize);
    each_tag(book, part, |name, tag| {
        let number = |name| attribute(tag, name)?.parse::<usize>().ok();
        let is_hidden = |size| {
            attribute(tag, "hidden").is_some_and(|flag| flag == "1" || flag == "true")
                || attribute(tag, size).is_some_and(|size| size.parse() == Ok(0.0))
        };
        if name == "row" {
            row = number("r").unwrap_or(row.saturating_add(1));
            hidden.rows.extend(is_hidden("ht").then_some(row..=row));
        } else if name == "col" && is_hidden("width") {
            let index = |name| number(name)?.checked_sub(1);
            hidden.columns.extend(index("min").zip(index("max")).map(|(first, last)| first..=last));
        }
    })?;
    Ok(hidden)
}

/// Calls `visit` for each start tag in the zip entry whose path ends with `path`. It gets the tag's
/// name without a prefix.
fn each_tag(
    book: &mut ZipArchive<impl Read + Seek>,
    path: &str,
    mut visit: impl FnMut(&str, &BytesStart),
) -> Result<(), Refusal> {
    let end = format!("/{}", path.trim_start_matches('/')).to_lowercase();
    let is_it = |name: &str| format!("/{name}").replace('\\', "/").to_lowercase().ends_with(&end);
    let index = book.file_names().position(|name| name.is_ok_and(|name| is_it(&name)));
    let part = book.by_index(index.ok_or_else(|| damaged(format!("it lacks {path}")))?);
    let (mut reader, mut buffer) =
        (Reader::from_reader(BufReader::new(part.map_err(damaged)?)), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => {
                visit(tag.name().0.rsplit(':').next().unwrap_or_default(), &tag);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
