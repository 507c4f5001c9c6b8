//! A mark as a student holds it: with its date, its score and its note.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::{Mark, Moment, POINTS};
use crate::unicode::is_invisible;

/// The most characters in a note.
const MAX_NOTE: usize = 300;

/// A mark that is on record for a student.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct HeldMark {
    pub mark: Mark,
    /// The time at which the mark was earned or first awarded, unless staff have given another.
    pub date: Moment,
    pub source: Source,
    pub timing: Timing,
    pub score: Score,
    pub note: Note,
    /// Whether staff have let the mark count even if it is late.
    pub is_extended: bool,
}

/// Who has decided what a mark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The student passed a lesson or an exam.
    Student,
    /// Staff awarded the mark by hand, or gave it a score or a date.
    Staff,
    /// `award --from` gave the mark for a program that was handed in.
    Checker,
}

/// What decides whether a mark is late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    /// The mark is late if its date is after the due time.
    ByDate,
    /// The mark is on time, whatever the due time.
    OnTime,
    /// Canvas has said that the work was handed in late.
    HandedInLate,
}

impl HeldMark {
    /// Returns a whole mark with no note, which is judged by its date.
    pub fn new(mark: Mark, date: Moment, source: Source) -> Self {
        Self {
            mark,
            date,
            source,
            timing: Timing::ByDate,
            score: Score::WHOLE,
            note: Note::default(),
            is_extended: false,
        }
    }

    /// Whether the mark is late and has no extension, and so does not count.
    pub fn is_late(&self, due: Option<Moment>) -> bool {
        if self.is_extended {
            return false;
        }
        match self.timing {
            Timing::ByDate => due.is_some_and(|due| self.date > due),
            Timing::OnTime => false,
            Timing::HandedInLate => true,
        }
    }

    /// Whether there is more to say of the mark than that the student has it: a score, a note, an
    /// extension, or that it is late.
    pub fn has_details(&self, due: Option<Moment>) -> bool {
        self.score != Score::WHOLE
            || !self.note.as_str().is_empty()
            || self.is_extended
            || self.is_late(due)
    }
}

/// How much of a mark was earned, such as 7/10.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    pub out_of: f64,
}

impl Score {
    /// The score of a mark that was given without one.
    pub const WHOLE: Self = Self { points: 1.0, out_of: 1.0 };

    /// Returns the part of the mark that was earned, from 0 to 1.
    pub fn share(self) -> f64 {
        self.points / self.out_of
    }
}

impl FromStr for Score {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "give the score and what it is out of, such as 7/10 or 2.5/3";
        // Many keyboards have a comma for decimals.
        let text = text.replace(',', ".");
        let (points, out_of) = text.split_once('/').ok_or(ADVICE)?;
        let points: f64 = points.trim().parse().map_err(|_| ADVICE)?;
        let out_of: f64 = out_of.trim().parse().map_err(|_| ADVICE)?;
        if !POINTS.contains(&out_of) {
            return Err(ADVICE);
        }
        // The sign is tested too, since -0 is within the range.
        if points.is_sign_negative() || !(0.0..=out_of).contains(&points) {
            return Err("a score cannot be below 0, or above what it is out of");
        }
        Ok(Self { points, out_of })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::WHOLE {
            f.write_str("full marks")
        } else {
            write!(f, "{}/{}", self.points, self.out_of)
        }
    }
}

impl Hash for Score {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.points.to_bits(), self.out_of.to_bits()).hash(state);
    }
}

/// What staff tell a student about a mark. It is one line, and is harmless to a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note(String);

impl Note {
    /// Returns the text, which is empty if there is no note.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Note {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let visible = text.replace(is_invisible, "");
        let words: Vec<&str> = visible.split_whitespace().collect();
        let line = words.join(" ");
        if line.contains(char::is_control) {
            return Err("a note cannot hold a control character".into());
        }
        let length = line.chars().count();
        if length > MAX_NOTE {
            return Err(format!("a note may have {MAX_NOTE} characters, and this has {length}"));
        }
        Ok(Self(line))
    }
}
