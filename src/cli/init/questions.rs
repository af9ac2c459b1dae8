//! Asks on the terminal for the settings that no flag gave.

use dialoguer::{Input, Select};

use crate::base::diagnostic::Refusal;
use crate::base::named::Named;
use crate::model::{Host, settings};
use crate::starter::answers::{self, Given};

/// Asks nothing if the options gave every setting that has no default.
pub fn ask(given: &mut Given) -> dialoguer::Result<()> {
    if given.name.is_some() && given.admin_email.is_some() && given.site.is_some() {
        return Ok(());
    }
    eprintln!("You can leave an answer empty, and fill it in later in {}.\n", settings::FILE);
    fill(&mut given.name, "The archive's name", None, answers::name)?;
    fill(
        &mut given.admin_email,
        "A contact email address, which is published",
        None,
        answers::email,
    )?;
    if given.host.is_none() {
        let hosts = Host::all().map(|host| format!("{:<14}{}", host.name(), host.help()));
        let question = Select::new().with_prompt("Where it will be published").items(hosts);
        given.host = Host::all().nth(question.default(0).interact()?);
    }
    let question = if given.host.is_some_and(Host::needs_public_source) {
        "Its repository, as https://github.com/ACCOUNT/NAME"
    } else {
        "The site's address, starting with https://"
    };
    fill(&mut given.site, question, None, answers::site)?;
    let usual = given.site.as_ref().and_then(answers::repository_id_for);
    let question = "The domain name in its identifiers, which never changes";
    fill(&mut given.repository_id, question, usual, settings::repository_id)?;
    if given.host.is_some_and(Host::needs_public_source) {
        ask_about_pages(given)?;
    } else if given.host.is_some_and(Host::is_web_server) {
        let question = "Where to upload, such as sftp://USER@SERVER/~/public_html/archive";
        fill(&mut given.upload, question, None, answers::upload)?;
    }
    eprintln!();
    Ok(())
}

/// Only with GitHub Pages is the archive's folder assumed to be public, so no other host needs
/// these questions.
fn ask_about_pages(given: &mut Given) -> dialoguer::Result<()> {
    let places = [
        "On this computer. oaigen uploads only the site to GitHub",
        "In the repository on GitHub, which builds the site",
    ];
    let stays_here = given.upload.is_some()
        || given.action.is_none() && choose("Where will you keep the archive?", places, 0)? == 0;
    if stays_here {
        let usual = given.site.as_ref().and_then(answers::upload_for);
        fill(&mut given.upload, "Where to upload the site", usual, answers::upload)?;
    }
    if given.source_is_private.is_none() {
        let readers = [
            "Only people whom we trust, so it can hold private notes and closed scans",
            "Anyone, as in a public repository",
        ];
        let chosen =
            choose("Who can read the archive's folder?", readers, usize::from(!stays_here))?;
        given.source_is_private = Some(chosen == 0);
    }
    Ok(())
}

fn choose(question: &str, choices: [&str; 2], default: usize) -> dialoguer::Result<usize> {
    Select::new().with_prompt(question).items(choices).default(default).interact()
}

/// Asks until the answer is valid or empty.
fn fill<T>(
    setting: &mut Option<T>,
    question: &str,
    default: Option<String>,
    parse: fn(&str) -> Result<T, Refusal>,
) -> dialoguer::Result<()> {
    if setting.is_some() {
        return Ok(());
    }
    let mut input = Input::<String>::new().with_prompt(question).allow_empty(true);
    if let Some(default) = default {
        input = input.default(default);
    }
    let judge = |text: &String| match text.trim() {
        "" => Ok(()),
        text => parse(text).map(drop),
    };
    *setting = parse(input.validate_with(judge).interact_text()?.trim()).ok();
    Ok(())
}
