//! The relays as students download them. Each gets the launcher that `nimlab check` uses.

use crate::check::Language;

/// Returns the path and the text of each relay.
pub fn downloads() -> [(&'static str, String); 2] {
    let java = include_str!("Check.java");
    let python = include_str!("check.py");
    [
        ("/Check.java", with_launcher(java, Language::Java.launcher())),
        ("/check.py", with_launcher(python, Language::Python.launcher())),
    ]
}

/// Puts the launcher's lines, as a list of strings, in place of the comment that stands for them.
fn with_launcher(relay: &str, launcher: &str) -> String {
    let placeholder = relay
        .lines()
        .find(|line| line.ends_with("The server fills them in."))
        .expect("each relay has a place for its launcher");
    let indent = &placeholder[..placeholder.len() - placeholder.trim_start().len()];
    // A string in JSON is also one in Java and in Python.
    let strings: Vec<String> =
        launcher.lines().map(|line| format!("{indent}{},", serde_json::json!(line))).collect();
    relay.replace(placeholder, &strings.join("\n"))
}
