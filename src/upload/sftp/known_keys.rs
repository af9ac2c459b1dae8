//! `server-keys.txt`: the keys by which the SSH server is recognised, one `TYPE KEY` to a line.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::write;
use crate::upload::Failure;

const FILE: &str = "server-keys.txt";
/// The copy that ssh reads, and that it adds a new server's key to.
const FOR_SSH: &str = "known_hosts";
/// ssh looks the keys up under this name, so they still apply if the server's name or port changes.
const ALIAS: &str = "oaigen-server";

pub struct KnownKeys {
    file: PathBuf,
    for_ssh: PathBuf,
    pub is_first_use: bool,
}

impl KnownKeys {
    /// `scratch` is the folder that ssh runs in.
    pub fn load(root: &Path, scratch: &Path) -> Result<Self, Failure> {
        let (file, for_ssh) = (root.join(FILE), scratch.join(FOR_SSH));
        let bytes = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| failure("read", &file, &error))?,
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let keys = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: String = keys.map(|key| format!("{ALIAS} {key}\n")).collect();
        fs::write(&for_ssh, &lines).map_err(|error| failure("write", &for_ssh, &error))?;
        Ok(Self { file, for_ssh, is_first_use: lines.is_empty() })
    }

    /// With these, only the noted keys count, whatever the user's own configuration says.
    pub fn ssh_options(&self) -> [String; 8] {
        // Once a connection has seen a key, later ones must see the same, even before it is saved
        // in the archive.
        let has_none = fs::metadata(&self.for_ssh).is_ok_and(|file| file.len() == 0);
        let checking = if has_none { "accept-new" } else { "yes" };
        [
            format!("StrictHostKeyChecking={checking}"),
            format!("UserKnownHostsFile={FOR_SSH}"),
            format!("GlobalKnownHostsFile={FOR_SSH}"),
            format!("HostKeyAlias={ALIAS}"),
            "CheckHostIP=no".into(),
            "UpdateHostKeys=no".into(),
            "VerifyHostKeyDNS=no".into(),
            "NoHostAuthenticationForLocalhost=no".into(),
        ]
    }

    /// Notes the key of a new server, and returns a notice for the keeper. It is called only after
    /// signing in, so that a mistyped address does not leave a stranger's key behind.
    pub fn note_if_new(&self) -> Result<Option<String>, Failure> {
        if !self.is_first_use {
            return Ok(None);
        }
        let (Some(key), Some(fingerprint)) = (self.first_key()?, self.fingerprint()?) else {
            return Ok(None);
        };
        write::replace(&self.file, format!("{key}\n").as_bytes())
            .map_err(|error| Failure::Refused(error.to_string()))?;
        Ok(Some(format!(
            "This is the first upload to this server. Its key, {fingerprint}, is now noted in \
             {FILE}, and later uploads stop if it changes. Your provider can confirm the key."
        )))
    }

    /// The short form of the key that ssh has seen, if it got that far.
    pub fn fingerprint(&self) -> Result<Option<String>, Failure> {
        let Some(key) = self.first_key()? else { return Ok(None) };
        let listed = Command::new("ssh-keygen").arg("-lf").arg(&self.for_ssh).output();
        let listed = String::from_utf8_lossy(listed.as_ref().map_or(&[], |it| &it.stdout));
        Ok(Some(fingerprint_in(&listed).unwrap_or(&key).to_owned()))
    }

    fn first_key(&self) -> Result<Option<String>, Failure> {
        let seen = fs::read_to_string(&self.for_ssh);
        let seen = seen.map_err(|error| failure("read", &self.for_ssh, &error))?;
        Ok(seen.lines().find_map(|line| line.split_once(' ')).map(|(_, key)| key.to_owned()))
    }
}

/// `said` is what ssh printed when it did not recognise the server.
pub fn changed(host: &str, said: &str) -> Failure {
    let key = fingerprint_in(said).map(|key| format!(" ({key})")).unwrap_or_default();
    Failure::Refused(format!(
        "the key of {host}{key} is not the one noted in {FILE}, so the upload stopped. Someone may \
         be posing as your server. If you have moved to another server, or your provider confirms \
         the new key, delete {FILE} and try again"
    ))
}

pub fn fingerprint_in(text: &str) -> Option<&str> {
    let word = text.split_whitespace().find(|word| word.starts_with("SHA256:"))?;
    Some(word.trim_end_matches('.'))
}

fn failure(action: &str, path: &Path, error: &io::Error) -> Failure {
    Failure::Refused(format!("cannot {action} {}: {error}", path.display()))
}
