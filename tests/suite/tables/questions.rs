//! Columns that no preset knows.

use serde_json::{Value, json};

use super::{asked, decide, import};
use crate::support::{Archive, assert_has};

#[test]
fn the_flag_leaves_unknown_columns_out_and_lists_them() {
    let archive = Archive::new("");
    let sheet = "Object ID,Title,Location,Note,Notes,coordinates,latitude,Title [private]\n\
                 a,Watch,Secret,Secret,Secret,\"1.5, 2.5\",1.5,\n";
    let printed = asked(&archive, sheet, &[]);
    assert_has(&printed, &["5 questions"]);
    assert!(!(printed + &archive.read("imports/sheet.yaml")).contains("Secret"));
    let report = archive.ok(&["import", "sheet.csv", "--leave-out-unknown"]);
    assert_has(&report, &["--leave-out-unknown:\n  Location\n  Note\n  Notes\n  coordinates\n"]);
    assert_eq!(archive.read("items/a.yaml"), "title: Watch\nidentifier: a\n");
    assert_has(&import(&archive, sheet), &["1 unchanged"]);
}

#[test]
fn the_flag_never_answers_for_a_column_that_may_hold_rows_back() {
    for (name, cell) in [
        ("Permission to publish", "No"),
        ("Private (GDPR)", "yes"),
        ("Nicht öffentlich", "ja"),
        ("Public [no]", "yes"),
        ("Не публиковать", "да"),
        ("非公開", "○"),
        ("onWebsite?", "closed"),
        ("Status", "Ask Ada"),
        ("Restrictions", "Closed until 2050"),
        ("Published", "London"),
        ("Remark", "Staff only"),
    ] {
        let sheet = format!("id,title,Box,{name}\na,T,1,{cell}\n");
        let printed = asked(&Archive::new(""), sheet, &["--leave-out-unknown"]);
        assert_has(&printed, &["(may decide what is published)", "1 question"]);
    }
}

#[test]
fn what_the_user_maps_is_published() {
    let archive = Archive::new("");
    let sheet = "id,title,Process,Lat,Long,Place,GeoNames\na,T,Albumen,46.73,-117.00,Troy,https://sws.geonames.org/1/\n";
    asked(&archive, sheet, &[]);
    decide(&archive, "Process", "{key: note, label: Process}");
    decide(&archive, "Lat", "latitude");
    decide(&archive, "Long", "longitude");
    decide(&archive, "GeoNames", "{key: uri, of: Place}");
    import(&archive, sheet);
    assert_eq!(
        archive.read("items/a.yaml"),
        "title: T\nspatial:\n  - value: Troy\n    uri: https://sws.geonames.org/1/\n\
         coordinates: 46.73, -117.00\nnote:\n  - value: Albumen\n    label: Process\n"
    );
}

#[test]
fn programs_get_the_report_as_json_whatever_happens() {
    let archive = Archive::new("");
    let report = |sheet: &str, status| {
        archive.write("sheet.csv", sheet);
        let run = archive.run(&["import", "sheet.csv", "--json", "--report", "report.json"]);
        assert_eq!((run.status, run.out.trim_end()), (status, &*archive.read("report.json")));
        assert!(!run.out.contains("Secret"));
        serde_json::from_str::<Value>(&run.out).unwrap()
    };
    let broken = report("", 1);
    assert_eq!(broken["mapping"], Value::Null);
    assert_eq!(broken["errors"][0]["cause"], "the spreadsheet is empty");
    let asks = report("id,title,Box,Cleared\na,T,Secret,Secret\n", 1);
    assert_eq!(asks["mapping"], "imports/sheet.yaml");
    assert_eq!(asks["undecided"], json!(["Cleared", "Box"]));
    assert_eq!(asks["may_hold_back"], json!(["Cleared"]));
    let done = report("id,title\na,T\n", 0);
    assert_eq!((&done["imported"], &done["new"]), (&json!(true), &json!(["items/a.yaml"])));
}
