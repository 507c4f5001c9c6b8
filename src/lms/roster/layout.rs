//! Says which column is which, from a person's choices and from known headings.

use super::{Choices, RosterError, first_rows, header};
use crate::lms::sheet::words::{self, Kind, LOGINS, plain};
use crate::lms::sheet::{Row, Table};
use crate::unicode::quoted;

/// How many of a row's other ids are remembered.
const MAX_OTHER_IDS: usize = 4;

/// Where a roster has what. Rows and columns count from 0.
#[derive(Default)]
pub struct Layout {
    /// An index into the table's rows.
    pub header: Option<usize>,
    /// The column of the logins. There is none if that is not clear, and there are several where
    /// the parts of a name serve as the login.
    pub login: Vec<usize>,
    /// The whole name, or the last and the first.
    pub names: Vec<usize>,
    pub section: Option<usize>,
    pub(super) is_canvas: bool,
    pub(super) canvas_id: Option<usize>,
    pub(super) sis_user_id: Option<usize>,
    /// An earlier import may have taken one of these as the login.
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
        let mut parts = vec![match header {
            Some(row) => {
                format!("took line {} as the header, {}", row.line, quoted(row.text.trim()))
            }
            None => "found no header".into(),
        }];
        let section = self.section.as_slice();
        for (what, columns) in
            [("logins", &*self.login), ("names", &self.names), ("sections", section)]
        {
            let names: Vec<String> = columns.iter().map(|&it| name_column(header, it)).collect();
            parts.push(match names[..] {
                [] => format!("no {what}"),
                _ => format!("{what} from {}", names.join(" and ")),
            });
        }
        parts.join("; ")
    }

    /// Returns the layout that the headings suggest.
    fn suggest(header: &Row, body: &[Row]) -> Self {
        let headings: Vec<String> = header.cells().map(|cell| plain(&cell)).collect();
        let find = |heading: &str| headings.iter().position(|other| other == heading);
        let ids = ranked(header, &LOGINS);
        let is_canvas = is_canvas_export(&headings, ids.len());
        let mut layout = Self {
            names: suggest_names(header),
            section: ranked(header, &[Kind::Section]).first().copied(),
            sis_user_id: find("sisuserid"),
            is_canvas,
            ..Self::default()
        };
        if is_canvas {
            layout.canvas_id = find("id");
            layout.login.extend(ranked(header, &[Kind::Username]).first().copied().or(find("id")));
        } else {
            layout.login.extend(suggest_login(header, body, &ids));
            layout.other_ids = ids.into_iter().take(MAX_OTHER_IDS).collect();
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
fn ranked(header: &Row, kinds: &[Kind]) -> Vec<usize> {
    let ranks = header.cells().map(|heading| words::rank(&heading, kinds));
    let mut columns: Vec<_> = ranks.zip(0..).filter(|(rank, _)| rank.is_some()).collect();
    columns.sort();
    columns.into_iter().map(|(_, column)| column).collect()
}

/// Returns the best of the columns of ids that is not empty, unless another has the same heading.
fn suggest_login(header: &Row, body: &[Row], ids: &[usize]) -> Option<usize> {
    let ids = &ids[..ids.len().min(2 * MAX_OTHER_IDS)];
    let counts: Vec<usize> = ids.iter().map(|&column| count_filled(body, column)).collect();
    let most = *counts.iter().max()?;
    for (&column, count) in ids.iter().zip(counts) {
        let heading = header.cell(column);
        // An address is often optional, so it gives way to an id that more students have.
        if count < most && (count == 0 || words::is(&heading, &[Kind::Email])) {
            continue;
        }
        let twins = ids.iter().filter(|&&other| plain(&header.cell(other)) == plain(&heading));
        return if twins.count() == 1 { Some(column) } else { None };
    }
    None
}

fn count_filled(body: &[Row], column: usize) -> usize {
    body.iter().filter(|row| !row.cell(column).is_empty()).count()
}

/// Returns the columns of the name, with the last name first. In many languages, the word for a
/// whole name also heads the half that has no heading of its own.
fn suggest_names(header: &Row) -> Vec<usize> {
    let [last, whole, first] = [Kind::LastName, Kind::Name, Kind::FirstName]
        .map(|kind| ranked(header, &[kind]).first().copied());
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
                rows: first_rows(table, header),
            });
        };
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    if let Some(row) = header_row {
        columns.sort_by_key(|&column| !words::is(&row.cell(column), &[Kind::LastName]));
    }
    Ok(columns)
}

/// Finds a column by its number, or by a heading that no other column has.
fn find_column(table: &Table, header: Option<&Row>, choice: &str) -> Option<usize> {
    if let Ok(number) = choice.trim().parse::<usize>() {
        let column = number.checked_sub(1)?;
        return table.rows.iter().any(|row| column < row.width()).then_some(column);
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

/// Names a column by its heading, or else by its number.
fn name_column(header: Option<&Row>, column: usize) -> String {
    match header.map(|row| row.cell(column)) {
        Some(heading) if !heading.is_empty() => quoted(&heading),
        _ => format!("column {}", column + 1),
    }
}
