//! The repository on GitHub from which an archive's workflows get oaigen. Its owner can run code
//! that writes to the archive, so its name is never guessed.
//!
//! Whoever owns it runs code that can write to the archive, so it is never guessed.

use std::str::FromStr;

use serde::Serialize;

use crate::base::diagnostic::Refusal;

#[derive(Clone, Serialize)]
pub struct Action {
    /// `OWNER/NAME`.
    pub repository: String,
    /// A tag, a branch or a commit.
    pub reference: String,
}

impl Action {
    /// The release workflow writes its own repository's address into `Cargo.toml`.
    pub fn of_this_release() -> Option<Self> {
        let address = env!("CARGO_PKG_REPOSITORY");
        address.strip_prefix("https://github.com/")?.parse().ok()
    }
}

impl FromStr for Action {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.strip_prefix("https://github.com/").unwrap_or(text);
        let own_tag = concat!("v", env!("CARGO_PKG_VERSION"));
        let (repository, reference) = name.split_once('@').unwrap_or((name, own_tag));
        let repository = repository.trim_end_matches('/').trim_end_matches(".git");
        let is_name = |name: &str| {
            !matches!(name, "" | "." | "..")
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let is_repository = repository.split('/').count() == 2;
        if is_repository && repository.split('/').chain(reference.split('/')).all(is_name) {
            return Ok(Self { repository: repository.to_owned(), reference: reference.to_owned() });
        }
        let remedy = "write it as OWNER/NAME, or as OWNER/NAME@main for a copy that has no tags";
        Err(Refusal::new(format!("`{text}` names no repository on GitHub"), remedy))
    }
}
