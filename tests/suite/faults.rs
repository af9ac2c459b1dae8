//! Bad input gets its file, line, cause and remedy, all in one run, and nothing is written.

use crate::reading::numbered;
use crate::support::{Archive, SETTINGS, assert_has};

/// An item, the place of its fault, and words of the message.
const BAD_ITEMS: &[(&[u8], &str, &[&str])] = &[
    (b"title: Box #12\n", "1:12", &["comment", "title: \"Box #12\""]),
    (b"date: 1914\ntitle: #12\n", "2:8", &["comment", "title: \"#12\""]),
    (b"subject:\n  - a\n  - #b\n", "3:5", &["comment", "- \"#b\""]),
    (b"date: 1914\rtitle: Box #12\r", "2:12", &["comment"]),
    (b"creator: [Alder, Ada]\n", "1:10", &["creator: Alder, Ada", "[\"Alder\", \"Ada\"]"]),
    (b"title: [Untitled]\n", "1:8", &["title: \"[Untitled]\"", "title: Untitled"]),
    (b"date: [1914]\n", "1:7", &["date: \"[1914]\""]),
    (b"title: [Untitled] photo\n", "1:", &["title: \"[Untitled] photo\""]),
    (b"title: Letters: 1914\n", "1:15", &["title: \"Letters: 1914\""]),
    (b"title:\n  - Letters: 1914\n", "2:5", &["quotes"]),
    (b"title: {value: Hello, world, lang: en}\n", "1:23", &["`world`", "quotes"]),
    (b"title: !Kung people\n", "1:", &["title: \"!Kung people\""]),
    (b"title: &c. &c.\n", "1:", &["anchor"]),
    (b"title: *Star\n", "1:", &["alias", "_defaults.yaml"]),
    (b"subject:\n  -Bridges\n  -Floods\n", "2:3", &["dash", "ordinary space"]),
    (b"subject: Bridges\n  - Floods\n", "2:3", &["dash"]),
    (b"subject:\n  \xe2\x80\xa2 Bridges\n  \xe2\x80\xa2 Floods\n", "2:3", &["dash"]),
    (b"type:\n  \xe2\x80\x93 Text\n  \xe2\x80\x93 Image\n", "2:3", &["dash"]),
    (b"creator:\n  Alder, Ada\n  Brandt, Bo\n", "2:3", &["join these lines"]),
    (b"date: [March 3, 1914]\n", "1:7", &["date: March 3, 1914"]),
    (b"source: [Smith, J., Diary]\n", "1:9", &["source: Smith, J., Diary"]),
    (b"title: A\nprivate:\n  donor: B\n  status: withdrawn\n", "4:3", &["indented"]),
    (b"title: A\nprivate:\n  a:\n    b: c\n    Embargo: 2040-01-01\n", "5:5", &["indented"]),
    (b"description: >\n  Text.\n  private: a donor\n", "3:3", &["indented"]),
    (b"source: \"D:\\negatives\\tray 1\"\n", "1:1", &["source: 'D:\\negatives\\tray 1'"]),
    (b"title:\xc2\xa0A\ndate: 1914\n", "2:", &["no-break"]),
    (b"```yaml\ntitle: A\n```\n", "1:1", &["delete the lines"]),
    (b"title: A\nDC:Title: B\n", "2:1", &["twice", "line 1"]),
    (b"title: A\n---\ntitle: B\n", "3:1", &["second document"]),
    (b"Authors: A\n", "1:1", &["did you mean `creator`"]),
    (b"titel: A\n", "1:1", &["did you mean `title`"]),
    (b"title:A\n", "1:1", &["space after the colon"]),
    (b"title: \"open\ndate: 1914\n", "", &["not valid YAML"]),
    (b"# nothing yet\n", "1:1", &["empty"]),
    (b"date: 1914\ntitle: Caf\xe9\n", "2:11", &["encoding", "UTF-8"]),
    (b"title: A\nt\0y\0p\0e\0:\0 \0\xe9\0\r\0\n\0", "2:1", &["UTF-16", "PowerShell"]),
    (b"title: A\r\nt\0y\0p\0e\0:\0 \0a\0\r\0\n\0", "2:1", &["UTF-16", "PowerShell"]),
    (b"title: a\x01b\n", "1:9", &["U+0001"]),
    (b"title: a\0\nstatus: draft\n", "1:9", &["U+0000"]),
    (b"title: \"a\\x1bb\"\n", "1:8", &["U+001B"]),
    (b"sets: fotos\n", "1:7", &["not declared", "did you mean `photos`"]),
    (b"sets: old photos\n", "1:7", &["not a legal setSpec"]),
    (b"status: drafted\n", "1:9", &["did you mean `draft`"]),
    (b"embargo: 01/02/2030\n", "1:10", &["2030-06-01"]),
    (b"url: javascript:alert(1)\n", "1:6", &["not a web address"]),
    (b"url: ['https://a.org/', 'https://b.org/']\n", "1:25", &["one value"]),
    (b"file: Scan.JPG\n", "1:7", &["did you mean `files/scan.jpg`"]),
    (b"file: ../oaigen.yaml\n", "1:7", &["there is no"]),
    (b"id: '1'\n", "1:5", &["also the identifier of items/1.yaml"]),
    (b"oai_identifier: two words\n", "1:17", &["%20"]),
    (b"title: {value: A, lang: English language}\n", "1:25", &["language tag"]),
    (b"creator: {value: A, orcid: 0000-0002-1825-0098}\n", "1:28", &["ORCID"]),
];

fn archive() -> Archive {
    let archive = numbered(1, "sets: {photos: Photographs}\n");
    archive.write("files/scan.jpg", "");
    archive
}

#[test]
fn each_fault_in_an_item_names_its_place_and_its_mend() {
    let archive = archive();
    for (yaml, place, words) in BAD_ITEMS {
        archive.write("items/bad.yaml", yaml);
        let message = archive.refused(&["build"]);
        assert_has(&message, &[&format!("items/bad.yaml:{place}"), "help:"]);
        assert_has(&message, words);
    }
}

#[test]
fn faults_in_settings_items_and_ledger_show_in_one_run() {
    let archive = archive();
    archive.ok(&["build"]);
    archive.settings("page_size: many\nsets: {photos: Photographs, old maps: Maps}\n");
    archive.write("oaigen.lock", archive.read("oaigen.lock").replace("records=", "records=x"));
    for (number, (yaml, ..)) in BAD_ITEMS.iter().enumerate() {
        archive.write(&format!("items/bad{number}.yaml"), yaml);
    }
    for command in ["build", "check", "status"] {
        let message = archive.refused(&[command]);
        assert_has(&message, &["oaigen.yaml:6:12", "oaigen.yaml:7:29", "oaigen.lock:7:1"]);
        (0..BAD_ITEMS.len())
            .for_each(|number| assert_has(&message, &[&format!("bad{number}.yaml:")]));
    }
}

#[test]
fn what_only_looks_like_those_faults_is_read() {
    let archive = archive();
    for yaml in [
        "  title: A\n  status: draft\n  private: B\n",
        "title: A\nprivate:\n  status: on loan\n",
        "description: |\n  Private: John Smith\n  \u{2022} A point\n",
        "title: \u{2013} and so on\ncreator:\n  Alder, Ada\ndate: [1914, 1915-03]\n",
        "creator: The society for\n  long names\n",
    ] {
        archive.write(
            "items/default.yaml",
            format!("{yaml}{}", if yaml.contains("title") { "" } else { "title: A\n" }),
        );
        archive.ok(&["check"]);
    }
}

#[test]
fn defaults_under_another_name_are_refused() {
    for name in [
        "items/_default.yaml",
        "items/Defaults.yml",
        "items/_defaults.yaml.txt",
        "items/_defaults (1).yaml",
        "items/_defaults copy.yaml",
        "items/Copy of _defaults.yaml",
        "items/.defaults.yaml",
        "_defaults.yaml",
    ] {
        let archive = archive();
        archive.write(name, "embargo: 2040-01-01\n");
        assert_has(&archive.refused(&["build"]), &[name, "merge it into _defaults.yaml"]);
    }
}

#[test]
fn faulty_settings_say_what_to_write() {
    let archive = Archive::bare();
    assert_eq!(archive.run(&["build"]).status, 2);
    for (old, new, words) in [
        ("name: Test archive", "", "`name` is missing"),
        ("https://archive.example.org/", "archive.example.org", "starting with https://"),
        ("https://archive.example.org/", "https://a.org/$x;/", "cannot be the address"),
        ("keeper@example.org", "keeper", "not an email address"),
        ("id: example.org", "id: example", "cannot be a repository_id"),
        ("nginx", "ngnix", "did you mean `nginx`"),
        ("nginx", "nginx\npublish_delay: 5", "with its unit"),
        ("nginx", "nginx\npage-sise: 5", "did you mean `page_size`"),
        ("nginx", "nginx\nbase_url: https://archive.example.org/", "home page"),
        ("nginx", "apache\nbase_url: https://archive.example.org/oaigen/x", "oaigen/"),
    ] {
        archive.write("oaigen.yaml", SETTINGS.replace(old, new));
        assert_has(&archive.refused(&["build"]), &["oaigen.yaml:", words]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_its_folder_or_loops_is_refused_unread() {
    let (archive, outside) = (archive(), Archive::bare());
    outside.write("secret.yaml", "title: Secret words\n");
    let link = |target: std::path::PathBuf, name: &str| {
        std::os::unix::fs::symlink(target, archive.path(name)).unwrap()
    };
    link(outside.path("secret.yaml"), "items/out.yaml");
    link(archive.path("items"), "items/loop");
    link(archive.path("items/self.yaml"), "items/self.yaml");
    link(archive.path("items/1.yaml"), "files/item.jpg");
    link(outside.path(""), "static");
    let message = archive.refused(&["build"]);
    assert_has(
        &message,
        &[
            "items/out.yaml:1:1",
            "items/loop:1:1",
            "items/self.yaml:1:1",
            "files/item.jpg:1:1",
            "static:1:1",
        ],
    );
    assert!(!message.contains("Secret words"));
}

#[test]
fn on_github_faults_are_annotations_too() {
    let archive = archive();
    archive.write("items/a,b.yaml", "title: 5% #12\n");
    let output = archive.command(&["build"]).env("GITHUB_ACTIONS", "true").output().unwrap();
    let expected = ["\n::error file=items/a%2Cb.yaml,line=1,col=11::", "5%25 #12\"%0A"];
    assert_has(&String::from_utf8(output.stderr).unwrap(), &expected);
}

#[test]
fn a_build_past_a_hosts_limit_stops() {
    let archive = Archive::bare();
    archive.write("oaigen.yaml", SETTINGS.replace("nginx", "cloudflare"));
    archive.write("static/film.mp4", vec![0; 26 << 20]);
    for command in ["build", "check"] {
        assert_has(&archive.refused(&[command]), &["oaigen.yaml:5:1", "film.mp4", "25 MiB"]);
    }
}
