//! Works out which column is which, and reads a student from a row.

use super::grid::Grid;
use super::login;
use crate::lms::Interface;
use crate::lms::roster::cell::is_name;
use crate::lms::roster::entry::Choices;
use crate::lms::roster::error::{Purpose, RosterError, Unclear};
use crate::lms::roster::markup;
use crate::lms::roster::words::{FIRST_NAMES, Kind, LAST_NAMES, LOGINS, NAMES};
use crate::lms::sheet::Row;
use crate::records::{RosterEntry, Student, is_number, words};

/// How many of a row's other ids are remembered.
const MAX_ALIASES: usize = 4;

pub struct Columns {
    pub is_canvas: bool,
    /// The whole name, or the last and the first.
    pub names: Vec<usize>,
    /// A Canvas export may have only its own ID.
    pub login: Option<usize>,
    /// The columns that follow it, where a name in several parts serves as the login.
    login_rest: Vec<usize>,
    canvas_id: Option<usize>,
    sis_user_id: Option<usize>,
    pub section: Option<usize>,
    aliases: Vec<usize>,
    has_header: bool,
    /// Whether one column of names may repeat the other, as a full name does a first name.
    may_repeat: bool,
}

impl Columns {
    pub fn of(grid: &Grid, choices: &Choices) -> Result<Self, RosterError> {
        let find = |plain: &str| grid.headings.iter().position(|heading| heading.plain() == plain);
        let proper_logins = &LOGINS[..3];
        // Canvas matches on ID first, so another system's ID would put a grade on the wrong
        // student.
        let is_canvas = find("sisloginid").or(find("sisuserid")).is_some()
            || (find("id")
                .and(find("section"))
                .and(find("student").or(find("lastname")))
                .is_some()
                && grid.headed(proper_logins).is_empty());
        let canvas_id = find("id").filter(|_| is_canvas);
        let candidates = login::candidates(grid);
        let mut login_rest = Vec::new();
        let login = match &choices.login {
            Some(choice) => {
                let parts = Vec::from_iter(choice.split(',').map(String::from));
                login_rest = chosen_columns(grid, Purpose::Login, &parts)?;
                Some(login_rest.remove(0))
            }
            None if is_canvas => surest(grid, proper_logins, Purpose::Login)?,
            None => Some(login::choose(grid, &candidates)?),
        };
        let mut names = match choices.names.as_slice() {
            [] => headed_names(grid)?,
            chosen => chosen_columns(grid, Purpose::Name, chosen)?,
        };
        let is_known = grid.headings.iter().any(|heading| heading.is_heading());
        if let (Some(login), true) = (login, names.is_empty() && !is_known) {
            names = guessed_names(grid, login, choices)?;
        }
        let aliases = candidates.into_iter().flatten().filter(|&column| Some(column) != login);
        Ok(Self {
            is_canvas,
            may_repeat: names.iter().any(|&column| grid.headings[column].is(&[Kind::Name])),
            names,
            login,
            login_rest,
            canvas_id,
            sis_user_id: find("sisuserid"),
            section: find("section").or(grid.headed(&[Kind::OtherSection]).first().copied()),
            aliases: aliases.filter(|_| !is_canvas).take(MAX_ALIASES).collect(),
            has_header: grid.header.is_some(),
        })
    }

    /// Whether a column is one of those that say who the student is.
    pub fn identifies(&self, column: usize) -> bool {
        self.names.contains(&column) || self.aliases.contains(&column) || self.login == Some(column)
    }

    pub fn describe(&self, grid: &Grid, interface: Interface) -> String {
        let login = self.login.or(self.canvas_id).map_or("ID".into(), |column| grid.name(column));
        let start = if self.has_header { "took" } else { "found no header, so took" };
        let names: Vec<String> = self.names.iter().map(|&column| grid.name(column)).collect();
        let names = match names.as_slice() {
            [] if grid
                .columns()
                .any(|column| Some(column) != self.login && grid.mostly(column, is_name)) =>
            {
                let choose = match interface {
                    Interface::CommandLine => {
                        format!("give --name COLUMN[,COLUMN]:{}", grid.shown())
                    }
                    Interface::Page => "choose it under Names".into(),
                };
                format!("found no names. If a column holds them, {choose}")
            }
            [] => "found no names".into(),
            _ => format!("the names from {}", names.join(" and ")),
        };
        format!("{start} the logins from the column {login}, and {names}")
    }

    pub fn entry(&self, row: &Row) -> RosterEntry {
        let cell = |column: usize| match row.cell(column) {
            cell if column == 0 && !self.has_header => markup::without_bullet(&cell).into(),
            cell => cell.into_owned(),
        };
        let id = |column: Option<usize>| column.map(cell).map(unwrapped).unwrap_or_default();
        let mut names: Vec<String> = self.names.iter().copied().map(cell).collect();
        names.retain(|name| !name.is_empty());
        if let (true, [one, other]) = (self.may_repeat, names.as_slice()) {
            let holds = |whole: &str, part: &str| {
                whole != part && whole.split([' ', ',']).any(|word| word == part)
            };
            if holds(one, other) || holds(other, one) {
                names.remove(usize::from(holds(one, other)));
            }
        }
        let rest = self.login_rest.iter().copied().map(cell).filter(|part| !part.is_empty());
        let student = Student {
            name: names.join(", "),
            canvas_id: id(self.canvas_id),
            sis_user_id: id(self.sis_user_id),
            sis_login_id: rest.fold(id(self.login), |login, part| format!("{login}, {part}")),
            section: self.section.map(cell).unwrap_or_default(),
        };
        let aliases = self.aliases.iter().map(|&column| id(Some(column))).collect();
        RosterEntry { line: row.line, student, aliases }
    }
}

/// Takes off what keeps a spreadsheet from reading an id as a number: `'0042` or `="0042"`.
fn unwrapped(id: String) -> String {
    let inside = id.strip_prefix('\'').or_else(|| id.strip_prefix("=\"")?.strip_suffix('"'));
    inside.filter(|inside| is_number(inside)).map(String::from).unwrap_or(id)
}

/// The column with the surest of these headings. Two that are as sure are for the user to settle.
fn surest(grid: &Grid, kinds: &[Kind], purpose: Purpose) -> Result<Option<usize>, RosterError> {
    match kinds.iter().map(|&kind| grid.headed(&[kind])).find(|found| !found.is_empty()).as_deref()
    {
        Some(&[one, other, ..]) => {
            Err(grid.unclear(Unclear::TwoAlike(purpose, grid.name(one), grid.name(other))))
        }
        found => Ok(found.map(|found| found[0])),
    }
}

/// In many languages, the word for a name also heads the half that has no heading of its own.
fn headed_names(grid: &Grid) -> Result<Vec<usize>, RosterError> {
    let headed = |kinds| surest(grid, kinds, Purpose::Name);
    Ok(match (headed(LAST_NAMES)?, headed(FIRST_NAMES)?) {
        (Some(last), Some(first)) => vec![last, first],
        (last, first) => [last, headed(NAMES)?, first].into_iter().flatten().collect(),
    })
}

fn chosen_columns(
    grid: &Grid,
    purpose: Purpose,
    chosen: &[String],
) -> Result<Vec<usize>, RosterError> {
    // The option splits at commas, but a heading may have one: `Last, First`.
    if let Ok(whole) = grid.chosen(purpose, &chosen.join(",")) {
        return Ok(vec![whole]);
    }
    let columns = chosen.iter().map(|choice| grid.chosen(purpose, choice));
    let mut columns: Vec<usize> = columns.collect::<Result<_, _>>()?;
    columns.sort_by_key(|&column| !grid.headings[column].is(LAST_NAMES));
    Ok(columns)
}

/// With no heading to go by, names are the one column of them, or two that the logins are made of.
fn guessed_names(grid: &Grid, login: usize, choices: &Choices) -> Result<Vec<usize>, RosterError> {
    let mut found: Vec<usize> =
        grid.columns().filter(|&column| column != login && grid.mostly(column, is_name)).collect();
    let is_in_login = |column: usize, length: usize| {
        let fits = |row: &&Row| {
            let login = row.cell(login).to_lowercase();
            let user = login.split('@').next().unwrap_or_default();
            words(&row.cell(column))
                .iter()
                .any(|word| user.contains(word.get(..length).unwrap_or(word)))
        };
        let rows = &grid.body[..grid.body.len().min(100)];
        rows.iter().filter(fits).count() * 2 > rows.len()
    };
    found.sort_by_cached_key(|&column| !is_in_login(column, 4));
    let is_full = |column| grid.mostly(column, |cell| cell.contains(' ') || !cell.is_ascii());
    match *found.as_slice() {
        [] => Ok(found),
        [only] if is_full(only) || is_in_login(only, 4) => Ok(found),
        [best, next, ..]
            if is_full(best)
                && is_in_login(best, 4)
                && !is_in_login(next, 4)
                && grid.mostly(best, |cell| cell.contains(' ')) =>
        {
            Ok(vec![best])
        }
        [last, first] if is_in_login(last, 4) && is_in_login(first, 1) => Ok(found),
        // Whoever names the logins and not the names may want none.
        _ if choices.login.is_some() => Ok(Vec::new()),
        _ => Err(grid.unclear(Unclear::Names)),
    }
}
