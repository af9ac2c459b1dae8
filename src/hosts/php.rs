//! Any web server that runs PHP: one small file follows the programs.

use minijinja::context;

use super::json::Json;
use super::setup::{Setup, template};
use super::{Adapter, Advice, Hosting, Sign, Symptom, htaccess};
use crate::base::error::Result;

pub(super) const ADAPTER: Adapter = Adapter {
    answers_only_in_site: true,
    check: htaccess::scripts,
    ..Adapter::new(ADVICE, &DIALECT, install)
};

/// The routers are small, as opening one more file costs PHP less than parsing a large one.
const DIALECT: Json = Json { fan_out: 12 };

const ADVICE: Advice = Advice {
    install: "upload the endpoint's index.php with the rest of public/, and ask the host to serve \
              index.php for a folder's address; or make `base_url` end in /oai/index.php",
    symptoms: &[
        Symptom {
            sign: Sign::Text("<?php"),
            cause: "The server does not run PHP.",
            remedy: "switch PHP on for the site in the host's control panel",
        },
        Symptom {
            sign: Sign::Status(500),
            cause: "The server refuses the PHP file or the .htaccess.",
            remedy: "choose PHP 7.4 or later in the host's control panel; if the catalogue fails \
                     too, leave .htaccess out of the upload, as the endpoint does not need it",
        },
    ],
    ..Advice::USUAL
};

fn install(setup: &Setup) -> Result<Hosting> {
    let endpoint = setup.endpoint_in_site();
    // A base URL may name the script itself, for a server that looks for no index.php.
    let folder = (!endpoint.ends_with(".php")).then(|| endpoint.trim_end_matches('/'));
    let script = match folder {
        None => endpoint.to_owned(),
        Some("") => "index.php".to_owned(),
        Some(folder) => format!("{folder}/index.php"),
    };
    let way_up = "../".repeat(script.matches('/').count());
    let text = setup.fill_with(template!("php-index.php"), context! { way_up })?;
    setup.sink.put(&script, text.as_bytes())?;
    let rules = setup.fill_with(template!("php-endpoint.conf"), context! { folder, script })?;
    htaccess::write(setup, &rules).map(|()| Vec::new())
}
