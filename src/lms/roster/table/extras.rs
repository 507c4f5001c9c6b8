//! The rows of a table that are nobody: labels, totals, and what Canvas adds.

use super::columns::Columns;
use super::grid::Grid;
use crate::lms::roster::cell::{
    Shape, could_be_login, is_label, is_name, is_perhaps_total, is_total,
};
use crate::lms::roster::entry::Omission;
use crate::lms::roster::markup::without_bullet;
use crate::lms::roster::words::{Kind, Words};
use crate::lms::sheet::Row;
use crate::records::Student;

/// A row, and the student that it would be.
pub struct Candidate<'a> {
    pub grid: &'a Grid<'a>,
    pub columns: &'a Columns,
    pub row: &'a Row<'a>,
    pub student: &'a Student,
    /// Whether no student stands above it.
    pub is_at_top: bool,
}

impl Candidate<'_> {
    pub fn omission(&self) -> Option<Omission> {
        if self.columns.is_canvas && self.is_canvas_points() {
            Some(Omission::CanvasPoints)
        } else if self.columns.is_canvas && self.student.is_canvas_test_student() {
            Some(Omission::CanvasTestStudent)
        } else if self.is_label() {
            Some(Omission::Label)
        } else {
            (self.is_total() || self.is_about_columns()).then_some(Omission::Summary)
        }
    }

    /// At the top, these rows are known in any language by having no id.
    fn is_canvas_points(&self) -> bool {
        let Self { row, student, is_at_top, .. } = *self;
        let says = |words: &&str| row.text.to_lowercase().contains(words);
        [student.login(), &student.sis_user_id, &student.section].iter().all(|id| id.is_empty())
            && (is_at_top || ["points possible", "posting", "muted"].iter().any(says))
    }

    fn is_label(&self) -> bool {
        let mut cells = self.row.filled();
        let (Some(cell), None) = (cells.next(), cells.next()) else { return false };
        // A student with no login has a name, and a login has no space.
        let is_phrase = cell.contains(' ') && !cell.contains('@') && without_bullet(&cell) == cell;
        let is_title = self.is_at_top && self.grid.header.is_none() && self.grid.headings.len() > 1;
        is_label(&cell) || is_phrase && (has_digit(&cell) || cell.contains(':') || is_title)
    }

    /// Google Classroom has rows of dates and points at the top, in the teacher's language.
    fn is_about_columns(&self) -> bool {
        self.is_at_top
            && self.student.login().is_empty()
            && self.name_cells() < self.columns.names.len()
            && self.has_figures()
    }

    fn is_total(&self) -> bool {
        let login = self.student.login();
        let is_figure = !login.contains(char::is_alphabetic)
            && (login.len() < 5 || login.contains(['.', ',', '%']));
        if is_figure || login.contains(' ') {
            self.starts_as_a_total()
        } else if self.name_cells() == 0 {
            self.has_a_total_for_login()
        } else {
            let name = Words::of(&self.student.name);
            name.is(&[Kind::Total]) && !Shape::of(login).is_id() && !login.contains(&name.plain())
        }
    }

    /// For a row that has a count, a score or nothing where the login should be.
    fn starts_as_a_total(&self) -> bool {
        let labels = || self.row.filled().take(2);
        let is_unlike_a_student = || {
            self.name_cells() < 2
                && (self.has_figures() || labels().take(1).any(|first| first.contains(' ')))
                && !self.is_like_the_ids()
        };
        labels().any(|cell| is_total(&cell))
            || labels().any(|cell| is_perhaps_total(&cell)) && is_unlike_a_student()
    }

    fn has_a_total_for_login(&self) -> bool {
        let Self { grid, columns, row, student, .. } = *self;
        let login = student.login();
        let has_score = || row.filled().any(|cell| cell.replace(',', ".").parse::<f64>().is_ok());
        let lacks_name = !columns.names.is_empty() && student.name.is_empty();
        let logins = columns.login.into_iter().flat_map(|column| grid.sample(column));
        is_total(login) && (lacks_name && has_score() || !could_be_login(login, logins))
            || Shape::of(login) == Shape::Word && is_perhaps_total(login) && self.has_figures()
    }

    /// Whether a short number is no surprise as a login, since the others are short numbers too.
    fn is_like_the_ids(&self) -> bool {
        let login = self.student.login();
        let is_alike =
            |cell: &str| Shape::of(cell) == Shape::Number && cell.len() <= login.len() + 1;
        Shape::of(login) == Shape::Number
            && self.columns.login.is_none_or(|column| self.grid.mostly(column, is_alike))
    }

    fn name_cells(&self) -> usize {
        self.columns.names.iter().filter(|&&column| is_name(&self.row.cell(column))).count()
    }

    fn has_figures(&self) -> bool {
        self.row.filled().skip(1).any(|cell| has_digit(&cell))
    }
}

fn has_digit(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
}
