//! Turns a reply's events into its lines, for a person or for a program.

use super::bot;
use crate::language::text;
use crate::message::Event;

pub struct Renderer {
    words: fn(&Event) -> String,
    line_end: &'static str,
}

impl Renderer {
    pub fn new(line_end: &'static str) -> Self {
        Self { words: text::render, line_end }
    }

    pub fn render(&mut self, events: &[Event], mut write: impl FnMut(&str)) {
        for event in events {
            if matches!(event, Event::Hello) {
                self.words = bot::render;
            }
            for line in (self.words)(event).lines() {
                write(line);
                write(self.line_end);
            }
        }
    }
}
