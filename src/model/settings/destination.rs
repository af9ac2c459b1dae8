//! Where the site is uploaded to: the setting `upload`.
//!
//! No refusal quotes the text, because it may hold a password.

use std::fmt;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::base::diagnostic::Refusal;

const FORMS: &str = "write sftp://USER@SERVER/FOLDER, ftps://USER@SERVER/FOLDER, \
    git+https://github.com/OWNER/REPOSITORY, or the path of a folder";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Sftp(Account),
    Ftps(Account),
    /// A relative path starts at the archive's folder.
    Folder(PathBuf),
    Git(Branch),
}

/// A folder on a server. The user and the host never start with `-`, so `ssh` cannot mistake them
/// for options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub user: String,
    /// An IPv6 address has no brackets.
    pub host: String,
    pub port: u16,
    /// Unless it starts with `/`, this is below the folder that the user is in after signing in.
    /// It is empty for that folder itself.
    pub folder: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The address as git takes it. It starts with `https://`, `ssh://` or `file://`.
    pub repository: String,
    pub name: String,
}

impl Destination {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        if text.is_empty() || text.contains(char::is_control) {
            return Err(unknown_form());
        }
        let Some((scheme, _)) = text.split_once("://") else { return folder(text) };
        match scheme.to_lowercase().as_str() {
            "sftp" => account(&url(text)?, 22).map(Self::Sftp),
            "ftps" => account(&url(text)?, 21).map(Self::Ftps),
            "git+https" | "git+ssh" | "git+file" => branch(url(&text[4..])?).map(Self::Git),
            "ftp" => Err(Refusal::new(
                "plain FTP is not offered, because it shows your password to the network",
                "start the address with ftps:// or sftp://; nearly every host offers one of them",
            )),
            "rsync" => Err(Refusal::new(
                "oaigen does not upload with rsync",
                "change rsync:// to sftp://, which uses the same account and folder",
            )),
            _ => Err(unknown_form()),
        }
    }
}

fn unknown_form() -> Refusal {
    Refusal::new("this is not an address that oaigen can upload to", FORMS)
}

fn url(text: &str) -> Result<Url, Refusal> {
    let url = Url::parse(text).map_err(|_| unknown_form())?;
    // GitHub takes a token in place of the user's name.
    if url.password().is_some() || url.scheme() == "https" && !url.username().is_empty() {
        return Err(Refusal::new(
            "the address for uploads must not hold a password or a token",
            "take it out; oaigen asks for the password, or reads it from OAIGEN_UPLOAD_KEY",
        ));
    }
    if url.query().is_some() { Err(unknown_form()) } else { Ok(url) }
}

fn folder(text: &str) -> Result<Destination, Refusal> {
    // Only a path that is clearly one is accepted. `me@example.org:www` and `example.org/www` are
    // meant as servers, and a single word may be a password that was typed in the wrong place.
    let has_drive = text.as_bytes().get(1) == Some(&b':') && text[2..].starts_with(['/', '\\']);
    if has_drive || ["/", "\\\\", "./", "../", ".\\", "..\\"].iter().any(|it| text.starts_with(it))
    {
        return Ok(Destination::Folder(text.into()));
    }
    let remedy = format!("{FORMS}, such as /mnt/web/archive, W:\\archive or ../site");
    Err(Refusal::new("this is not an address that oaigen can upload to", remedy))
}

fn is_name(text: &str, others: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    text.starts_with(is_word) && text.chars().all(|c| is_word(c) || others.contains(c))
}

fn account(url: &Url, usual_port: u16) -> Result<Account, Refusal> {
    let decoded = |text| percent_decode_str(text).decode_utf8().map_err(|_| unknown_form());
    let (user, path) = (decoded(url.username())?, decoded(url.path())?);
    let host = match url.host() {
        Some(url::Host::Ipv6(address)) => address.to_string(),
        Some(host) if is_name(&host.to_string(), ".-") => host.to_string().to_lowercase(),
        _ => return Err(unknown_form()),
    };
    if !is_name(&user, ".@+-") || url.fragment().is_some() || path.contains(char::is_control) {
        return Err(unknown_form());
    }
    // As in curl, `/~/` is the folder that one is in after signing in, and FTP always starts there.
    let folder = match path.strip_prefix("/~/") {
        Some(below_home) => below_home,
        None if path == "/~" => "",
        None if url.scheme() == "ftps" => path.strip_prefix('/').unwrap_or(&path),
        None => &path,
    };
    let folder = if folder == "/" { folder } else { folder.trim_end_matches('/') }.to_owned();
    Ok(Account { user: user.into_owned(), host, port: url.port().unwrap_or(usual_port), folder })
}

fn branch(mut url: Url) -> Result<Branch, Refusal> {
    let name = url.fragment().unwrap_or("gh-pages").to_owned();
    url.set_fragment(None);
    if url.username().starts_with('-') || url.host_str().is_some_and(|it| it.starts_with('-')) {
        return Err(unknown_form());
    }
    if !name.split('/').all(|part| is_name(part, ".-")) || name.contains("..") {
        let remedy = "after the #, write a name of letters, digits and hyphens, such as gh-pages";
        return Err(Refusal::new("this is not the name of a branch", remedy));
    }
    Ok(Branch { repository: url.into(), name })
}

impl fmt::Display for Account {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}@{}", self.user, self.host)
    }
}
