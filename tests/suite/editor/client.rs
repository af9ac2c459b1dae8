//! Starts `oaigen edit`, and sends it requests.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use ureq::http::{self, HeaderMap};

use crate::support::Archive;

/// Stops when it is dropped.
pub struct Editor {
    /// Such as `http://127.0.0.1:4321`.
    pub origin: String,
    /// As it was printed, with the key.
    pub address: String,
    /// As a browser sends it.
    pub cookie: String,
    pub token: String,
    process: Child,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub text: String,
    pub bytes: Vec<u8>,
    headers: HeaderMap,
}

impl Editor {
    pub fn start(archive: &Archive) -> Self {
        Self::start_with(archive.command(&["edit", "--port", "0", "--no-open"]))
    }

    pub fn start_with(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find(|line| line.starts_with("http://")).unwrap();
        let origin = address.split_once("/?").unwrap().0.to_owned();
        let (cookie, token) = Default::default();
        let mut editor = Self { origin, address, cookie, token, process };

        let welcome = send("GET", &editor.address, &[], &[]);
        editor.cookie = welcome.header("set-cookie").split(';').next().unwrap().to_owned();
        editor.token = editor.any_page().attribute_after("<body", "data-token");
        editor
    }

    /// One that is there with or without an archive.
    fn any_page(&self) -> Reply {
        self.get("/assets/no-such-page")
    }

    pub fn preview_url(&self) -> String {
        self.any_page().attribute_after("<a class=\"outward\"", "href")
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], &[])
    }

    /// Sends a form, with the token.
    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let mut form = url::form_urlencoded::Serializer::new(String::new());
        let form = form.append_pair("token", &self.token).extend_pairs(fields).finish();
        self.send("POST", path, &[("origin", &self.origin)], form.as_bytes())
    }

    /// Sends a file. The path must have a query, to which the token is added.
    pub fn post_bytes(&self, path: &str, bytes: impl AsRef<[u8]>) -> Reply {
        let path = format!("{path}&token={}", self.token);
        self.send("POST", &path, &[("origin", &self.origin)], bytes.as_ref())
    }

    #[track_caller]
    pub fn follow(&self, reply: &Reply) -> Reply {
        assert_eq!(reply.status, 303, "{}", reply.text);
        self.get(reply.header("location"))
    }

    /// With the cookie, and no other header but these.
    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let headers = [headers, &[("cookie", &self.cookie)]].concat();
        send(method, &format!("{}{path}", self.origin), &headers, body)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Follows no redirect.
pub fn send(method: &str, url: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
    let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
    let agent = config.proxy(None).build().new_agent();
    let mut request = http::Request::builder().method(method).uri(url);
    for (name, value) in headers {
        request = request.header(*name, *value);
    }
    let response = match method {
        "POST" => agent.run(request.body(body).unwrap()),
        _ => agent.run(request.body(()).unwrap()),
    };
    let (head, mut body) = response.unwrap().into_parts();
    let bytes = body.with_config().limit(u64::MAX).read_to_vec().unwrap();
    let text = String::from_utf8_lossy(&bytes).into_owned();
    Reply { status: head.status.as_u16(), text, bytes, headers: head.headers }
}

impl Reply {
    /// Empty if there is no such header.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// The value of the first `<input>` with this name.
    #[track_caller]
    pub fn value_of(&self, name: &str) -> String {
        let named = format!(" name=\"{name}\"");
        let mut tags = self.text.split("<input").skip(1).filter_map(|rest| rest.split('>').next());
        let Some(tag) = tags.find(|tag| tag.contains(&named)) else {
            panic!("no input {name:?} in:\n{}", self.text)
        };
        attribute(tag, "value").unwrap_or_default()
    }

    #[track_caller]
    pub fn attribute_after(&self, start: &str, name: &str) -> String {
        match self.text.split_once(start).and_then(|(_, rest)| attribute(rest, name)) {
            Some(value) => value,
            None => panic!("no {start} with {name} in:\n{}", self.text),
        }
    }
}

fn attribute(html: &str, name: &str) -> Option<String> {
    let (value, _) = html.split_once(&format!(" {name}=\""))?.1.split_once('"')?;
    Some(html_escape::decode_html_entities(value).into_owned())
}
