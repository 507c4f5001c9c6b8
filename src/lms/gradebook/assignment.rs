//! Finds an assignment's column, and checks that it can take points.

use std::borrow::Cow;

use super::error::{FillError, Obstacle};
use super::export::{Export, System};
use super::grade::Grade;
use super::heading::Heading;
use crate::lms::sheet::tidy;

/// A column of an export that belongs to an assignment, or to a total.
#[derive(Clone)]
pub struct Assignment {
    /// The column's index, counted from 0.
    pub column: usize,
    pub heading: Heading,
}

impl Assignment {
    /// Finds the one assignment with this title, and refuses it if it cannot take points. `title`
    /// is the plain name, or the whole heading. The `id_columns` are not searched.
    pub fn find(export: &Export, title: &str, id_columns: &[usize]) -> Result<Self, FillError> {
        let all = Self::read_all(export, id_columns);
        if all.is_empty() {
            return Err(FillError::NoAssignments);
        }

        let mut found = with_title(&all, title);
        if matches!(export.system, System::Moodle | System::Brightspace) {
            keep_one_form(&mut found, export, &all);
        }
        match found[..] {
            [] => {
                let mut titles: Vec<String> =
                    all.iter().map(|assignment| assignment.heading.plain_name().into()).collect();
                titles.dedup();
                Err(FillError::NoSuchTitle { title: title.into(), titles })
            }
            [only] => match only.obstacle(export, &all) {
                Some(obstacle) => {
                    Err(FillError::NotPoints { heading: only.heading.text.clone(), obstacle })
                }
                None => Ok(only.clone()),
            },
            _ => {
                let headings =
                    found.iter().map(|assignment| assignment.heading.text.clone()).collect();
                Err(FillError::SharedTitle { title: title.into(), headings })
            }
        }
    }

    /// Returns every column that is headed as an assignment, but for the `id_columns`.
    fn read_all(export: &Export, id_columns: &[usize]) -> Vec<Self> {
        let mut all = Vec::new();
        for column in 0..export.header.width() {
            if !id_columns.contains(&column)
                && let Some(heading) = Heading::read(export, column)
            {
                all.push(Self { column, heading });
            }
        }
        all
    }

    /// Returns the students' cells in this column.
    fn cells<'a>(&self, export: &'a Export) -> impl Iterator<Item = Cow<'a, str>> {
        export.students.iter().map(|row| row.cell(self.column))
    }

    /// Returns why the column cannot take points, by its heading or else by its cells.
    fn obstacle(&self, export: &Export, all: &[Self]) -> Option<Obstacle> {
        self.heading.obstacle.clone().or_else(|| self.obstacle_in_cells(export, all))
    }

    /// Returns what the cells say against importing points.
    ///
    /// Letters or percentages show in the cells, even where the heading does not mention them. A
    /// column may have no grades yet, so one with an unknown word for how it is shown is also
    /// judged by the other columns that have that word.
    fn obstacle_in_cells(&self, export: &Export, all: &[Self]) -> Option<Obstacle> {
        if let Some(cell) = self.cells(export).find(|cell| Grade::read(cell) == Grade::Other) {
            return Some(Obstacle::Holds(cell.into()));
        }

        let display = self.heading.unknown_display.as_ref()?;
        let alike =
            all.iter().filter(|other| other.heading.unknown_display.as_ref() == Some(display));
        let mut has_other_grades = false;
        for cell in alike.flat_map(|other| other.cells(export)) {
            match Grade::read(&cell) {
                Grade::Points(_) => return None,
                Grade::Other => has_other_grades = true,
                Grade::None | Grade::Excused => {}
            }
        }
        if has_other_grades { Some(Obstacle::ShownAs(display.clone())) } else { None }
    }

    /// Whether the cells suggest a column of points. Moodle writes a dash for no grade, so a blank
    /// column is its feedback.
    fn seems_to_hold_points(&self, export: &Export, all: &[Self]) -> bool {
        self.cells(export).any(|cell| !cell.is_empty())
            && self.obstacle_in_cells(export, all).is_none()
    }
}

/// Returns the assignments that a title names, whatever its case. `Nim lab` names every assignment
/// of that name, while the whole heading `Nim lab (8802)` names only the columns with that heading.
fn with_title<'a>(all: &'a [Assignment], title: &str) -> Vec<&'a Assignment> {
    let title = tidy(title).to_lowercase();
    let is_whole_heading = all.iter().any(|Assignment { heading, .. }| {
        heading.text.to_lowercase() == title && heading.plain_name().to_lowercase() != title
    });
    if is_whole_heading {
        all.iter().filter(|assignment| assignment.heading.text.to_lowercase() == title).collect()
    } else {
        all.iter().filter(|assignment| assignment.heading.has_name(&title)).collect()
    }
}

/// Narrows the columns that were `found` to one form, such as points or percentages.
///
/// Moodle and Brightspace may export an assignment in several forms, with the points first. Two
/// columns of the form that is kept are two assignments.
fn keep_one_form(found: &mut Vec<&Assignment>, export: &Export, all: &[Assignment]) {
    // If no form can take points, the first is kept so that its obstacle is reported.
    if found.iter().all(|form| form.heading.obstacle.is_some()) {
        found.truncate(1);
        return;
    }
    found.retain(|form| form.heading.obstacle.is_none());

    let known_as_points = found.iter().find(|form| form.heading.unknown_display.is_none());
    let kept = known_as_points
        .or_else(|| found.iter().find(|form| form.seems_to_hold_points(export, all)))
        .unwrap_or(&found[0]);
    let display = kept.heading.unknown_display.clone();
    found.retain(|form| form.heading.unknown_display == display);
}
