//! Fits text to a terminal.

use unicode_width::UnicodeWidthStr;

/// The most columns that a line may take, which is one less than a terminal's 80.
pub const WIDTH: usize = 79;
/// The lines of a 24-line screen that are left beside the question and the cursor.
pub const HEIGHT: usize = 22;

/// The mark after a line of prose that would otherwise look like the end of the reply.
const MORE_FOLLOWS: &str = " --";
const NO_BREAK_SPACE: &str = "\u{a0}";

/// Breaks prose into lines that fit. No line ends in `?` or `...`, which would end the reply.
pub fn wrap(prose: &str) -> String {
    let wrapped = fill(prose, WIDTH);
    if !wrapped.lines().any(ends_reply) {
        return wrapped;
    }

    // Tie each such ending to the next word, so that no line breaks there.
    let tied = prose
        .replace("? ", &format!("?{NO_BREAK_SPACE}"))
        .replace("... ", &format!("...{NO_BREAK_SPACE}"));
    let wrapped = fill(&tied, WIDTH - MORE_FOLLOWS.len()).replace(NO_BREAK_SPACE, " ");

    // The end of a paragraph has no next word, so it gets a mark.
    let lines: Vec<String> = wrapped.lines().map(mark_false_ending).collect();
    lines.join("\n")
}

/// Adds [`MORE_FOLLOWS`] to a line that would look like the end of the reply.
fn mark_false_ending(line: &str) -> String {
    if ends_reply(line) { format!("{}{MORE_FOLLOWS}", line.trim_end()) } else { line.to_owned() }
}

/// Breaks prose into lines of at most `width` columns, and does not break at a hyphen.
fn fill(prose: &str, width: usize) -> String {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(prose, options)
}

/// Returns whether a program would take this line for the last of a reply.
fn ends_reply(line: &str) -> bool {
    let line = line.trim_end();
    line.ends_with('?') || line.ends_with("...")
}

/// Returns whether the line fits a terminal. No character is wider in columns than it is long in
/// bytes, so the length, which is quicker to know, is tried first.
pub fn fits(line: &str) -> bool {
    line.len() <= WIDTH || line.width() <= WIDTH
}

/// Adds spaces to a cell of a table until it takes so many columns. `format!` would count letters.
pub fn padded(cell: &str, columns: usize) -> String {
    format!("{cell}{}", " ".repeat(columns.saturating_sub(cell.width())))
}

/// Returns the line if it fits, and otherwise what `shorter` makes. Long numbers or lists can make
/// a line too wide.
pub fn fit_or_else(line: String, shorter: impl FnOnce() -> String) -> String {
    if fits(&line) { line } else { shorter() }
}

/// Wraps the text if any of its lines is too long, or would seem to end the reply.
pub fn fit(text: String) -> String {
    if text.lines().all(|line| fits(line) && !ends_reply(line)) { text } else { wrap(&text) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_question_takes_the_next_word_along_or_is_marked() {
        let opening = "word ".repeat(14);
        assert_eq!(
            fit(format!("{opening}why? Because.\nAnd then... \nWho wins?")),
            format!("{}\nwhy? Because.\nAnd then... --\nWho wins? --", opening.trim_end())
        );
    }

    #[test]
    fn width_is_counted_in_columns() {
        assert_eq!(fit("é".repeat(79)).lines().count(), 1);
        assert_eq!(fit("山".repeat(40)).lines().count(), 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_prose_fits_and_keeps_its_letters(prose in r"([aé山]{1,9}|\?|\.\.\.| {1,2}|\?{80}|\n){0,80}") {
            let fitted = fit(prose.clone());
            prop_assert!(fitted.lines().all(|line| line.width() <= WIDTH && !ends_reply(line)));
            let letters = |text: &str| text.replace([' ', '\n', '-'], "");
            prop_assert_eq!(letters(&fitted), letters(&prose));
        }
    }
}
