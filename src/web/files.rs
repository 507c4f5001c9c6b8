//! The page's files, which are part of the binary.
//!
//! Each file costs a first visit a round trip, so a page's modules are joined into one script, and
//! its style sheets into one. Their names hold a hash of the content: a browser may keep them for
//! good, and never mixes them with another version's.

use std::collections::HashMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::body::Bytes;
use sha2::{Digest, Sha256};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(include_str!(concat!("../../page/", $name))),*] };
}

struct Page {
    path: &'static str,
    /// It names its script and its style sheet as `page.js` and `page.css`.
    html: &'static str,
    styles: &'static [&'static str],
    /// Each comes after those that it imports.
    modules: &'static [&'static str],
}

const PAGES: [Page; 2] = [GAME, PROJECTOR];

/// Every page's own styles and modules come after these.
const SHARED_STYLES: &[&str] = embed![
    "style/base.css",
    "style/board.css",
    "style/heaps.css",
    "style/games.css",
    "style/figures.css",
    "style/pieces.css",
    "style/standings.css",
];
const SHARED_MODULES: &[&str] = embed![
    "dom.js",
    "format.js",
    "board/moves.js",
    "board/heaps.js",
    "board/figures.js",
    "board/board.js",
    "standings.js",
];

const GAME: Page = Page {
    path: "/",
    html: include_str!("../../page/index.html"),
    styles: embed![
        "style/players.css",
        "style/page.css",
        "style/stage.css",
        "style/lists.css",
        "style/coach.css",
        "style/chooser.css",
        "style/arena.css",
        "style/class.css",
        "style/narrow.css",
    ],
    modules: embed![
        "scrolling.js",
        "connection.js",
        "board/picker.js",
        "state.js",
        "updates.js",
        "links.js",
        "session.js",
        "chooser.js",
        "marks.js",
        "notes.js",
        "coach.js",
        "review.js",
        "classmates.js",
        "stage.js",
        "players.js",
        "log.js",
        "actions.js",
        "lessons.js",
        "banner.js",
        "name.js",
        "arena.js",
        "class.js",
        "main.js",
    ],
};

const PROJECTOR: Page = Page {
    path: "/projector",
    html: include_str!("../../page/projector.html"),
    styles: embed!["style/projector.css"],
    modules: embed!["fit.js", "projector.js"],
};

impl Page {
    fn style(&self) -> String {
        [SHARED_STYLES, self.styles].concat().concat()
    }

    fn script(&self) -> String {
        SHARED_MODULES.iter().chain(self.modules).map(|module| without_imports(module)).collect()
    }
}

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
        let everything =
            PAGES.iter().flat_map(|page| [page.html.into(), page.style(), page.script()]);
        let version = hash(&everything.collect::<String>());
        let mut files = Self { by_path: HashMap::new(), version };
        for page in &PAGES {
            let script = files.add_hashed("js", "text/javascript; charset=utf-8", page.script());
            let style = files.add_hashed("css", "text/css; charset=utf-8", page.style());
            let html = page.html.replace("page.js", &script).replace("page.css", &style);
            let html = html.replace("{version}", &files.version);
            files.add(page.path.into(), "text/html; charset=utf-8", html, false);
        }
        files
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.by_path.get(path)
    }

    /// It changes with any file. An open page that has another one loads itself again.
    pub fn version(&self) -> &str {
        &self.version
    }

    fn add_hashed(&mut self, extension: &str, content_type: &'static str, text: String) -> String {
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

/// Joined modules share one scope, so they need no imports, and no two may declare the same name.
fn without_imports(module: &str) -> String {
    let mut is_in_import = false;
    let is_kept = |line: &&str| {
        let is_import = is_in_import || line.starts_with("import ");
        is_in_import = is_import && !line.trim_end().ends_with(';');
        !is_import
    };
    module.split_inclusive('\n').filter(is_kept).collect()
}
