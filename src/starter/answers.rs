//! The few settings that an archive starts with.

use serde::Serialize;
use url::Url;

use super::action::Action;
use crate::base::diagnostic::Refusal;
use crate::base::xml::XmlText;
use crate::model::settings::{self, Destination, stand_ins};
use crate::model::{Host, Settings};

#[derive(Serialize)]
pub struct Answer {
    pub text: String,
    /// True if the user gave no answer. The text is then an example, which is marked as a
    /// placeholder in the settings.
    pub is_stand_in: bool,
}

impl Answer {
    fn or_example(given: Option<impl ToString>, example: &str) -> Self {
        let is_stand_in = given.is_none();
        Self {
            text: given.map_or_else(|| example.to_owned(), |text| text.to_string()),
            is_stand_in,
        }
    }
}

/// The settings as far as the user gave them.
#[derive(Default)]
pub struct Given {
    pub host: Option<Host>,
    pub name: Option<String>,
    pub admin_email: Option<String>,
    pub site: Option<Url>,
    pub upload: Option<Upload>,
    pub source_is_private: Option<bool>,
    pub repository_id: Option<String>,
    pub base_url: Option<Url>,
    pub action: Option<Action>,
}

pub struct Upload {
    destination: Destination,
    /// The address as it is to be written in the settings. It is empty if it was read from them.
    text: String,
}

impl PartialEq for Upload {
    fn eq(&self, other: &Self) -> bool {
        self.destination == other.destination
    }
}

impl Given {
    pub fn of(settings: &Settings) -> Self {
        let upload = settings.upload.clone();
        Self {
            host: Some(settings.host),
            name: Some(settings.name.as_str().to_owned()),
            admin_email: settings.admin_emails.first().map(|email| email.as_str().to_owned()),
            site: Some(settings.site.clone()),
            upload: upload.map(|destination| Upload { destination, text: String::new() }),
            source_is_private: Some(settings.source_is_private),
            repository_id: Some(settings.repository_id.clone()),
            base_url: settings.has_endpoint().then(|| settings.base_url.clone()),
            action: None,
        }
    }

    /// The first setting given here that `other` has another value for.
    pub fn conflict_with(&self, other: &Self) -> Option<&'static str> {
        fn differs<T: PartialEq>(given: &Option<T>, other: &Option<T>) -> bool {
            given.is_some() && given != other
        }
        let settings = [
            ("host", differs(&self.host, &other.host)),
            ("name", differs(&self.name, &other.name)),
            ("admin_email", differs(&self.admin_email, &other.admin_email)),
            ("site", differs(&self.site, &other.site)),
            ("upload", differs(&self.upload, &other.upload)),
            ("source_is_private", differs(&self.source_is_private, &other.source_is_private)),
            ("repository_id", differs(&self.repository_id, &other.repository_id)),
            ("base_url", differs(&self.base_url, &other.base_url)),
        ];
        settings.into_iter().find_map(|(key, differs)| differs.then_some(key))
    }

    pub fn complete(self) -> Answers {
        let repository_id = self.repository_id.or_else(|| repository_id_for(self.site.as_ref()?));
        let pushes_site =
            matches!(self.upload, Some(Upload { destination: Destination::Git(_), .. }));
        Answers {
            host: self.host.unwrap_or_default(),
            name: Answer::or_example(self.name, stand_ins::NAME),
            email: Answer::or_example(self.admin_email, stand_ins::EMAIL),
            site: Answer::or_example(self.site, stand_ins::SITE),
            repository_id: Answer::or_example(repository_id, stand_ins::REPOSITORY_ID),
            more_emails: Vec::new(),
            base_url: self.base_url.map(String::from),
            upload: self.upload.map(|upload| upload.text),
            pushes_site,
            has_example: true,
            source_is_private: self.source_is_private,
            // Someone who uploads the site by git keeps the archive itself off GitHub, and so needs
            // no workflows.
            action: self.action.or_else(|| Action::of_this_release().filter(|_| !pushes_site)),
        }
    }
}

#[derive(Serialize)]
pub struct Answers {
    pub host: Host,
    pub name: Answer,
    pub email: Answer,
    pub site: Answer,
    pub repository_id: Answer,
    pub more_emails: Vec<String>,
    pub base_url: Option<String>,
    pub upload: Option<String>,
    /// Whether `upload` is a branch of a git repository.
    pub pushes_site: bool,
    pub source_is_private: Option<bool>,
    /// Whether the archive gets a draft to copy, for those who write items by hand.
    pub has_example: bool,
    /// If this is `None`, no workflows are written.
    pub action: Option<Action>,
}

impl Answers {
    pub fn has_stand_ins(&self) -> bool {
        let answers = [&self.name, &self.email, &self.site, &self.repository_id];
        answers.iter().any(|answer| answer.is_stand_in)
    }
}

pub fn name(text: &str) -> Result<String, Refusal> {
    let name = XmlText::new(text)?.as_str().trim().to_owned();
    if name.is_empty() {
        return Err(Refusal::new("the name is empty", "write the archive's name"));
    }
    Ok(name)
}

pub fn email(text: &str) -> Result<String, Refusal> {
    settings::email(text).map(|email| email.as_str().to_owned())
}

pub fn upload(text: &str) -> Result<Upload, Refusal> {
    Ok(Upload { destination: Destination::parse(text)?, text: text.trim().to_owned() })
}

/// The `upload` for the repository from which GitHub Pages serves this site.
pub fn upload_for(site: &Url) -> Option<String> {
    let domain = site.domain()?;
    let account = domain.strip_suffix(".github.io")?;
    let project = site.path().split('/').nth(1).filter(|project| !project.is_empty());
    Some(format!("git+https://github.com/{account}/{}.git", project.unwrap_or(domain)))
}

/// Parses the site's address. The address of a repository on GitHub is accepted too, because people
/// know it better than that of its Pages site.
pub fn site(text: &str) -> Result<Url, Refusal> {
    let site = settings::site(text)?;
    if !matches!(site.domain(), Some("github.com" | "www.github.com")) {
        return Ok(site);
    }
    let mut parts = site.path().split('/').filter(|part| !part.is_empty());
    let (Some(account), Some(repository)) = (parts.next(), parts.next()) else {
        let remedy = "write it as https://github.com/ACCOUNT/REPOSITORY";
        return Err(Refusal::new(format!("`{text}` names no repository"), remedy));
    };
    let (domain, repository) =
        (format!("{account}.github.io"), repository.trim_end_matches(".git"));
    let path = if repository.eq_ignore_ascii_case(&domain) { "" } else { repository };
    settings::site(&format!("https://{domain}/{path}"))
}

/// The default `repository_id`, which is the site's domain name. Several archives can share one
/// name on github.io, so there the project's name is put in front.
pub fn repository_id_for(site: &Url) -> Option<String> {
    let domain = site.domain()?;
    let project = site.path().split('/').nth(1).filter(|_| domain.ends_with(".github.io"));
    let parts = project.into_iter().chain(domain.trim_start_matches("www.").split('.'));
    let as_label = |part: &str| {
        let part = part.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        if part.starts_with(char::is_alphabetic) { part } else { format!("x{part}") }
    };
    let labels: Vec<_> = parts.filter(|part| !part.is_empty()).map(as_label).collect();
    settings::repository_id(&labels.join(".")).ok()
}
