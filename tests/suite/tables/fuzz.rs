//! Sheets in random layouts are read right, and damaged ones are read or refused.

use fastrand::Rng;
use oaigen::exchange::merge::Destination;
use oaigen::exchange::sheet::Sheet;
use oaigen::model::Key;
use rust_xlsxwriter::Workbook;

use super::workbooks::{cell, ods, row};
use crate::support::Archive;

const PIECES: [&str; 14] =
    [",", ";", "\t", "|", "\"", "\"\"", "\n", " ", "'", "<", "&", "é", "川", "title"];

fn titles(dice: &mut Rng) -> Vec<String> {
    let title = |dice: &mut Rng| {
        let pieces: String = (0..dice.usize(..6)).map(|_| *dice.choice(&PIECES).unwrap()).collect();
        format!("A{pieces}z")
    };
    (0..dice.usize(1..6)).map(|_| title(dice)).collect()
}

/// The titles that a file gives, unless it is refused.
fn read(archive: &Archive, bytes: &[u8]) -> Option<Vec<String>> {
    archive.write("sheet", bytes);
    let destination = Destination::open(archive.root(), "").unwrap();
    let sheet =
        Sheet::read(&archive.path("sheet"), &destination, None, &Default::default()).ok()?;
    let dry_run = oaigen::exchange::sheet::ImportOptions { dry_run: true, ..Default::default() };
    let report = sheet.import(&destination, None, &dry_run, &Default::default()).ok()?;
    let rows = sheet.values(&destination).ok().filter(|_| report.errors.is_empty())?;
    let titles = rows.into_iter().flatten().filter(|value| value.key == Key::Title);
    Some(titles.map(|title| title.text.to_string()).collect())
}

fn delimited(titles: &[String], dice: &mut Rng) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    builder.flexible(true).delimiter(dice.choice(*b",;\t|").unwrap());
    builder
        .quote_style(dice.choice([csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]).unwrap());
    builder.terminator(dice.choice([csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]).unwrap());
    let start = dice.choice(["", "\u{feff}", "Our list; of, things\n\n"]).unwrap();
    let mut writer = builder.from_writer(start.as_bytes().to_vec());
    writer.write_record(["title", "id", "date"]).unwrap();
    for (id, title) in titles.iter().enumerate() {
        writer.write_record([title, &id.to_string(), "1914"]).unwrap();
    }
    writer.into_inner().unwrap()
}

fn ods_rows(titles: &[String]) -> String {
    let one = |(id, title): (usize, &String)| {
        let text = quick_xml::escape::escape(title).replace('\n', "</text:p><text:p>");
        let gap = "<table:table-cell table:number-columns-repeated='2'/>";
        row(
            "",
            &[&cell("", &id.to_string()), gap, &cell("", &text.replace('\t', "<text:tab/>"))]
                .concat(),
        )
    };
    titles.iter().enumerate().map(one).collect()
}

fn xlsx(titles: &[String]) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["id", "title"]).unwrap();
    sheet.write_column(1, 0, 0..titles.len() as u32).unwrap().write_column(1, 1, titles).unwrap();
    book.save_to_buffer().unwrap()
}

fn damaged(mut bytes: Vec<u8>, dice: &mut Rng) -> Vec<u8> {
    let at = dice.usize(..bytes.len());
    match dice.u8(..4) {
        0 => bytes.truncate(at),
        1 => drop(bytes.remove(at)),
        2 => bytes[at] = dice.u8(..),
        _ => drop(bytes.splice(at..at, dice.choice(PIECES).unwrap().bytes())),
    }
    bytes
}

#[test]
fn every_separator_and_kind_of_file_gives_the_cells_that_were_saved() {
    let archive = Archive::new("");
    for seed in 0..150 {
        let dice = &mut Rng::with_seed(seed);
        let titles = titles(dice);
        let bytes = match seed % 10 {
            0 => xlsx(&titles),
            1..4 => ods(&ods_rows(&titles)),
            _ => delimited(&titles, dice),
        };
        assert_eq!(read(&archive, &bytes), Some(titles), "seed {seed}");
    }
}

#[test]
fn a_damaged_sheet_is_read_or_refused() {
    let (archive, mut accepted) = (Archive::new(""), [0, 0]);
    for seed in 0..150 {
        let dice = &mut Rng::with_seed(seed);
        let titles = titles(dice);
        let rows = damaged(ods_rows(&titles).into(), dice);
        let files = [damaged(delimited(&titles, dice), dice), ods(&String::from_utf8_lossy(&rows))];
        for (bytes, accepted) in files.iter().zip(&mut accepted) {
            *accepted += usize::from(read(&archive, bytes).is_some());
        }
    }
    assert!(accepted.iter().all(|number| (15..135).contains(number)), "{accepted:?}");
}
