//! `oaigen check --fix`.

use serde_json::{Value, json};

use crate::support::{Archive, assert_has};

const FIX: [&str; 2] = ["check", "--fix"];
const FIX_ALL: [&str; 4] = ["check", "--fix", "--accept", "markup,subject-list"];

/// The item after a fix, once a second one is seen to change nothing.
fn fixed(settings: &str, item: &str, command: &[&str]) -> String {
    let archive = Archive::new(settings);
    archive.write("items/a.yaml", item);
    archive.ok(command);
    let after = archive.files();
    assert_has(&archive.ok(command), &["Nothing to fix."]);
    assert!(archive.files() == after);
    archive.read("items/a.yaml")
}

#[test]
fn only_the_values_change() {
    let before = r#"# From the red box
title:    SÃ£o Paulo   # as on the back

date: "March 3, 1914"
created: [c. 1910, '1935-36']  # both
temporal: 1920s
type: Photograph # of a mill
format:
    - image/jpg    # scanned
    # not yet measured
    - glass plate
language: {value: Spanish, lang: en}
rights: [Ask us., https://creativecommons.org/p ublicdomain/mark/1.0/]
private:
  date: March 3, 1914
  format: image/jpg
"#;
    let after = r#"# From the red box
title:    São Paulo   # as on the back

date: "1914-03-03"
created: [1910~, '1935/1936']  # both
temporal: 1920s
type: # of a mill
  - Photograph
  - Image
format:
    - image/jpeg    # scanned
    # not yet measured
    - glass plate
language: {value: spa, lang: en}
rights: [Ask us., http://creativecommons.org/publicdomain/mark/1.0/]
private:
  date: March 3, 1914
  format: image/jpg
"#;
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(fixed("", &before.replace('\n', end), &FIX), after.replace('\n', end));
    }
}

#[test]
fn what_could_change_a_meaning_stays() {
    let item = "\
title: <i>Rex</i>
date: [3/4/1914, 1900s, '[1910]', c1910, 1920-21, before 1914, 191X]
language: [en-US, Greek, Englsh, NA]
format: [MP4, application/pfd, 'application/pdf https://e.org/a.pdf']
type: Imgae
subject: Mills; Rivers
identifier: CafÃ©-1
rights: [Public domain, CC BY, 'Not under http://creativecommons.org/licenses/by/4.0/']
";
    assert_eq!(fixed("", item, &FIX), item);
}

#[test]
fn no_fix_opens_a_file_or_takes_an_item_out_of_a_set() {
    let settings = "access: {restricted: [Solo en sala <b>B</b>]}\nsets: {scans: {match: {format: image/jpg}}}";
    let item = "rights: Solo en sala <b>B</b>\naccessRights: embargoed\navailable: March 2019\nformat: image/jpg\n";
    assert_eq!(fixed(settings, item, &FIX_ALL), item);
    let archive = Archive::new(settings);
    archive.write("items/a.yaml", item);
    let reasons = ["would leave the collection `scans`", "may decide whether files are published"];
    assert_has(&archive.run(&FIX).err, &reasons);
}

#[test]
fn markup_and_lists_are_offered_and_changed_on_request() {
    let item = "\
subject:
  - <b>Mills; Caf&#233;s</b> # two
  - Rivers;
description: <p>The <em>old</em> <a href=\"https://e.org/\">mill</a>.</p><p>Gone.</p>
abstract: H<sub>2</sub>O
";
    let archive = Archive::new("");
    archive.write("items/a.yaml", item);
    assert_has(&archive.ok(&FIX), &["`--fix --accept markup`", "`--fix --accept subject-list`"]);
    assert_eq!(archive.read("items/a.yaml"), item);
    let after = "\
subject:
  - Mills # two
  - Cafés
  - Rivers
description: |-
  The old mill (https://e.org/).

  Gone.
abstract: H<sub>2</sub>O
";
    assert_eq!(fixed("", item, &FIX_ALL), after);
}

#[test]
fn a_default_is_fixed_once_and_a_dry_run_only_tells() {
    let archive = Archive::new("");
    archive.write("items/_defaults.yaml", "# For all\nformat: image/jpg");
    archive.write("items/a.yaml", "title: A\n");
    archive.write("items/b.yaml", "title: B\n");
    let mut files = archive.files();
    let line =
        "1 value in 1 file:\n  [media-type] `image/jpg` -> `image/jpeg`  items/_defaults.yaml:2\n";
    assert_has(&archive.ok(&["check", "--fix", "--dry-run"]), &["Would fix", line]);
    assert!(archive.files() == files);

    let report: Value =
        serde_json::from_str(&archive.ok(&["check", "--fix", "--format", "json"])).unwrap();
    let fix = json!({
        "rule": "media-type", "path": "items/_defaults.yaml", "line": 2, "column": 9,
        "old": "image/jpg", "new": ["image/jpeg"],
    });
    assert_eq!(report["fixed"], json!([fix]));
    files.insert("items/_defaults.yaml".into(), "# For all\nformat: image/jpeg".into());
    assert!(archive.files() == files);
}

#[test]
fn only_the_named_aggregators_rules_are_followed() {
    let item = "language: English\nformat: PDF\nrights: Ask us\ntitle: A\n";
    assert_eq!(fixed("aggregators: dpla", item, &FIX), item.replace("PDF", "application/pdf"));
}

#[test]
fn an_archive_with_an_error_is_left_alone() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "format: image/jpg");
    archive.write("items/b.yaml", "titel: B");
    assert_has(&archive.refused(&FIX), &["`titel`"]);
}
