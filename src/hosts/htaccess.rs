//! What the hosts on shared web servers have in common: `.htaccess` files, and running scripts.

use std::fmt::Write;

use minijinja::context;

use super::limits::{FileSizes, Violation};
use super::redirects::SHARDS;
use super::setup::{Setup, template};
use crate::base::error::Result;
use crate::model::layout::FILES;

/// Writes the site's `.htaccess`. `endpoint` is the text of the rules that lead to the endpoint.
pub fn write(setup: &Setup, endpoint: &str) -> Result<()> {
    let own = setup.static_text(".htaccess")?;
    let rules = setup.fill_with(template!("htaccess-site.conf"), context! { endpoint, own })?;
    setup.sink.put(".htaccess", rules.as_bytes())?;
    if setup.redirects.all.is_empty() {
        return Ok(());
    }
    // Apache reads an `.htaccess` again for every request. So the redirects go in separate ones,
    // which it reads only for an address that was not found.
    for shard in SHARDS {
        let mut rules = String::from("RewriteEngine On\n");
        for each in setup.redirects.all.iter().filter(|each| each.from.shard() == shard) {
            let pattern = each.from.pattern(&setup.settings.site);
            _ = writeln!(rules, r"RewriteCond %{{THE_REQUEST}} ^\S+\s{pattern}");
            _ = writeln!(rules, "RewriteRule ^ {}? [R=301,L]", each.to);
        }
        setup.sink.put(&format!("oaigen/moved/to{shard}/.htaccess"), rules.as_bytes())?;
    }
    Ok(())
}

/// Finds the items' files that the server would run as scripts, or read as its configuration. They
/// are refused, because an item's files may have come from anyone.
pub fn scripts(sizes: &FileSizes) -> Vec<Violation> {
    let in_files = |path: &str| path.split('/').next() == Some(FILES);
    let paths = sizes.iter().map(|(path, _)| path).filter(|path| in_files(path) && is_script(path));
    let violation = |path| {
        let cause = format!("the web server might run {path}, and not offer it as a file");
        Violation::new(cause, "put it in a zip file, or change its ending to .txt")
    };
    paths.map(violation).collect()
}

fn is_script(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    // Apache runs a file as PHP even if that ending is not the last, as in `scan.php.jpg`.
    let is_php = |ending: &str| {
        ["php", "phtml", "pht", "phar"]
            .contains(&ending.trim_end_matches(|c: char| c.is_ascii_digit()))
    };
    let last = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    name.split('.').skip(1).any(is_php)
        || ["shtml", "shtm", "cgi", "pl", "asp", "aspx", "ashx", "jsp"].contains(&last)
        || [".htaccess", ".user.ini", "web.config"].contains(&&*name)
}
