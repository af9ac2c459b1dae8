//! The hosts' names, and the few facts about them that are needed by layers before `hosts`.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    VariantArray,
    IntoStaticStr,
    EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Host {
    /// GitHub Pages, free from a public repository, with a worker that you paste once
    #[default]
    GithubPages,
    /// Cloudflare's free plan
    Cloudflare,
    /// Netlify's free plan
    Netlify,
    /// Shared hosting, or any other web server that runs PHP
    Php,
    /// Apache with server-side includes
    Apache,
    /// An nginx server of your own
    Nginx,
}

impl Host {
    /// Whether it only serves files. It then offers whole lists as files, and an endpoint needs a
    /// worker at another address.
    pub fn serves_only_files(self) -> bool {
        self == Self::GithubPages
    }

    /// The base URL below `site`, unless the settings give another.
    pub fn usual_endpoint(self) -> &'static str {
        if self == Self::Php { "oai/" } else { "oai" }
    }

    /// Whether it is a web server, whose files can be sent by SFTP or FTPS.
    pub fn is_web_server(self) -> bool {
        matches!(self, Self::Php | Self::Apache | Self::Nginx)
    }

    /// Whether its free plan publishes only from a repository that anyone can read.
    pub fn needs_public_source(self) -> bool {
        self == Self::GithubPages
    }
}
