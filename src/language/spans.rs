//! Words that hold for a terminal and for the page, though one is typed at and the other pressed.

use serde::Serialize;
use smallvec::SmallVec;

use super::commands::CommandSpec;

/// Joins strings and [`Spans`] into one.
macro_rules! spans {
    ($($part:expr),* $(,)?) => {
        $crate::language::Spans::from_iter([$($crate::language::Spans::from($part)),*])
    };
}
pub(super) use spans;

/// What an event says. A line break ends a paragraph. Most are one span, which needs no allocation.
pub struct Spans(SmallVec<[Span; 1]>);

enum Span {
    Text(String),
    Command(&'static str, String),
    Either { terminal: &'static str, page: &'static str },
}

/// What a paragraph on the page is made of.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum PageSpan {
    Text(String),
    Button { word: &'static str, argument: String },
}

/// A terminal names the command, and the page draws a button.
pub fn command(word: &'static str) -> Spans {
    command_with(word, "")
}

fn command_with(word: &'static str, argument: impl ToString) -> Spans {
    debug_assert!(CommandSpec::named(word).is_some(), "{word} is no command");
    Spans([Span::Command(word, argument.to_string())].into())
}

/// The start of a sentence such as "Type review to see how."
pub fn advice(word: &'static str) -> Spans {
    advice_with(word, "")
}

pub fn advice_with(word: &'static str, argument: impl ToString) -> Spans {
    spans![either("Type ", "Press "), command_with(word, argument)]
}

pub fn either(terminal: &'static str, page: &'static str) -> Spans {
    Spans([Span::Either { terminal, page }].into())
}

pub fn in_terminal(text: &'static str) -> Spans {
    either(text, "")
}

impl Spans {
    /// As the page has them. There is no empty paragraph at the end.
    pub fn paragraphs(self) -> Vec<Vec<PageSpan>> {
        let (mut paragraphs, mut last) = (Vec::new(), Vec::new());
        for span in self.0 {
            let text = match span {
                Span::Text(text) => text,
                Span::Either { page, .. } => page.into(),
                Span::Command(word, argument) => {
                    last.push(PageSpan::Button { word, argument });
                    continue;
                }
            };
            for (index, line) in text.split('\n').enumerate() {
                paragraphs.extend((index > 0).then(|| std::mem::take(&mut last)));
                last.extend((!line.is_empty()).then(|| PageSpan::Text(line.into())));
            }
        }
        paragraphs.extend((!last.is_empty()).then_some(last));
        paragraphs
    }

    /// For a place on the page that has no room for a button, such as a headline.
    pub fn page_text(&self) -> String {
        self.join(|_, page| page)
    }

    fn join(&self, choose: fn(&'static str, &'static str) -> &'static str) -> String {
        let parts = self.0.iter().flat_map(|span| match span {
            Span::Text(text) => [text, "", ""],
            Span::Command(word, argument) if argument.is_empty() => [word, "", ""],
            Span::Command(word, argument) => [word, " ", argument],
            Span::Either { terminal, page } => [choose(terminal, page), "", ""],
        });
        parts.collect()
    }

    /// As a terminal has them. Most events are one text, which is not copied.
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
