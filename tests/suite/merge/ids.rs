//! Rows whose ids are those of other things.

use super::{import, refused};
use crate::support::{Archive, assert_has};

#[test]
fn a_batch_that_reuses_an_id_overwrites_nothing_however_alike_the_two_are() {
    let columns = "id,title,creator,file\n";
    let first = "1,Untitled,Alder,1.pdf\n2,Untitled,Alder,2.pdf\n3,View of the mill,Zorn,3.pdf\n";
    let archive = Archive::new("");
    (1..5).for_each(|number| archive.write(&format!("files/{number}.pdf"), "%PDF"));
    import(&archive, format!("{columns}{first}"));
    for row in ["3,View of the weir,Zorn,", "3,Diary,Zorn,4.pdf", "2,Untitled,Alder,4.pdf"] {
        archive.write("box-2.csv", format!("{columns}{row}\n"));
        assert_has(&archive.refused(&["import", "box-2.csv"]), &["from the spreadsheet `sheet`"]);
    }
    archive.write("corrections.csv", "id,creator\n1,Alden\n");
    assert_has(&archive.refused(&["import", "corrections.csv"]), &["`--source sheet`"]);
    // A sheet that only adds overwrites nothing, and may later correct what it added.
    for date in ["1901", "1902"] {
        archive.write("dates.csv", format!("id,date\n1,{date}\n"));
        assert_has(&archive.ok(&["import", "dates.csv"]), &["1 changed"]);
    }
}

#[test]
fn a_sheet_that_was_renumbered_after_a_deletion_is_refused() {
    let sheet = |titles: &[&str]| -> String {
        let rows = titles.iter().zip(1..).map(|(title, id)| format!("{id},{title}\n"));
        ["id,title\n".to_owned()].into_iter().chain(rows).collect()
    };
    let archive = Archive::new("");
    import(&archive, sheet(&["Mill", "Weir", "Lock", "Quay", "View 1", "View 2", "View 3"]));
    let renumbered = sheet(&["Mill", "Weir", "Lock", "Quay", "View 2", "View 3"]);
    assert_has(&refused(&archive, renumbered), &["row 6", "renumbered"]);
    let retitled = sheet(&["Mill", "Mill", "Lock", "Quay", "View 1", "View 2", "View 3"]);
    assert_has(&import(&archive, retitled), &["1 changed"]);
}

#[test]
fn a_row_whose_id_has_changed_makes_no_second_item() {
    let archive = Archive::new("");
    import(&archive, "id,title\n007,Untitled\n008,Untitled\n1.10,Weir\nMS 4,Mill\n");
    archive.write("items/ms-4.yaml", "id: MS 4\ntitle: Mill\nstatus: withdrawn\n");
    let saved = "id,title\n7,Untitled\n8,Untitled\n1.1,Weir\n";
    let refusal = refused(&archive, format!("{saved}MS-4,Mill\n9,Untitled\n"));
    assert_has(&refusal, &["item `007`", "item `008`", "item `1.10`", "item `MS 4`", "4 errors"]);
    archive.write("sheet (2).csv", saved);
    assert_has(&archive.refused(&["import", "sheet (2).csv"]), &["item `007`", "3 errors"]);
    archive.write("box-2.csv", "id,title\n20,Weir\n");
    assert_has(&archive.ok(&["import", "box-2.csv"]), &["1 new"]);
}
