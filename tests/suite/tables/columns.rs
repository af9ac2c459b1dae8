use super::{asked, decide, edit, import, item_of, items, refused};
use crate::support::{Archive, assert_has};

#[test]
fn the_columns_of_common_systems_are_known() {
    for (sheet, item) in [
        (
            "id,collection,dc.title[en_US],dc.contributor.author[],dc.date.issued,dc.date.available,dc.description.provenance[en]\n\
             a,123456789/2,Mill; weir,\"Alder, Ada||Brook, B.\",1914,2020-01-01,Sent by x@example.org\n",
            "title:\n  - value: Mill; weir\n    lang: en-US\ncreator:\n  - Alder, Ada\n  - Brook, B.\nissued: 1914\n",
        ),
        (
            "Item Id,Dublin Core:Title,Dublin Core:Date Created,tags,public\na,Mill,1914,\"x,y\",0\n",
            "title: Mill\nsubject:\n  - x\n  - y\ncreated: 1914\nstatus: draft\n",
        ),
        (
            "o:id,dcterms:title @es,dcterms:isPartOf,o:is_public\na,Molino,Maps,true\n",
            "title:\n  - value: Molino\n    lang: es\nisPartOf: Maps\n",
        ),
        (
            "objectid,title,location,object_location,date created\na,Mill,Gem; Frisco,https://example.org/a.jpg,2014\n",
            "title: Mill\nspatial:\n  - Gem\n  - Frisco\nfile: https://example.org/a.jpg\n",
        ),
        (
            "id,title,field_linked_agent,field_edtf_date_created\n#b,Old,,\na,A|B,relators:pht:person:Alder|relators:edt:person:Cole,1914~\n",
            "title: A|B\ncontributor:\n  - Alder\n  - Cole\ncreated: 1914~\n",
        ),
    ] {
        assert_eq!(item_of(sheet), item);
    }
}

#[test]
fn unknown_and_administrative_columns_stay_out_until_they_are_mapped() {
    let archive = Archive::new("");
    let sheet = "id,title,Donor,location,Técnica\na,Mill,Mrs Secret,Safe 3,Albumen\n";
    asked(&archive, sheet, &[]);
    decide(&archive, "location", "ignore");
    let report = archive.ok(&["import", "sheet.csv", "--leave-out-unknown"]);
    assert_has(&report, &["Donor     left out", "Técnica   left out: not known"]);
    assert_has(&report, &["imports/sheet.yaml", "| title: Mill", "items/_defaults.yaml"]);
    for (path, bytes) in archive.files().into_iter().filter(|(path, _)| path != "sheet.csv") {
        let text = String::from_utf8(bytes).unwrap();
        assert!(!["Secret", "Safe", "Albumen"].iter().any(|cell| text.contains(cell)), "{path}");
    }

    edit(&archive, "imports/sheet.yaml", "Técnica: ignore", "Técnica: medium[en] # ours");
    assert!(
        !import(&archive, sheet.replace("\na", ",rights\na").replace("men", "men,Free"))
            .contains("_defaults")
    );
    assert_eq!(
        archive.read("items/a.yaml"),
        "title: Mill\nmedium:\n  - value: Albumen\n    lang: en\nrights: Free\n"
    );
    assert_has(&archive.read("imports/sheet.yaml"), &["medium[en] # ours\n  rights: rights\n"]);
}

#[test]
fn what_is_unmapped_leaves_the_items_and_stays_out_of_a_renamed_sheet() {
    let archive = Archive::new("");
    let sheet = "id,title,description\na,Mill,Gossip\n";
    import(&archive, sheet);
    edit(&archive, "imports/sheet.yaml", "description: description", "description: ignore");
    import(&archive, sheet);
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\n");
    archive.write("sheet (2).csv", format!("{sheet}b,Weir,More gossip\n"));
    archive.ok(&["import", "sheet (2).csv"]);
    assert_eq!(archive.read("items/b.yaml"), "title: Weir\n");
}

#[test]
fn what_is_unmapped_leaves_the_items_of_every_sheet_that_shares_the_mapping() {
    let archive = Archive::new("");
    archive.write("one.csv", "id,title,description\na,Mill,Gossip\n");
    archive.write("two.csv", "id,title,description\nb,Weir,Gossip\n");
    let import_both = || ["two.csv", "one.csv"].map(|sheet| archive.ok(&["import", sheet]));
    import_both();
    edit(&archive, "imports/two.yaml", "description: description", "description: ignore");
    import_both();
    assert_eq!(Vec::from_iter(items(&archive).into_values()), ["title: Mill\n", "title: Weir\n"]);
}

#[test]
fn splitting_is_per_column_and_can_be_changed_and_changed_back() {
    let archive = Archive::new("");
    let sheet = "id,title,description,subject\na,A || B,C; D,E; F (g; h); I&amp;J;\n";
    assert_has(&import(&archive, sheet), &["-> subject, split: [\";\", lines]", "-> title\n"]);
    let first = "title: A || B\nsubject:\n  - E\n  - F (g; h)\n  - I&amp;J\ndescription: C; D\n";
    assert_eq!(archive.read("items/a.yaml"), first);
    let mapping = archive.read("imports/sheet.yaml");
    archive.write(
        "imports/sheet.yaml",
        "columns: {title: {key: title, split: '||'}, subject: subject}",
    );
    import(&archive, sheet);
    assert_has(&archive.read("items/a.yaml"), &["title:\n  - A\n  - B\nsubject: E; F"]);
    archive.write("imports/sheet.yaml", mapping);
    import(&archive, sheet);
    assert_eq!(archive.read("items/a.yaml"), first);
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let utf16 = "\u{feff}id\ttitle\tdate\r\na\tCafé, old\t1914-03-25\r\n".encode_utf16();
    let wanted = "title: Café, old\ndate: 1914-03-25\n";
    assert_eq!(item_of(utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), wanted);
    for sheet in [
        "\u{feff}ID ,Title ,DATE\r\n\r\na,\"Café, old\",1914-03-25\r\n,,\r\n",
        "sep=;\nid;title;date\na;Café, old;25.03.1914",
        "id, title, date\ra, \"Cafe\u{301}, old\", 3/25/1914\r",
        "Our catalogue,,,\nExported,today,,\n\ndate,title,id,\n25 Mar 1914,\"Café, old\" ,a,\n",
        "id,title,date\na,\"Café, old\",1914/03/25,\nb,Weir,,\n",
    ] {
        assert_eq!(item_of(sheet), wanted, "{sheet}");
    }
    assert_eq!(item_of("id\ttitle\na\t\"Mill\" bridge\n"), "title: \"\\\"Mill\\\" bridge\"\n");
}

#[test]
fn dates_that_are_not_whole_days_stay_as_typed() {
    for date in
        ["1914", "1914-03", "May 1914", "ca. 1900", "1914-1918", "1914/1918", "1914-03-02T10:00"]
    {
        assert_eq!(item_of(format!("id,date\na,{date}\n")), format!("date: {date}\n"));
    }
}

#[test]
fn a_year_that_was_written_as_a_number_is_a_year() {
    for date in ["1950.0", "\"1,950\"", "1\u{a0}950"] {
        assert_eq!(item_of(format!("id,date\na,{date}\n")), "date: 1950\n");
    }
}

#[test]
fn moving_a_column_changes_no_item() {
    let archive = Archive::new("");
    import(&archive, "id,subject,keywords\na,Mills,Rivers\n");
    assert_has(&import(&archive, "keywords,subject,id\nRivers,Mills,a\n"), &["1 unchanged"]);
}

#[test]
fn a_new_folder_gets_settings_and_sets_and_builds() {
    let archive = Archive::bare();
    archive.write(
        "s.csv",
        "id,title,sets\nMS 1/2,Mill,Old Bridges; 地図 1; 写真 1\nms-1-2,Weir,a:b\n",
    );
    assert_has(
        &archive.ok(&["import", "s.csv", "--into", "new", "--dry-run"]),
        &["2 new", "id_column: id"],
    );
    assert!(!archive.path("new").exists());
    assert_has(&archive.ok(&["import", "s.csv", "--into", "new"]), &["PLACEHOLDER"]);
    assert_has(
        &archive.read("new/oaigen.yaml"),
        &["  old-bridges: Old Bridges\n", ": 地図 1\n", ": 写真 1\n"],
    );
    assert_has(&archive.read("new/items/ms-1-2.yaml"), &["id: MS 1/2\n"]);
    assert_has(&archive.read("new/items/ms-1-2-2.yaml"), &["id: ms-1-2\n"]);
    assert_has(&archive.ok(&["build", "new"]), &["2 added"]);
}

#[test]
fn a_large_import_goes_into_subfolders() {
    let archive = Archive::new("");
    let rows: String = (0..1200).map(|id| format!("{id},Item {id}\n")).collect();
    import(&archive, format!("id,title\n{rows}"));
    let items = items(&archive);
    let in_part = |part| items.keys().filter(|path| path.starts_with(part)).count();
    assert_eq!(["items/part-001/", "items/part-003/", "items/"].map(in_part), [500, 200, 1200]);
}

#[test]
fn authorities_and_vocabularies_are_no_part_of_a_value() {
    assert_eq!(
        item_of(
            "id,dc.title,dc.contributor.author,dc.subject\na,On std::u8,\"Alder, Ada::6f1c2a3e-1111::600\",Bridges::sh85016829::-1||Mills::sh1||Arts::Music\n"
        ),
        "title: On std::u8\ncreator: Alder, Ada\nsubject:\n  - Bridges\n  - Mills\n  - Arts::Music\n"
    );
    assert_eq!(
        item_of(
            "id,field_subject,field_identifier\na,subject:Bridges|geo_location:Idaho|http://a.org/1,box:1\n"
        ),
        "subject:\n  - Bridges\n  - Idaho\n  - http://a.org/1\nidentifier: box:1\n"
    );
}

#[test]
fn values_that_read_like_names_do_not_make_a_header() {
    for header in
        ["Number,Title,Role,Level", "Number,Naam,Rol,Niveau", "A list,,,\nNumber,Title,Role,Level"]
    {
        let archive = Archive::new("");
        archive.write("imports/sheet.yaml", "id_column: Number\ncolumns: {Naam: title}");
        archive.write(
            "sheet.csv",
            format!("{header}\n1,Bridge,Owner,Item\n2,Papers,Author,Collection\n"),
        );
        archive.ok(&["import", "sheet.csv", "--leave-out-unknown"]);
        assert_eq!(
            Vec::from_iter(items(&archive).into_values()),
            ["title: Bridge\n", "title: Papers\n"]
        );
    }
    assert_eq!(
        item_of("Collection,Smith,Date,2020\nid,title,Price,Shelf\na,Mill,1,2\n"),
        "title: Mill\n"
    );
}

#[test]
fn a_time_or_a_fraction_hides_no_date() {
    for (typed, date) in [
        ("25/10/1923 0:00", "1923-10-25"),
        ("10/25/1923 12:00:00 AM", "1923-10-25"),
        ("1923-10-25 00:00:00", "1923-10-25"),
        ("25/10/1923 14:30", "1923-10-25 14:30"),
    ] {
        assert_eq!(item_of(format!("id,date\na,{typed}\n")), format!("date: {date}\n"));
    }
    for (typed, cause) in [
        ("3/2/1914 0:00", "is ambiguous"),
        ("3/2/14 1:30 PM", "its century"),
        ("2-Mar-14", "its century"),
        ("45322.0", "count of days"),
        ("\"45322,5\"", "count of days"),
    ] {
        assert_has(&refused(&Archive::new(""), format!("id,date\na,{typed}\n")), &[cause]);
    }
}

#[test]
fn half_a_position_is_left_out_with_a_warning() {
    let archive = Archive::new("");
    let mapping = "columns:\n  Lat: latitude\n  Long: longitude\n";
    archive.write("imports/sheet.yaml", mapping);
    archive.write("sheet.csv", "id,title,Lat,Long\na,A,,-117.0\nb,B,46.7,\nc,C,46.7,-117.0\n");
    let warnings = archive.run(&["import", "sheet.csv"]).err;
    assert_has(
        &warnings,
        &["row 2, column D (Long): left out, as `Lat` is empty", "row 3, column C (Lat): left out"],
    );
    let positions = items(&archive).into_values().map(|item| item.contains("coordinates"));
    assert_eq!(Vec::from_iter(positions), [false, false, true]);
}
