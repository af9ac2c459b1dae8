//! Mappings that version 0.1 wrote, and those that several sheets share.

use super::{asked, decide, edit, import, items};
use crate::support::{Archive, assert_has};

fn with_old_mapping(columns: &str) -> Archive {
    let archive = Archive::new("");
    let settings = "id_column: id\ndates: certain\nconflicts: stop\n";
    let usual = "columns:\n  id: ignore  # it is the id\n  title: title\n";
    archive.write("imports/sheet.yaml", format!("{settings}{usual}{columns}"));
    archive
}

#[test]
fn what_an_old_mapping_left_out_stays_out() {
    let names = ["note", "pages", "issue", "volume", "coordinates", "latitude"];
    let archive =
        with_old_mapping(&names.map(|it| format!("  {it}: ignore  # not known\n")).concat());
    import(&archive, format!("id,title,{}\na,T,1,2,3,4,\"5.0, 6.0\",7\n", names.join(",")));
    assert_eq!(archive.read("items/a.yaml"), "title: T\n");
}

#[test]
fn an_old_mapping_is_asked_once_about_a_column_that_may_hold_rows_back() {
    let archive = with_old_mapping("  Permission to publish: ignore  # not known\n");
    let sheet = "id,title,Permission to publish\na,T,No\n";
    asked(&archive, sheet, &["--leave-out-unknown"]);
    decide(&archive, "Permission to publish", "ignore");
    import(&archive, sheet);
    assert_has(&import(&archive, sheet), &["1 unchanged"]);
}

#[test]
fn an_old_mapping_holds_back_what_it_did_and_what_it_missed() {
    let archive = with_old_mapping(
        "  Private: status\n  Restrictions: ignore  # not known, and empty\n  parentid: ignore  # not known\n",
    );
    import(
        &archive,
        "id,title,Private,Restrictions,parentid\na,T,,,\nb,T,x,,\nc,T,,closed,\nd,,,,b\n",
    );
    let drafts = items(&archive).into_values().map(|item| item.contains("status: draft"));
    assert_eq!(Vec::from_iter(drafts), [false, true, true, true]);
    assert_has(
        &archive.read("imports/sheet.yaml"),
        &["preset: plain\n", "Private: {key: status, publish: [\"\", no,"],
    );
}

#[test]
fn a_mapping_on_one_line_gets_its_lists_too() {
    let archive = Archive::new("");
    archive.write(
        "imports/sheet.yaml",
        "columns: {Stage: status, Status: ignore}\ndates: as-typed # ours\n",
    );
    import(&archive, "id,title,Stage,Status\na,T,draft,Ask Ada\n");
    assert_eq!(archive.read("items/a.yaml"), "title: T\nstatus: draft\n");
    assert_has(
        &archive.read("imports/sheet.yaml"),
        &["hold: [draft, withdrawn]}\n  Status: ignore\n", "# ours"],
    );
}

#[test]
fn a_sheet_with_a_mapping_of_its_own_keeps_back_what_the_others_do() {
    let archive = Archive::new("");
    let sheet = "id,title,description,Lent,date\na,T,Gossip,,1914\n";
    import(&archive, sheet);
    edit(&archive, "imports/sheet.yaml", "description: description", "description: ignore");
    decide(&archive, "Lent", "{key: status, publish: [\"\"], hold: [x]}");
    archive.write("maps.csv", "id,title,description,Lent,type\nb,T,Gossip,x,Map\n");
    assert_eq!(archive.run(&["import", "maps.csv"]).status, 1);
    super::answers::answer(&archive, "maps.csv", &super::answers::asking(), &[]);
    assert_eq!(archive.read("items/b.yaml"), "title: T\ntype: Map\nstatus: draft\n");
    assert!(archive.path("imports/maps.yaml").exists());
}

#[test]
fn a_new_sheet_that_two_mappings_fit_takes_one_only_if_they_agree() {
    let archive = Archive::new("");
    import(&archive, "id,title,date\n1,Mill,1901\n");
    archive.write("imports/maps.yaml", archive.read("imports/sheet.yaml") + "id_prefix: maps-\n");
    archive.write("other.csv", "id,title,date\n2,Plan,1902\n");
    assert_has(&archive.ok(&["import", "other.csv"]), &["items/2.yaml", "imports/sheet.yaml"]);
    edit(&archive, "imports/maps.yaml", "title: title", "title: alternative");
    archive.write("third.csv", "id,title,date\n3,Chart,1903\n");
    assert_has(&archive.ok(&["import", "third.csv"]), &["imports/third.yaml"]);
}
