//! Turns a tracing event into one line, as text or as a flat JSON object.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::queue::Queue;

/// The form of the log's lines, which `--log-format` chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

/// The layer of the subscriber that formats each event, and pushes its line onto the queue.
pub struct Formatter {
    pub format: Format,
    /// Whether a line of text has a terminal's colours.
    pub has_colour: bool,
    pub queue: Arc<Queue>,
}

thread_local! {
    /// The line that is being written. It is reused, so that an event allocates nothing.
    static LINE: RefCell<String> = RefCell::default();
    static TIMESTAMP: RefCell<Timestamp> = RefCell::default();
}

impl<S: Subscriber> Layer<S> for Formatter {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        LINE.with_borrow_mut(|line| {
            line.clear();
            let level = *event.metadata().level();
            TIMESTAMP.with_borrow_mut(|timestamp| self.begin_line(timestamp.now(), level, line));
            event.record(&mut FieldWriter { format: self.format, line });
            line.push_str(match self.format {
                Format::Json => "}\n",
                Format::Text => "\n",
            });
            self.queue.push(line);
        });
    }
}

impl Formatter {
    /// Writes the time and the level, with which every line begins.
    fn begin_line(&self, time: &str, level: Level, line: &mut String) {
        const DIM: &str = "\x1b[2m";
        const GREEN: &str = "\x1b[32m";
        const YELLOW: &str = "\x1b[33m";
        const PLAIN: &str = "\x1b[0m";

        let name = level.as_str();
        match self.format {
            Format::Json => line.extend([r#"{"timestamp":""#, time, r#"","level":""#, name, "\""]),
            Format::Text if self.has_colour => {
                let colour = if level == Level::INFO { GREEN } else { YELLOW };
                line.extend([DIM, time, PLAIN, " ", colour, name, PLAIN]);
            }
            Format::Text => line.extend([time, " ", name]),
        }
    }
}

/// The text of the latest millisecond, which under load a hundred lines share.
#[derive(Default)]
struct Timestamp {
    millis: u128,
    text: String,
}

impl Timestamp {
    /// Returns the present time in UTC, as in `2027-01-15T14:02:00.123Z`.
    fn now(&mut self) -> &str {
        let since_1970 = UNIX_EPOCH.elapsed().unwrap_or_default();
        if since_1970.as_millis() != self.millis {
            self.millis = since_1970.as_millis();
            self.text = humantime::format_rfc3339_millis(UNIX_EPOCH + since_1970).to_string();
        }
        &self.text
    }
}

/// Adds an event's fields to its line. tracing calls a `record_` method for each field.
struct FieldWriter<'a> {
    format: Format,
    line: &'a mut String,
}

impl FieldWriter<'_> {
    /// Writes what comes before a field's value. In text, the message has no name before it.
    fn write_name(&mut self, field: &Field) {
        let name = field.name();
        match self.format {
            Format::Json => self.line.extend([",\"", name, "\":"]),
            Format::Text if name == "message" => self.line.push(' '),
            Format::Text => {
                self.line.push(' ');
                self.line.push_str(name);
                self.line.push('=');
            }
        }
    }

    /// Quotes the value that the line has from `start` on, so that nothing in the value can pass
    /// for another field or another line. In text, a plain word needs no quotes.
    fn quote_from(&mut self, start: usize) {
        if !is_plain_word(&self.line[start..]) {
            let value = serde_json::Value::String(self.line.split_off(start));
            self.line.push_str(&value.to_string());
        } else if self.format == Format::Json {
            self.line.insert(start, '"');
            self.line.push('"');
        }
    }
}

/// Returns whether the text is ASCII with no space, and with nothing that JSON would escape.
fn is_plain_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"' && byte != b'\\')
}

impl Visit for FieldWriter<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.write_name(field);
        self.line.push_str(itoa::Buffer::new().format(value));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.write_name(field);
        let start = self.line.len();
        self.line.push_str(value);
        self.quote_from(start);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.write_name(field);
        let start = self.line.len();
        // Writing to a `String` cannot fail.
        let _ = write!(self.line, "{value:?}");
        self.quote_from(start);
    }
}
