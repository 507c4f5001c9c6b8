//! Reads the heading of an assignment's column, as each of the four gradebooks writes it.

use super::error::Obstacle;
use super::export::{Export, System};
use super::grade::read_possible_points;
use crate::lms::sheet::words::plain;
use crate::records::is_number;

/// How Moodle and Blackboard say in English that a column is shown in points.
const POINTS: [&str; 4] = ["", "real", "score", "points"];
/// How Moodle and Blackboard say in English that a column is shown in another way.
const NOT_POINTS: [&str; 5] = ["percentage", "letter", "text", "feedback", "completeincomplete"];
/// The form in which Brightspace exports points.
const POINTS_GRADE: &str = "Points Grade";
/// The forms in which Brightspace exports a grade. One follows the name in each heading.
const BRIGHTSPACE_FORMS: [&str; 5] =
    [POINTS_GRADE, "Weighted Grade", "Scheme Symbol", "Grade Symbol", "Text Grade"];

/// What an export says about an assignment at the top of its column.
#[derive(Clone)]
pub struct Heading {
    /// The whole heading.
    pub text: String,
    /// The assignment's plain name first, and then any other that it goes by.
    names: Vec<String>,
    /// The heading's word for how the grades are shown, if nimlab does not know it.
    pub unknown_display: Option<String>,
    /// What the heading says against importing points.
    pub obstacle: Option<Obstacle>,
    /// What the assignment is worth, if the export says so clearly.
    pub points: Option<f64>,
}

impl Heading {
    /// Reads a column's heading. Returns `None` if it is not the heading of an assignment.
    pub fn read(export: &Export, column: usize) -> Option<Self> {
        let text = export.header.cell(column);
        match export.system {
            System::Canvas => {
                let possible = export.points_row.map(|row| row.cell(column)).unwrap_or_default();
                Self::read_canvas(&text, &possible)
            }
            System::Moodle => Self::read_moodle(&text),
            System::Blackboard => Self::read_blackboard(&text),
            System::Brightspace => Self::read_brightspace(&text),
        }
    }

    /// Returns the assignment's name, without what the gradebook has added to it.
    pub fn plain_name(&self) -> &str {
        &self.names[0]
    }

    /// Whether the assignment goes by this name, which must be in lower case.
    pub fn has_name(&self, wanted: &str) -> bool {
        self.names.iter().any(|name| name.to_lowercase() == wanted)
    }

    /// Returns a heading that gives only the assignment's plain name.
    fn new(text: &str, name: &str) -> Self {
        Self {
            text: text.into(),
            names: vec![name.trim().into()],
            unknown_display: None,
            obstacle: None,
            points: None,
        }
    }

    /// Reads a heading such as `Nim lab (8802)`. `possible` is the column's cell in the row
    /// `Points Possible`, which is a number or a remark such as `(read only)`.
    fn read_canvas(text: &str, possible: &str) -> Option<Self> {
        let (name, id) = text.strip_suffix(')')?.rsplit_once('(')?;
        if !is_number(id) {
            return None;
        }
        let mut heading = Self::new(text, name);
        heading.points = read_possible_points(possible);
        if possible.starts_with('(') {
            heading.obstacle = Some(Obstacle::ReadOnly);
        }
        Some(heading)
    }

    /// Reads a heading such as `Assignment: Nim lab (Real)`. An item made by hand has no kind
    /// before its name, and neither has a total.
    fn read_moodle(text: &str) -> Option<Self> {
        let (full_name, display) = text.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
        let name_after_kind = full_name.split_once([':', '：']).map(|(_, name)| name);
        let mut heading = Self::new(text, name_after_kind.unwrap_or(full_name));
        if name_after_kind.is_some() {
            heading.names.push(full_name.trim().into());
        }

        heading.record_display(display);
        let is_total = name_after_kind.is_none() && plain(full_name).ends_with("total");
        if is_total && heading.obstacle.is_none() {
            heading.obstacle = Some(Obstacle::Total);
        }
        Some(heading)
    }

    /// Reads a heading such as `Nim lab [Total Pts: 20 Score] |44102`. It must have the part in
    /// brackets, or the id, or both.
    fn read_blackboard(text: &str) -> Option<Self> {
        let before_id = strip_blackboard_id(text);
        let has_id = before_id.is_some();
        let rest = before_id.unwrap_or(text);
        let (name, details) = match split_blackboard_details(rest) {
            Some(parts) => parts,
            None if has_id => (rest, ""),
            None => return None,
        };
        let (possible, display) = details.split_once(' ').unwrap_or((details, ""));

        let mut heading = Self::new(text, name);
        heading.points = read_possible_points(possible);
        if !has_id {
            heading.obstacle = Some(Obstacle::LostId);
        } else if possible.starts_with(char::is_alphabetic) {
            // A calculated column has words there, such as `up to 25`.
            heading.obstacle = Some(Obstacle::Calculated);
        } else {
            heading.record_display(display);
        }
        Some(heading)
    }

    /// Reads a heading such as `Nim lab Points Grade <Numeric MaxPoints:40 Weight:10>`.
    fn read_brightspace(text: &str) -> Option<Self> {
        let lower = text.to_ascii_lowercase();
        // The name itself may hold the words of a form, so the last form in the heading counts.
        let (form, form_start) = BRIGHTSPACE_FORMS
            .into_iter()
            .filter_map(|form| Some((form, lower.rfind(&form.to_ascii_lowercase())?)))
            .max_by_key(|&(_, start)| start)?;
        let details = lower[form_start + form.len()..].trim_matches([' ', '<', '>']);

        let mut heading = Self::new(text, &text[..form_start]);
        heading.points = details
            .split(' ')
            .filter_map(|detail| detail.strip_prefix("maxpoints:"))
            .find_map(read_possible_points);

        // The first detail is the kind of grade, such as `passfail`, unless it has a colon.
        let kind = details.split(' ').next().unwrap_or_default();
        let is_numeric = kind.is_empty() || kind == "numeric" || kind.contains(':');
        if form != POINTS_GRADE {
            heading.obstacle = Some(Obstacle::ShownAs(form.into()));
        } else if !is_numeric {
            heading.obstacle = Some(Obstacle::ShownAs(kind.into()));
        }
        Some(heading)
    }

    /// Records the word for how the grades are shown, such as `Real` or `Letter`. It is an obstacle
    /// if it is known not to mean points, and is kept as `unknown_display` if it is not known.
    fn record_display(&mut self, display: &str) {
        let word = plain(display);
        if NOT_POINTS.contains(&word.as_str()) {
            self.obstacle = Some(Obstacle::ShownAs(display.into()));
        } else if !POINTS.contains(&word.as_str()) {
            self.unknown_display = Some(display.into());
        }
    }
}

/// Returns what stands before the id that ends a heading of Blackboard's, such as `|44102`.
fn strip_blackboard_id(text: &str) -> Option<&str> {
    let (rest, id) = text.rsplit_once('|')?;
    if is_number(id.trim()) { Some(rest.trim()) } else { None }
}

/// Splits `Nim lab [Total Pts: 20 Score]` into the name and the details, `20 Score`.
fn split_blackboard_details(text: &str) -> Option<(&str, &str)> {
    let (name, in_brackets) = text.strip_suffix(']')?.rsplit_once('[')?;
    let (_label, details) = in_brackets.split_once([':', '：'])?;
    Some((name, details.trim()))
}
