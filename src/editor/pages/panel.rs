//! The panel of the Item screen, which shows one page of the item and a menu of the others.

use std::sync::OnceLock;

use minijinja::{Value, context};

use super::link_to;
use crate::archive::pages::{self, Page, Pages};
use crate::archive::policy::Reason;
use crate::archive::{Target, changes};
use crate::base::error::{Error, Result};
use crate::editor::{Entry, Request, Response, Snapshot, words};
use crate::media::{self, Cache, Role, Store};
use crate::model::{Detail, LocalFile};

/// How many of the other items that share a scan are named.
const MOST_SHARERS: usize = 3;

/// The context of item-pages.html. It opens at the page that the address names.
pub fn panel(request: &Request, path: &str) -> Result<Value> {
    let number: usize = request.query.text("page").parse().unwrap_or(1);
    at_page(request, path, number.saturating_sub(1))
}

/// The panel alone, for turning a page.
pub(super) fn show(request: &Request) -> Result<Response> {
    let pages = panel(request, request.query.text("path"))?;
    request.render("item-pages.html", context! { pages })
}

pub(super) fn at_page(request: &Request, path: &str, index: usize) -> Result<Value> {
    let snapshot = request.snapshot()?;
    let Some(entry) = snapshot.entry(path) else {
        return Ok(context! { is_new => path.is_empty() });
    };
    let pages = match Pages::read(entry, &snapshot.files, &snapshot.settings) {
        Err(Error::Faults(_)) => return Ok(context! { is_new => false }),
        pages => pages?,
    };
    let index = index.min(pages.list.len().saturating_sub(1));
    let page = pages.list.get(index).map(|page| shown_page(&snapshot, entry, page));
    Ok(context! {
        path,
        version => pages.version.to_string(),
        number => index + 1,
        list => Value::from_iter(pages.list.iter().map(listed_page)),
        page,
        thumbnail => pages.thumbnail.as_ref().map(listed_page),
    })
}

fn listed_page(page: &Page) -> Value {
    let media_type = page.file.as_ref().and_then(|file| mime_guess::from_path(&file.path).first());
    context! {
        name => page.value.text.as_str(),
        label => page.value.detail(Detail::Label).unwrap_or_default(),
        file => page.file.as_ref().map(|file| file.path.as_str()),
        kind => media_type.as_ref().map(|media_type| media_type.type_().as_str()),
        is_elsewhere => page.file.is_none() && page.value.text.contains("://"),
    }
}

fn shown_page(snapshot: &Snapshot, entry: &Entry, page: &Page) -> Value {
    let sharers = snapshot.items.iter().filter(|other| {
        page.file.as_ref().is_some_and(|file| pages::uses(other, file)) && other.path != entry.path
    });
    let typed = page.typed_transcript(&snapshot.root);
    context! {
        about => listed_page(page),
        alt => page.value.detail(Detail::Alt).unwrap_or_default(),
        is_inherited => page.is_inherited,
        sharers => Value::from_iter(sharers.take(MOST_SHARERS).map(link_to)),
        holds => Value::from_iter(page.files().filter_map(|file| why_held_back(snapshot, entry, file))),
        transcript_name => page.value.detail(Detail::Transcript),
        transcript_file => page.transcript.as_ref().map(|file| file.path.as_str()),
        transcript => typed.map(|(text, version)| context! { text, version => version.to_string() }),
    }
}

/// Why the policy holds back this file of an item whose description is public.
fn why_held_back(snapshot: &Snapshot, entry: &Entry, file: &LocalFile) -> Option<Value> {
    let name = pages::name_of(file);
    entry.reasons.iter().find_map(|reason| match reason {
        Reason::Closed { statement, until } => Some(context! {
            kind => "closed",
            name,
            statement => statement.as_str(),
            until => until.map(|day| day.to_string()),
        }),
        Reason::SameFile { path, .. } if *path != file.path => None,
        Reason::SameFile { owner: Some(owner), .. } => {
            let owner = snapshot.items.iter().find(|other| other.identifier == *owner);
            Some(context! { kind => "same_file", name, owner => link_to(owner?) })
        }
        Reason::SameFile { .. } | Reason::ClosedEarlier => {
            Some(context! { kind => "earlier", name })
        }
        _ => None,
    })
}

/// Facts about files, cached by the last build and by earlier calls of [`inspect`].
#[derive(Default)]
struct KnownFiles(OnceLock<Store>);

/// Says what a build will make of a file. That can take seconds, so the panel asks for it later.
pub(super) fn inspect(request: &Request) -> Result<Response> {
    let (snapshot, path) = (request.snapshot()?, request.query.text("file"));
    changes::inside(request.root(), path)?;
    let Ok(Target::File(file)) = snapshot.files.find(path) else {
        return Err(Error::Usage(words::filled("pages_missing", context! { name => path })));
    };
    let role = match request.query.text("role") {
        "transcript" => Role::Transcript,
        "thumbnail" => Role::Thumbnail,
        _ => Role::File,
    };
    let known = request.editor.state::<KnownFiles>();
    let store = known.0.get_or_init(|| Store::open(request.root(), Cache::ReadOnly));
    let inspection = media::inspect(request.root(), file, role, &snapshot.settings, store)?;
    let notice = inspection.notice.map(|it| context! { cause => it.cause, remedy => it.remedy });
    let pictures = if role == Role::File { inspection.pictures } else { 0 };
    let context =
        context! { file => path, pictures, finding => notice, setting => inspection.setting };
    request.render("pages-file.html", context)
}
