use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Workbook};
use zip::write::SimpleFileOptions;

use super::{edit, items};
use crate::support::{Archive, assert_has};

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

/// A spreadsheet with the columns id, date, extent and title, then `rows`.
pub fn ods(rows: &str) -> Vec<u8> {
    let header = ["id", "date", "extent", "title"].map(|name| cell("", name)).concat();
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name='A'>{}{rows}\
         </table:table></office:spreadsheet></office:body></office:document-content>",
        row("", &header)
    );
    zipped("content.xml", content.as_bytes())
}

pub fn row(attributes: &str, cells: &str) -> String {
    format!("<table:table-row {attributes}>{cells}</table:table-row>")
}

pub fn cell(attributes: &str, text: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
}

#[test]
fn xlsx_cells_come_out_as_the_sheet_shows_them() {
    let code = |code: &str| Format::new().set_num_format(code);
    let cases = [
        ("date", 5175.0, code("yyyy-mm"), "1914-03"),
        ("date", 5175.0, code("d mmmm yyyy"), "2 March 1914"),
        ("date", 5175.0, code("dd/mm/yyyy"), "02/03/1914"),
        ("date", 5175.0, Format::new().set_num_format_index(14), "1914-03-02"),
        ("date", 5175.0, code("mm/dd/yy"), "1914-03-02"),
        ("date", 5175.0, code("d-mmm-yy"), "1914-03-02"),
        ("date", 5175.0, code("mmm-yy"), "1914-03"),
        ("date", 5175.0, code("m/d/yy h:mm"), "1914-03-02"),
        ("date", 5175.0, code("[$-C0A]d \"de\" mmmm \"de\" yyyy"), "1914-03-02"),
        ("date", 5175.0, code("d \"de\" mmmm \"de\" yyyy"), "1914-03-02"),
        ("date", 5175.0, code("[$-407]d. mmmm yyyy;@"), "1914-03-02"),
        ("date", 5175.0, code("[$-fr-FR]mmmm yyyy"), "1914-03"),
        ("date", 5175.0, code("[$-809]d mmmm yyyy"), "2 March 1914"),
        ("date", 5175.0, code("\"ca. \"mmmm yyyy"), "ca. March 1914"),
        ("date", -18200.0, code("yyyy-mm-dd"), "1850-03-02"),
        ("date", -18200.0, code("dddd d mmmm yyyy"), "Saturday 2 March 1850"),
        ("date", -18200.0, code("mm/dd/yy"), "1850-03-02"),
        ("date", -8978.0, code("mmmm yyyy"), "June 1875"),
        ("date", -127_773.0, code("yyyy-mm-dd"), "1550-02-20"),
        ("date", -115_859.0, code("yyyy-mm-dd"), "1582-10-04"),
        ("date", -115_858.0, code("yyyy-mm-dd"), "1582-10-15"),
        ("date", 16.0, code("yyyy-mm-dd"), "1900-01-16"),
        ("date", 1914.0, Format::new(), "1914"),
        ("extent", 1.1, code("0.00 \"m\""), "1.10 m"),
        ("extent", 0.1 + 0.2, Format::new(), "0.3"),
        ("extent", 9_780_123_456_789.0, Format::new(), "9780123456789"),
    ];
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["id", "date", "extent", "type"]).unwrap();
    for ((key, number, format, _), row) in cases.iter().zip(1..) {
        sheet.write_number_with_format(row, 0, row, &code("0000")).unwrap();
        sheet
            .write_number_with_format(row, if *key == "date" { 1 } else { 2 }, *number, format)
            .unwrap();
    }
    sheet.merge_range(1, 3, cases.len() as u32, 3, "Map", &Format::new()).unwrap();
    let archive = Archive::new("");
    archive.write("book.xlsx", book.save_to_buffer().unwrap());
    archive.ok(&["import", "book.xlsx"]);
    for ((key, _, _, shown), row) in cases.iter().zip(1..) {
        assert_has(
            &archive.read(&format!("items/{row:04}.yaml")),
            &[&format!("{key}: {shown}\n"), "type: Map"],
        );
    }
    // The workbook knows the day, whatever the mapping says of its order.
    archive.write("imports/book.yaml", "dates: month-first\n");
    archive.ok(&["import", "book.xlsx"]);
    assert_has(&archive.read("items/0003.yaml"), &["date: 1914-03-02\n"]);
}

#[test]
fn libreoffice_counts_the_first_days_of_1900_in_its_own_way() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row_matrix(0, 0, [["id", "date"], ["a", ""]]).unwrap();
    sheet.write_number_with_format(1, 1, 16, &Format::new().set_num_format("yyyy-mm-dd")).unwrap();
    let mut excel = zip::ZipArchive::new(Cursor::new(book.save_to_buffer().unwrap())).unwrap();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..excel.len() {
        let mut part = excel.by_index(index).unwrap();
        let text = std::io::read_to_string(&mut part).unwrap();
        zip.start_file(part.name().unwrap(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.replace("Microsoft Excel", "LibreOffice/7.4").as_bytes()).unwrap();
    }
    let archive = Archive::new("");
    archive.write("book.xlsx", zip.finish().unwrap().into_inner());
    archive.ok(&["import", "book.xlsx"]);
    assert_eq!(archive.read("items/a.yaml"), "date: 1900-01-15\n");
}

#[test]
fn the_user_chooses_among_tabs_that_could_hold_items() {
    let mut book = Workbook::new();
    for (tab, header) in
        [("Read me", "notes"), ("Maps", "title"), ("Restricted", "title"), ("Old", "title")]
    {
        let sheet = book.add_worksheet().set_name(tab).unwrap().set_hidden(tab == "Old");
        sheet.write_row_matrix(0, 0, [["id", header], [tab, "Text"]]).unwrap();
    }
    let archive = Archive::new("");
    archive.write("book.xlsx", book.save_to_buffer().unwrap());
    assert_has(&archive.refused(&["import", "book.xlsx"]), &["`tabs: [\"Maps\", \"Restricted\"]`"]);
    archive.write("imports/book.yaml", "tabs: maps\n");
    assert_has(&archive.ok(&["import", "book.xlsx"]), &["Left out the tab Restricted"]);
    assert_eq!(Vec::from_iter(items(&archive).into_keys()), ["items/Maps.yaml"]);
}

#[test]
fn ods_cells_come_out_as_the_sheet_shows_them() {
    let title = "<table:table-cell><office:annotation><text:p>A note</text:p></office:annotation>\
        <text:p>A<text:s text:c='2'/>&amp; <text:span>B</text:span></text:p><text:p>C</text:p></table:table-cell>";
    let padding = "<table:table-cell table:number-columns-repeated='16380'/>";
    let first = [
        &cell("office:value='7'", "007"),
        &cell("office:date-value='1914-03-02'", "02.03.14"),
        &cell("office:value='1.1'", "1,10"),
        title,
        padding,
    ];
    let second = cell("", "b") + &cell("table:number-columns-repeated='3'", "1920");
    let rows = row("", &first.concat())
        + &row("", &second)
        + &row("table:number-rows-repeated='1048573'", padding);
    let archive = Archive::new("");
    archive.write("book.ods", ods(&rows));
    archive.ok(&["import", "book.ods"]);
    assert_eq!(
        archive.read("items/007.yaml"),
        "title: |-\n  A  & B\n  C\ndate: 1914-03-02\nextent: 1,10\n"
    );
    assert_eq!(archive.read("items/b.yaml"), "title: 1920\ndate: 1920\nextent: 1920\n");
}

#[test]
fn a_small_workbook_that_unpacks_past_the_limits_is_refused() {
    let wide = cell("table:number-columns-repeated='1000'", "x");
    let mut bomb = zipped("xl/sharedStrings.xml", b"x");
    let directory = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    // The size that the zip file's directory gives the part once it is unpacked.
    bomb[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (book, limit) in [
        (ods(&row("table:number-rows-repeated='999999'", &wide)), "20,000,000 cells"),
        (
            ods(&row("table:number-rows-repeated='18446744073709551615'", &cell("", "x"))),
            "1,000,000 rows",
        ),
        (ods(&row("", &cell("table:number-columns-repeated='99999999999'", "x"))), "1,000 columns"),
        (ods(&row("", &cell("", "<text:s text:c='9999999999'/>"))), "512 MB of text"),
        (bomb, "512 MB once unpacked"),
    ] {
        let archive = Archive::new("");
        archive.write("book.ods", book);
        assert_has(&archive.refused(&["import", "book.ods"]), &[&format!("more than {limit}")]);
    }
}

#[test]
fn rows_that_a_workbook_hides_are_asked_about() {
    let mut book = Workbook::new();
    let rows = [["id", "title"], ["a", "Mill"], ["b", "Case file"], ["c", "Weir"]];
    book.add_worksheet().write_row_matrix(0, 0, rows).unwrap().set_row_hidden(2).unwrap();
    let in_ods = |visibility: &str, id| {
        row(&format!("table:visibility='{visibility}'"), &(cell("", id) + &cell("", "1914")))
    };
    let ods =
        ods(&[in_ods("visible", "a"), in_ods("filter", "b"), in_ods("visible", "c")].concat());
    for (name, bytes) in [("book.xlsx", book.save_to_buffer().unwrap()), ("book.ods", ods)] {
        let archive = Archive::new("");
        archive.write(name, bytes);
        let run = archive.run(&["import", name, "--leave-out-unknown"]);
        assert_eq!((run.status, items(&archive).len()), (1, 0));
        assert_has(&run.err, &["(hidden rows)", "row 3"]);
        edit(&archive, "imports/book.yaml", "hidden_rows: undecided", "hidden_rows: hold");
        archive.ok(&["import", name]);
        let drafts = items(&archive).into_values().map(|item| item.contains("status: draft"));
        assert_eq!(Vec::from_iter(drafts), [false, true, false]);
    }
}

#[test]
fn a_hidden_column_is_asked_about_whatever_it_is_called() {
    let mut book = Workbook::new();
    let rows = [["id", "description", "title"], ["a", "Gossip", "Mill"]];
    book.add_worksheet().write_row_matrix(0, 0, rows).unwrap().set_column_hidden(1).unwrap();
    let archive = Archive::new("");
    archive.write("book.xlsx", book.save_to_buffer().unwrap());
    assert_has(
        &archive.refused(&["import", "book.xlsx", "--dry-run"]),
        &["description: undecided"],
    );
    archive.ok(&["import", "book.xlsx", "--leave-out-unknown"]);
    assert_eq!(archive.read("items/a.yaml"), "title: Mill\n");
}

#[test]
fn a_tab_that_loses_its_column_of_private_rows_stops_the_import() {
    let archive = Archive::new("");
    archive.write("imports/book.yaml", "tabs: [A, B, C]\n");
    let write = |headers: [&str; 3]| {
        let mut book = Workbook::new();
        for (tab, header) in ["A", "B", "C"].into_iter().zip(headers) {
            let rows = [["id", "title", header], [tab, "T", "x"]];
            book.add_worksheet().set_name(tab).unwrap().write_row_matrix(0, 0, rows).unwrap();
        }
        archive.write("book.xlsx", book.save_to_buffer().unwrap());
    };
    write(["Private", "Private", "donor"]);
    archive.ok(&["import", "book.xlsx"]);
    write(["Private", "donor", "donor"]);
    assert_has(&archive.refused(&["import", "book.xlsx"]), &["tab B, row 1", "is gone", "1 error"]);
}
