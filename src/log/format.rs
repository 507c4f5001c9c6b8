//! Turns a tracing event into one line, as text or as a flat JSON object.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::queue::Queue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

pub struct Lines {
    pub format: Format,
    pub colour: bool,
    pub queue: Arc<Queue>,
}

impl<S: Subscriber> Layer<S> for Lines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        thread_local!(static SCRATCH: RefCell<(Timestamp, String)> = RefCell::default());
        SCRATCH.with_borrow_mut(|(timestamp, line)| {
            line.clear();
            if self.write(event, timestamp.now(), line).is_ok() {
                self.queue.push(line);
            }
        });
    }
}

/// Under load a hundred lines share a millisecond, and so its text.
#[derive(Default)]
struct Timestamp {
    millis: u128,
    text: String,
}

impl Timestamp {
    fn now(&mut self) -> &str {
        let since_1970 = UNIX_EPOCH.elapsed().unwrap_or_default();
        if since_1970.as_millis() != self.millis {
            let text = humantime::format_rfc3339_millis(UNIX_EPOCH + since_1970).to_string();
            *self = Self { millis: since_1970.as_millis(), text };
        }
        &self.text
    }
}

impl Lines {
    fn write(&self, event: &Event<'_>, time: &str, line: &mut String) -> fmt::Result {
        let level = *event.metadata().level();
        match self.format {
            Format::Json => write!(line, r#"{{"timestamp":"{time}","level":"{level}""#)?,
            Format::Text if self.colour => {
                let hue = if level == Level::INFO { 32 } else { 33 };
                write!(line, "\x1b[2m{time}\x1b[0m \x1b[{hue}m{level}\x1b[0m")?;
            }
            Format::Text => line.extend([time, " ", level.as_str()]),
        }
        event.record(&mut Fields { format: self.format, line });
        line.push_str(if self.format == Format::Json { "}\n" } else { "\n" });
        Ok(())
    }
}

struct Fields<'a> {
    format: Format,
    line: &'a mut String,
}

impl Fields<'_> {
    fn key(&mut self, field: &Field) {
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

    /// Writes a value so that nothing in it can pass for another field or line.
    fn text(&mut self, field: &Field, write: impl FnOnce(&mut String)) {
        self.key(field);
        let start = self.line.len();
        write(self.line);
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
        if !self.line[start..].bytes().all(is_plain) {
            let value = serde_json::Value::String(self.line.split_off(start));
            self.line.push_str(&value.to_string());
        } else if self.format == Format::Json {
            self.line.insert(start, '"');
            self.line.push('"');
        }
    }
}

impl Visit for Fields<'_> {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.key(field);
        self.line.push_str(itoa::Buffer::new().format(value));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.text(field, |line| line.push_str(value));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.text(field, |line| {
            let _ = write!(line, "{value:?}");
        });
    }
}
