//! Finds an assignment's column, and reads its heading and its grades.

use std::borrow::Cow;

use super::error::{FillError, Obstacle};
use super::export::{Export, System};
use crate::course;
use crate::lms::sheet::tidy;
use crate::lms::sheet::words::plain;
use crate::records::is_number;

/// How Moodle and Blackboard say in English that a column is shown in points, or is not.
const POINTS: [&str; 4] = ["", "real", "score", "points"];
const NOT_POINTS: [&str; 5] = ["percentage", "letter", "text", "feedback", "completeincomplete"];
/// How a gradebook says that a student is to have no grade.
const EXCUSED: &str = "ex excused exempt exempted excluded na";
/// How Blackboard says that work awaits a grade.
const UNGRADED: [&str; 4] = ["needsgrading", "inprogress", "needsmarking", "readytopost"];

#[derive(Clone)]
pub struct Assignment {
    pub column: usize,
    pub heading: String,
    /// The plain name first, and then any others that it goes by.
    names: Vec<String>,
    /// The heading's word for how the grades are shown, if nimlab does not know it.
    pub unknown_display: Option<String>,
    /// What the heading says against importing points.
    obstacle: Option<Obstacle>,
    pub points: Option<f64>,
}

/// What a cell of the column says.
#[derive(PartialEq)]
pub enum Grade {
    None,
    Points(f64),
    Excused,
    Other,
}

impl Grade {
    pub fn of(cell: &str) -> Self {
        let word = plain(cell);
        match number(cell) {
            Some(points) => Self::Points(points),
            None if word.is_empty() || UNGRADED.iter().any(|start| word.starts_with(start)) => {
                Self::None
            }
            None if EXCUSED.split(' ').any(|excused| excused == word) => Self::Excused,
            None => Self::Other,
        }
    }
}

/// The last point or comma is the decimal one, as Canvas reads it.
fn number(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let whole = whole.replace(['.', ',', ' ', '\''], "");
    let is_plain = is_number(whole.trim_start_matches('-')) || whole.is_empty();
    format!("{whole}.{decimals}").parse().ok().filter(|_| is_plain && is_number(decimals))
}

/// `1,000` may be a thousand or one, so the user is asked.
fn points(cell: &str) -> Option<f64> {
    let is_unclear =
        !cell.contains('.') && cell.rsplit_once(',').is_some_and(|(_, end)| end.len() == 3);
    number(cell).filter(|points| !is_unclear && course::POINTS.contains(points))
}

impl Assignment {
    /// `title` is the plain name, or the whole heading. `ids` is the columns that are no grades.
    pub fn find(export: &Export, title: &str, ids: &[usize]) -> Result<Self, FillError> {
        let columns = (0..export.header.width()).filter(|column| !ids.contains(column));
        let all: Vec<Self> = columns.filter_map(|column| Self::at(export, column)).collect();
        let wanted = tidy(title).to_lowercase();
        let is_wanted = |name: &String| name.to_lowercase() == wanted;
        let has_heading =
            all.iter().any(|one| is_wanted(&one.heading) && !is_wanted(&one.names[0]));
        let mut found = Vec::from_iter(all.iter().filter(|one| {
            if has_heading { is_wanted(&one.heading) } else { one.names.iter().any(is_wanted) }
        }));
        if matches!(export.system, System::Moodle | System::Brightspace) {
            keep_one_form(&mut found, export, &all);
        }
        match found[..] {
            [] if all.is_empty() => Err(FillError::NoAssignments),
            [] => {
                let mut titles = Vec::from_iter(all.iter().map(|one| one.names[0].clone()));
                titles.dedup();
                Err(FillError::NoSuchTitle { title: title.into(), titles })
            }
            [one] => match one.obstacle.clone().or_else(|| one.obstacle_in_cells(export, &all)) {
                Some(obstacle) => {
                    Err(FillError::NotPoints { heading: one.heading.clone(), obstacle })
                }
                None => Ok(one.clone()),
            },
            _ => {
                let headings = found.iter().map(|one| one.heading.clone()).collect();
                Err(FillError::SharedTitle { title: title.into(), headings })
            }
        }
    }

    fn cells<'a>(&self, export: &'a Export) -> impl Iterator<Item = Cow<'a, str>> {
        export.students.iter().map(|row| row.cell(self.column))
    }

    /// A heading may not say that its column holds letters or percentages, but its cells do. If it
    /// has no grades yet, the columns that are shown the same way may.
    fn obstacle_in_cells(&self, export: &Export, all: &[Self]) -> Option<Obstacle> {
        if let Some(cell) = self.cells(export).find(|cell| Grade::of(cell) == Grade::Other) {
            return Some(Obstacle::Holds(cell.into()));
        }
        let display = self.unknown_display.as_ref()?;
        let alike = all.iter().filter(|other| other.unknown_display.as_ref() == Some(display));
        let grades =
            || alike.clone().flat_map(|one| one.cells(export)).map(|cell| Grade::of(&cell));
        let has_points = grades().any(|grade| matches!(grade, Grade::Points(_)));
        (!has_points && grades().any(|grade| grade == Grade::Other))
            .then(|| Obstacle::ShownAs(display.clone()))
    }

    fn at(export: &Export, column: usize) -> Option<Self> {
        let heading = export.header.cell(column);
        let mut assignment = Self {
            column,
            heading: heading.to_string(),
            names: Vec::new(),
            unknown_display: None,
            obstacle: None,
            points: None,
        };
        match export.system {
            System::Canvas => assignment.read_canvas(
                &heading,
                &export.points_row.as_ref().map(|row| row.cell(column)).unwrap_or_default(),
            ),
            System::Moodle => assignment.read_moodle(&heading),
            System::Blackboard => assignment.read_blackboard(&heading),
            System::Brightspace => assignment.read_brightspace(&heading),
        }?;
        Some(assignment)
    }

    /// `Nim lab (8802)`
    fn read_canvas(&mut self, heading: &str, possible: &str) -> Option<()> {
        let (name, _) =
            heading.strip_suffix(')')?.rsplit_once('(').filter(|(_, id)| is_number(id))?;
        self.names.push(name.trim().into());
        self.points = points(possible);
        self.obstacle = possible.starts_with('(').then_some(Obstacle::ReadOnly);
        Some(())
    }

    /// `Assignment: Nim lab (Real)`. An item made by hand has no kind before its name.
    fn read_moodle(&mut self, heading: &str) -> Option<()> {
        let (full_name, display) = heading.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
        let name = full_name.split_once([':', '：']).map(|(_, name)| name);
        self.names = name.into_iter().chain([full_name]).map(|name| name.trim().into()).collect();
        let is_total = name.is_none() && plain(full_name).ends_with("total");
        self.obstacle = self.read_display(display).or(is_total.then_some(Obstacle::Total));
        Some(())
    }

    /// `Nim lab [Total Pts: 20 Score] |44102`
    fn read_blackboard(&mut self, heading: &str) -> Option<()> {
        let with_id = heading.rsplit_once('|').filter(|(_, id)| is_number(id.trim()));
        let rest = with_id.map_or(heading, |(rest, _)| rest.trim());
        let details = rest.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let details =
            details.and_then(|(name, inside)| Some((name, inside.split_once([':', '：'])?.1)));
        let (name, details) = details.or(with_id.map(|_| (rest, "")))?;
        self.names.push(name.trim().into());
        let (possible, display) = details.trim().split_once(' ').unwrap_or((details.trim(), ""));
        self.points = points(possible);
        self.obstacle = match with_id {
            None => Some(Obstacle::LostId),
            // Such as `up to 25`.
            _ if possible.starts_with(char::is_alphabetic) => Some(Obstacle::Calculated),
            _ => self.read_display(display),
        };
        Some(())
    }

    /// `Nim lab Points Grade <Numeric MaxPoints:40 Weight:10>`
    fn read_brightspace(&mut self, heading: &str) -> Option<()> {
        const FORMS: [&str; 5] =
            ["Points Grade", "Weighted Grade", "Scheme Symbol", "Grade Symbol", "Text Grade"];
        let lower = heading.to_ascii_lowercase();
        let (form, at) = FORMS
            .iter()
            .filter_map(|form| Some((*form, lower.rfind(&form.to_ascii_lowercase())?)))
            .max_by_key(|&(_, at)| at)?;
        self.names.push(heading[..at].trim().into());
        let mut details = lower[at + form.len()..].trim_matches([' ', '<', '>']).split(' ');
        let kind = details
            .clone()
            .next()
            .filter(|kind| !["", "numeric"].contains(kind) && !kind.contains(':'));
        self.points = details.find_map(|detail| points(detail.strip_prefix("maxpoints:")?));
        let shown_as = if form == FORMS[0] { kind } else { Some(form) };
        self.obstacle = shown_as.map(|word| Obstacle::ShownAs(word.into()));
        Some(())
    }

    fn read_display(&mut self, display: &str) -> Option<Obstacle> {
        let word = plain(display);
        if NOT_POINTS.contains(&word.as_str()) {
            return Some(Obstacle::ShownAs(display.into()));
        }
        self.unknown_display = (!POINTS.contains(&word.as_str())).then(|| display.into());
        None
    }
}

/// Moodle and Brightspace may export an assignment in several forms, with the points first. Two
/// columns of the form that is kept are two assignments.
fn keep_one_form(found: &mut Vec<&Assignment>, export: &Export, all: &[Assignment]) {
    if found.iter().all(|one| one.obstacle.is_some()) {
        found.truncate(1);
        return;
    }
    found.retain(|one| one.obstacle.is_none());
    // Moodle writes a dash for no grade, so a blank column is its feedback.
    let holds_points = |one: &&&Assignment| {
        one.cells(export).any(|cell| !cell.is_empty())
            && one.obstacle_in_cells(export, all).is_none()
    };
    let known = found.iter().find(|one| one.unknown_display.is_none());
    let kept = known.or_else(|| found.iter().find(holds_points)).unwrap_or(&found[0]);
    let display = kept.unknown_display.clone();
    found.retain(|one| one.unknown_display == display);
}
