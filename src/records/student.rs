//! A student, and the rules for the cells that describe one.

/// A student as the roster gave them. A cell that it did not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    pub name: String,
    pub canvas_id: String,
    pub sis_user_id: String,
    pub sis_login_id: String,
    pub section: String,
}

impl Student {
    pub fn login(&self) -> &str {
        if self.sis_login_id.is_empty() { &self.canvas_id } else { &self.sis_login_id }
    }
}

/// As in Canvas, logins that differ only in case are the same.
pub fn login_key(login: &str) -> String {
    login.to_lowercase()
}

/// Whether a spreadsheet would run this cell as a formula.
pub fn is_formula(cell: &str) -> bool {
    cell.trim_start()
        .starts_with(['=', '+', '-', '@', '\u{ff1d}', '\u{ff0b}', '\u{ff0d}', '\u{ff20}'])
}
