//! The page's files, the starter bots and the relays, which are part of the binary.
//!
//! Each HTML file in `page/` is a route. The script and the style sheet that it names are served
//! with all that they import, under a hash of the content: a browser may keep them for good, and
//! never mixes them with another version's.

use std::collections::HashMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::body::Bytes;
use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};

use super::bundle;
use crate::relay;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
const STARTERS: [(&str, &str); 2] = [
    ("/NimBot.java", include_str!("../../examples/NimBot.java")),
    ("/nim_bot.py", include_str!("../../examples/nim_bot.py")),
];

pub struct File {
    pub content_type: &'static str,
    pub plain: Bytes,
    pub gzipped: Bytes,
    /// Whether its name changes whenever its content does.
    pub is_immutable: bool,
}

pub struct Files {
    by_path: HashMap<String, File>,
    version: String,
}

impl Files {
    pub fn new() -> Self {
        let mut files = Self { by_path: HashMap::new(), version: String::new() };
        let names = PAGE.files().filter_map(|file| file.path().to_str()?.strip_suffix(".html"));
        let pages: Vec<_> = names.map(|name| (name, files.with_bundles(name))).collect();
        let texts = pages.iter().map(|(_, html)| html.as_str());
        files.version = hash(&String::from_iter(texts.chain(STARTERS.map(|(_, source)| source))));
        for (path, source) in STARTERS {
            files.add(path.into(), "text/plain; charset=utf-8", source.into(), false);
        }
        for (path, source) in relay::downloads() {
            files.add(path.into(), "text/plain; charset=utf-8", source, false);
        }
        for (name, html) in pages {
            let path = if name == "index" { "/".into() } else { format!("/{name}") };
            let html = html.replace("{version}", &files.version);
            files.add(path, "text/html; charset=utf-8", html, false);
        }
        files
    }

    /// A page's HTML, in which each script and style sheet has the name of its bundle.
    fn with_bundles(&mut self, page: &str) -> String {
        let mut added = Vec::new();
        let rename = |value: &str| match value.rsplit_once('.') {
            Some((_, "js")) => self.add_hashed(
                "js",
                "text/javascript; charset=utf-8",
                bundle::script(value, read, &mut added),
            ),
            Some((_, "css")) => {
                self.add_hashed("css", "text/css; charset=utf-8", bundle::style(value, read))
            }
            _ => value.into(),
        };
        read(&format!("{page}.html")).split('"').map(rename).collect::<Vec<_>>().join("\"")
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.by_path.get(path)
    }

    /// It changes with any file. An open page that has another one loads itself again.
    pub fn version(&self) -> &str {
        &self.version
    }

    fn add_hashed(&mut self, extension: &str, content_type: &'static str, text: String) -> String {
        let text = bundle::compact(&text);
        let name = format!("page-{}.{extension}", hash(&text));
        self.add(format!("/{name}"), content_type, text, true);
        name
    }

    fn add(&mut self, path: String, content_type: &'static str, text: String, is_immutable: bool) {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzipped = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
        let gzipped = gzipped.expect("writing to memory cannot fail").into();
        self.by_path.insert(path, File { content_type, plain: text.into(), gzipped, is_immutable });
    }
}

fn hash(text: &str) -> String {
    Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The files are fixed when nimlab is built, so any test finds one that is missing.
fn read(path: &str) -> &'static str {
    let text = PAGE.get_file(path).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("there is no text file page/{path}"))
}
