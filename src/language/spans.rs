//! Text that suits both a terminal, where a command is typed, and the page, where it is pressed.

use serde::Serialize;
use smallvec::SmallVec;

use super::commands::CommandSpec;

/// Joins strings and [`Spans`] into one.
macro_rules! spans {
    ($($part:expr),* $(,)?) => {
        [$($crate::language::Spans::from($part)),*].into_iter().collect::<$crate::language::Spans>()
    };
}
pub(super) use spans;

/// What an event says, as pieces of text and commands. A line break ends a paragraph.
///
/// Most events are a single span, so the list keeps one without allocating.
pub struct Spans(SmallVec<[Span; 1]>);

/// One piece of what an event says.
enum Span {
    Text(String),
    /// A command's word, and its argument, which may be empty.
    Command(&'static str, String),
    /// Text that differs between a terminal and the page.
    Either {
        terminal: &'static str,
        page: &'static str,
    },
}

/// What a paragraph on the page is made of.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum PageSpan {
    Text(String),
    Button { word: &'static str, argument: String },
}

/// Returns a span for a command. A terminal writes the word, and the page draws a button.
pub fn command(word: &'static str) -> Spans {
    command_with(word, "")
}

/// Returns a span for a command with an argument, such as `lesson 2`.
fn command_with(word: &'static str, argument: impl ToString) -> Spans {
    debug_assert!(CommandSpec::named(word).is_some(), "{word} is no command");
    Spans([Span::Command(word, argument.to_string())].into())
}

/// Returns the start of a sentence such as "Type review to see how." The page says "Press".
pub fn advice(word: &'static str) -> Spans {
    advice_with(word, "")
}

/// Returns [`advice`] for a command with an argument, such as "Type lesson 2".
pub fn advice_with(word: &'static str, argument: impl ToString) -> Spans {
    spans![either("Type ", "Press "), command_with(word, argument)]
}

/// Returns a span with one text for a terminal and another for the page.
pub fn either(terminal: &'static str, page: &'static str) -> Spans {
    Spans([Span::Either { terminal, page }].into())
}

/// Returns a span that the page leaves out.
pub fn in_terminal(text: &'static str) -> Spans {
    either(text, "")
}

impl Spans {
    /// Splits the spans into paragraphs for the page. A line break at the very end starts no new
    /// paragraph.
    pub fn paragraphs(self) -> Vec<Vec<PageSpan>> {
        let mut paragraphs = Vec::new();
        let mut current = Vec::new();
        for span in self.0 {
            let text = match span {
                Span::Text(text) => text,
                Span::Either { page, .. } => page.into(),
                Span::Command(word, argument) => {
                    current.push(PageSpan::Button { word, argument });
                    continue;
                }
            };
            for (index, line) in text.split('\n').enumerate() {
                if index > 0 {
                    paragraphs.push(std::mem::take(&mut current));
                }
                if !line.is_empty() {
                    current.push(PageSpan::Text(line.into()));
                }
            }
        }
        if !current.is_empty() {
            paragraphs.push(current);
        }
        paragraphs
    }

    /// Returns the page's words as plain text, for a place that has no room for a button, such as a
    /// headline.
    pub fn page_text(&self) -> String {
        self.join(|_, page| page)
    }

    /// Joins the spans into plain text. `choose` is given a terminal's and the page's text where
    /// those differ, and returns the one to use.
    fn join(&self, choose: fn(&'static str, &'static str) -> &'static str) -> String {
        let mut joined = String::new();
        for span in &self.0 {
            match span {
                Span::Text(text) => joined.push_str(text),
                Span::Command(word, argument) => {
                    joined.push_str(word);
                    if !argument.is_empty() {
                        joined.push(' ');
                        joined.push_str(argument);
                    }
                }
                Span::Either { terminal, page } => joined.push_str(choose(terminal, page)),
            }
        }
        joined
    }

    /// Returns the words for a terminal. Most events are a single text, which is not copied.
    pub fn into_terminal_text(mut self) -> String {
        match self.0.as_mut_slice() {
            [Span::Text(text)] => std::mem::take(text),
            _ => self.join(|terminal, _| terminal),
        }
    }
}

impl From<String> for Spans {
    fn from(text: String) -> Self {
        Self([Span::Text(text)].into())
    }
}

impl From<&str> for Spans {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl FromIterator<Self> for Spans {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the page's paragraphs, with each button written as `[word|argument]`.
    fn on_page(spans: Spans) -> Vec<String> {
        let show = |span| match span {
            PageSpan::Text(text) => text,
            PageSpan::Button { word, argument } => format!("[{word}|{argument}]"),
        };
        let paragraph = |spans: Vec<PageSpan>| spans.into_iter().map(show).collect();
        spans.paragraphs().into_iter().map(paragraph).collect()
    }

    #[test]
    fn a_command_is_typed_in_a_terminal_and_pressed_on_the_page() {
        let words = || spans!["No.\n", advice_with("lesson", 2), in_terminal(" alone"), "."];
        assert_eq!(words().into_terminal_text(), "No.\nType lesson 2 alone.");
        assert_eq!(on_page(words()), ["No.", "Press [lesson|2]."]);
    }

    #[test]
    fn text_never_becomes_a_button() {
        assert_eq!(on_page("Type logout.\n\nNow.\n".into()), ["Type logout.", "", "Now."]);
    }
}
