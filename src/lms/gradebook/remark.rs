//! What the teacher should know before importing a filled export.

use std::fmt;

use super::export::System;
use crate::records::Student;
use crate::unicode::quoted;

/// One thing to tell the teacher about a filled export. In every variant, `who` is a student as the
/// export has them, and `student` is one in the database. `cell` is the grade in the export.
#[derive(Debug)]
pub enum Remark {
    /// The assignment that was filled, and what it is worth.
    Assignment {
        system: System,
        heading: String,
        points: f64,
    },
    /// The export is not Unicode, and this is the guess by which its names were compared.
    Encoding(&'static str),
    /// The heading says how its grades are shown by this word, which nimlab does not know.
    UnknownDisplay(String),
    OnlyInExport {
        line: usize,
        who: Student,
    },
    /// A row was taken for a student on weak evidence, or though the names differ.
    LooseMatch {
        line: usize,
        who: Student,
        student: Student,
    },
    Excused {
        cell: String,
        student: Student,
    },
    WouldGoDown {
        cell: String,
        score: f64,
        student: Student,
    },
    Lowered {
        cell: String,
        score: f64,
        student: Student,
    },
    OnlyInDatabase(Student),
    /// The number of students who are left out because none of their marks counts.
    Ungraded(usize),
    NoUsableId {
        line: usize,
        student: Student,
    },
    /// How many grades the file has, and how many students the export has.
    Total {
        grades: usize,
        students: usize,
    },
    /// The number of scores that are neither 0 nor full, in a column that may be
    /// Complete/Incomplete.
    PartialScores(usize),
    /// The heading of the column by which Moodle can find every student.
    MoodleKey(String),
    HowToImport(System),
}

impl Remark {
    /// Whether the remark is something to check. The others say what was done, and what to do next.
    pub fn is_warning(&self) -> bool {
        use Remark::*;
        !matches!(self, Assignment { .. } | Total { .. } | MoodleKey(_) | HowToImport(_))
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assignment { system, heading, points } => {
                write!(f, "a {system:?} export; {} is worth {points} points", quoted(heading))
            }
            Self::Encoding(guess) => write!(
                f,
                "it is not Unicode, so its names were compared as {guess}. Their bytes are copied back"
            ),
            Self::UnknownDisplay(word) => write!(
                f,
                "does not know the word {}, so judged by the cells and took the column for points. \
                 Check that it is not one of percentages or letters",
                quoted(word)
            ),
            Self::OnlyInExport { line, who } => {
                let who = quoted(&who.to_string());
                write!(f, "only in the export, so left out: {who}, in line {line}")
            }
            Self::LooseMatch { line, who, student } => {
                let who = quoted(&who.to_string());
                write!(f, "took line {line}, {who}, for {student}")
            }
            Self::Excused { cell, student } => {
                write!(f, "excused or not assigned ({cell}), so left out: {student}")
            }
            Self::WouldGoDown { cell, score, student } => {
                write!(f, "would go down, from {cell} to {score}, so left out: {student}")
            }
            Self::Lowered { cell, score, student } => {
                write!(f, "goes down, from {cell} to {score}: {student}")
            }
            Self::OnlyInDatabase(student) => {
                write!(f, "only in the database, so not graded: {student}")
            }
            Self::Ungraded(count) => {
                write!(f, "left out for having no mark that counts: {count}")
            }
            Self::NoUsableId { line, student } => write!(
                f,
                "has no id that the import could use, so left out: {student}, in line {line}"
            ),
            Self::Total { grades, students } => {
                write!(f, "grades in the file: {grades}, for the {students} students in the export")
            }
            Self::PartialScores(count) => write!(
                f,
                "partial scores: {count}. If Canvas shows this assignment as Complete/Incomplete, \
                 which an export does not say, each becomes Complete. Have it shown as Points first"
            ),
            Self::MoodleKey(heading) => {
                write!(f, "Moodle will ask how to identify users: choose {}", quoted(heading))
            }
            Self::HowToImport(system) => f.write_str(match system {
                System::Canvas => "In Canvas, open Grades and choose Import",
                System::Moodle => {
                    "In Moodle, open Grades and choose Import, and map the assignment's column to \
                     its grade item"
                }
                System::Blackboard => "In Blackboard, open the gradebook and choose Upload",
                System::Brightspace => "In Brightspace, open Grades and choose Import",
            }),
        }
    }
}
