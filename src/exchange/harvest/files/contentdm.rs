//! CONTENTdm's records name no files, so its web services are asked for them.

use serde_json::Value as Json;
use url::Url;

use super::RemoteFile;
use crate::base::text::quote;
use crate::exchange::old_pages::{CONTENTDM_PAGES, contentdm_item};
use crate::remote::download::DownloadError;

pub struct CdmItem {
    /// Any address on its server.
    pub server: Url,
    alias: String,
    pointer: String,
}

impl CdmItem {
    /// `None` unless `page` is that of the record whose identifier ends with `id`.
    pub fn at(page: &Url, id: &str) -> Option<Self> {
        let [alias, pointer] = contentdm_item(page)?;
        let item = Self { server: page.clone(), alias: alias.into(), pointer: pointer.into() };
        id.ends_with(&format!("{alias}/{pointer}")).then_some(item)
    }

    pub fn pages(&self) -> impl Iterator<Item = String> {
        let Self { alias, pointer, .. } = self;
        let page = move |start| self.url(&format!("/{start}/collection/{alias}/id/{pointer}"));
        CONTENTDM_PAGES.into_iter().map(page).map(String::from)
    }

    /// Its one file, or those of its pages in order. `read` gets the body at an address.
    pub fn files(
        &self,
        read: impl Fn(&Url) -> Result<Vec<u8>, DownloadError>,
    ) -> Result<Vec<RemoteFile>, DownloadError> {
        let call = |function: &str| {
            let Self { alias, pointer, .. } = self;
            let query =
                format!("/digital/bl/dmwebservices/index.php?q={function}/{alias}/{pointer}/json");
            // CONTENTdm sends its errors with HTTP 200, as plain text or as a JSON `message`.
            let answer: Json =
                serde_json::from_slice(&read(&self.url(&query))?).unwrap_or_default();
            match answer["message"].as_str().filter(|_| !answer["code"].is_null()) {
                Some(message) => {
                    Err(DownloadError::Refused(format!("CONTENTdm says: {}", quote(message))))
                }
                None => Ok(answer),
            }
        };
        let unknown = || DownloadError::Refused("CONTENTdm does not say which files it has".into());
        let info = call("dmGetItemInfo")?;
        let name = info["find"].as_str().ok_or_else(unknown)?;
        if !name.ends_with(".cpd") {
            return Ok(vec![self.file(&self.pointer, name, None)]);
        }
        let compound = call("dmGetCompoundObjectInfo")?;
        if compound["type"] == "Document-PDF" {
            return Ok(vec![self.file(&self.pointer, &name.replace(".cpd", ".pdf"), None)]);
        }
        let mut pages = Vec::new();
        pages_in(&compound, &mut pages);
        let file = |page: &Json| {
            let pointer = page["pageptr"].to_string().trim_matches('"').parse::<u64>().ok()?;
            Some(self.file(
                &pointer.to_string(),
                page["pagefile"].as_str()?,
                page["pagetitle"].as_str(),
            ))
        };
        let files: Option<Vec<_>> = pages.into_iter().map(file).collect();
        files.filter(|files| !files.is_empty()).ok_or_else(unknown)
    }

    fn file(&self, pointer: &str, name: &str, label: Option<&str>) -> RemoteFile {
        let mut url =
            self.url(&format!("/utils/getfile/collection/{}/id/{pointer}/filename", self.alias));
        url.path_segments_mut().into_iter().for_each(|mut path| _ = path.push(name));
        RemoteFile { url, name: name.to_owned(), label: label.map(str::to_owned) }
    }

    fn url(&self, path: &str) -> Url {
        self.server.join(path).unwrap_or_else(|_| self.server.clone())
    }
}

/// Collects the pages in order. A monograph has them in nested nodes, and CONTENTdm writes a list
/// of one entry without the brackets.
fn pages_in<'a>(node: &'a Json, pages: &mut Vec<&'a Json>) {
    let list = |name: &str| match node.get(name) {
        Some(Json::Array(many)) => many.as_slice(),
        one => one.map_or(&[][..], std::slice::from_ref),
    };
    pages.extend(list("page"));
    list("node").iter().for_each(|below| pages_in(below, pages));
}
