//! Where a fetched file goes in `files/`. Its name ends in a hash of its address, so the folder
//! itself says what has been fetched, and none of the keeper's own files is taken for one.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use url::Position;
use xxhash_rust::xxh3::xxh3_64;

use super::RemoteFile;
use crate::archive::is_page;
use crate::base::error::{Error, IoContext, Result};
use crate::base::write;
use crate::exchange::places::readable;
use crate::model::layout::FILES;

const DOCUMENTS: [&str; 23] = [
    "doc", "docx", "odt", "rtf", "txt", "epub", "ps", "tex", "xls", "xlsx", "ods", "csv", "tsv",
    "ppt", "pptx", "odp", "zip", "gz", "tar", "7z", "json", "vtt", "srt",
];

pub struct FileStore {
    folder: PathBuf,
    /// The path below `files/` of each file in the folders that were looked into, by its hash.
    by_hash: HashMap<String, String>,
    last_read: Option<String>,
}

pub fn is_document(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| DOCUMENTS.contains(&&*end.to_lowercase()))
}

impl FileStore {
    pub fn of(root: &Path) -> Self {
        Self { folder: root.join(FILES), by_hash: HashMap::new(), last_read: None }
    }

    pub fn find(&mut self, id: &str, file: &RemoteFile) -> Result<Option<String>> {
        if self.last_read.as_deref() != Some(id) {
            let (name, folder) = self.folder_of(id)?;
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let file = entry.file_name().to_string_lossy().into_owned();
                let hash = file.rsplit(['-', '.']).nth(1).unwrap_or_default();
                self.by_hash.insert(hash.to_owned(), format!("{name}/{file}"));
            }
            self.last_read = Some(id.to_owned());
        }
        Ok(self.by_hash.get(&hash(file)).cloned())
    }

    /// Moves `part` into place, and returns its path below `files/`.
    pub fn put(
        &mut self,
        id: &str,
        file: &RemoteFile,
        media_type: &str,
        part: &Path,
    ) -> Result<String> {
        let (name, folder) = self.folder_of(id)?;
        let (stem, extension) = file.name.rsplit_once('.').unwrap_or((&file.name, ""));
        let extension = extension.to_lowercase();
        let of_type = match media_type {
            "image/jpeg" => Some("jpg"),
            "audio/mpeg" => Some("mp3"),
            "text/plain" => Some("txt"),
            _ => media_type.rsplit('/').next(),
        };
        let (stem, extension) = match of_type.filter(|it| is_safe_to_serve(it)) {
            _ if is_safe_to_serve(&extension) => (stem, extension.as_str()),
            other => (file.name.as_str(), other.unwrap_or("bin")),
        };
        let file_name = format!("{}-{}.{extension}", readable(stem), hash(file));
        let path = folder.join(&file_name);
        fs::create_dir_all(&folder)
            .and_then(|()| write::rename(part, &path))
            .when("write", &path)?;
        self.by_hash.insert(hash(file), format!("{name}/{file_name}"));
        Ok(format!("{name}/{file_name}"))
    }

    fn folder_of(&self, id: &str) -> Result<(String, PathBuf)> {
        let name = readable(id);
        let folder = self.folder.join(&name);
        if let Some(link) = [&self.folder, &folder].into_iter().find(|path| path.is_symlink()) {
            return Err(Error::Failed(format!(
                "{} is a link, and no file is fetched through one: put a folder in its place",
                link.display()
            )));
        }
        Ok((name, folder))
    }
}

/// Whether a file with this ending is only data. A web server must not run it, and a browser must
/// not run scripts in it.
fn is_safe_to_serve(extension: &str) -> bool {
    let name = format!("file.{extension}");
    extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !extension.starts_with("svg")
        && (is_page(&name) || is_document(&name))
}

/// The scheme is left out, as a server that gains a certificate still has the same files.
fn hash(file: &RemoteFile) -> String {
    format!("{:012x}", xxh3_64(file.url[Position::BeforeHost..].as_bytes()) >> 16)
}
