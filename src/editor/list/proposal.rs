//! New texts for many files. They are shown to the user first, and written only if nothing has
//! changed since.

use std::path::PathBuf;

use rayon::prelude::*;

use crate::archive::changes::{self, Change, Outcome, Version};
use crate::base::error::Result;
use crate::editor::Request;

pub struct Proposal {
    /// Each file's path below the archive, its present version and its new text.
    files: Vec<(String, Version, String)>,
}

impl Proposal {
    pub fn of(request: &Request, files: Vec<(PathBuf, String)>) -> Result<Self> {
        let versions = files.par_iter().map(|(path, _)| Version::of_file(path));
        let versions: Vec<_> = versions.collect::<Result<_>>()?;
        let file =
            |((path, text), version): ((PathBuf, _), _)| (request.relative(&path), version, text);
        Ok(Self { files: files.into_iter().zip(versions).map(file).collect() })
    }

    /// The form sends this back as `shown`. It changes if any file changes, or if other files are
    /// chosen.
    pub fn fingerprint(&self) -> String {
        let line = |(path, old, text): &(String, Version, String)| {
            format!("{path} {old} {}\n", Version::of(text.as_bytes()))
        };
        Version::of(String::from_iter(self.files.iter().map(line)).as_bytes()).to_string()
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    pub fn was_shown(&self, request: &Request) -> bool {
        request.form.text("shown") == self.fingerprint()
    }

    /// Returns the name of the change, by which it is undone, or `None` if nothing was written.
    pub fn write(self, request: &Request, description: &str) -> Result<Option<String>> {
        let mut change = Change::new(request.root(), description);
        for (path, version, text) in self.files {
            change.write(&path, version, text);
        }
        Ok(matches!(change.commit()?, Outcome::Saved).then(|| changes::latest(request.root())))
    }
}
