//! Seeded histories of keepers' accidents, over material that a build has seen closed or withdrawn.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::media::samples;
use crate::support::Archive;

const SECRET: &str = "zqxsecret";
/// Each item's folder, the line that hides it, and whether that stands in the folder's defaults.
const HIDDEN: [(&str, &str, bool); 6] = [
    ("a", "status: withdrawn", false),
    ("b", "accessRights: closed", false),
    ("c", "status: withdrawn", true),
    ("d", "accessRights: closed", true),
    ("e", "accessRights: embargoed\navailable: 2999-01-01", false),
    ("f", "rights: Restricted access", true),
];
/// The pictures of open items are narrower than this, and each hidden one is wider.
const WIDTH_OF_SECRETS: usize = 40;

struct Keeper {
    archive: Archive,
    dice: Rng,
    /// The folder as it was before anything was closed.
    backup: BTreeMap<String, Vec<u8>>,
    log: Vec<String>,
}

impl Keeper {
    /// For an even seed, all was public before it was hidden.
    fn new(seed: u64) -> Self {
        let archive = Archive::new("catalogue: false\n");
        archive.write("files/album/1.png", samples::png(8, 8, &[]));
        archive.write("items/album.yaml", "title: Album\nfile: album/\n");
        for (number, (id, line, _)) in HIDDEN.into_iter().enumerate() {
            let about = if line.contains("withdrawn") { SECRET } else { "Open" };
            let picture = samples::png(WIDTH_OF_SECRETS + 2 * number, 8, &[]);
            archive.write(&format!("files/{id}.png"), picture);
            archive.write(&format!("files/{id}.txt"), format!("{SECRET} {id}"));
            let text = format!("title: T\ndescription: {about} {id}\nfile: [{id}.png, {id}.txt]\n");
            archive.write(&format!("items/{id}/{id}.yaml"), text);
        }
        archive.ok(&["export", "--to", "old.csv"]);
        let backup = archive.files();
        if seed.is_multiple_of(2) {
            archive.ok(&["build", "--offline"]);
        }
        for (id, line, is_default) in HIDDEN {
            let path = format!("items/{id}/{}.yaml", if is_default { "_defaults" } else { id });
            let before = if is_default { String::new() } else { archive.read(&path) };
            archive.write(&path, format!("{before}{line}\n"));
        }
        archive.ok(&["build", "--offline"]);
        Self { archive, dice: Rng::with_seed(seed), backup, log: Vec::new() }
    }

    fn pick(&mut self, files: BTreeMap<String, Vec<u8>>, folder: &str) -> (String, Vec<u8>) {
        let files: Vec<_> =
            files.into_iter().filter(|(path, _)| path.starts_with(folder)).collect();
        self.dice.choice(files).unwrap()
    }

    fn have_an_accident(&mut self, step: usize) {
        let (item, text) = self.pick(self.archive.files(), "items/");
        let (old_item, old_text) = self.pick(self.backup.clone(), "items/");
        let (scan, bytes) = self.pick(self.backup.clone(), "files/");
        let (archive, ending) = (&self.archive, &scan[scan.len() - 3..]);
        let accident = self.dice.u8(..11);
        match accident {
            0 => {
                let mut lines: Vec<_> = text.split_inclusive(|byte| *byte == b'\n').collect();
                lines.truncate(lines.len().saturating_sub(self.dice.usize(1..3)));
                archive.write(&item, lines.concat());
            }
            1 if item != "items/album.yaml" => archive.remove(&item),
            2 => archive.write(&old_item, old_text),
            3 => archive.write(&format!("items/restored{step}.yaml"), old_text),
            4 if !item.ends_with("_defaults.yaml") && item != "items/album.yaml" => {
                // Out of its folder, under the same name or under another.
                let name = item.rsplit('/').next().unwrap();
                let prefix = if self.dice.bool() { "moved/" } else { "renamed-" };
                archive.remove(&item);
                archive.write(&format!("items/{prefix}{name}"), text);
            }
            5 => archive.write(&format!("static/copy{step}.{ending}"), bytes),
            6 => archive.write(&format!("files/album/copy{step}.{ending}"), bytes),
            7 => {
                let key = if self.dice.bool() { "file" } else { "thumbnail" };
                archive.write(&format!("files/new{step}.{ending}"), bytes);
                let text = format!("title: New\n{key}: new{step}.{ending}\n");
                archive.write(&format!("items/new{step}.yaml"), text);
            }
            8 => {
                archive.write("imports/oaigen-export.yaml", "conflicts: use-sheet\n");
                archive.run(&["import", "old.csv"]);
            }
            9 => {
                let sheet = format!("export{step}.csv");
                if archive.run(&["export", "--to", &sheet]).status == 0 {
                    let blanked =
                        archive.read(&sheet).replace("withdrawn", "").replace("closed", "");
                    archive.write(&sheet, blanked);
                    archive.run(&["import", &sheet]);
                }
            }
            _ => _ = std::fs::remove_dir_all(archive.path(".oaigen-cache")),
        }
        self.log.push(format!("{accident}: {item}, {old_item}, {scan}"));
    }

    fn leaks(&self) -> Vec<String> {
        let is_secret = |path: &str, bytes: &[u8]| {
            let width = if bytes.starts_with(b"\x89PNG") {
                usize::from(bytes[19])
            } else if path.ends_with(".jpg") {
                let frame = memchr::memmem::find(bytes, b"\xff\xc0").unwrap();
                usize::from(bytes[frame + 8])
            } else {
                0
            };
            width >= WIDTH_OF_SECRETS || memchr::memmem::find(bytes, SECRET.as_bytes()).is_some()
        };
        let site = self.archive.files().into_iter().filter(|(path, _)| path.starts_with("public/"));
        site.filter(|(path, bytes)| is_secret(path, bytes)).map(|(path, _)| path).collect()
    }
}

#[test]
fn no_accident_publishes_what_a_build_has_seen_closed() {
    let seeds = 16 * std::env::var("OAIGEN_FUZZ").map_or(1, |times| times.parse().unwrap());
    let (mut builds, mut reopened) = (0, 0);
    for seed in 0..seeds {
        let mut keeper = Keeper::new(seed);
        for step in 0..8 {
            keeper.have_an_accident(step);
            // A keeper in a hurry confirms all that does not speak of what is closed.
            let run = keeper.archive.run(&["build", "--offline", "--confirm", "deletions,renames"]);
            assert!(run.status <= 1, "{}", run.err);
            builds += u64::from(run.status == 0);
            assert_eq!(keeper.leaks(), [""; 0], "seed {seed}: {:#?}", keeper.log);
        }
        let all = "deletions,renames,copies,reopen=all";
        keeper.archive.run(&["build", "--offline", "--confirm", all]);
        reopened += u64::from(!keeper.leaks().is_empty());
    }
    // Otherwise the test would prove only that builds fail, or that the accidents are harmless.
    assert!(builds > seeds * 3 && reopened > seeds / 2, "{builds} builds, {reopened} reopened");
}
