//! Runs the tests in `tests/page`, which drive the page in Chromium, Firefox and WebKit.

use std::path::Path;
use std::process::Command;

use crate::harness::*;

#[test]
#[ignore = "needs three browsers and npm ci"]
fn the_page_passes_its_tests() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for program in ["node", "chromium", "firefox-esr", "WebKitWebDriver", "xvfb-run"] {
        require_program(program);
    }
    require(
        "the packages that `npm ci` installs",
        root.join("node_modules/playwright-core").is_dir(),
    );
    let mut node = Command::new("node");
    node.args(["--test-reporter=spec", "tests/page/all.js"]).current_dir(root);
    let ran = node.env("NIMLAB_BINARY", env!("CARGO_BIN_EXE_nimlab")).output().unwrap();
    let [stdout, stderr] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(ran.status.success(), "{stdout}{stderr}");
}
