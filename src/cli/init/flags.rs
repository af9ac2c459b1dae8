//! The settings that `oaigen init` takes as options.

use url::Url;

use crate::base::error::{Error, Result};
use crate::cli::names;
use crate::model::{Host, settings};
use crate::starter::action::Action;
use crate::starter::answers::{self, Given};

#[derive(clap::Args)]
pub struct Flags {
    /// Where the archive is published [default: github-pages]
    #[arg(long, value_parser = names::parser::<Host>())]
    host: Option<Host>,
    /// The archive's name
    #[arg(long, value_parser = answers::name)]
    name: Option<String>,
    /// The archive's contact address, which is published
    #[arg(long, visible_alias = "email", value_name = "ADDRESS", value_parser = answers::email)]
    admin_email: Option<String>,
    /// The address of the published site, or of the repository on github.com
    #[arg(long, value_name = "URL", value_parser = answers::site)]
    site: Option<Url>,
    /// Where `oaigen publish` sends the site: sftp://, ftps://, git+https:// or a folder
    #[arg(long, value_name = "ADDRESS")]
    upload: Option<String>,
    /// Say that the public cannot read the archive's folder, so it can hold staff notes and closed scans
    #[arg(long)]
    source_is_private: bool,
    /// The domain name in every identifier [default: made from the site's address]
    #[arg(long, value_name = "DOMAIN", value_parser = settings::repository_id)]
    repository_id: Option<String>,
    /// The address that harvesters use, such as that of a Cloudflare Worker
    #[arg(long, value_name = "URL", value_parser = settings::base_url)]
    base_url: Option<Url>,
    /// The repository on GitHub from which workflows get oaigen, such as your own copy of it
    #[arg(long, value_name = "OWNER/NAME[@REF]")]
    action: Option<Action>,
}

impl Flags {
    pub fn into_given(self) -> Result<Given> {
        // clap would repeat a refused value in its message, and this one may hold a password.
        let upload = self.upload.as_deref().map(answers::upload).transpose();
        Ok(Given {
            host: self.host,
            name: self.name,
            admin_email: self.admin_email,
            site: self.site,
            upload: upload.map_err(|refusal| Error::Usage(format!("--upload: {refusal}")))?,
            source_is_private: self.source_is_private.then_some(true),
            repository_id: self.repository_id,
            base_url: self.base_url,
            action: self.action,
        })
    }
}
