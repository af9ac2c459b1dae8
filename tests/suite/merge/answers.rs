//! The merge's questions as data, and what each answer does.

use oaigen::exchange::question::{Answers, QuestionKind};
use oaigen::exchange::sheet::{self, ImportOptions, SheetReport};

use super::sources::{BOX_1, BOX_2};
use super::{edit, import};
use crate::support::{Archive, assert_has};

fn run(archive: &Archive, path: &str, source: Option<&str>, answers: &Answers) -> SheetReport {
    let options =
        ImportOptions { can_ask: true, source: source.map(Into::into), ..Default::default() };
    sheet::import(archive.root(), &archive.path(path), &options, answers).unwrap()
}

/// Imports a sheet that has one question, with this answer or else with the proposed one.
fn answer(archive: &Archive, path: &str, kind: QuestionKind, value: Option<&str>) -> SheetReport {
    let stored = || {
        let is_kept = |path: &str| path.starts_with("items/") || path.ends_with("history.txt");
        Vec::from_iter(archive.files().into_iter().filter(|(path, _)| is_kept(path)))
    };
    let (before, mut answers) = (stored(), Answers::default());
    let report = run(archive, path, None, &answers);
    let [question] = &report.questions[..] else { panic!("{:?}", report.questions) };
    assert!(question.kind == kind && report.errors.is_empty() && stored() == before);
    answers.give(question, value.map_or(question.proposed.clone(), |it| vec![it.into()]));
    let report = run(archive, path, None, &answers);
    assert!(report.questions.is_empty());
    report
}

#[test]
fn a_conflict_is_asked_about_once() {
    for (value, title) in [(None, "By hand"), (Some("use-source"), "Old mill")] {
        let archive = Archive::new("");
        import(&archive, "id,title,date\na,Mill,1901\n");
        edit(&archive, "items/a.yaml", "Mill", "By hand");
        archive.write("sheet.csv", "id,title,date\na,Old mill,1902\n");
        assert!(answer(&archive, "sheet.csv", QuestionKind::Conflict, value).imported);
        assert_eq!(archive.read("items/a.yaml"), format!("title: {title}\ndate: 1902\n"));
        assert_has(&archive.ok(&["import", "sheet.csv"]), &["0 changed"]);
    }
}

#[test]
fn keeping_the_item_does_not_keep_open_what_the_sheet_closes() {
    let archive = Archive::new("");
    archive.write("files/a.txt", "A");
    import(&archive, "id,title,file,accessRights\na,Mill,a.txt,\n");
    edit(&archive, "items/a.yaml", "title", "accessRights: open\ntitle");
    archive.write("sheet.csv", "id,title,file,accessRights\na,Mill,a.txt,restricted\n");
    let report = answer(&archive, "sheet.csv", QuestionKind::Conflict, None);
    assert_has(&report.errors[0].remedy, &["holds files back"]);
}

#[test]
fn clashing_ids_are_the_same_items_or_others() {
    let unlike = "id,title\n1,Town plan\n2,Diary\n3,Quill pen\n";
    for (path, sheet) in [("box2/sheet.csv", BOX_2), ("sheet.csv", unlike)] {
        for (value, new, changed) in
            [(None, 0, 0), (Some("other-items"), 3, 0), (Some("same-items"), 0, 3)]
        {
            let archive = Archive::new("");
            import(&archive, BOX_1);
            archive.write(path, sheet);
            let report = answer(&archive, path, QuestionKind::Source, value);
            assert_eq!((report.new.len(), report.changed.len()), (new, changed));
            assert_eq!(report.imported, value.is_some());
            if report.imported {
                edit(&archive, path, "Quill", "Quilt");
                assert_has(&archive.ok(&["import", path]), &["0 new, 1 changed"]);
            }
        }
    }
}

#[test]
fn the_keeper_may_say_which_source_a_file_is() {
    let archive = Archive::new("");
    import(&archive, BOX_1);
    archive.write("inbox/list.csv", BOX_2);
    let run = |source| run(&archive, "inbox/list.csv", Some(source), &Answers::default());
    assert!(!run("shete").imported);
    assert_eq!(run("sheet").changed.len(), 3);
}

#[test]
fn a_row_with_a_changed_id_is_its_item_or_another() {
    for (value, new) in [(None, 0), (Some("use-source"), 1)] {
        let archive = Archive::new("");
        import(&archive, "id,title\n007,Mill\n");
        archive.write("sheet.csv", "id,title\n7,Mill\n");
        assert_eq!(answer(&archive, "sheet.csv", QuestionKind::Conflict, value).new.len(), new);
        assert_has(&archive.ok(&["import", "sheet.csv"]), &["0 new, 0 changed, 1 unchanged"]);
    }
}

#[test]
fn the_item_of_a_row_that_is_gone_stays_unless_it_is_withdrawn() {
    for (value, status) in [(None, ""), (Some("withdraw"), "status: withdrawn\n")] {
        let archive = Archive::new("");
        import(&archive, "id,title\na,Mill\nb,Weir\n");
        archive.write("sheet.csv", "id,title\na,Mill\n");
        assert!(answer(&archive, "sheet.csv", QuestionKind::Gone, value).imported);
        assert_eq!(archive.read("items/b.yaml"), format!("title: Weir\n{status}"));
        assert!(run(&archive, "sheet.csv", None, &Answers::default()).imported);
    }
}
