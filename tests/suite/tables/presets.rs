//! The exports of other systems, and what users type in cells.

use super::{asked, import, item_of, items};
use crate::support::{Archive, assert_has};

#[test]
fn atom_has_gaps_drafts_and_a_hierarchy_of_sets() {
    let archive = Archive::new("");
    let sheet = "legacyId,parentId,title,eventDates,eventTypes,eventStartDates,eventEndDates,eventActors,archivistNote,publicationStatus\n\
        1,,Alder fonds,,,,,,Secret,Published\n\
        2,1,Deed,1901|NULL|NULL,Creation|Creation|Custody,1901-00-00,1902-00-00,\"NULL|Alder, Ada|Secret\",,Published\n\
        3,1,Case file,,,,,,,Draft\n4,3,Letter,,,,,,,Published\n5,,Unmarked,,,,,,,\n";
    import(&archive, sheet);
    let wanted = [
        "title: Alder fonds\nsets: 1\nstatus: Published\n",
        "title: Deed\ncreator: Alder, Ada\ndate: 1901\ncreated: 1901/1902\nsets: 1\nstatus: Published\n",
        "title: Case file\nsets: 1:3\nstatus: Draft\n",
        "title: Letter\nsets: 1:3\nstatus: Draft\n",
        "title: Unmarked\nstatus: draft\n",
    ];
    assert_eq!(Vec::from_iter(items(&archive).into_values()), wanted);
    assert_has(&archive.read("oaigen.yaml"), &["1: Alder fonds\n", "1:3: Case file\n"]);
}

#[test]
fn archivesspace_has_a_row_of_labels_an_outline_and_a_switch_for_each_note() {
    let archive = Archive::new("");
    let sheet = "ArchivesSpace field code,ref_id,title,hierarchy,publish,begin,end,date_certainty,number,extent_type,\
        n_abstract,p_abstract,n_scopecontent,p_scopecontent,people_agent_header_1,people_agent_role_1\n\
        Field name,Ref ID,Title,Level,Publish?,Date,Date,Sure?,Extent,Type,Abstract,Publish?,Scope,Publish?,Creator,Role\n\
        ,a,Letters,1,TRUE,1910,1920,approximate,2,Reels,Secret,FALSE,Of Ada,,Secret,Source\n\
        ,b,Postcard,2,,,,,,,,,,,Alder,Creator\n";
    import(&archive, sheet);
    let wanted = [
        "title: Letters\ndescription: Of Ada\ndate: 1910~/1920~\nextent: 2 Reels\nsets: a\n",
        "title: Postcard\ncreator: Alder\nsets: a\nstatus: draft\n",
    ];
    assert_eq!(Vec::from_iter(items(&archive).into_values()), wanted);
}

#[test]
fn pastperfect_has_a_value_on_each_line_and_a_tick_for_the_web() {
    let sheet = "OBJECTID,OBJNAME,TITLE,SUBJECTS,HOMELOC,RECFROM,STATUS,WEBINCLUDE\n\
                 a,\"Print, Photographic\",Mill,\"Mills\nRivers\",Box 3,A donor,OK,FALSE\n";
    assert_eq!(
        item_of(sheet),
        "title: Mill\nsubject:\n  - Mills\n  - Rivers\ntype: Print, Photographic\nidentifier: a\nstatus: draft\n"
    );
}

#[test]
fn articles_keep_their_access_their_journal_and_their_authors_details() {
    let sheet = "id,Authors,ORCID,Affiliation,Journal,Volume,Keywords,Access,Advisor\n\
                 a,\"Alder, Ada; Brandt, Bo\",; 0000-0002-1825-0097,X; Y,Review,12,\"mills, rivers\",open,Dunn\n";
    assert_eq!(
        item_of(sheet),
        "creator:\n  - value: Alder, Ada\n    affiliation: X\n  - value: Brandt, Bo\n    orcid: 0000-0002-1825-0097\n    \
         affiliation: Y\nsubject:\n  - mills\n  - rivers\naccessRights: open\njournal: Review\nvolume: 12\nadvisor: Dunn\n"
    );
}

#[test]
fn collectionbuilder_keeps_its_coordinates_and_its_circa() {
    let header = "objectid,date,date is approximate?,latitude,longitude,display_template\n";
    assert_eq!(
        item_of(format!("{header}a,1898,y,46.2,-116.2,\n")),
        "date: 1898~\ncoordinates: 46.2, -116.2\n"
    );
    assert_eq!(item_of(format!("{header}a,Spring 1898,yes,46.2,,\n")), "date: circa Spring 1898\n");
    // Other programs have an `objectid` too.
    asked(&Archive::new(""), "objectid,title,location,latitude\na,Watch,Safe,1\n", &[]);
}

#[test]
fn a_cell_gives_the_values_that_it_means() {
    for (sheet, item) in [
        (
            "id,subject\na,Arts &amp; crafts; Caf&#233;s; Caf&eacute;; R&D; X\n",
            "subject:\n  - Arts &amp; crafts\n  - Caf&#233;s\n  - Caf&eacute;\n  - R&D\n  - X\n",
        ),
        (
            "id,creator\na,\"Alder, Ada\r\nBrandt, Bo;\nNULL\"\n",
            "creator:\n  - Alder, Ada\n  - Brandt, Bo\n",
        ),
        (
            "id,file\na,\"http://x.example/a,b.jpg, https://x.example/c\"\n",
            "file:\n  - http://x.example/a,b.jpg\n  - https://x.example/c\n",
        ),
        (
            "id,filename,object_location\na,http://x.example/a,http://x.example/a\n",
            "file: http://x.example/a\n",
        ),
        (
            "id,filename,object_location\na,a.jpg,http://x.example/a.jpg\n",
            "file: http://x.example/a.jpg\n",
        ),
        (
            "id,field_subject,field_linked_agent\na,\"subject:person:Alder, Ada|45\",relators:pht:30\n",
            "subject: Alder, Ada\n",
        ),
        ("id,collection,dc.title\na,1/2||1/3,Twice\na,1/2||1/3,Twice\n", "title: Twice\n"),
    ] {
        assert_eq!(item_of(sheet), item);
    }
}

#[test]
fn two_columns_of_ids_are_an_error() {
    let archive = Archive::new("");
    archive.write("sheet.csv", "id,title,id\na1,Map,b2\n");
    let printed = archive.refused(&["import", "sheet.csv", "--leave-out-unknown"]);
    assert_has(&printed, &["two columns are called `id`"]);
}

#[test]
fn a_scan_in_another_spelling_is_found_and_one_to_come_is_waited_for() {
    let archive = Archive::new("");
    ["a.jpg", "b.JPG"].iter().for_each(|name| archive.write(&format!("files/{name}"), ""));
    let sheet = "id,title,filename\na,Mill,a.jpg\nb,Bridge,b.jpg\nc,Weir,c.jpg\n";
    archive.write("sheet.csv", sheet);
    assert_has(
        &archive.run(&["import", "sheet.csv"]).err,
        &["row 4, column C (filename): left out `c.jpg`"],
    );
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\nfile: a.jpg\n");
    assert_eq!(archive.read("items/b.yaml"), "title: Bridge\nfile: b.JPG\n");
    // A copy of the folder that lacks the scans takes none out of its items.
    archive.remove("files/a.jpg");
    assert_has(&archive.ok(&["import", "sheet.csv"]), &["3 unchanged"]);
}
