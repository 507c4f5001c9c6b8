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
/// The path and the source of each starter bot.
const STARTERS: [(&str, &str); 2] = [
    ("/NimBot.java", include_str!("../../examples/NimBot.java")),
    ("/nim_bot.py", include_str!("../../examples/nim_bot.py")),
];

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";

/// How many bytes of a hash go into a name: enough that two versions do not meet by chance.
const HASH_BYTES: usize = 6;

/// One file, ready to be sent with or without compression.
pub struct File {
    pub content_type: &'static str,
    pub plain: Bytes,
    pub gzipped: Bytes,
    /// Whether the file's name changes whenever its content does.
    pub is_immutable: bool,
}

/// All the files that the web port serves.
pub struct Files {
    by_path: HashMap<String, File>,
    version: String,
}

impl File {
    /// Compresses a file whose name stays the same from version to version.
    fn new(content_type: &'static str, text: String) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let gzipped = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
        let gzipped = gzipped.expect("writing to memory cannot fail").into();
        Self { content_type, plain: text.into(), gzipped, is_immutable: false }
    }
}

impl Files {
    /// Bundles and compresses every file.
    pub fn new() -> Self {
        let mut files = Self { by_path: HashMap::new(), version: String::new() };
        let names = PAGE.files().filter_map(|file| file.path().to_str()?.strip_suffix(".html"));
        let pages: Vec<_> = names.map(|name| (name, files.bundle_page(name))).collect();

        // The HTML names each bundle by its hash, so the version covers the bundles too.
        let mut versioned_text: String = pages.iter().map(|(_, html)| html.as_str()).collect();
        for (_, source) in STARTERS {
            versioned_text += source;
        }
        files.version = hash(&versioned_text);

        for (path, source) in STARTERS {
            files.by_path.insert(path.into(), File::new(PLAIN_TEXT, source.into()));
        }
        for (path, source) in relay::downloads() {
            files.by_path.insert(path.into(), File::new(PLAIN_TEXT, source));
        }
        for (name, html) in pages {
            let path = if name == "index" { "/".into() } else { format!("/{name}") };
            let html = html.replace("{version}", &files.version);
            files.by_path.insert(path, File::new(HTML, html));
        }
        files
    }

    /// Returns the file at a path such as `/projector`, if there is one.
    pub fn get(&self, path: &str) -> Option<&File> {
        self.by_path.get(path)
    }

    /// Returns a hash of the page's files and the starter bots. An open page that has another
    /// version loads itself again.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Adds a bundle for each script and style sheet that a page names. Returns the page's HTML,
    /// with the bundles' names in their place.
    fn bundle_page(&mut self, page: &str) -> String {
        let mut added_modules = Vec::new();
        let mut pieces = Vec::new();
        // A file's name is the value of an attribute, so it stands between quotation marks.
        for piece in read(&format!("{page}.html")).split('"') {
            if piece.ends_with(".js") {
                let script = bundle::script(piece, read, &mut added_modules);
                pieces.push(self.add_bundle("js", JAVASCRIPT, &script));
            } else if piece.ends_with(".css") {
                pieces.push(self.add_bundle("css", CSS, &bundle::style(piece, read)));
            } else {
                pieces.push(piece.into());
            }
        }
        pieces.join("\"")
    }

    /// Compacts a bundle, adds it under a name that holds its hash, and returns that name.
    fn add_bundle(&mut self, extension: &str, content_type: &'static str, text: &str) -> String {
        let text = bundle::compact(text);
        let name = format!("page-{}.{extension}", hash(&text));
        let file = File { is_immutable: true, ..File::new(content_type, text) };
        self.by_path.insert(format!("/{name}"), file);
        name
    }
}

/// Returns a short hash of the text, in hex digits.
fn hash(text: &str) -> String {
    Sha256::digest(text)[..HASH_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Returns the text of a file in `page/`, and panics if there is none. The files are fixed when
/// nimlab is built, so any test finds one that is missing.
fn read(path: &str) -> &'static str {
    let text = PAGE.get_file(path).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("there is no text file page/{path}"))
}
