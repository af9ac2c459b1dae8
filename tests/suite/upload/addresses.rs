//! The forms of the setting `upload`.

use oaigen::model::settings::{Account, Branch, Destination};

use crate::support::{Archive, assert_has};

#[test]
fn each_form_is_understood() {
    let account = |user: &str, port, folder: &str| Account {
        user: user.into(),
        host: "example.org".into(),
        port,
        folder: folder.into(),
    };
    let branch = |repository: &str, name: &str| {
        Destination::Git(Branch { repository: repository.into(), name: name.into() })
    };
    for (text, expected) in [
        ("sftp://me@example.org/~/www/a/", Destination::Sftp(account("me", 22, "www/a"))),
        (
            " sftp://me@example.org:2222/var/a b\n",
            Destination::Sftp(account("me", 2222, "/var/a b")),
        ),
        ("ftps://me@x.org@example.org/www", Destination::Ftps(account("me@x.org", 21, "www"))),
        ("ftps://me@example.org", Destination::Ftps(account("me", 21, ""))),
        ("git+https://example.org/a/b", branch("https://example.org/a/b", "gh-pages")),
        ("git+ssh://git@example.org/a/b.git#site", branch("ssh://git@example.org/a/b.git", "site")),
        ("W:\\archive", Destination::Folder("W:\\archive".into())),
        ("../site", Destination::Folder("../site".into())),
    ] {
        assert_eq!(Destination::parse(text), Ok(expected));
    }
}

#[test]
fn a_refusal_gives_the_reason_and_never_the_text() {
    for (text, reason) in [
        ("ftp://me@example.org/hunter2", "shows your password"),
        ("rsync://me@example.org/hunter2", "change rsync:// to sftp://"),
        ("sftp://me:hunter2@example.org/www", "must not hold a password"),
        ("git+https://hunter2@example.org/a/b", "or a token"),
        ("sftp://-ohunter2@example.org/www", "not an address"),
        ("git+https://example.org/a/b#--hunter2", "name of a branch"),
        ("me@example.org:hunter2", "not an address"),
        ("hunter2", "not an address"),
    ] {
        let in_settings = Archive::new(&format!("upload: {text}\n")).run(&["upload"]).err;
        assert_has(&in_settings, &["oaigen.yaml:6:"]);
        let archive = Archive::new("");
        let output = archive.command(&["upload"]).env("OAIGEN_UPLOAD_TO", text).output().unwrap();
        for said in [in_settings, String::from_utf8(output.stderr).unwrap()] {
            assert!(said.contains(reason) && !said.contains("hunter2"), "{said}");
        }
    }
}
