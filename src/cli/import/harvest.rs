//! `oaigen import`, for an OAI-PMH endpoint or its saved responses.

use std::path::Path;

use super::{Common, sheet};
use crate::base::diagnostic::shown;
use crate::base::error::{Error, Result};
use crate::base::source::MEGABYTE;
use crate::cli::names;
use crate::exchange::harvest::{
    FileAccess, Harvest, HarvestReport, HarvestRequest, Responses, Side, SourceFacts,
};
use crate::model::settings::stand_ins::PLACEHOLDER;
use crate::model::settings::{self, web_address};
use crate::remote::{client, download};
use crate::say;
use crate::starter;

const LARGEST_FILE_IN_MEGABYTES: u64 = 2000;

/// The options that only a harvest takes.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Options for a repository")]
#[group(id = "harvest")]
pub struct Options {
    /// Harvest only this set; may be given several times
    #[arg(long = "set", value_name = "SETSPEC")]
    sets: Vec<String>,
    /// Harvest in this format [default: that of the last import, or else the most detailed]
    #[arg(long, value_name = "PREFIX")]
    format: Option<String>,
    /// Also download the items' files, and link to your new site instead of the old one
    #[arg(long, value_name = "ACCESS", value_parser = names::parser::<FileAccess>())]
    files: Option<FileAccess>,
    /// Download files from this host too; may be given several times
    #[arg(long, value_name = "HOST", requires = "files", value_parser = host)]
    files_from: Vec<String>,
    /// Skip files that are larger than this [default: 2000]
    #[arg(long, value_name = "MB", requires = "files")]
    largest_file: Option<u64>,
    /// Which value to keep if it has changed both here and in the repository
    #[arg(long, value_name = "SIDE", value_parser = names::parser::<Side>())]
    prefer: Option<Side>,
    /// Show the report's lists in full: every record compared, and every link to the old server
    #[arg(long)]
    list: bool,
}

fn host(typed: &str) -> Result<String, String> {
    let address = if typed.contains("://") { typed.into() } else { format!("http://{typed}") };
    let url = web_address(&address).map_err(|_| "write a host, such as files.example.org")?;
    Ok(download::host_of(&url))
}

/// Whether the source is an address, a saved `.xml` response, or a folder.
pub fn is_repository(source: &str) -> bool {
    source.contains("://") || source.to_lowercase().ends_with(".xml") || Path::new(source).is_dir()
}

pub fn run(sources: &[String], common: &Common, options: &Options) -> Result<()> {
    let request = common.write_if_failed(request(sources, common, options))?;
    let read = || {
        let harvest =
            Harvest::read(&request, |SourceFacts { name, admin_emails, repository_id }| {
                let (name, repository_id) = (name.as_deref(), repository_id.as_deref());
                starter::settings_for_harvest(
                    name,
                    admin_emails,
                    repository_id,
                    options.files.is_some(),
                )
            })?;
        let mut fields = harvest.local_fields()?;
        fields.iter_mut().try_for_each(|fields| {
            sheet::map_local_fields(&mut fields.sheet, &harvest.archive, common)
        })?;
        Ok((harvest, fields))
    };
    let (harvest, fields) = common.write_if_failed(read())?;
    if let Some(fields) = &fields {
        sheet::stop_if_undecided(&fields.sheet, &harvest.archive, common)?;
    }
    let report = common.write_if_failed(harvest.import(fields))?;
    common.write_success(|| report.to_json())?;
    if !common.results.json {
        say!("{}", report.to_text(options.list));
        print_next_step(&report, common);
        common.warn_of_gone(&report.items.gone, "no longer listed by the source");
    }
    // The process ends here, and freeing every record would only take time.
    std::mem::forget(report);
    Ok(())
}

fn request(sources: &[String], common: &Common, options: &Options) -> Result<HarvestRequest> {
    let usage = |text: &str| Err(Error::Usage(text.into()));
    let source = match sources {
        [url] if url.contains("://") => {
            Responses::Live(client::base_url(url)?, options.sets.clone())
        }
        _ if sources.iter().any(|source| source.contains("://")) => {
            return usage("import one address at a time, with no files beside it");
        }
        _ if !options.sets.is_empty() || options.format.is_some() => {
            return usage(
                "--set and --format need an address, because saved responses are always imported whole",
            );
        }
        _ if options.files.is_some() && options.files_from.is_empty() => {
            return usage("with saved responses, name the files' host after --files-from");
        }
        paths => Responses::Saved(paths.iter().map(Into::into).collect()),
    };
    let megabytes = options.largest_file.unwrap_or(LARGEST_FILE_IN_MEGABYTES);
    Ok(HarvestRequest {
        source,
        root: common.root().to_owned(),
        dry_run: common.dry_run,
        prefer: options.prefer,
        format: options.format.clone(),
        files: options.files,
        file_hosts: options.files_from.clone(),
        most_file_bytes: megabytes.saturating_mul(MEGABYTE),
    })
}

fn print_next_step(report: &HarvestReport, common: &Common) {
    if common.dry_run {
        say!("This was a dry run: nothing was written.");
    } else if report.has_new_settings {
        let settings = common.root().join(settings::FILE);
        let settings = shown(&settings).display();
        say!(
            "Next: fill in each {PLACEHOLDER} in {settings}, choose its `host`, and look with `oaigen serve`."
        );
        say!(
            "Finish importing before your first build. Only until then do records keep their old datestamps."
        );
    } else {
        say!("Next: run `oaigen status` to see what harvesters will be told, then `oaigen build`.");
    }
}
