//! Only the person who started the editor gets in.

use std::collections::BTreeSet;

use super::client::{Editor, Reply, send};
use crate::support::{Archive, assert_has};

const NEW_ITEM: &str = "items/new.yaml";
const MARKUP: &str = "\"'><script>alert(1)</script>";

fn with_a_draft() -> Archive {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: Not ready yet\nstatus: draft\n");
    archive
}

/// A form that writes [`NEW_ITEM`] if it is let through.
fn form(token: &str) -> String {
    format!("token={token}&path={NEW_ITEM}&version=&text=title:+New")
}

#[track_caller]
fn assert_refused(reply: &Reply, editor: &Editor) {
    assert_eq!(reply.status, 403, "{}", reply.text);
    assert_eq!(reply.header("set-cookie"), "");
    for secret in ["Test archive", &editor.token] {
        assert!(!reply.text.contains(secret), "{}", reply.text);
    }
}

/// Neither a page nor a form that is otherwise right gets through with this header.
#[track_caller]
fn assert_header_is_refused(editor: &Editor, archive: &Archive, header: (&str, &str)) {
    assert_refused(&editor.send("GET", "/", &[header], &[]), editor);
    assert_refused(
        &editor.send("POST", "/source", &[header], form(&editor.token).as_bytes()),
        editor,
    );
    assert!(!archive.path(NEW_ITEM).exists());
}

#[test]
fn the_editor_and_its_preview_listen_only_on_loopback() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    // Each address is the one that the system gives for the socket.
    assert!(editor.address.starts_with("http://127.0.0.1:"));
    assert!(editor.preview_url().starts_with("http://127.0.0.1:"));
}

#[test]
fn nothing_is_shown_or_saved_without_the_key() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let (name, key) = editor.cookie.split_once('=').unwrap();
    for wrong in ["", &key[..key.len() - 1], &format!("{key}x"), &"A".repeat(key.len())] {
        let cookie = format!("{name}={wrong}");
        for path in ["/", "/source?path=items/a.yaml", "/assets/editor.js", "/nowhere"] {
            let url = format!("{}{path}", editor.origin);
            assert_refused(&send("GET", &url, &[], &[]), &editor);
            assert_refused(&send("GET", &url, &[("cookie", &cookie)], &[]), &editor);
        }
        assert_refused(&send("GET", &format!("{}/?key={wrong}", editor.origin), &[], &[]), &editor);
    }
    let url = format!("{}/source", editor.origin);
    assert_refused(&send("POST", &url, &[], form(&editor.token).as_bytes()), &editor);
    assert!(!archive.path(NEW_ITEM).exists());
}

#[test]
fn the_key_is_traded_for_a_cookie_that_no_script_can_read() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let welcome = send("GET", &editor.address, &[("sec-fetch-site", "none")], &[]);
    assert_eq!((welcome.status, welcome.header("location")), (303, "/"));
    assert_has(welcome.header("set-cookie"), &["; HttpOnly", "; SameSite=Strict"]);

    let key = editor.address.split_once("key=").unwrap().1;
    assert!(key.len() >= 32);
    assert!(!editor.get("/source?path=items/a.yaml").text.contains(key));
}

#[test]
fn two_editors_have_their_own_keys_and_both_stay_signed_in() {
    let archive = with_a_draft();
    let (one, other) = (Editor::start(&archive), Editor::start(&archive));
    let (name, key) = one.cookie.split_once('=').unwrap();
    let (other_name, other_key) = other.cookie.split_once('=').unwrap();
    assert!(name != other_name && key != other_key && one.token != other.token);

    // A browser sends both to each port, and any that a script of the preview has added.
    let cookies = format!("{name}=added; {}; {}", other.cookie, one.cookie);
    for editor in [&one, &other] {
        let url = format!("{}/source", editor.origin);
        assert_eq!(send("GET", &url, &[("cookie", &cookies)], &[]).status, 200);
    }
}

#[test]
fn a_request_under_another_sites_name_is_refused() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    assert_header_is_refused(&editor, &archive, ("host", "other.example.org"));
}

#[test]
fn a_request_from_another_origin_is_refused_though_it_has_the_cookie() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let preview = editor.preview_url();
    assert!(!preview.starts_with(&format!("{}/", editor.origin)));
    for origin in [preview.trim_end_matches('/'), "https://other.example.org", "null"] {
        assert_header_is_refused(&editor, &archive, ("origin", origin));
    }
}

/// A picture, a script, a frame or a link has no `Origin`. The preview is `same-site`.
#[test]
fn what_another_page_embeds_or_opens_is_refused_though_it_has_the_cookie() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    for site in ["same-site", "cross-site"] {
        assert_header_is_refused(&editor, &archive, ("sec-fetch-site", site));
    }
    let own = [("origin", editor.origin.as_str()), ("sec-fetch-site", "same-origin")];
    assert_eq!(editor.send("POST", "/source", &own, form(&editor.token).as_bytes()).status, 303);
    assert_eq!(archive.read(NEW_ITEM).trim(), "title: New");
}

#[test]
fn a_form_needs_the_token() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let before = archive.files();
    for token in ["", "wrong", &editor.token[1..]] {
        assert_refused(&editor.send("POST", "/source", &[], form(token).as_bytes()), &editor);
    }
    assert!(archive.files() == before);
}

#[test]
fn an_upload_needs_the_token() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let (path, before) = ("/upload?batch=test-batch&name=a.txt", archive.files());
    assert_refused(&editor.send("POST", path, &[], b""), &editor);
    assert!(archive.files() == before);
}

#[test]
fn a_form_past_the_limit_is_refused() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let form = form(&editor.token) + "&more=";
    let too_large = form.clone() + &"a".repeat(16 * 1024 * 1024 + 1 - form.len());
    let reply = editor.send("POST", "/source", &[], too_large.as_bytes());
    assert_eq!(reply.status, 413);
    assert_has(&reply.text, &["at most 16 MB"]);
    assert!(!archive.path(NEW_ITEM).exists());
}

/// Every page to which a link or a form's address leads, by GET and with a form's fields.
fn all_pages(editor: &Editor) -> Vec<(String, Reply)> {
    let mut waiting = vec!["/".to_owned(), "/source?path=items/a.yaml".to_owned()];
    let mut seen = BTreeSet::new();
    let mut pages = Vec::new();
    while let Some(path) = waiting.pop() {
        // The list's filters can be combined without end.
        let kind = (path.split('?').next().unwrap().to_owned(), path.contains("path="));
        if !seen.insert(kind) {
            continue;
        }
        let page = editor.get(&path);
        for start in [" href=\"/", " action=\"/", " formaction=\"/"] {
            for rest in page.text.split(start).skip(1) {
                let address = rest.split(['"', '#']).next().unwrap();
                waiting.push(format!("/{}", html_escape::decode_html_entities(address)));
            }
        }
        let joint = if path.contains('?') { '&' } else { '?' };
        editor.get(&format!("{path}{joint}{}", form(&editor.token)));
        pages.push((path, page));
    }
    pages
}

#[test]
fn nothing_changes_on_get() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let saved = editor.post("/source", &[("path", "items/b.yaml"), ("text", "title: B\n")]);
    assert_eq!(saved.status, 303);
    let before = archive.files();
    let pages = all_pages(&editor);
    assert!(pages.iter().any(|(path, page)| path == "/undo" && page.status == 405));
    assert!(archive.files() == before);
}

#[test]
fn no_answer_can_be_framed_sniffed_or_run_another_script() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    let refusal = send("GET", &editor.origin, &[], &[]);
    for reply in all_pages(&editor).into_iter().map(|(_, page)| page).chain([refusal]) {
        let policy = reply.header("content-security-policy");
        assert_has(policy, &["default-src 'none'", "frame-ancestors 'none'"]);
        assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
        assert_eq!(reply.header("x-frame-options"), "DENY");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        assert_eq!(reply.header("referrer-policy"), "same-origin");
        assert_eq!(reply.header("cross-origin-resource-policy"), "same-origin");
        assert_eq!(reply.header("cross-origin-opener-policy"), "same-origin");
    }
}

#[test]
fn an_items_text_stays_text_on_every_page() {
    let archive = Archive::bare();
    let quoted = serde_json::to_string(MARKUP).unwrap();
    archive.write("oaigen.yaml", crate::support::SETTINGS.replace("Test archive", &quoted));
    archive.write("items/a.yaml", format!("title: {quoted}\nsubject: {quoted}\n"));
    archive.write("items/b.yaml", format!("title: B\nstatus: {quoted}\n"));
    let editor = Editor::start(&archive);
    assert_has(&editor.get("/source").text, &["&lt;script&gt;alert(1)"]);
    for (path, page) in all_pages(&editor) {
        if page.header("content-type").starts_with("text/html") {
            assert!(!page.text.contains("<script>alert"), "{path}");
        }
    }
}

#[test]
fn a_form_cannot_send_the_browser_to_another_site() {
    let archive = with_a_draft();
    let editor = Editor::start(&archive);
    for back in ["https://other.example.org/", "//other.example.org/", "/\\other.example.org/"] {
        let saved = editor.post("/source", &[("path", NEW_ITEM), ("text", "title: New\n")]);
        let change = editor.follow(&saved).value_of("change");
        let undone = editor.post("/undo", &[("change", &change), ("back", back)]);
        assert_eq!(undone.status, 303);
        assert!(!undone.header("location").contains("other.example.org"), "{back}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_kept_in_a_hidden_folder_that_is_a_link() {
    let (archive, outside) = (with_a_draft(), Archive::bare());
    std::os::unix::fs::symlink(outside.root(), archive.path(".oaigen-editor")).unwrap();
    let editor = Editor::start(&archive);
    let upload = editor.post_bytes("/upload?batch=test-batch&name=a.txt", "A scan");
    let save = editor.post("/source", &[("path", NEW_ITEM), ("text", "title: New")]);
    for reply in [upload, save] {
        assert_has(&reply.text, &["is a link"]);
    }
    assert!(outside.files().is_empty() && !archive.path(NEW_ITEM).exists());
}
