//! An export's header and rows.

use super::error::FillError;
use super::system::System;
use crate::lms::sheet::{MAX_ROWS, Row, Rows, SheetError, Text};

pub struct Export<'a> {
    pub system: System,
    pub separator: char,
    pub header: Row<'a>,
    /// Canvas's `Points Possible`.
    pub points_row: Option<Row<'a>>,
    pub students: Vec<Row<'a>>,
}

impl<'a> Export<'a> {
    pub fn read(text: &'a Text) -> Result<Self, FillError> {
        let header_with = |&separator: &char| {
            let top = Rows::top(&text.content, separator);
            let found = |at: usize| {
                Some((System::of(&top[at], top.get(at + 1))?, separator, top[at].clone()))
            };
            (0..top.len()).find_map(found)
        };
        // The separator is the one that splits a header into the most cells. A bar is never one,
        // since Blackboard's headings have bars.
        let found = text.separators.iter().filter(|&&with| with != '|').filter_map(header_with);
        let Some((system, separator, header)) = found.max_by_key(|(.., header)| header.width())
        else {
            // What is wrong with its size is more use to know.
            Rows::new(&text.content, text.separators[0]).try_for_each(|row| row.map(drop))?;
            return Err(FillError::Unknown);
        };

        let mut students: Vec<Row> =
            Rows::new(&text.content, separator).collect::<Result<_, _>>()?;
        students.retain(|row| row.line > header.line && row.text != header.text);
        if students.len() > MAX_ROWS {
            return Err(SheetError::TooManyRows.into());
        }
        let is_misaligned =
            |row: &&Row| row.cells().skip(header.width()).any(|cell| !cell.is_empty());
        if let Some(row) = students.iter().find(is_misaligned) {
            return Err(FillError::Misaligned(row.line));
        }

        let mut points_row = None;
        if system == System::Canvas {
            // Its rows of posting policies and of points are the ones with no ID.
            let id = header.cells().position(|cell| cell.eq_ignore_ascii_case("id")).unwrap_or(1);
            let has_points =
                |row: &Row| row.cells().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
            let says_points = |row: &Row| row.text.to_lowercase().contains("points possible");
            let is_about_columns = |row: &mut Row| {
                row.cell(id).is_empty()
                    && (says_points(row)
                        || row.line <= header.line + 2 && row.cell(id + 1).is_empty())
            };
            let extras: Vec<Row> = students.extract_if(.., is_about_columns).collect();
            points_row = extras.into_iter().find(|row| says_points(row) || has_points(row));
        }
        Ok(Self { system, separator, header, points_row, students })
    }
}
