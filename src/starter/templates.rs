//! Fills in the templates of a starter archive.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, context};

use super::answers::{Answers, Given};
use super::schema::Subject;
use crate::base::named::Named;
use crate::base::yaml;
use crate::model::settings::stand_ins::PLACEHOLDER;
use crate::model::{Host, settings};

pub const GIT_ATTRIBUTES: &str = ".gitattributes";
/// This line in `.gitattributes` lets git merge two people's ledgers without a conflict.
pub const LEDGER_MERGE: &str = "oaigen.lock merge=union";

// No template is a dotfile, as `cargo package` would leave it out.
macro_rules! templates {
    ($($path:expr => $template:literal,)*) => {
        &[$(($path, include_str!(concat!("../../templates/starter/", $template))),)*]
    };
}

const SETTINGS: &str = include_str!("../../templates/starter/settings.yaml");

const EXAMPLE: &[(&str, &str)] = templates! {
    "items/example.yaml" => "items/example.yaml",
};

const FOR_ALL: &[(&str, &str)] = templates! {
    "items/_defaults.yaml" => "items/defaults.yaml",
    "files/.gitkeep" => "gitkeep",
    GIT_ATTRIBUTES => "gitattributes",
    "HANDOVER.md" => "handover.md",
    ".gitignore" => "gitignore",
    ".vscode/settings.json" => "editor-settings.json",
    ".vscode/extensions.json" => "editor-extensions.json",
};

const FOR_GITHUB: &[(&str, &str)] = templates! {
    "inbox/README.md" => "inbox.md",
    ".github/workflows/publish.yml" => "workflows/publish.yml",
    ".github/workflows/weekly.yml" => "workflows/weekly.yml",
    ".github/workflows/export.yml" => "workflows/export.yml",
};

/// Each file's path in the archive, and its text.
pub fn files(answers: &Answers) -> Vec<(&'static str, String)> {
    let for_github = if answers.action.is_some() { FOR_GITHUB } else { &[] };
    let fill = |(path, template): &(&'static str, &str)| (*path, render(template, answers, true));
    let example = if answers.has_example { EXAMPLE } else { &[] };
    let all = [&[(settings::FILE, SETTINGS)], example, FOR_ALL, for_github].concat();
    let mut files: Vec<_> = all.iter().map(fill).collect();
    files.push((".schemas/settings.json", Subject::Settings.to_json()));
    files.push((".schemas/item.json", Subject::Item.to_json()));
    files
}

/// The first `oaigen.yaml` of an archive that is started by importing a spreadsheet or scans.
pub fn settings_with_placeholders() -> String {
    render(SETTINGS, &Given::default().complete(), false)
}

/// The first `oaigen.yaml` of an archive that is started by a harvest, with what the old repository
/// says of itself. If `has_files`, some of them may be closed, so it names a host that does not show
/// the archive's folder to the public.
pub fn settings_for_harvest(
    name: Option<&str>,
    admin_emails: &[String],
    repository_id: Option<&str>,
    has_files: bool,
) -> String {
    let given = Given {
        host: Host::all().find(|host| has_files && !host.needs_public_source()),
        name: name.map(str::to_owned),
        admin_email: admin_emails.first().cloned(),
        repository_id: repository_id.map(str::to_owned),
        ..Given::default()
    };
    let more_emails = admin_emails.iter().skip(1).cloned().collect();
    render(SETTINGS, &Answers { more_emails, ..given.complete() }, false)
}

fn render(template: &str, answers: &Answers, has_schemas: bool) -> String {
    try_render(template, answers, has_schemas).expect("the starter's templates are valid")
}

fn try_render(
    template: &str,
    answers: &Answers,
    has_schemas: bool,
) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    // The usual delimiters would clash with `${{ … }}` in GitHub's workflows.
    let syntax = SyntaxConfig::builder()
        .block_delimiters("<%", "%>")
        .variable_delimiters("<<", ">>")
        .trim_blocks(true)
        .keep_trailing_newline(true)
        .build()?;
    environment.set_syntax(syntax);
    environment.add_filter("yaml", |text: &str| yaml::scalar(text).into_owned());
    let version = env!("CARGO_PKG_VERSION");
    let values = context! {
        version,
        placeholder => PLACEHOLDER,
        ledger_merge => LEDGER_MERGE,
        has_schemas,
        hosts => Vec::from_iter(Host::all().map(Host::name)),
        needs_worker => answers.host.serves_only_files(),
        usual_endpoint => answers.host.usual_endpoint(),
        uses => answers.action.as_ref().map(|action| format!("{}@{}", action.repository, action.reference)),
        ..minijinja::Value::from(Serde(answers))
    };
    // Windows may have given the templates other line ends when it checked them out.
    environment.render_str(&template.replace('\r', ""), values)
}
