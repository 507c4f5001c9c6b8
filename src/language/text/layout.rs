//! Fits text to a terminal.

pub const WIDTH: usize = 79;
/// The lines of a 24-line screen that are left beside the question and the cursor.
pub const HEIGHT: usize = 22;

/// Breaks prose into lines that fit.
pub fn wrap(prose: &str) -> String {
    let options =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(prose, options)
}

/// The line, or a shorter one if long numbers or lists make it too wide.
pub fn fitting(line: String, shorter: impl FnOnce() -> String) -> String {
    if line.len() <= WIDTH { line } else { shorter() }
}

/// Wraps the text if any of its lines is too long.
pub fn fit(text: String) -> String {
    if text.len() <= WIDTH || text.lines().all(|line| line.len() <= WIDTH) {
        text
    } else {
        wrap(&text)
    }
}
