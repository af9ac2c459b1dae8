//! How findings are shown.

use serde_json::{Value, json};

use super::{finding, fit_archive};
use crate::formats::{COMPLETE, complete_but};
use crate::support::{Archive, assert_has};

#[test]
fn many_items_with_one_finding_make_one_paragraph() {
    let archive = fit_archive();
    for number in 0..1200 {
        archive.write(&format!("items/{number:04}.yaml"), complete_but("url:\ntitle:"));
    }
    let run = archive.run(&["check"]);
    let expected = "\
required by DPLA, OpenAIRE; not offered in oai_openaire [title]: the item has no title (1,200 items)
  items/0000.yaml:1:1
  items/0001.yaml:1:1
  items/0002.yaml:1:1
  items/0003.yaml:1:1
  items/0004.yaml:1:1
  and 1,195 more places, which `--format json` lists
  fix: add `title: ...`

advised by BASE [title]";
    assert!(run.out.starts_with(expected) && run.out.lines().count() < 25, "{}", run.out);
    assert_eq!((run.status, &*run.err), (1, "error: 1 required rule to meet for DPLA, OpenAIRE\n"));
    assert_eq!(finding(&archive, "dpla", "title")["places"].as_array().unwrap().len(), 1200);
}

#[test]
fn a_default_is_reported_once_where_it_stands() {
    let archive = Archive::new("");
    archive.write("items/_defaults.yaml", "type: Text\nlanguage:  Spanish");
    archive.write("items/a.yaml", "title: A");
    archive.write("items/b.yaml", "title: B");
    let found = finding(&archive, "base", "language-code");
    let place = json!({
        "path": "items/_defaults.yaml", "line": 2, "column": 12,
        "value": "Spanish", "suggestion": "write spa for Spanish", "fixable": true,
    });
    assert_eq!((&found["items"], &found["places"]), (&json!(2), &json!([place])));
}

#[test]
fn plain_check_gives_every_reason_for_not_offering_an_item_and_passes() {
    let own = "{prefix: ead, namespace: 'urn:ead', schema: 'https://e.org/ead.xsd'}";
    let archive = Archive::new(&format!("formats: [edm, {own}]"));
    archive.write("items/a.yaml", "title: A\ntype: Text\nrights: CC0");
    assert_has(
        &archive.ok(&["check"]),
        &[
            "not offered in edm [text-language]",
            "not offered in edm [edm-rights]",
            "items/a.yaml:3:9  `CC0`: did you mean `http://creativecommons.org/publicdomain/zero/1.0/`?",
            "not offered in ead [own-record]",
            "No errors in 1 item.",
        ],
    );
}

#[test]
fn findings_do_not_stop_a_build_and_for_replaces_the_settings() {
    let archive = Archive::new("aggregators: dpla");
    archive.write("items/a.yaml", "title: A");
    assert_has(&archive.refused(&["check"]), &["required by DPLA [rights]"]);
    assert_has(
        &archive.ok(&["check", "--for", "Primo"]),
        &["The required rules are met for Primo."],
    );
    assert_eq!(archive.run(&["check", "--for", "nobody"]).status, 2);
    archive.ok(&["build"]);
}

#[test]
fn what_is_held_back_is_not_checked() {
    let archive = fit_archive();
    archive.write("items/a.yaml", COMPLETE);
    archive.write("items/b.yaml", "status: draft");
    archive.write("items/c.yaml", "status: withdrawn");
    archive.write("items/d.yaml", "embargo: 2999-01-01");
    assert!(archive.ok(&["check"]).contains("No errors in 1 item."));
}

#[test]
fn annotations_name_the_line_and_a_value_cannot_become_a_command() {
    let archive = fit_archive();
    archive
        .write("items/a,b.yaml", complete_but("title:\ndate: \"May 1914\\n::stop-commands::x\""));
    let run = archive.run(&["check", "--for", "dpla", "--format", "github"]);
    let expected = [
        "::error file=items/a%2Cb.yaml,line=1,col=1::required by DPLA [title]: the item has no title (1 item)%0Aadd `title: ...`",
        "::warning file=items/a%2Cb.yaml,line=17,col=7::advised by DPLA [date-form]",
    ];
    assert_has(&run.out, &expected);
    assert_eq!((run.status, run.out.lines().count()), (1, 2));

    let in_workflow =
        archive.command(&["check", "--for", "dpla"]).env("GITHUB_ACTIONS", "true").output();
    let said = String::from_utf8(in_workflow.unwrap().stdout).unwrap();
    assert_has(&said, &["fix: ", expected[0]]);
    assert!(!said.contains("\n::stop"), "{said}");
}

#[test]
fn errors_come_in_the_format_that_was_asked_for() {
    let archive = Archive::new("");
    archive.write("items/a.yaml", "title: A\ntitel: B");
    let run = archive.run(&["check", "--format", "json"]);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert!(
        run.status == 1 && report["passed"] == false && report["faults"][0]["line"] == 2,
        "{report}"
    );
    assert_has(
        &archive.refused(&["check", "--format", "github"]),
        &["::error file=items/a.yaml,line=2,"],
    );
}

#[test]
fn drafts_are_not_said_to_pass_and_a_suggested_list_keeps_its_commas() {
    let archive = Archive::bare();
    archive.settings("");
    archive.write("items/a.yaml", "title: A\nstatus: draft\n");
    assert_has(&archive.ok(&["check", "--for", "primo"]), &["none was checked for Primo"]);
    archive.write("items/b.yaml", "title: B\nsubject: Alder, Ada; Mills\n");
    let words = ["Not checked: 1 item", r#"write ["Alder, Ada", Mills]"#];
    assert_has(&archive.ok(&["check", "--for", "primo"]), &words);
}
