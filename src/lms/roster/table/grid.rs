//! A roster's rows around its header, and how its columns are named and shown.

use std::borrow::Cow;

use crate::lms::listed;
use crate::lms::roster::error::{Purpose, RosterError, Unclear};
use crate::lms::roster::words::{Kind, Words};
use crate::lms::sheet::{MAX_ROWS, Row, SheetError, tidy};
use crate::unicode::quoted;

/// What a column holds is judged by its first rows.
const SAMPLE: usize = 200;
/// How many columns a message shows.
const SHOWN: usize = 20;

pub struct Grid<'a> {
    pub above: Vec<Row<'a>>,
    pub header: Option<Row<'a>>,
    pub body: Vec<Row<'a>>,
    /// One for each column. Without a header, they are empty.
    pub headings: Vec<Words>,
}

impl<'a> Grid<'a> {
    /// `header` is the line of one of the rows.
    pub fn new(mut rows: Vec<Row<'a>>, header: Option<usize>) -> Result<Self, RosterError> {
        let body = rows.split_off(rows.partition_point(|row| Some(row.line) <= header));
        if body.len() > MAX_ROWS {
            return Err(SheetError::TooManyRows.into());
        }
        let header = rows.pop();
        let headings = match &header {
            Some(header) => header.cells().map(|cell| Words::of(&cell)).collect(),
            None => {
                (0..body.iter().map(Row::width).max().unwrap_or(0)).map(|_| Words::of("")).collect()
            }
        };
        Ok(Self { above: rows, header, body, headings })
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        0..self.headings.len()
    }

    pub fn headed(&self, kinds: &[Kind]) -> Vec<usize> {
        self.columns().filter(|&column| self.headings[column].is(kinds)).collect()
    }

    /// The first cells of a column that are not empty.
    pub fn sample(&self, column: usize) -> Vec<Cow<'a, str>> {
        // A line with no separator is more likely a remark than a row.
        let rows =
            self.body.iter().take(SAMPLE).filter(|row| row.width() > 1 || self.headings.len() == 1);
        let cells = rows.map(|row| row.cell(column));
        cells.filter(|cell| !cell.is_empty()).collect()
    }

    /// Whether most of a column passes the test. The rest may be labels and totals.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let sample = self.sample(column);
        sample.iter().filter(|cell| test(cell)).count() * 2 > sample.len()
    }

    /// The column that an option's value names.
    pub fn chosen(&self, purpose: Purpose, choice: &str) -> Result<usize, RosterError> {
        let headed = self.header.as_ref().map(|header| headed(header, choice)).unwrap_or_default();
        match (choice.trim().parse::<usize>(), headed.as_slice()) {
            (Ok(number), _) if (1..=self.headings.len()).contains(&number) => Ok(number - 1),
            (_, [column]) => Ok(*column),
            (_, []) => Err(self.unclear(Unclear::NoSuchColumn(purpose, choice.into()))),
            _ => Err(self.unclear(Unclear::SeveralColumns(purpose, choice.into()))),
        }
    }

    /// A column as a message names it.
    pub fn name(&self, column: usize) -> String {
        let heading = self.header.as_ref().map(|header| header.cell(column)).unwrap_or_default();
        if heading.is_empty() { (column + 1).to_string() } else { quoted(&heading) }
    }

    /// A column's first cells, by which a person can tell what it is.
    pub fn first_cells(&self, column: usize) -> String {
        let rows = self.header.iter().chain(&self.body).take(3);
        Vec::from_iter(rows.map(|row| quoted(&row.cell(column)))).join(", ")
    }

    /// A line for each column, with its number and first cells.
    pub fn shown(&self) -> String {
        let line = |column: usize| format!("{}: {}", column + 1, self.first_cells(column));
        listed(self.columns().map(line), SHOWN)
    }

    pub fn unclear(&self, problem: Unclear) -> RosterError {
        RosterError::Columns(problem, self.shown())
    }
}

/// The columns in which a row has the heading that the user typed.
pub fn headed(row: &Row, heading: &str) -> Vec<usize> {
    let wanted = tidy(heading).to_lowercase();
    (0..row.width()).filter(|&column| row.cell(column).to_lowercase() == wanted).collect()
}
