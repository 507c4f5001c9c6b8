//! An event's words for the page, where advice to type a command becomes a button.

use serde::Serialize;

use super::commands::CommandSpec;

/// The words that end a command in a sentence, as in "Type hint again for the idea."
const AFTER_COMMAND: [&str; 14] = [
    "again", "alone", "and", "at", "first", "for", "if", "instead", "now", "or", "then", "to",
    "when", "with",
];

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Span {
    Text(String),
    Button { command: String },
}

/// Splits a paragraph at each sentence that starts with `Type COMMAND`.
pub fn spans(paragraph: &str) -> Vec<Span> {
    let (mut spans, mut text, mut rest) = (Vec::new(), String::new(), paragraph);
    while let Some((before, after)) = rest.split_once("Type ") {
        text += before;
        rest = after;
        let starts_sentence = text.is_empty() || text.trim_end().ends_with(['.', '!', '?']);
        let Some(command) = leading_command(rest).filter(|_| starts_sentence) else {
            text += "Type ";
            continue;
        };
        spans.extend([Span::Text(text + "Press "), Span::Button { command: command.into() }]);
        (text, rest) = (String::new(), &rest[command.len()..]);
        let sentence = rest.split('.').next().unwrap_or_default();
        if let Some((between, other)) = sentence.split_once(" or ")
            && leading_command(other) == Some(other)
        {
            spans.push(Span::Text(format!("{between} or ")));
            spans.push(Span::Button { command: other.into() });
            rest = &rest[sentence.len()..];
        }
    }
    spans.push(Span::Text(text + rest));
    spans
}

/// A command with its arguments. One with a blank to fill in, like `join NAME`, is no button.
fn leading_command(text: &str) -> Option<&str> {
    let clause = text.split(['.', ',', ':', ';', ')']).next()?;
    let words = clause.split(' ').take_while(|word| !AFTER_COMMAND.contains(word));
    let length = words.map(|word| word.len() + 1).sum::<usize>().checked_sub(1)?;
    let command = &clause[..length];
    CommandSpec::named(command.split(' ').next()?)?;
    (!command.contains(char::is_uppercase)).then_some(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(paragraph: &str) -> String {
        let show = |span| match span {
            Span::Text(text) => text,
            Span::Button { command } => format!("[{command}]"),
        };
        spans(paragraph).into_iter().map(show).collect()
    }

    #[test]
    fn advice_that_names_a_command_becomes_a_button() {
        for (words, page) in [
            ("No. Type review to see how, or retry.", "No. Press [review] to see how, or [retry]."),
            ("Type hint again for the idea.", "Press [hint] again for the idea."),
            ("Type help play for more. Type who.", "Press [help play] for more. Press [who]."),
            ("Type marks to try again, or tell a TA.", "Press [marks] to try again, or tell a TA."),
        ] {
            assert_eq!(shown(words), page);
        }
    }

    #[test]
    fn other_words_stay_as_they_are() {
        for words in ["Type y or n, or help.", "Type join NAME.", "Blood Type help", "Type ", ""] {
            assert_eq!(shown(words), words);
        }
    }
}
