//! What must hold for any file that an instructor gives.

use std::collections::HashSet;

use crate::records::roster as reader;

/// Each student has a login of their own, and no cell could disturb a terminal.
pub fn roster(bytes: &[u8]) {
    let Ok(roster) = reader::read(bytes) else { return };
    let mut logins = HashSet::new();
    for (_, student) in roster.students {
        assert!(!student.login().is_empty() && logins.insert(student.login().to_lowercase()));
        assert!(
            ![student.login(), &student.name, &student.section].concat().contains(char::is_control)
        );
    }
}
