//! What a handler is given, and the ways in which it answers.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, RANGE};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse, Redirect};
use minijinja::{Value, context};

use super::guards::FILE_POLICY;
use super::live_preview::{self, Preparation};
use super::workspace::{Workspace, Writing};
use super::{Editor, Fields, Response, Snapshot, lock, templates, url, words};
use crate::archive::changes;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, IoContext, Result};
use crate::base::{folder, local_server};

/// The banner on every page names no more of the files that have errors.
const MOST_FILES_IN_BANNER: usize = 3;

pub struct Request {
    pub editor: Editor,
    pub query: Fields,
    /// This is empty unless the request is a POST.
    pub form: Fields,
    pub(super) workspace: Arc<Workspace>,
    pub(super) head: Parts,
    /// Present while a posted form is handled. No other request may write.
    pub(super) writing: Option<Writing>,
    /// The number of edits by other programs. It is read before the handler reads anything, so that
    /// an edit made meanwhile still marks the page as out of date.
    outside_edits: u64,
}

pub(super) struct Notice {
    text: String,
    /// The change that its Undo button takes back. Empty if it has no such button.
    change: String,
}

impl Request {
    pub(super) fn new(editor: Editor, head: Parts) -> Self {
        let query = Fields::parse(head.uri.query().unwrap_or_default().as_bytes());
        let workspace = editor.workspace();
        let outside_edits = workspace.outside_edits();
        Self {
            editor,
            query,
            form: Fields::default(),
            workspace,
            head,
            writing: None,
            outside_edits,
        }
    }

    /// The archive's folder, as an absolute path.
    pub fn root(&self) -> &Path {
        &self.workspace.root
    }

    /// A path as the editor shows it and sends it: `items/box1/3.yaml`.
    pub fn relative(&self, path: &Path) -> String {
        folder::relative(self.root(), path)
    }

    pub fn snapshot(&self) -> Result<Arc<Snapshot>> {
        if let Some(writing) = &self.writing {
            writing.note_writes();
        }
        self.workspace.snapshot()
    }

    /// What the next build would publish. It is worked out in the background, and this waits for
    /// it no longer than `timeout`.
    pub fn prepared(&self, timeout: Duration) -> Result<Preparation> {
        Ok(live_preview::prepared(&self.editor, &self.snapshot()?, timeout))
    }

    pub fn render(&self, template: &str, values: Value) -> Result<Response> {
        let html =
            templates::render(template, context! { ..values, ..self.values_of_every_page() })?;
        Ok(Html(html).into_response())
    }

    /// Shows a form again, with what was typed and could not be saved.
    pub fn refuse(&self, template: &str, values: Value) -> Result<Response> {
        let page = self.render(template, context! { is_refused => true, ..values })?;
        Ok((StatusCode::UNPROCESSABLE_ENTITY, page).into_response())
    }

    /// The page at `url` shows the notice, unless that is empty.
    pub fn redirect(&self, url: &str, notice: &str) -> Result<Response> {
        self.redirect_with_undo(url, notice, "")
    }

    /// The notice gets an Undo button for `change`. Since `url` may come from a form's field, any
    /// address outside the editor is replaced by the first page.
    pub fn redirect_with_undo(&self, url: &str, notice: &str, change: &str) -> Result<Response> {
        let notice = Notice { text: notice.to_owned(), change: change.to_owned() };
        *lock(&self.editor.0.notice) = Some(notice).filter(|notice| !notice.text.is_empty());
        let is_own = url.starts_with('/')
            && !url[1..].starts_with(['/', '\\'])
            && !url.contains(char::is_control);
        Ok(Redirect::to(if is_own { url } else { "/" }).into_response())
    }

    /// Sends one of the archive's files in a sandbox, so that no script in it can act as the
    /// editor.
    pub fn send_file(&self, path: &Path, content_type: &str) -> Result<Response> {
        let range = self.head.headers.get(RANGE).and_then(|range| range.to_str().ok());
        let file = local_server::send_file(path, range).when("read", path)?;
        let headers = [(CONTENT_TYPE, content_type), (CONTENT_SECURITY_POLICY, FILE_POLICY)];
        Ok((headers, file).into_response())
    }

    /// Prepares diagnostics for the macro `diagnostics` in macros.html.
    pub fn diagnostics<'a>(&self, list: impl IntoIterator<Item = &'a Diagnostic>) -> Value {
        let describe = |diagnostic: &Diagnostic| {
            let path = self.relative(&diagnostic.path);
            context! {
                url => self.source_url(&path),
                path,
                line => diagnostic.position.line,
                column => diagnostic.position.column,
                is_error => diagnostic.is_error(),
                cause => &diagnostic.cause,
                remedy => &diagnostic.remedy,
            }
        };
        list.into_iter().map(describe).collect()
    }

    /// Prepares an error for the macro `failure` in macros.html.
    pub fn explain(&self, error: &Error) -> Value {
        let (message, faults) = match error {
            Error::Faults(faults) => (words::plain("editor_faults"), faults.as_slice()),
            other => (other.to_string(), &[][..]),
        };
        let errors = faults.iter().filter(|fault| fault.is_error());
        context! { message, diagnostics => self.diagnostics(errors) }
    }

    /// Where the file's text can be fixed, if the editor may change it.
    fn source_url(&self, path: &str) -> Option<String> {
        changes::inside(self.root(), path).ok().map(|_| url("/source", &[("path", path)]))
    }

    fn values_of_every_page(&self) -> Value {
        let snapshot = self.snapshot().ok();
        let broken = snapshot.as_ref().map(|it| it.files_with_errors()).unwrap_or_default();
        let link = |path: &String| context! { path, url => self.source_url(path) };
        let editor = self.editor.clone();
        // The notice is shown once. Only base.html calls this, so a fragment that a script fetches
        // does not use it up.
        let take_notice = move || {
            let notice = lock(&editor.0.notice).take();
            Value::from(notice.map(|Notice { text, change }| context! { text, change }))
        };
        context! {
            archive_name => snapshot.as_ref().map(|snapshot| snapshot.settings.name.as_str()),
            has_archive => self.editor.has_archive(),
            preview_url => self.editor.0.preview_url.as_str(),
            form_token => &self.editor.0.secrets.form_token,
            here => self.head.uri.path_and_query().map(|here| here.as_str()),
            frame => context! {
                path => self.head.uri.path(),
                may_refresh => self.head.method == Method::GET,
                outside_edits => self.outside_edits,
                broken_count => broken.len(),
                broken => broken.iter().take(MOST_FILES_IN_BANNER).map(link).collect::<Value>(),
                take_notice => Value::from_function(take_notice),
            },
        }
    }
}
