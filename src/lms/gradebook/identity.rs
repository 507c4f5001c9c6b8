//! The columns of an export that say who a row is.

use super::error::FillError;
use super::export::Export;
use super::system::{System, plain};
use crate::lms::roster::{Kind, Words};
use crate::lms::sheet::Row;
use crate::records::{Clues, Student, is_address};

/// They come before the grades.
const COLUMNS_SEARCHED: usize = 30;

#[derive(Default)]
pub struct Identity {
    pub names: Vec<usize>,
    canvas_id: Option<usize>,
    /// Usernames and addresses.
    logins: Vec<usize>,
    /// The school's numbers.
    ids: Vec<usize>,
    /// Canvas insists on its own, though they name nobody.
    others: Vec<usize>,
    /// Those by which the importer can find a student, the surest first.
    pub keys: Vec<usize>,
}

impl Identity {
    pub fn of(export: &Export) -> Result<Self, FillError> {
        use Kind::*;
        let (mut identity, mut addresses) = (Self::default(), Vec::new());
        for (column, heading) in export.header.cells().enumerate().take(COLUMNS_SEARCHED) {
            let (words, is_canvas) = (Words::of(&heading), export.system == System::Canvas);
            let holds_addresses =
                || export.students.iter().take(5).any(|row| is_address(&row.cell(column)));
            match plain(&heading).as_str() {
                "id" if is_canvas => identity.canvas_id = identity.canvas_id.or(Some(column)),
                "sisuserid" => identity.ids.push(column),
                "section" | "integrationid" | "rootaccount" if is_canvas => {
                    identity.others.push(column)
                }
                _ if words.is_name_heading() => identity.names.push(column),
                _ if words.is(&[SisLogin, Login, Username, TranslatedUsername]) => {
                    identity.logins.push(column)
                }
                _ if is_canvas => {}
                _ if words.is(&[Id, OtherId]) => identity.ids.push(column),
                _ if words.is(&[Email, TranslatedEmail]) => addresses.push(column),
                _ if addresses.is_empty()
                    && !heading.ends_with([')', '>'])
                    && holds_addresses() =>
                {
                    addresses.push(column)
                }
                _ => {}
            }
        }
        // Blackboard's downloads start with the same columns in every language.
        if export.system == System::Blackboard
            && identity.logins.is_empty()
            && identity.names.is_empty()
            && identity.ids.is_empty()
            && export.header.width() > 3
            && !export.header.cell(2).contains('|')
        {
            (identity.names, identity.logins) = (vec![0, 1], vec![2]);
        }
        let org_id = identity
            .ids
            .iter()
            .copied()
            .filter(|&column| plain(&export.header.cell(column)) == "orgdefinedid");
        let (keys, needed): (Vec<usize>, _) = match export.system {
            System::Canvas => (Vec::from_iter(identity.canvas_id), "ID"),
            System::Moodle => (
                [&addresses[..], &identity.logins, &identity.ids].concat(),
                "Email address or ID number",
            ),
            System::Blackboard => (identity.logins.clone(), "Username"),
            System::Brightspace => (
                identity.logins.iter().copied().chain(org_id).collect(),
                "Username or OrgDefinedId",
            ),
        };
        identity.logins.extend(addresses);
        if keys.is_empty() {
            Err(FillError::NoIdentity(needed))
        } else {
            Ok(Self { keys, ..identity })
        }
    }

    /// In the order that Canvas insists on.
    pub fn all(&self) -> Vec<usize> {
        [&self.names[..], self.canvas_id.as_slice(), &self.ids, &self.logins, &self.others].concat()
    }

    pub fn clues(&self, row: &Row) -> Clues {
        let cells = |columns: &[usize]| {
            let cells =
                columns.iter().map(|&column| row.cell(column).trim_start_matches('#').to_owned());
            cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
        };
        let (logins, ids) = (cells(&self.logins), cells(&self.ids));
        let student = Student {
            name: cells(&self.names).join(", "),
            canvas_id: cells(self.canvas_id.as_slice()).concat(),
            sis_user_id: ids.first().cloned().unwrap_or_default(),
            sis_login_id: logins.first().or(ids.first()).cloned().unwrap_or_default(),
            ..Student::default()
        };
        let logins = [logins, ids.clone()].concat();
        Clues { line: row.line, student, logins, numbers: ids, aliases: Vec::new() }
    }
}
