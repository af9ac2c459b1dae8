//! Runs the templates, and says where one of an archive's own went wrong.

use std::error::Error as _;

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value, context};

use super::articles::Article;
use super::links;
use super::theme::{self, Theme, is_template};
use super::words::Words;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::xml;
use crate::model::Settings;

/// Under this name an archive's template can extend the one that it replaces.
const BUILT_IN_PREFIX: &str = "default/";

pub struct Templates {
    environment: Environment<'static>,
    pub theme: Theme,
}

impl Templates {
    pub(super) fn compile(
        theme: Theme,
        settings: &Settings,
        words: &Words,
        articles: &[Article],
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut environment = environment(settings, words, articles);
        // Built-in templates are compiled when they are first needed.
        environment.set_loader(|name| {
            let name = name.strip_prefix(BUILT_IN_PREFIX).unwrap_or(name);
            Ok(theme::built_in(name).filter(|_| is_template(name)).map(str::to_owned))
        });
        let own = theme.own_files().filter(|(name, _)| is_template(name));
        let added = own
            .map(|(name, text)| environment.add_template_owned(name.to_owned(), text.to_owned()));
        let failed: Vec<_> = added.filter_map(Result::err).collect();
        let templates = Self { environment, theme };
        errors.extend(failed.iter().map(|error| templates.explain(error)));
        templates
    }

    pub fn render(&self, name: &str, values: Value) -> Result<String, Diagnostic> {
        let template = self.environment.get_template(name);
        template.and_then(|template| template.render(values)).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &minijinja::Error) -> Diagnostic {
        // An error in an included template is wrapped in one for each template above it.
        let chain: Vec<&minijinja::Error> =
            std::iter::successors(Some(error), |&error| error.source()?.downcast_ref()).collect();
        let cause = chain.last().unwrap_or(&error);
        let in_own_file = chain.iter().rev().find_map(|error| {
            let (name, text) = (error.name()?, self.theme.own(error.name()?)?);
            let start = error.range().map(|range| range.start);
            let exact = start.filter(|start| text.is_char_boundary(*start));
            let line = Position::new(error.line().unwrap_or(1), 1);
            Some((name, exact.map_or(line, |start| Position::of_offset(text, start))))
        });
        // A built-in template can fail only because of one of the archive's own. If the error names
        // none of those, the first one is blamed.
        let first_own = self.theme.own_files().map(|(name, _)| name).find(|name| is_template(name));
        let (name, at) = in_own_file.unwrap_or((first_own.unwrap_or_default(), Position::START));
        let remedy = match cause.kind() {
            ErrorKind::UndefinedError => {
                "check its spelling, or put `{% if ... %}` around what only some pages have"
            }
            ErrorKind::TemplateNotFound => "name an .html file that is in templates/",
            _ => "fix the template, or delete the file to have the built-in one again",
        };
        let detail = cause.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        let cause = format!("this template fails with {}{detail}", cause.kind());
        Diagnostic::error(&self.theme.path_of(name), at, cause, remedy)
    }
}

/// How all our HTML templates are read: text is escaped, and a misspelt name is an error.
pub fn html_environment() -> Environment<'static> {
    let mut environment = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
    environment.set_syntax(syntax.build().unwrap_or_default());
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    // Unlike the stock formatter, this leaves the slashes of addresses, and shows none as nothing.
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => Ok(xml::write_quotable(out, text)?),
        None if value.is_none() => Ok(()),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment
}

fn environment(settings: &Settings, words: &Words, articles: &[Article]) -> Environment<'static> {
    let mut environment = html_environment();
    let in_menu = |page: &Article| context! { title => &page.title, path => &page.path };
    let logo = settings.logo.as_ref().map(|path| settings.url_of(path));
    environment.add_global("words", words.to_value());
    environment.add_global(
        "site",
        context! {
            name => settings.name.as_str(),
            description => settings.description.as_deref(),
            url => settings.site.as_str(),
            email => settings.admin_emails.first().map(|email| email.as_str()),
            language => words.tag(),
            has_sets => !settings.sets.is_empty(),
            has_search => settings.search,
            has_map => settings.map.is_on,
            pages => articles.iter().filter(|page| !page.is_intro).map(in_menu).collect::<Value>(),
            logo => logo.as_ref().and_then(|url| links::within_site(settings, url)),
        },
    );
    environment
}
