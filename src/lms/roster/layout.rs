//! Says which column is which, from a person's choices and from known headings.

use super::{Choices, RosterError, header, show_first_rows};
use crate::lms::sheet::words::{self, Kind, LOGINS, plain};
use crate::lms::sheet::{Row, Table};
use crate::unicode::quoted;

/// How many of a row's other ids are remembered.
const MAX_OTHER_IDS: usize = 4;
/// How many columns of ids are tried as the login. Each is counted through all the rows.
const MAX_LOGIN_CANDIDATES: usize = 2 * MAX_OTHER_IDS;

/// Which row of a roster is the header, and which columns hold what. Rows and columns count from 0.
#[derive(Default)]
pub struct Layout {
    /// The header's index among the table's rows.
    pub header: Option<usize>,
    /// The column of the logins. There is none if that is not clear, and there are several where
    /// the parts of a name serve as the login.
    pub login: Vec<usize>,
    /// The column of the whole name, or the columns of its parts with the last name first.
    pub names: Vec<usize>,
    pub section: Option<usize>,
    /// Whether the roster is an export of Canvas's gradebook.
    pub(super) is_canvas: bool,
    /// The column of Canvas's own `ID`.
    pub(super) canvas_id: Option<usize>,
    /// The column `SIS User ID`, which has the number that the school gave a student.
    pub(super) sis_user_id: Option<usize>,
    /// The columns of ids, any of which an earlier import may have taken as the login.
    pub(super) other_ids: Vec<usize>,
}

impl Layout {
    /// Suggests a layout, and puts the person's choices in place of what they name.
    pub(super) fn new(
        table: &Table,
        is_list: bool,
        choices: &Choices,
    ) -> Result<Self, RosterError> {
        let header = header::find(table, choices)?;
        let mut layout = match header {
            Some(index) => Self::suggest(&table.rows[index], &table.rows[index + 1..]),
            None => Self::default(),
        };
        layout.header = header;
        if is_list {
            layout.login = vec![0];
            let has_names = table.rows.iter().any(|row| row.width() > 1);
            layout.names = if has_names { vec![1] } else { Vec::new() };
        }
        if let Some(choice) = &choices.login {
            layout.login = find_columns(table, header, choice)?;
        }
        if let Some(choice) = &choices.names {
            layout.names = find_columns(table, header, choice)?;
        }
        if let Some(choice) = &choices.section {
            layout.section = find_columns(table, header, choice)?.first().copied();
        }
        Ok(layout)
    }

    /// Says which line and columns were taken, so that a person can check them.
    pub fn describe(&self, table: &Table) -> String {
        let header = self.header.map(|index| &table.rows[index]);
        let header_text = match header {
            Some(row) => {
                format!("took line {} as the header, {}", row.line, quoted(row.text.trim()))
            }
            None => "found no header".into(),
        };
        let logins = describe_columns("logins", &self.login, header);
        let names = describe_columns("names", &self.names, header);
        let sections = describe_columns("sections", self.section.as_slice(), header);
        format!("{header_text}; {logins}; {names}; {sections}")
    }

    /// Returns the layout that the headings suggest.
    fn suggest(header: &Row, body: &[Row]) -> Self {
        let headings: Vec<String> = header.cells().map(|cell| plain(&cell)).collect();
        let ids = ranked_columns(header, &LOGINS);
        let is_canvas = is_canvas_export(&headings, ids.len());
        let mut layout = Self {
            names: suggest_names(header),
            section: best_column(header, Kind::Section),
            sis_user_id: headings.iter().position(|heading| heading == "sisuserid"),
            is_canvas,
            ..Self::default()
        };
        let login = if is_canvas {
            layout.canvas_id = headings.iter().position(|heading| heading == "id");
            best_column(header, Kind::Username).or(layout.canvas_id)
        } else {
            layout.other_ids = ids.iter().copied().take(MAX_OTHER_IDS).collect();
            suggest_login(header, body, &ids)
        };
        if let Some(column) = login {
            layout.login = vec![column];
        }
        layout
    }
}

/// Whether these headings, of which `id_count` are those of ids, are Canvas's. Canvas matches on
/// `ID` first, so to take another system's `ID` for it would put a grade on the wrong student.
fn is_canvas_export(headings: &[String], id_count: usize) -> bool {
    if headings.iter().any(|heading| heading == "sisloginid" || heading == "sisuserid") {
        return true;
    }
    let begins_as_canvas = headings.starts_with(&["student", "id", "section"].map(String::from))
        || headings.starts_with(&["lastname", "firstname", "id", "section"].map(String::from));
    begins_as_canvas && id_count == 1
}

/// Returns the columns that have one of these headings, with the best first.
fn ranked_columns(header: &Row, kinds: &[Kind]) -> Vec<usize> {
    let mut ranked = Vec::new();
    for (column, heading) in header.cells().enumerate() {
        if let Some(rank) = words::rank(&heading, kinds) {
            ranked.push((rank, column));
        }
    }
    ranked.sort();
    ranked.into_iter().map(|(_, column)| column).collect()
}

/// Returns the column that has the best heading of this kind, if any has one.
fn best_column(header: &Row, kind: Kind) -> Option<usize> {
    ranked_columns(header, &[kind]).first().copied()
}

/// Returns the best of the columns of ids, passing over an empty one if another is not. Returns
/// `None` if two of them have that column's heading, since a person must then choose.
fn suggest_login(header: &Row, body: &[Row], ids: &[usize]) -> Option<usize> {
    let ids = &ids[..ids.len().min(MAX_LOGIN_CANDIDATES)];
    let counts: Vec<usize> = ids.iter().map(|&column| count_filled(body, column)).collect();
    let most = *counts.iter().max()?;
    for (&column, count) in ids.iter().zip(counts) {
        let heading = header.cell(column);
        // An address is often optional, so it gives way to an id that more students have.
        let can_give_way = count == 0 || words::is_listed(&heading, &[Kind::Email]);
        if can_give_way && count < most {
            continue;
        }
        let namesakes = ids.iter().filter(|&&other| plain(&header.cell(other)) == plain(&heading));
        return if namesakes.count() == 1 { Some(column) } else { None };
    }
    None
}

fn count_filled(body: &[Row], column: usize) -> usize {
    body.iter().filter(|row| !row.cell(column).is_empty()).count()
}

/// Returns the columns of the name, with the last name first. In many languages, the word for a
/// whole name also heads one half of it: beside `Vorname`, the column `Name` has the last name.
fn suggest_names(header: &Row) -> Vec<usize> {
    let last = best_column(header, Kind::LastName);
    let whole = best_column(header, Kind::Name);
    let first = best_column(header, Kind::FirstName);
    match (last, first) {
        (Some(last), Some(first)) => vec![last, first],
        _ => [last, whole, first].into_iter().flatten().collect(),
    }
}

/// Finds the columns of one choice. A last name comes before a first, if the headings tell.
fn find_columns(
    table: &Table,
    header: Option<usize>,
    choice: &str,
) -> Result<Vec<usize>, RosterError> {
    let header_row = header.map(|index| &table.rows[index]);
    // A heading may have a comma of its own, as `Last, First` does.
    if let Some(column) = find_column(table, header_row, choice) {
        return Ok(vec![column]);
    }
    if choice.eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    let mut columns = Vec::new();
    for part in choice.split(',') {
        let Some(column) = find_column(table, header_row, part) else {
            return Err(RosterError::NoSuchColumn {
                choice: part.into(),
                rows: show_first_rows(table, header),
            });
        };
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    if let Some(row) = header_row {
        // `false` sorts first, and the other columns keep their order.
        columns.sort_by_key(|&column| !words::is_listed(&row.cell(column), &[Kind::LastName]));
    }
    Ok(columns)
}

/// Finds a column by its number, or by a heading that no other column has.
fn find_column(table: &Table, header: Option<&Row>, choice: &str) -> Option<usize> {
    if let Ok(number) = choice.trim().parse::<usize>() {
        let column = number.checked_sub(1)?;
        let exists = table.rows.iter().any(|row| column < row.width());
        return exists.then_some(column);
    }
    let wanted = plain(choice);
    if !wanted.contains(char::is_alphabetic) {
        return None;
    }
    let header = header?;
    let mut columns = (0..header.width()).filter(|&column| plain(&header.cell(column)) == wanted);
    match (columns.next(), columns.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}

/// Says which columns hold `what`, as in `names from "Last" and "First"`.
fn describe_columns(what: &str, columns: &[usize], header: Option<&Row>) -> String {
    if columns.is_empty() {
        return format!("no {what}");
    }
    let names: Vec<String> = columns.iter().map(|&column| name_column(header, column)).collect();
    format!("{what} from {}", names.join(" and "))
}

/// Names a column by its heading, or else by its number.
fn name_column(header: Option<&Row>, column: usize) -> String {
    match header.map(|row| row.cell(column)) {
        Some(heading) if !heading.is_empty() => quoted(&heading),
        _ => format!("column {}", column + 1),
    }
}
