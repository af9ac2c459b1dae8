use super::{asked, import, refused};
use crate::support::{Archive, assert_has};

#[test]
fn all_errors_are_named_by_row_and_column() {
    let sheet = "id,title,date,url\n\
        a,\"Two\nlines\",01/02/1923,https://example.org\n\
        \n\
        ,Blank,,\n\
        a,Again,,\n\
        b,Alder, Ada,,\n\
        c,Short\n\
        d,#REF!,45322,\n\
        e,Bell\u{7},1/2/23,\n\
        f,Link,,www.example.org\n\
        g,,,\n\
        1.23E+15,Rounded,,\n\
        h,\"Mill\" bridge,,\n\
        id,title,date,url\n\
        i,Open,,\"https://example.org\nj,Swallowed,,\n";
    assert_has(
        &refused(&Archive::new(""), sheet),
        &[
            "sheet.csv:2:3: error: row 2, column C (date): `01/02/1923` is ambiguous: 1 February or 2 January",
            "sheet.csv:5:1: error: row 4, column A (id): the id is blank",
            "row 5, column A (id): the id `a` is repeated from row 2",
            "row 6, column E: the row has 5 cells, and the header 4",
            "row 7, column C (date): the row has 2 cells",
            "row 8, column B (title): the cell shows the error #REF!",
            "row 8, column C (date): `45322` looks like a spreadsheet's count of days",
            "row 9, column B (title): XML forbids the invisible character U+0007",
            "row 9, column C (date): `1/2/23` does not say its century",
            "row 10, column D (url): `www.example.org` is not a web address",
            "row 11, column A (id): the row has nothing but an id",
            "row 12, column A (id): the spreadsheet has rounded this id",
            "row 13, column B (title): this cell opens a quote",
            "row 14, column A (id): this row is a heading or a total",
            "row 15, column D (url): this cell opens a quote",
            "15 errors",
        ],
    );
}

#[test]
fn one_line_of_a_mapping_settles_what_a_message_asks() {
    let sheet = "Code,title,date\na,Mill,01/02/1923\n";
    let archive = Archive::new("");
    assert_has(&asked(&archive, sheet, &[]), &["`id_column: Its name`"]);
    archive.write("imports/sheet.yaml", "id_column: code");
    assert_has(&refused(&archive, sheet), &["write `dates: day-first` in imports/sheet.yaml"]);
    for (order, date) in
        [("day-first", "1923-02-01"), ("month-first", "1923-01-02"), ("as-typed", "01/02/1923")]
    {
        archive.write("imports/sheet.yaml", format!("id_column: code\ndates: {order}"));
        import(&archive, sheet);
        assert_eq!(
            archive.read("items/a.yaml"),
            format!("title: Mill\ndate: {date}\nidentifier: a\n")
        );
    }
}

#[test]
fn a_wrong_mapping_or_history_is_refused_at_its_line() {
    let (archive, sheet) = (Archive::new(""), "id,title,note\na,Mill,x\n");
    archive.write("imports/sheet.yaml", "columns:\n  title: titel\n  note: id\ndates: european\n");
    assert_has(
        &refused(&archive, sheet),
        &["sheet.yaml:2:10", "did you mean `title`", "sheet.yaml:3:9", "sheet.yaml:4:8"],
    );
    archive.remove("imports/sheet.yaml");
    archive.write("imports/history.txt", "<<<<<<< HEAD\n");
    assert_has(&refused(&archive, sheet), &["history.txt:1:1", "merge conflict"]);
}

#[test]
fn a_row_that_the_build_would_refuse_is_refused() {
    let archive = Archive::new("");
    archive.write("files/a.jpg", "");
    import(&archive, "id,title,file,status,embargo\na,Mill,a.jpg,,\n");
    let sheet = "id,title,file,status,embargo\na,Mill,A.png,,\nb,Weir,,in review,\nc,Lock,,,soon\nd,Quay,d.jpg,,2999-01-01\n";
    assert_has(
        &refused(&archive, sheet),
        &[
            "no files/A.png",
            "whether `in review` means",
            "`soon` does not clearly name",
            "no files/d.jpg",
        ],
    );
}

#[test]
fn what_is_no_sheet_is_refused_with_its_cause() {
    for (bytes, cause) in [
        (&b""[..], "the spreadsheet is empty"),
        (b"id,title\na,Caf\xe9\n", "\"CSV UTF-8\", or import the workbook itself"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook is damaged"),
        (b"PK\x03\x04 cut short", "workbook is damaged"),
    ] {
        assert_has(&refused(&Archive::new(""), bytes), &[cause]);
    }
}

#[test]
fn a_text_file_past_the_limits_is_refused() {
    let archive = Archive::new("");
    assert_has(
        &refused(&archive, format!("id,title{}\n", ",x".repeat(1000))),
        &["more than 1,000 columns"],
    );
    assert_has(
        &refused(&archive, format!("id,subject\na,{}\n", "x;".repeat(10_001))),
        &["10000 values"],
    );
    std::fs::File::create(archive.path("huge.csv")).unwrap().set_len(257 << 20).unwrap();
    let run = archive.run(&["import", "huge.csv"]);
    assert_eq!(run.status, 1);
    assert_has(&run.err, &["more than 256 MB"]);
}
