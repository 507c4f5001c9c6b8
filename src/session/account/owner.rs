//! Whose a session is: a guest's, a student's, or a member of staff's.

use std::sync::Arc;

use super::Account;
use super::offer::OtherTabs;
use crate::course::Work;
use crate::lobby::Identity;
use crate::records::{CodeHash, ProgramResult, ReportCard, StaffMember, StudentLogin};

/// Whose a session is. Every session begins as a guest's.
///
/// | From | To | When | In |
/// |---|---|---|---|
/// | `Guest` | `Student` | storage accepts a student's code | `log_student_in` |
/// | `Guest` | `Staff` | storage accepts a code of staff | `finish_login` |
/// | `Student` | `LoginOver` | storage says that the code is void | `end_login` |
/// | `LoginOver` | `Student` | the same student gives a new code | `log_student_in` |
/// | `LoginOver` | `Student` | a restore makes the old code work again | `apply_record` |
/// | `Staff` | a new `Guest` | storage says that they have been removed | `apply_staff_reply` |
/// | `Guest` | a new `Guest` | a student in another tab takes their work | `forget_adopted_work` |
/// | any | a new `Guest` | the player logs out | `finish_logout` |
///
/// So a session passes from one student to another only through a logout, which forgets its work.
pub(super) enum Owner {
    /// Somebody who has not logged in. Their work is saved only if they then log in as a student.
    Guest {
        /// What their browser remembers. Anybody can edit that, so its marks are only ever shown.
        remembered: Option<Box<Work>>,
        /// Whether a new tab has gone on as this guest, so whoever logs in may be somebody else.
        is_inherited: bool,
    },
    /// A student whose code worked when storage last answered. Their work is saved as they do it.
    Student(Box<LoggedIn>),
    /// A student whose code has stopped working. The session stays theirs until it logs out, so
    /// what it earns can be saved only by a new login of theirs.
    LoginOver(Box<LoggedIn>),
    /// A member of staff, who has a teacher's rights. Their own work is never saved.
    Staff(Box<StaffMember>),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Guest { remembered: None, is_inherited: false }
    }
}

/// A student who has logged in, and their record as it was last read.
pub(super) struct LoggedIn {
    /// The student's key and code, which are all that finds them in the records.
    pub login: StudentLogin,
    /// The student's name and sections, which are only for showing.
    pub identity: Arc<Identity>,
    /// The work that is on disk. It too is only for showing: nothing read is ever written back.
    pub on_record: Work,
    /// What explains the student's grade.
    pub card: Arc<ReportCard>,
    /// The latest result of the student's own check of their program.
    pub program: Option<Arc<ProgramResult>>,
    /// The guests in other tabs whose marks the student is being asked about.
    pub other_tabs: OtherTabs,
}

impl Account {
    /// Whether the session is a guest's. That of a student whose login is over is not.
    pub fn is_guest(&self) -> bool {
        matches!(self.owner, Owner::Guest { .. })
    }

    /// Returns the student who is logged in, unless their login is over.
    pub(super) fn student(&self) -> Option<&LoggedIn> {
        if let Owner::Student(student) = &self.owner { Some(student) } else { None }
    }

    /// Returns the member of staff who is logged in.
    pub fn staff(&self) -> Option<&StaffMember> {
        if let Owner::Staff(member) = &self.owner { Some(member) } else { None }
    }

    /// Returns the code of whoever is logged in. A guest has none, and nor has a login that is
    /// over.
    pub fn code(&self) -> Option<CodeHash> {
        match &self.owner {
            Owner::Student(student) => Some(student.login.code),
            Owner::Staff(member) => Some(member.code),
            Owner::Guest { .. } | Owner::LoginOver(_) => None,
        }
    }

    /// Returns who the student is, while they are logged in.
    pub fn identity(&self) -> Option<&Arc<Identity>> {
        self.student().map(|student| &student.identity)
    }

    /// Returns the student whose login is over, and who has not logged out.
    pub fn former_student(&self) -> Option<&Arc<Identity>> {
        if let Owner::LoginOver(student) = &self.owner { Some(&student.identity) } else { None }
    }

    /// Returns the login name of the student who is logged in.
    pub fn login_name(&self) -> Option<&Arc<str>> {
        self.identity().map(|identity| &identity.login)
    }

    /// Returns the student to whom this session's work belongs, even if their login is over.
    pub fn owner_of_work(&self) -> Option<&StudentLogin> {
        match &self.owner {
            Owner::Student(student) | Owner::LoginOver(student) => Some(&student.login),
            Owner::Guest { .. } | Owner::Staff(_) => None,
        }
    }

    /// Returns the latest result of the student's own check of their program.
    pub fn program_result(&self) -> Option<&Arc<ProgramResult>> {
        self.student()?.program.as_ref()
    }

    /// Returns what explains the student's grade.
    pub fn report_card(&self) -> Option<&Arc<ReportCard>> {
        Some(&self.student()?.card)
    }
}
