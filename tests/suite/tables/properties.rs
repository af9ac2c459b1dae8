//! Whatever a column is called and however a sheet changes, only the user's choice publishes.

use fastrand::Rng;
use oaigen::base::yaml::quoted;

use super::items;
use crate::support::Archive;

/// A word in one of several scripts, which no preset has.
fn word(dice: &mut Rng) -> String {
    let scripts =
        ['a'..='z', 'à'..='ö', 'а'..='я', 'α'..='ρ', 'ا'..='غ', 'א'..='ת', 'क'..='न', '一'..='龥'];
    let script = dice.choice(scripts).unwrap();
    let letters: String = (0..dice.usize(7..12)).map(|_| dice.char(script.clone())).collect();
    letters + dice.choice(["", "?", " (2)", ": x", " #1", ", \"y\""]).unwrap()
}

fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

fn is_published(archive: &Archive, id: &str) -> bool {
    let item = std::fs::read_to_string(archive.path(&format!("items/{id}.yaml")));
    item.is_ok_and(|item| !item.contains("status: "))
}

#[test]
fn no_undecided_column_lets_a_row_in_and_open_rows_are_published_once_it_is_decided() {
    for seed in 0..25 {
        let (dice, archive) = (&mut Rng::with_seed(seed), Archive::new(""));
        let (name, open) = (word(dice), if dice.bool() { word(dice) } else { String::new() });
        let held = word(dice);
        let rows = [["id", "title", &name], ["a", "T", &open], ["b", "T", &held]];
        let turn = dice.usize(..3);
        archive.write(
            "s.csv",
            csv(rows.map(|row| (0..3).map(|at| row[(at + turn) % 3].to_owned()).collect())),
        );
        for _ in 0..2 {
            assert_eq!(
                (archive.run(&["import", "s.csv"]).status, items(&archive).len()),
                (1, 0),
                "{name}"
            );
        }
        let rule =
            format!(": {{key: status, publish: [{}], hold: [{}]}}", quoted(&open), quoted(&held));
        archive
            .write("imports/s.yaml", archive.read("imports/s.yaml").replace(": undecided", &rule));
        archive.ok(&["import", "s.csv"]);
        assert_eq!(["a", "b"].map(|id| is_published(&archive, id)), [true, false], "{name}");
    }
}

#[derive(Clone)]
struct Column {
    name: String,
    cells: Vec<String>,
    /// It is the one in which the user marks rows.
    decides: bool,
}

const ROWS: usize = 12;

/// Changes the columns as users do. The first two have the ids and the titles.
fn change(columns: &mut Vec<Column>, marks: &[String; 2], first_name: &str, dice: &mut Rng) {
    let at = dice.usize(2..columns.len());
    let words = |dice: &mut Rng| (0..ROWS).map(|_| word(dice)).collect();
    match dice.u8(..7) {
        0 => columns.push(Column { name: word(dice), cells: words(dice), decides: false }),
        1 => columns.push(Column {
            name: word(dice),
            cells: vec![String::new(); ROWS],
            decides: false,
        }),
        2 => columns[at].cells.fill(String::new()),
        3 => columns[at].name = word(dice),
        4 if !columns[at].decides => columns[at].cells = words(dice),
        _ => {
            let own = columns.iter_mut().find(|column| column.decides).unwrap();
            own.name = first_name.to_owned();
            own.cells.fill_with(|| marks[dice.usize(..2)].clone());
        }
    }
}

#[test]
fn a_row_that_the_mapping_holds_back_is_never_published_however_the_columns_change() {
    let (mut imports, mut published, mut held) = (0, 0, 0);
    for seed in 0..20 {
        let (dice, archive) = (&mut Rng::with_seed(seed), Archive::new(""));
        // Either mark may be an empty cell.
        let mut marks = [word(dice), if dice.bool() { word(dice) } else { String::new() }];
        dice.shuffle(&mut marks);
        let name = word(dice);
        let [open, closed, column] = [&marks[0], &marks[1], &name].map(|text| quoted(text));
        let conflicts = dice.choice(["stop", "keep-items"]).unwrap();
        let rule = format!("{column}: {{key: status, publish: [{open}], hold: [{closed}]}}");
        archive.write("imports/s.yaml", format!("conflicts: {conflicts}\ncolumns:\n  {rule}\n"));
        let ids: Vec<_> = (0..ROWS).map(|row| format!("r{row}")).collect();
        let mut columns = vec![
            Column { name: "id".into(), cells: ids.clone(), decides: false },
            Column { name: "title".into(), cells: ids.clone(), decides: false },
            Column {
                name: name.clone(),
                cells: (0..ROWS).map(|row| marks[row % 2].clone()).collect(),
                decides: true,
            },
        ];
        for step in 0..8 {
            let (mut shown, rows) = (columns.clone(), 4 + step);
            dice.shuffle(&mut shown);
            let header = shown.iter().map(|column| column.name.clone()).collect();
            let body =
                (0..rows).map(|row| shown.iter().map(|column| column.cells[row].clone()).collect());
            let file = dice.choice(["s.csv", "s (2).csv"]).unwrap();
            archive.write(file, csv([header].into_iter().chain(body)));
            let before = items(&archive);
            if archive.run(&["import", file, "--leave-out-unknown"]).status == 0 {
                imports += 1;
                let own = columns.iter().find(|column| column.decides).unwrap();
                for (id, cell) in ids.iter().zip(&own.cells).take(rows) {
                    let (is_open, is_out) = (*cell == marks[0], is_published(&archive, id));
                    let is_new = !before.contains_key(&format!("items/{id}.yaml"));
                    assert!(
                        is_open == is_out || is_open && !is_new,
                        "seed {seed}, step {step}, {id}"
                    );
                    *if is_out { &mut published } else { &mut held } += 1;
                }
            } else {
                assert_eq!(items(&archive), before, "seed {seed}, step {step}");
            }
            change(&mut columns, &marks, &name, dice);
        }
    }
    assert!(imports > 50 && published > 100 && held > 100, "{imports} {published} {held}");
}
