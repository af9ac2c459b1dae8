//! Pictures, recordings and downloads on an item's page, and in its IIIF manifest.

use serde_json::{Value, json};

use super::assert_lacks;
use crate::support::{Archive, assert_has};

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
    writer.write_image_data(&vec![128; (width * height) as usize]).unwrap();
    writer.finish().unwrap();
    bytes
}

const ALBUM: &str = "\
title: {value: Álbum <1>, lang: es}
description: <b>Two</b>
rights: https://creativecommons.org/licenses/by/4.0/
file:
  - {value: a.png, label: Cover, alt: A \"grey\" cover, transcript: a.txt}
  - b.png
  - notes.zip
";

fn album(settings: &str) -> Archive {
    let archive = Archive::new(settings);
    archive.write("files/a.png", png(500, 250));
    archive.write("files/b.png", png(20, 30));
    archive.write("files/a.txt", "Año <1914>\r\n\r\n\r\nEnd");
    archive.write("files/notes.zip", vec![0; 1_250_000]);
    archive.write("items/album.yaml", ALBUM);
    archive.write("files/closed.png", png(10, 10));
    archive.write("items/closed.yaml", "title: C\nfile: closed.png\naccessRights: closed");
    archive.ok(&["build"]);
    archive
}

#[test]
fn pages_have_their_labels_alternative_texts_transcripts_and_sizes() {
    let archive = album("language: cs\noriginals: [png, zip]\n");
    assert_has(
        &archive.read("public/items/album.html"),
        &[
            r#"alt="A &quot;grey&quot; cover" width="500" height="250">"#,
            r#"alt="Álbum &lt;1&gt;: Strana 2" width="20" height="30" loading="lazy">"#,
            r##"<a href="#page-2">"##,
            "1 / 2</span> <bdi>Cover</bdi>",
            "Año &lt;1914&gt;\n\nEnd</p>",
            "<bdi>b.png</bdi> <span class=\"size\" dir=\"ltr\">1\u{a0}kB<",
            "<bdi>notes.zip</bdi> <span class=\"size\" dir=\"ltr\">1,3\u{a0}MB<",
        ],
    );
    assert_lacks(&archive.read("public/items/closed.html"), &["<img", "closed.png"]);
    assert!(!archive.path("public/iiif").exists());
}

#[test]
fn our_own_recordings_play_with_captions() {
    let archive = Archive::new("");
    archive.write("files/a.webm", b"\x1a\x45\xdf\xa3 video");
    archive.write("files/b.mp3", "sound");
    archive.write("files/a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nGood <i>day</i>\n");
    archive.write(
        "items/a.yaml",
        "title: A\nlanguage: eng\n\
         file: [{value: a.webm, transcript: a.vtt}, b.mp3, 'https://other.example.org/c.mp3']",
    );
    archive.ok(&["build"]);
    let page = archive.read("public/items/a.html");
    assert_has(
        &page,
        &[
            r#"<video controls preload="metadata" src="../files/a.webm""#,
            r#"<track kind="captions" default src="../files/a.vtt" label="Captions" srclang="en">"#,
            r#"<audio controls preload="metadata" src="../files/b.mp3""#,
            "<summary>Transcript</summary><p dir=\"auto\">Good",
            r#"href="https://other.example.org/c.mp3""#,
        ],
    );
    assert_lacks(&page, &["src=\"https:", "00:01"]);
}

#[test]
fn an_address_in_the_archives_own_files_is_published() {
    let archive = Archive::new("originals: [png]\n");
    archive.write("files/a b.png", png(10, 10));
    archive.write("items/a.yaml", "title: A\nfile: https://archive.example.org/files/a%20b.png");
    archive.ok(&["build"]);
    assert_has(&archive.read("public/items/a.html"), &["<img", r#"href="../files/a%20b.png""#]);
    assert!(archive.path("public/files/a b.png").exists());
}

#[test]
fn a_manifest_names_only_files_that_are_there_with_or_without_a_catalogue() {
    for settings in ["iiif: true\n", "iiif: true\ncatalogue: false\noriginals: false\n"] {
        let archive = album(settings);
        let path =
            |url: &Value| url.as_str().unwrap().replace("https://archive.example.org", "public");
        let read = |path: &str| serde_json::from_str::<Value>(&archive.read(path)).unwrap();
        let manifest = read("public/iiif/album/manifest.json");
        assert_eq!(manifest["label"], json!({"es": ["Álbum <1>"]}));
        assert_eq!(manifest["summary"], json!({"none": ["<span>&lt;b&gt;Two&lt;/b&gt;</span>"]}));
        assert_eq!(manifest["rights"], "http://creativecommons.org/licenses/by/4.0/");
        assert_eq!(manifest["items"][0]["label"], json!({"none": ["Cover"]}));
        let canvases = manifest["items"].as_array().unwrap();
        assert_eq!(canvases.len(), 2);
        for canvas in canvases {
            let body = &canvas["items"][0]["items"][0]["body"];
            assert!(archive.path(&path(&body["id"])).exists());
            let service = path(&body["service"][0]["id"]);
            let information = read(&format!("{service}/info.json"));
            assert_eq!(information["width"], canvas["width"]);
            for size in information["sizes"].as_array().unwrap() {
                let file =
                    format!("{service}/full/{},{}/0/default.jpg", size["width"], size["height"]);
                assert!(archive.path(&file).exists(), "{file}");
            }
        }
        assert!(!archive.path("public/iiif/closed").exists());
    }
}
