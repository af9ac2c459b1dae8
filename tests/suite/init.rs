//! `oaigen init`, and the commands that describe oaigen to shells and editors.

use oaigen::model::{Key, Settings, settings};
use serde_json::Value;

use crate::support::{Archive, assert_has};

const PUBLISH: &str = ".github/workflows/publish.yml";

fn started(flags: &[&str]) -> Archive {
    let archive = Archive::bare();
    archive.ok(&[&["init"], flags].concat());
    archive
}

#[test]
fn the_starter_builds_on_every_host_and_its_example_leaves_no_deleted_record() {
    for host in ["github-pages", "cloudflare", "netlify", "php", "apache", "nginx"] {
        let archive = started(&["--host", host, "--action", "riverside/oaigen"]);
        let build = archive.run(&["build"]);
        assert_eq!((build.status, build.err.as_str()), (0, ""), "{host}");
        archive.remove("items/example.yaml");
        archive.ok(&["build"]);
        assert_eq!(archive.ledger().entries, [], "{host}");
        assert!(archive.path(PUBLISH).exists() && archive.path("files").is_dir());
    }
}

#[test]
fn the_example_and_the_commented_settings_are_valid_once_switched_on() {
    let archive = started(&[]);
    let mut settings = archive.read("oaigen.yaml");
    for key in ["base_url:", "sets:", "  photos:", "  letters:", "aggregators:"] {
        settings = settings.replace(&format!("\n# {key}"), &format!("\n{key}"));
    }
    archive.write("oaigen.yaml", settings);
    let item = archive.read("items/example.yaml").replace("status: draft", "sets: photos");
    archive.write("items/bridge.yaml", item);
    assert_has(&archive.ok(&["build"]), &["1 added", "workers.dev"]);
}

#[test]
fn the_example_is_exported_only_once_it_describes_something() {
    let archive = started(&[]);
    assert_has(&archive.ok(&["export", "--to", "a.csv"]), &["Exported 0 items"]);
    archive.write("items/example.yaml", archive.read("items/example.yaml").replace("Mill", "Our"));
    assert_has(&archive.ok(&["export", "--to", "b.csv"]), &["Exported 1 item"]);
}

#[test]
fn only_what_was_not_given_is_marked() {
    let marked = |flags: &[&str]| -> Vec<String> {
        let settings = started(flags).read("oaigen.yaml");
        let lines = settings.lines().filter(|line| line.ends_with("# PLACEHOLDER"));
        lines.map(|line| line.split(':').next().unwrap().to_owned()).collect()
    };
    assert_eq!(marked(&[]), ["name", "admin_email", "site", "repository_id"]);
    assert_eq!(marked(&["--site", "https://example.net"]), ["name", "admin_email"]);
    assert_eq!(
        marked(&["--site", "http://127.0.0.1/", "--name", "A"]),
        ["admin_email", "repository_id"]
    );
}

#[test]
fn answers_are_read_back_as_they_were_given() {
    for name in ["Box #12: \"Letters\"", "[Untitled]", "<< name >> <% if %>", "Año\nhost: nginx"] {
        let archive = started(&["--name", name, "--email", "#1@example.net"]);
        let settings = Settings::load(archive.root()).unwrap();
        assert_eq!(settings.name.as_str(), name);
        assert_eq!(settings.admin_emails[0].as_str(), "#1@example.net");
    }
}

#[test]
fn the_source_is_private_only_if_that_was_said() {
    let upload = ["--upload", "git+https://github.com/ada/maps.git#site"];
    let archive = Archive::bare();
    let said = archive.ok(&[&["init"], &upload[..]].concat());
    assert!(said.contains("oaigen publish") && !said.contains("--action"), "{said}");
    let settings = Settings::load(archive.root()).unwrap();
    assert_eq!(settings.upload, settings::Destination::parse(upload[1]).ok());
    assert!(settings.source_is_public());
    assert_has(&archive.run(&["init", "--source-is-private"]).err, &["`source_is_private`"]);
    archive.remove("HANDOVER.md");
    archive.ok(&[&["init"], &upload[..]].concat());
    assert_has(&archive.read("HANDOVER.md"), &["to `upload` in", "The backup of this folder"]);

    let archive = started(&[upload[0], upload[1], "--source-is-private"]);
    archive.write("items/mill.yaml", "title: Mill\nprivate: Torn");
    archive.ok(&["build"]);
}

#[test]
fn a_password_in_the_address_is_refused_and_not_repeated() {
    let run = Archive::bare().run(&["init", "--upload", "sftp://ada:sesame@example.org/www"]);
    assert!(run.err.contains("must not hold a password") && !run.err.contains("sesame"));
}

#[test]
fn the_site_gives_the_repository_id() {
    for (given, site, id) in [
        ("https://www.example.net/a", "https://www.example.net/a/", "example.net"),
        ("https://github.com/Ada/Maps.git", "https://ada.github.io/Maps/", "maps.ada.github.io"),
        ("https://github.com/ada/ada.github.io", "https://ada.github.io/", "ada.github.io"),
        (
            "https://3rd.github.io/1914_18",
            "https://3rd.github.io/1914_18/",
            "x1914-18.x3rd.github.io",
        ),
    ] {
        let settings = Settings::load(started(&["--site", given]).root()).unwrap();
        assert_eq!((settings.site.as_str(), settings.repository_id.as_str()), (site, id));
    }
}

#[test]
fn a_cloudflare_worker_is_named_so_that_it_answers_at_the_site() {
    for (site, name) in [("archive.jo.workers.dev", "archive"), ("river.org", "river-org")] {
        let archive = started(&["--host", "cloudflare", "--site", &format!("https://{site}/")]);
        archive.ok(&["build"]);
        assert_has(&archive.read("hosting/wrangler.toml"), &[&format!("name = \"{name}\"\n")]);
    }
}

#[test]
fn a_bad_answer_is_explained_and_nothing_is_written() {
    for (flag, value, cause) in [
        ("--site", "example.org", "is not a web address"),
        ("--site", "https://github.com/ada", "names no repository"),
        ("--base-url", "https://example.org/?verb=Identify", "cannot be the address"),
        ("--email", "ada", "is not an email address"),
        ("--repository-id", "archive", "cannot be a repository_id"),
        ("--name", " ", "the name is empty"),
        ("--action", "oaigen", "names no repository"),
        ("--action", "a/b@main\n      - run: x", "names no repository"),
    ] {
        let archive = Archive::bare();
        let run = archive.run(&["init", "new", flag, value]);
        assert_eq!(run.status, 2);
        assert_has(&run.err, &[cause]);
        assert!(!archive.path("new").exists());
    }
}

#[test]
fn an_existing_archive_gets_only_what_it_lacks() {
    let archive = Archive::new("");
    archive.write("items/mill.yaml", "title: Mill");
    archive.write(".gitignore", "mine\n");
    archive.write(".gitattributes", "*.tif filter=lfs\n");
    let before = archive.files();

    let run = archive.run(&["init", "--host", "apache"]);
    assert_eq!((run.status, archive.files()), (2, before.clone()));
    assert_has(&run.err, &["has another `host`"]);

    assert_has(&archive.ok(&["init"]), &["Kept  .gitignore", "Wrote HANDOVER.md", "merge=union"]);
    let after = archive.files();
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
    assert_eq!(after.keys().filter(|path| path.starts_with("items/")).count(), 1);
    assert_has(
        &archive.read("HANDOVER.md"),
        &["<https://archive.example.org/>", "Take an item down"],
    );
}

#[test]
fn workflows_name_only_a_repository_that_was_given() {
    let archive = Archive::bare();
    assert_has(&archive.ok(&["init"]), &["your own copy", "--action OWNER/NAME"]);
    assert_has(&archive.read(".gitattributes"), &["oaigen.lock merge=union\n"]);
    for (path, bytes) in archive.files() {
        assert!(!path.starts_with(".github"), "{path}");
        assert!(!String::from_utf8_lossy(&bytes).contains("github.com/"), "{path}");
    }
    archive.ok(&["init", "--action", "https://github.com/ada/oaigen.git"]);
    let uses = concat!("uses: ada/oaigen@v", env!("CARGO_PKG_VERSION"), "\n");
    assert_has(&archive.read(PUBLISH), &[uses, "leave-out-unknown:", "inputs.confirm"]);
}

#[test]
fn the_guide_shows_the_workflow_that_init_writes() {
    let workflow = started(&["--action", "a/b@main"]).read(PUBLISH);
    let guide = include_str!("../../docs/github.md").replace('\r', "");
    assert_has(&guide, &[&workflow.replace("a/b@", "<ACCOUNT>/oaigen@")]);
}

#[test]
fn the_schemas_describe_every_key() {
    let archive = started(&[]);
    let item_keys = Key::ALL.iter().map(|key| key.name()).collect();
    for (kind, keys) in [("settings", settings::KEYS.to_vec()), ("item", item_keys)] {
        let text = archive.ok(&["schema", kind]);
        assert_eq!(text, archive.read(&format!(".schemas/{kind}.json")));
        let schema: Value = serde_json::from_str(&text).unwrap();
        for key in keys {
            let description = schema["properties"][key]["description"].as_str();
            assert!(description.is_some_and(|text| !text.is_empty()), "describe `{key}`");
        }
    }
}

#[test]
fn completions_and_the_manual_know_the_commands() {
    let archive = Archive::bare();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&archive.ok(&["completions", shell]), &["verify", "check-live"]);
    }
    assert_has(&archive.ok(&["man"]), &[".TH oaigen 1", "oaigen\\-build(1)"]);
    archive.ok(&["man", "--into", "man1"]);
    assert_has(&archive.read("man1/oaigen-build.1"), &["check\\-live"]);
}
