//! Finds an assignment's column, and reads its heading and its grades.

use super::error::{FillError, Obstacle};
use super::export::{Export, System, plain};
use crate::lms::sheet::tidy;
use crate::records::is_number;

/// How Moodle and Blackboard say, in several languages, that a column is shown in points.
const POINTS: &str = "real reale reel brut punkte echt cijfer rzeczywista значение 実数 实数 \
    score points puntuacion puntos punktzahl note pontuacao punteggio poang 分数";
/// How a gradebook says that a student is to have no grade.
const EXCUSED: &str = "ex excused exempt exempted excluded na";
/// How Blackboard says that work awaits a grade.
const UNGRADED: [&str; 4] = ["needsgrading", "inprogress", "needsmarking", "readytopost"];

pub struct Assignment {
    pub column: usize,
    pub heading: String,
    /// The plain name first, and then any others that it goes by.
    names: Vec<String>,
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
    number(cell).filter(|points| !is_unclear && (0.01..=1e6).contains(points))
}

fn shown_as(kind: &str) -> Option<Obstacle> {
    let is_points = kind.is_empty() || POINTS.split(' ').any(|word| plain(word) == plain(kind));
    (!is_points).then(|| Obstacle::ShownAs(kind.into()))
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
        let (mut found, others): (Vec<Self>, Vec<Self>) = all.into_iter().partition(|one| {
            if has_heading { is_wanted(&one.heading) } else { one.names.iter().any(is_wanted) }
        });
        // Moodle and Brightspace may export one assignment in several forms.
        let has_forms = matches!(export.system, System::Moodle | System::Brightspace);
        if has_forms && !found.is_empty() {
            let has_points = found.iter().any(|one| one.obstacle.is_none());
            found.retain(|one| one.obstacle.is_none() == has_points);
            found.truncate(if has_points { found.len() } else { 1 });
        }
        match found.len() {
            0 if others.is_empty() => Err(FillError::NoAssignments),
            0 => {
                let mut titles = Vec::from_iter(others.iter().map(|one| one.names[0].clone()));
                titles.dedup();
                Err(FillError::NoSuchTitle { title: title.into(), titles })
            }
            1 => found.remove(0).checked(export),
            _ => {
                let headings = found.into_iter().map(|one| one.heading).collect();
                Err(FillError::SharedTitle { title: title.into(), headings })
            }
        }
    }

    /// A heading may not say that its column holds letters or percentages, but its cells do.
    fn checked(self, export: &Export) -> Result<Self, FillError> {
        let mut cells = export.students.iter().map(|row| row.cell(self.column));
        let other = cells.find(|cell| Grade::of(cell) == Grade::Other);
        let by_cells = other.map(|cell| Obstacle::Holds(cell.into()));
        match self.obstacle.clone().or(by_cells) {
            Some(obstacle) => Err(FillError::NotPoints { heading: self.heading, obstacle }),
            None => Ok(self),
        }
    }

    fn at(export: &Export, column: usize) -> Option<Self> {
        let heading = export.header.cell(column);
        let mut assignment = Self {
            column,
            heading: heading.to_string(),
            names: Vec::new(),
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
        self.obstacle = shown_as(display).or(is_total.then_some(Obstacle::Total));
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
            _ => shown_as(display),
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
        self.obstacle = if form == FORMS[0] { kind.and_then(shown_as) } else { shown_as(form) };
        Some(())
    }
}
