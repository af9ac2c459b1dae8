//! The least that a job can cost: on all cores, reads every file below a folder, runs the YAML
//! parser over those that are YAML, and writes a list of files.
//!
//! floor READ_FOLDER LIST WRITE_FOLDER, where each line of LIST is a size, a space and a path.

use std::collections::HashSet;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rayon::prelude::*;
use saphyr_parser::Parser;
use walkdir::WalkDir;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn read(path: &Path) -> Result<()> {
    let text = black_box(fs::read_to_string(path)?);
    if path.extension().is_some_and(|end| end == "yaml") {
        Parser::new_from_str(&text).try_for_each(|event| black_box(event).map(drop))?;
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [source, list, target] = &arguments[..] else {
        return Err("usage: floor READ_FOLDER LIST WRITE_FOLDER".into());
    };
    let entries = WalkDir::new(source).into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
    let sources = entries.par_iter().filter(|entry| entry.file_type().is_file());
    sources.try_for_each(|entry| read(entry.path()))?;

    let file = |line: &str| -> Result<(usize, PathBuf)> {
        let (size, name) = line.split_once(' ').ok_or("a line has no size")?;
        Ok((size.parse()?, target.join(name)))
    };
    let files = fs::read_to_string(list)?.lines().map(file).collect::<Result<Vec<_>>>()?;
    let folders: HashSet<_> = files.iter().filter_map(|(_, path)| path.parent()).collect();
    folders.into_iter().try_for_each(fs::create_dir_all)?;
    let content = vec![b'x'; files.iter().map(|(size, _)| *size).max().unwrap_or(0)];
    Ok(files.par_iter().try_for_each(|(size, path)| fs::write(path, &content[..*size]))?)
}
