//! Reads responses that were saved as files.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::gathered::Gathered;
use crate::base::diagnostic::{Diagnostic, Position, gather};
use crate::base::error::{Error, IoContext, Result};
use crate::base::progress;
use crate::base::source::MEGABYTE;
use crate::remote::http::MOST_RESPONSE_BYTES;
use crate::remote::response::{Response, Unreadable};

/// How many files are held in memory at once.
const BATCH: usize = 32;

pub fn read(given: &[PathBuf]) -> Result<Gathered> {
    let paths = given.iter().map(|path| list(path)).collect::<Result<Vec<_>>>()?.concat();
    let (mut gathered, mut ends) = (Gathered::default(), TokenChains::default());
    let bar = progress::bar("Reading responses", paths.len());
    for batch in paths.chunks(BATCH) {
        let responses: Vec<_> = batch.par_iter().map(|path| response(path)).collect();
        for (response, path) in responses.into_iter().zip(batch) {
            if let Some(response) = gather(response, &mut gathered.errors)? {
                ends.see(&response, path);
                gathered.add(response, path);
            }
            bar.inc(1);
        }
    }
    gathered.notes.extend(ends.unfinished().map(|path| {
        format!("The list in {} goes on, and its next page is not among the files.", path.display())
    }));
    Ok(gathered)
}

fn list(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|e| !is_hidden(e))
    {
        let file = entry.map_err(std::io::Error::from).when("read", path)?.into_path();
        if file.extension().is_some_and(|end| end.eq_ignore_ascii_case("xml")) && file.is_file() {
            found.push(file);
        }
    }
    if found.is_empty() {
        return Err(Error::Usage(format!(
            "{} holds no .xml file; to name the archive's folder, write --into before it",
            path.display()
        )));
    }
    Ok(found)
}

pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, file) = (Vec::new(), File::open(path).when("read", path)?);
    let is_large = file.metadata().when("read", path)?.len() > MOST_RESPONSE_BYTES;
    if !is_large {
        file.take(MOST_RESPONSE_BYTES).read_to_end(&mut bytes).when("read", path)?;
        return Ok(bytes);
    }
    let cause = format!("the file is larger than {} MB", MOST_RESPONSE_BYTES / MEGABYTE);
    Err(Diagnostic::error(path, Position::START, cause, "save the list in pages").into())
}

fn response(path: &Path) -> Result<Response> {
    let refuse =
        |at, cause: &str, remedy: &str| Error::from(Diagnostic::error(path, at, cause, remedy));
    let bytes = bytes(path)?;
    if bytes.trim_ascii().is_empty() {
        let remedy = "save the response again, or leave the file out";
        return Err(refuse(Position::START, "the file is empty", remedy));
    }
    let response = Response::read(&bytes).map_err(|unreadable| match unreadable {
        Unreadable::Broken(at, _) => {
            refuse(at, &unreadable.to_string(), "fix it here, or save the response again")
        }
        Unreadable::Foreign => {
            let remedy =
                "save the page's source, not what a browser shows of it; or leave the file out";
            refuse(Position::START, &unreadable.to_string(), remedy)
        }
    })?;
    if let Some(at) = response.damage {
        let cause =
            "the file is not in the encoding that it declares, which is UTF-8 if it names none";
        return Err(refuse(at, cause, "save it again, and choose UTF-8 as the encoding"));
    }
    match response.refusal() {
        Some(error) => {
            let cause = format!("this response is the repository's error {error}");
            Err(refuse(Position::START, &cause, "ask for that page again, or leave the file out"))
        }
        None => Ok(response),
    }
}

/// Finds the lists of which later pages were not saved.
#[derive(Default)]
struct TokenChains {
    given: Vec<(String, PathBuf)>,
    followed: HashSet<String>,
}

impl TokenChains {
    fn see(&mut self, response: &Response, path: &Path) {
        self.given.extend(response.token.clone().map(|token| (token, path.to_owned())));
        self.followed.extend(response.asked_token.clone());
    }

    fn unfinished(&self) -> impl Iterator<Item = &PathBuf> {
        let unfinished = self.given.iter().filter(|(token, _)| !self.followed.contains(token));
        unfinished.map(|(_, path)| path).rev().take(3)
    }
}
