//! Exports as other systems really write them, with their bookkeeping.

use super::answers::{answer, asking};
use super::{edit, import, item_of, items, refused};
use crate::support::{Archive, assert_has};

const WORKBENCH: &str = "\
REMOVE THIS COLUMN (KEEP THIS ROW),node_id,url_alias,title,langcode,uuid,uid,changed,created,field_model,field_description,field_edtf_date_created,field_subject
LABEL (REMOVE THIS ROW),Node ID,URL alias,,Drupal language code,UUID,User ID,Changed,Created,Model,Description,Date Created,Subject
NUMBER OF VALUES ALLOWED (REMOVE THIS ROW),1,1,1,1,1,1,1,1,1,1,unlimited,unlimited
,12,/bridge,The bridge,en,0b6c3f0e-1111-4222-8333-444455556666,1,2024-03-01T10:00:00+00:00,2023-05-02T09:00:00+00:00,25,A bridge.,1914,subject:Bridges
,13,/mill,The mill,en,0b6c3f0e-1111-4222-8333-444455556667,1,2024-03-01T10:00:00+00:00,2023-05-02T09:00:00+00:00,25,A mill.,,subject:Mills
";

const OMEKA_CLASSIC: &str = "\
id,Dublin Core:Creator,Dublin Core:Subject,Dublin Core:Title,added,collection_id,featured,files_count,item_type_id,item_type_name,modified,owner_id,public,tags,url
1,\"Doe, Jane\",Bridges|Rivers,Bridge,2023-05-02T09:00:00+00:00,2,,1,6,Still Image,2024-03-01T10:00:00+00:00,1,1,old|stone,https://old.example.org/api/items/1
2,\"Doe, Jane\",Mills,Mill,2023-05-02T09:00:00+00:00,2,,1,6,Still Image,2024-03-01T10:00:00+00:00,1,,old,https://old.example.org/api/items/2
";

const OMEKA_S: &str = "\
@id,@type,dcterms:creator:literal,dcterms:date:literal,dcterms:description:literal,dcterms:rights:uri,dcterms:subject:literal,dcterms:title:literal,o:created,o:id,o:is_public,o:item_set,o:media,o:modified,o:owner,o:primary_media,o:site,o:title,thumbnail_large,thumbnail_medium,thumbnail_square
https://old.example.org/api/items/1,o:Item,\"Doe, Jane\",1914,A view.,http://rightsstatements.org/vocab/InC/1.0/,Bridges|Rivers,Bridge,2023-05-02T09:00:00+00:00,1,1,,,2023-05-02T09:00:00+00:00,https://old.example.org/api/users/1,,,Bridge,,,
https://old.example.org/api/items/2,o:Item,\"Doe, Jane\",1914,A view.,http://rightsstatements.org/vocab/InC/1.0/,Bridges|Rivers,Mill,2023-05-02T09:00:00+00:00,2,,,,2023-05-02T09:00:00+00:00,https://old.example.org/api/users/1,,,Mill,,,
";

fn texts(archive: &Archive) -> Vec<String> {
    items(archive).into_values().collect()
}

#[test]
fn a_workbench_export_gives_drafts_until_the_keeper_says_that_all_is_public() {
    let archive = Archive::new("");
    archive.write("sheet.csv", WORKBENCH);
    assert_has(&archive.run(&["import", "sheet.csv"]).err, &["all are drafts", "all_public: yes"]);
    let public = [
        "title: The bridge\nsubject: Bridges\ndescription: A bridge.\ncreated: 1914\n",
        "title: The mill\nsubject: Mills\ndescription: A mill.\n",
    ];
    assert_eq!(texts(&archive), public.map(|text| format!("{text}status: draft\n")));
    edit(&archive, "imports/sheet.yaml", "all_public: undecided", "all_public: yes");
    import(&archive, WORKBENCH);
    assert_eq!(texts(&archive), public);
    edit(&archive, "imports/sheet.yaml", "all_public: yes", "all_public: no");
    import(&archive, WORKBENCH);
    assert!(texts(&archive).iter().all(|text| text.contains("status: draft")));
    // With a column that says so, nothing is in doubt.
    assert_eq!(item_of("node_id,title,uid,published\na,Weir,1,1\n"), "title: Weir\n");
}

#[test]
fn omeka_gives_its_pages_and_none_of_its_bookkeeping() {
    let archive = Archive::new("");
    import(&archive, OMEKA_CLASSIC);
    let [bridge, mill] = &texts(&archive)[..] else { panic!("there are not two items") };
    assert_has(bridge, &["title: Bridge\n", "url: https://old.example.org/items/show/1\n"]);
    assert!(!bridge.contains("202") && !bridge.contains("status"), "{bridge}");
    assert_has(mill, &["status: draft"]);

    let archive = Archive::new("");
    import(&archive, OMEKA_S);
    let bridge = archive.read("items/1.yaml");
    assert_has(
        &bridge,
        &["title: Bridge\ncreator: Doe, Jane\n", "  - Rivers\n", "date: 1914\n", "rights: http"],
    );
    assert!(["2023", "api", "o:Item", "status"].iter().all(|it| !bridge.contains(it)), "{bridge}");
    assert_has(&archive.read("items/2.yaml"), &["status: draft"]);
}

#[test]
fn archivesspace_numbers_its_first_date_and_takes_a_name_without_a_role_for_a_creator() {
    let sheet = "ArchivesSpace field code,ref_id,title,publish,begin_1,end_1,expression_1,date_certainty_1,\
                 people_agent_header_1,people_agent_role_1\n,a,Letters,TRUE,1910,1920,The 1910s,approximate,Alder,\n";
    assert_has(&item_of(sheet), &["creator: Alder\ndate:\n  - 1910~/1920~\n  - The 1910s\n"]);
}

#[test]
fn an_atom_row_follows_the_parent_that_its_slug_names() {
    let archive = Archive::new("");
    let sheet = "legacyId,parentId,qubitParentSlug,slug,title,publicationStatus\n\
                 1,,,cases,Cases,Draft\n2,,cases,letter,Letter,Published\n3,1,old-name,,Note,Published\n\
                 4,,alder,deeds,Deeds,Published\n5,4,,,Deed,Published\n";
    assert_has(&refused(&archive, sheet), &["no row has the id `alder`", "public_parents"]);
    archive.write("imports/sheet.yaml", "held_parents: alder\n");
    let drafts = || {
        texts(&archive)
            .iter()
            .map(|it| it.to_lowercase().contains("status: draft"))
            .collect::<Vec<_>>()
    };
    import(&archive, sheet);
    assert_eq!(drafts(), [true; 5]);
    edit(&archive, "imports/sheet.yaml", "held_parents", "public_parents");
    import(&archive, sheet);
    assert_eq!(drafts(), [true, true, true, false, false]);
}

#[test]
fn atom_rows_in_two_cultures_are_one_item() {
    let archive = Archive::new("");
    let english = "legacyId,identifier,title,publicationStatus,culture\na,F1,Mill,Published,en\n";
    import(&archive, english);
    let alone = texts(&archive);
    assert_has(&import(&archive, format!("{english}a,F1,Moulin,,fr\n")), &["1 changed"]);
    let titles = "title:\n  - value: Mill\n    lang: en\n  - value: Moulin\n    lang: fr\n";
    assert_has(&archive.read("items/a.yaml"), &[titles, "identifier: F1\n", "status: Published"]);
    assert_has(&refused(&archive, format!("{english}a,F1,Weir,,en\n")), &["is repeated"]);
    assert_has(&item_of(format!("{english}a,F1,Moulin,Draft,fr\n")), &["status: Draft"]);
    edit(&archive, "imports/sheet.yaml", "conflicts: stop", "conflicts: use-sheet");
    import(&archive, english);
    assert_eq!(texts(&archive), alone);
}

#[test]
fn tainacan_says_what_kind_each_document_is() {
    let archive = Archive::new("");
    archive.write("files/a.jpg", "");
    let sheet = "special_item_id,title,special_item_status,special_document\n\
                 1,Mill,publish,file:a.jpg\n2,Weir,publish,url:https://x.example/b\n3,Ford,private,empty:\n";
    import(&archive, sheet);
    let wanted = [
        "title: Mill\nfile: a.jpg\n",
        "title: Weir\nfile: https://x.example/b\n",
        "title: Ford\nstatus: draft\n",
    ];
    assert_eq!(texts(&archive), wanted);
}

#[test]
fn a_row_has_one_parent() {
    let sheet = "id,parent_id,title\n1,,Mill\n2,,Weir\n3,1|2,Both\n";
    assert_has(&refused(&Archive::new(""), sheet), &["row 4", "a row can have one parent"]);
}

#[test]
fn the_keeper_is_asked_once_about_what_an_export_does_not_say_and_enter_publishes_nothing() {
    let atom = "legacyId,qubitParentSlug,title,publicationStatus\n\
                1,alder,Deed,Published\n2,alder,Map,Published\n";
    for (sheet, subject, public) in [(WORKBENCH, "", "yes"), (atom, "alder", "alder")] {
        for (own, drafts) in [(&[][..], 2), (&[(subject, &[public][..])], 0)] {
            let archive = Archive::new("");
            archive.write("sheet.csv", sheet);
            let (questions, report) = answer(&archive, "sheet.csv", &asking(), own);
            assert_eq!((questions.len(), report.new.len(), report.held_back), (1, 2, drafts));
            assert!(answer(&archive, "sheet.csv", &asking(), &[]).0.is_empty());
        }
    }
}
