//! What is private, unfinished, under embargo or withdrawn reaches no output file.

use crate::formats::{ALL_FORMATS, complete_but};
use crate::reading::{ask, endpoint, get_record, texts};
use crate::support::{Archive, SETTINGS, assert_has};

const MARKER: &str = "zqxmarker";

fn leaks(archive: &Archive) -> Vec<String> {
    let mut files = archive.files();
    // Only the keeper's own ledger names a file that was public, until the host has dropped it.
    files.entry("oaigen.lock".to_owned()).and_modify(|ledger| {
        let lines = ledger.split_inclusive(|byte| *byte == b'\n');
        *ledger =
            lines.filter(|line| !line.starts_with(b"unchecked ")).flatten().copied().collect();
    });
    let files = files.into_iter();
    let output = files.filter(|(path, _)| {
        ["public/", "hosting/", "oaigen.lock"].iter().any(|start| path.starts_with(start))
    });
    // Five letters, as a search index may hold a word in parts.
    let has_marker = |text: &str| text.to_lowercase().contains(&MARKER[..5]);
    output
        .filter(|(path, bytes)| has_marker(path) || has_marker(&String::from_utf8_lossy(bytes)))
        .map(|(path, _)| path)
        .collect()
}

#[test]
fn marker_text_is_in_no_name_or_byte_on_any_host() {
    for host in ["nginx", "apache", "github-pages", "cloudflare", "netlify", "php"] {
        let archive = Archive::bare();
        let more = "source_is_private: true\nsets: {a: A}\nformats:\n  - oai_qdc\n  - mods\n  - oai_openaire\n  - edm\n  \
                    - {prefix: own, namespace: 'urn:own', schema: 'https://example.org/own.xsd'}\n";
        archive.write("oaigen.yaml", SETTINGS.replace("nginx", host) + more);
        let item = |name: &str, state: &str| {
            let scan = format!("{MARKER}-{}.txt", name.len());
            archive.write(&format!("files/{scan}"), &scan);
            archive.write(
                &format!("items/{name}.own.xml"),
                format!("<r xmlns='urn:own'>{MARKER}</r>"),
            );
            archive.write(
                &format!("items/{name}.yaml"),
                format!("title: {MARKER} {name}\nsets: a\nfile: {scan}\n{state}\n"),
            );
        };
        archive.write(
            "items/open.yaml",
            format!("# {MARKER}\ntitle: Open\nprivate: {{{MARKER}: [{MARKER}]}}\n"),
        );
        archive.write("items/_defaults.yaml", format!("private: {MARKER}\n"));
        archive.write(&format!("files/{MARKER}-unnamed.jpg"), MARKER);
        item(&format!("{MARKER}-draft"), "status: draft");
        item(&format!("{MARKER}-embargoed"), "embargo: 2999-01-01");
        item("never-shown", "status: withdrawn");
        archive.ok(&["build", "--at", "2001-01-01"]);
        assert_eq!(leaks(&archive), [""; 0], "{host}");

        item("shown", "");
        item("gone", "");
        archive.ok(&["build", "--at", "2002-01-01"]);
        assert!(leaks(&archive).len() > 5);
        item("shown", "status: withdrawn");
        archive.remove("items/gone.yaml");
        archive.remove("items/gone.own.xml");
        archive.ok(&["build", "--at", "2003-01-01"]);
        assert_eq!(leaks(&archive), [""; 0], "{host}");
    }
}

#[test]
fn an_embargo_ends_with_the_first_build_on_its_day() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: A\nembargo: 1 June 2010\n");
    assert_has(&archive.ok(&["build", "--at", "2010-05-31T23:59:59Z"]), &["0 added"]);
    archive.ok(&["build", "--at", "2010-06-01T00:00:07Z"]);
    assert_eq!(texts(&get_record(&endpoint(&archive), "a"), "datestamp"), ["2010-06-01T00:00:07Z"]);
}

#[test]
fn a_public_repository_cannot_keep_secrets() {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", "github-pages"));
    archive.write("items/a.yaml", "title: A\nprivate: Donor\nembargo: 2999-01-01\n");
    assert_has(
        &archive.refused(&["build"]),
        &["a.yaml:2:1", "a.yaml:3:10", "source_is_private: true"],
    );
}

fn with_a_scan(item: &str) -> Archive {
    let access = "access:\n  open: [The collection is open for research]\n  \
                  restricted: Solo en sala\n  embargoed: Until the donor's death\n";
    let archive = Archive::new(&format!("{ALL_FORMATS}{access}"));
    archive.write(&format!("files/{MARKER}.txt"), MARKER);
    archive.write("items/a.yaml", complete_but(&format!("file: {MARKER}.txt\n{item}")));
    archive
}

#[test]
fn a_file_is_in_no_output_while_access_is_limited() {
    for item in [
        "accessRights: closed",
        "accessRights: Restricted Access\navailable: 2001-01-01",
        "accessRights: [open, closed]",
        "accessRights: No copies; closed until 2050",
        "accessRights: Not open to the public",
        "accessRights: Staff only",
        "accessRights: Private",
        "accessRights: Not for publication",
        "accessRights: Not restricted",
        "accessRights: Restriced",
        "accessRights: Solo en sala",
        "accessRights: [open, Reading room only]",
        "accessRights: [The collection is open for research, closed]",
        "accessRights: Embargoed until 2050-01-01\navailable: 2009-03-01",
        "accessRights: Until the donor's death",
        "accessRights:\nrights: Restricted access until 2050",
        "accessRights:\nrights: Embargoed until 2050\navailable: 2009-03-01",
        "accessRights: open\nrights: Restricted access",
        "accessRights: embargoed\navailable: 2009-03-01\nrights: Embargoed until 2050",
        "license: Restricted access",
        "accessRights:\nrights: Access restricted",
        "accessRights:\nrights: © 1990 the estate. No access until 2050",
        "accessRights:\nrights: Reading Room only",
        "accessRights:\nrights: Acceso restringido",
        &format!("accessRights: closed\nthumbnail: https://archive.example.org/files/{MARKER}.txt"),
        "accessRights: Access is restricted to members",
        "accessRights:\nrights: info:eu-repo/semantics/closedAccess",
        "accessRights: embargoed",
        "accessRights: embargoed\navailable: 2010-06-02",
        "accessRights: embargoed\navailable: 2010",
        "accessRights: embargoed\navailable: soon",
        "accessRights: embargoed\navailable: 2001-01-01\ndate: info:eu-repo/date/embargoEnd/2011-01-01",
        &format!("accessRights: closed\nthumbnail: {MARKER}.txt"),
    ] {
        let archive = with_a_scan(item);
        let run = archive.run(&["build", "--at", "2010-06-01"]);
        assert_eq!((run.status, leaks(&archive)), (0, vec![]), "{item}");
    }
}

#[test]
fn closed_files_get_a_warning_only_while_something_is_undecided() {
    for (item, warning) in [
        ("accessRights: closed", ""),
        ("accessRights: Solo en sala", ""),
        ("accessRights: embargoed\navailable: 2999-06", ""),
        ("accessRights: embargoed", "nothing says when the embargo ends"),
        ("accessRights: embargoed\navailable: soon", "nothing says when the embargo ends"),
        ("accessRights: Staff only", "- Staff only"),
        ("accessRights:\nrights: Access restricted", "- Access restricted"),
    ] {
        let warnings = with_a_scan(item).run(&["build"]).err;
        assert_eq!(warnings.contains("files are not published"), !warning.is_empty(), "{item}");
        assert_has(&warnings, &[warning]);
    }
}

#[test]
fn a_file_is_published_once_access_is_open() {
    for item in [
        "accessRights:",
        "accessRights: Open Access",
        "accessRights: the collection is  open for research.",
        "accessRights:\nrights: No known copyright restrictions. Unrestricted access",
        "accessRights: open\nrights: Copyright 1990; reuse is restricted",
        "accessRights:\nrights: Closedale Museum",
        "accessRights: open\nrights: Restricted to non-commercial use",
        "accessRights: Until the donor's death\navailable: 2001-01-01",
        "accessRights: embargoed\navailable: 1 June 2010",
        "accessRights: embargoed\navailable: 2010-05",
    ] {
        let archive = with_a_scan(item);
        archive.ok(&["build", "--at", "2010-06-01"]);
        assert_eq!(archive.read(&format!("public/files/{MARKER}.txt")), MARKER, "{item}");
    }
    let archive = with_a_scan("accessRights: embargoed\navailable: 2010-06-01");
    archive.ok(&["build", "--at", "2010-05-31T23:59:59Z"]);
    assert_eq!(leaks(&archive), [""; 0]);
    assert_has(&archive.ok(&["build", "--at", "2010-06-01T00:00:07Z"]), &["1 changed"]);
    assert_has(&archive.read("public/items/a.html"), &[MARKER]);
    assert_eq!(archive.read(&format!("public/files/{MARKER}.txt")), MARKER);
}

#[test]
fn closing_an_item_takes_down_its_file_and_leaves_its_addresses() {
    let archive = with_a_scan("");
    archive.ok(&["build", "--at", "2001-01-01"]);
    let own = archive.read("items/a.yaml");
    let own = own.lines().find_map(|line| line.strip_prefix("file: ")).unwrap();
    let files = format!("file: [{own}, 'https://e.org/b.pdf']\nthumbnail: https://e.org/s.png");
    archive.write("items/a.yaml", complete_but(&format!("{files}\naccessRights: closed")));
    archive.ok(&["build", "--at", "2002-01-01"]);
    assert_eq!(leaks(&archive), [""; 0]);
    assert_has(&archive.read("public/items/a.html"), &["https://e.org/b.pdf", "e.org/s.png"]);
}

#[test]
fn a_public_repository_cannot_keep_a_file_back() {
    let archive = with_a_scan("accessRights: restricted");
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", "github-pages"));
    assert_has(&archive.refused(&["build"]), &["hides nothing", "source_is_private: true"]);
}

#[test]
fn each_unexplained_statement_gets_one_warning_with_the_lines_to_add() {
    let archive = Archive::new("");
    for (id, statement) in [("a", "Ask us: first"), ("b", "ask us: first."), ("c", "Na požádání")]
    {
        archive.write(&format!("files/{id}.txt"), id);
        archive.write(
            &format!("items/{id}.yaml"),
            format!("title: T\nfile: {id}.txt\naccessRights: '{statement}'\n"),
        );
    }
    let warnings = archive.run(&["build"]).err;
    assert_eq!(warnings.matches("warning").count(), 2, "{warnings}");
    assert_has(&warnings, &["for 2 items", "items/a.yaml:3", "access:", "- \"Ask us: first\""]);
    archive.settings("access:\n  open:\n    - \"Ask us: first\"\n");
    archive.ok(&["build"]);
    let published =
        ["a", "b", "c"].map(|id| archive.path(&format!("public/files/{id}.txt")).exists());
    assert_eq!(published, [true, true, false]);
    archive.settings("access: {open: restricted}\n");
    assert_has(&archive.refused(&["build"]), &["oaigen.yaml:6", "already means restricted"]);
}

#[test]
fn no_wording_in_any_script_opens_a_file() {
    const SCRIPTS: [std::ops::RangeInclusive<char>; 7] =
        [' '..='~', 'À'..='ž', 'Α'..='Ρ', 'А'..='я', 'ء'..='ي', 'अ'..='ह', '一'..='龥'];
    const WORDS: [&str; 8] =
        ["open", "public", "access", "not", "embargoed", "open access", "free", "2001"];
    let mut dice = fastrand::Rng::with_seed(10);
    let archive = Archive::new("catalogue: false\n");
    let mut open = Vec::new();
    for id in 0..600 {
        let script = &SCRIPTS[dice.usize(..SCRIPTS.len())];
        let noise: String = (0..dice.usize(1..12)).map(|_| dice.char(script.clone())).collect();
        let mut words = vec![format!("{noise}{}", dice.char('А'..='я'))];
        words.extend((0..dice.usize(..3)).map(|_| WORDS[dice.usize(..WORDS.len())].to_owned()));
        dice.shuffle(&mut words);
        let wording = oaigen::base::yaml::quoted(&words.join(" "));
        let (access, is_open) = match dice.u8(..8) {
            0 => ("open".to_owned(), true),
            1 => ("embargoed\navailable: 2001-01-01".to_owned(), true),
            2 => ("embargoed\navailable: 2999-01-01".to_owned(), false),
            3 => (format!("[open, {wording}]"), false),
            4 => (format!("{wording}\navailable: 2001-01-01"), false),
            _ => (wording, false),
        };
        archive.write(
            &format!("files/{id}.txt"),
            format!("scan {id} {}", if is_open { "" } else { MARKER }),
        );
        archive.write(
            &format!("items/{id}.yaml"),
            format!("title: T\nfile: {id}.txt\naccessRights: {access}\n"),
        );
        open.extend(is_open.then(|| format!("public/files/{id}.txt")));
    }
    archive.ok(&["build"]);
    open.sort();
    assert!(open.len() > 100);
    assert_eq!(leaks(&archive), [""; 0]);
    assert_eq!(
        Vec::from_iter(
            archive.files().into_keys().filter(|path| path.starts_with("public/files/"))
        ),
        open
    );
}

#[test]
fn a_closed_file_gives_away_no_label_or_transcript_and_is_no_other_items_thumbnail() {
    let archive = Archive::new(&format!("{ALL_FORMATS}originals: [svg]\n"));
    for name in ["scan.txt", "text.txt", "words.txt", "album/1.svg"] {
        archive.write(&format!("files/{MARKER}/{name}"), MARKER);
    }
    let files = format!(
        "file:\n  - {{value: {MARKER}/scan.txt, label: {MARKER}, transcript: {MARKER}/text.txt}}\n  \
         - {{value: 'https://e.org/a.mp3', transcript: {MARKER}/words.txt}}\n  - {MARKER}/album/\n"
    );
    archive.write("items/a.yaml", format!("title: A\naccessRights: closed\n{files}"));
    archive.write(
        "items/b.yaml",
        format!("title: B\naccessRights: closed\nthumbnail: {MARKER}/album/1.svg\n"),
    );
    archive.ok(&["build"]);
    assert_eq!(leaks(&archive), [""; 0]);
    assert_has(&archive.read("public/items/a.html"), &["https://e.org/a.mp3"]);
}

#[test]
fn a_line_that_holds_back_is_an_error_where_it_is_only_text() {
    for line in [
        "accessRights: closed",
        "access_rights: Solo en sala",
        "dcterms:accessRights: closed",
        "embargo: June 1, 2030",
        "Embargo: 2030",
        "rights: Restricted access",
        "status: draft",
    ] {
        let archive = Archive::new("");
        archive.write("items/a.yaml", format!("title: A\ndescription: |\n  A letter.\n  {line}\n"));
        assert_has(&archive.refused(&["build"]), &["a.yaml:4:3", "holds nothing back"]);
    }
    let archive = Archive::new("");
    archive.write(
        "items/a.yaml",
        "title: A\ndescription: |\n  Status: good\n  Embargo: a history\n  Rights: ours\n",
    );
    archive.ok(&["build"]);
}

#[test]
fn a_set_is_not_listed_until_one_of_its_items_is_published() {
    let sets = format!(
        "sets:\n  empty: Empty\n  cases: Cases\n  cases:{MARKER}: {MARKER}\n  cases:{MARKER}:more: More\n  \
                        by-rule: {{name: {MARKER}, match: {{subject: Trials}}}}\n"
    );
    let archive = Archive::new(&sets);
    archive.write("items/a.yaml", "title: A\nsets: cases\n");
    let item = format!("title: B\nsubject: Trials\nsets: cases:{MARKER}\n");
    let listed = || texts(&ask(&endpoint(&archive), "verb=ListSets"), "setSpec");
    for state in ["status: draft", "embargo: 2999-01-01", "status: withdrawn"] {
        archive.write("items/b.yaml", format!("{item}{state}\n"));
        archive.ok(&["build"]);
        assert_eq!(
            (leaks(&archive), listed()),
            (vec![], vec!["cases".to_owned(), "empty".to_owned()])
        );
    }
    archive.write("items/b.yaml", item);
    archive.ok(&["build", "--confirm", "reopen=b"]);
    assert_eq!(listed().len(), 5);
}

#[test]
fn withdrawing_what_was_never_published_publishes_nothing_unless_another_system_has() {
    let archive = Archive::new("");
    archive.write(&format!("items/{MARKER}.yaml"), "title: A\nstatus: withdrawn\n");
    archive.write("items/b.yaml", "title: B\nstatus: withdrawn\noai_identifier: hdl:1/2\n");
    archive.ok(&["build"]);
    assert_eq!(leaks(&archive), [""; 0]);
    let list = ask(&endpoint(&archive), "verb=ListIdentifiers&metadataPrefix=oai_dc");
    assert_has(&list, &[r#"<header status="deleted"><identifier>hdl:1/2<"#]);
}

#[test]
fn hidden_files_and_editors_copies_are_not_published() {
    let archive = Archive::new("");
    let hidden = [
        ".env",
        ".svn/entries",
        ".about.html.swp",
        "~$about.docx",
        "about.html~",
        "about.html.bak",
        "~WRL0001.tmp",
        "a/.git-credentials",
    ];
    hidden.iter().for_each(|name| archive.write(&format!("static/{name}"), MARKER));
    for name in [".letter.yaml", ".stversions/letter.yaml"] {
        archive.write(&format!("items/{name}"), format!("title: {MARKER}\n"));
    }
    let served = [".htaccess", ".well-known/security.txt"];
    served.iter().for_each(|name| archive.write(&format!("static/{name}"), "served"));
    let run = archive.run(&["build"]);
    assert_eq!((run.status, leaks(&archive)), (0, vec![]));
    assert_eq!(run.err.matches("it is not published").count(), hidden.len());
    served.iter().for_each(|name| assert_eq!(archive.read(&format!("public/{name}")), "served"));
}

#[test]
fn a_repository_that_is_seen_to_be_public_is_public_whatever_the_settings_say() {
    let errors = |settings, item| {
        let archive = Archive::new(settings);
        archive.write("items/a.yaml", item);
        let run =
            archive.command(&["build"]).env("OAIGEN_SOURCE_IS_PUBLIC", "true").output().unwrap();
        assert_eq!(run.status.code(), Some(1));
        String::from_utf8(run.stderr).unwrap()
    };
    assert_has(&errors("", "title: A\nprivate: Donor\n"), &["a.yaml:2:1", "hides nothing"]);
    assert_has(&errors("source_is_private: true\n", "title: A\n"), &["oaigen.yaml:6", "is public"]);
}

#[test]
fn a_row_whose_item_a_folder_held_back_returns_as_a_draft() {
    let archive = Archive::new("");
    archive.write("items/box/_defaults.yaml", "embargo: 2999-01-01\n");
    archive.write("items/box/a.yaml", format!("title: {MARKER}\n"));
    archive.ok(&["export", "--to", "sheet.csv"]);
    archive.remove("items/box/a.yaml");
    assert_eq!(archive.run(&["import", "sheet.csv"]).status, 1);
    archive.write("imports/oaigen-export.yaml", "conflicts: use-sheet\n");
    archive.ok(&["import", "sheet.csv"]);
    archive.ok(&["import", "sheet.csv"]);
    assert_has(&archive.read("items/a.yaml"), &[MARKER, "status: draft"]);
}

#[test]
fn a_folder_gives_neither_a_page_that_another_item_keeps_back_nor_a_sync_tools_copy() {
    for state in ["accessRights: closed", "status: draft", "embargo: 2999-01-01"] {
        let archive = Archive::new("");
        archive.write("files/album/1.mp3", "Sound");
        archive.write("files/album/1 (verso).mp3", "Sound");
        archive.write("files/album/2.mp3", MARKER);
        archive.write("files/album/1 (conflicted copy).mp3", MARKER);
        archive.write("items/a.yaml", "title: A\nfile: album/\n");
        archive.write("items/b.yaml", format!("title: B\nfile: album/2.mp3\n{state}\n"));
        archive.ok(&["build"]);
        assert_eq!(leaks(&archive), [""; 0], "{state}");
        assert!(archive.path("public/files/album/1 (verso).mp3").exists());
    }
}

#[test]
fn a_file_that_is_only_in_icloud_stops_the_build() {
    for name in ["items/._defaults.yaml.icloud", "items/.a.yaml.icloud"] {
        let archive = Archive::new("");
        archive.write(name, "bplist00");
        assert_has(&archive.refused(&["build"]), &[name, "only in iCloud"]);
    }
}
