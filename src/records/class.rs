//! What staff do to the class: enrol it, change codes, and read reports.
//!
//! An operation names its students by login, and looks them up inside its own transaction.
//!
//! A code cannot be read back, so a command must hand it out before it counts. Printing can take
//! any time, and must hold no lock. So codes are drawn first, for the students whom
//! [`Records::plan`] or [`Records::find`] names, and the change is refused if those have changed.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use rusqlite::{Connection, params};

use super::author::Change;
use super::columns::JsonList;
use super::student::StudentId;
use super::{
    ClassReport, CodeHash, Enrolled, Enrolment, EntryKind, HandIn, HistoryEntry, ImportPlan,
    IssuedCode, ProgramResult, Records, RecordsError, RosterEntry, SameStudent, Student, code,
    hand_in, history, login_key, loose_key, program, rows,
};

impl Records {
    /// Returns the class, in the order of enrolment.
    pub fn students(&self) -> Result<Vec<Student>, RecordsError> {
        self.read(|connection| Ok(without_ids(class(connection)?)))
    }

    /// Returns the students whom these typed logins mean, each once.
    pub fn find(&self, logins: &[String]) -> Result<Vec<Student>, RecordsError> {
        self.read(|connection| Ok(without_ids(find(connection, logins)?)))
    }

    /// Works out what [`Self::enrol`] would do. It writes nothing.
    pub fn plan(
        &self,
        roster: &[RosterEntry],
        same: &[SameStudent],
    ) -> Result<ImportPlan, RecordsError> {
        let plan = ImportPlan::new(roster, same, &self.everybody()?)?;
        plan.check_names()?;
        Ok(plan)
    }

    /// Returns everybody whom a roster is compared with, which includes those who were removed.
    pub fn everybody(&self) -> Result<Vec<Enrolled>, RecordsError> {
        if self.is_yet_to_create() {
            return Ok(Vec::new());
        }
        self.read(|connection| Ok(rows::everybody(connection)?))
    }

    /// Adds and updates the students of a roster, with the codes that were drawn for its plan. It
    /// creates the database if there is none.
    pub fn enrol(
        &self,
        roster: &[RosterEntry],
        same: &[SameStudent],
        codes: &[IssuedCode],
    ) -> Result<(), RecordsError> {
        if self.is_yet_to_create() {
            self.database.create()?;
        }
        self.change(|change| {
            let plan = ImportPlan::new(roster, same, &rows::everybody(change.connection)?)?;
            plan.check_names()?;
            check_drawn_for(codes, plan.needing_codes())?;

            free_changing_logins(change.connection, &plan)?;
            let mut new_codes = codes.iter().map(|issued| CodeHash::from_typed(&issued.code));
            for enrolment in &plan.enrolments {
                match enrolment.current_student() {
                    Some(known) if known.student == enrolment.after => {}
                    Some(known) => {
                        write_enrolment(change, enrolment, known.code, EntryKind::Update)?
                    }
                    None => {
                        let code = new_codes.next().ok_or(RecordsError::ClassChanged)?;
                        write_enrolment(change, enrolment, code, EntryKind::Enrolment)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Gives students these new codes, which void their old ones.
    pub fn reset(&self, codes: &[IssuedCode]) -> Result<(), RecordsError> {
        let logins: Vec<&str> = codes.iter().map(|issued| issued.student.login()).collect();
        self.change(|change| {
            let students = find(change.connection, &logins)?;
            check_drawn_for(codes, students.iter().map(|known| &known.student))?;
            let mut update =
                change.connection.prepare("UPDATE student SET code_hash = ? WHERE id = ?")?;
            for (known, issued) in students.iter().zip(codes) {
                update.execute((CodeHash::from_typed(&issued.code).0, known.id.0))?;
                change.add_history(Some(known.id), EntryKind::NewCode, "")?;
            }
            Ok(record_void_codes(change.connection, &students)?)
        })
    }

    /// Gives these students new codes and returns those, for a caller who hands them out
    /// afterwards.
    pub fn reset_now(&self, logins: &[String]) -> Result<Vec<IssuedCode>, RecordsError> {
        let codes = code::draw_for(&self.find(logins)?)?;
        self.reset(&codes)?;
        Ok(codes)
    }

    /// Takes these students out of every report, voids their codes, and returns them. Their marks
    /// stay.
    pub fn remove(&self, logins: &[String]) -> Result<Vec<Student>, RecordsError> {
        self.change(|change| {
            let students = find(change.connection, logins)?;
            let mut update = change
                .connection
                .prepare("UPDATE student SET code_hash = ?, removed = 1 WHERE id = ?")?;
            for known in &students {
                // The code is replaced by one that nobody is told.
                update.execute((CodeHash::from_typed(&code::generate()?).0, known.id.0))?;
                change.add_history(Some(known.id), EntryKind::Removal, "")?;
            }
            record_void_codes(change.connection, &students)?;
            Ok(without_ids(students))
        })
    }

    /// Returns a student and their history, with the oldest entry first.
    pub fn history(&self, login: &str) -> Result<(Student, Vec<HistoryEntry>), RecordsError> {
        self.read(|connection| {
            let known = find_one(connection, login)?;
            Ok((known.student, history::read(connection, Some(known.id))?))
        })
    }

    /// Returns the latest result of a student's own check of their program.
    pub fn program_result(&self, login: &str) -> Result<Option<ProgramResult>, RecordsError> {
        self.read(|connection| Ok(program::result(connection, find_one(connection, login)?.id)?))
    }

    /// Returns the verdicts on the program that a student handed in.
    pub fn hand_in(&self, login: &str) -> Result<Option<HandIn>, RecordsError> {
        self.read(|connection| Ok(hand_in::read(connection, find_one(connection, login)?.id)?))
    }

    /// Reads who has which marks, with the saved grading.
    pub fn report(&self) -> Result<ClassReport, RecordsError> {
        self.database.try_upgrade()?;
        self.read(|connection| Ok(ClassReport::read(connection)?))
    }

    /// Returns those of the codes that still log a student in.
    pub fn filter_working_codes(
        &self,
        mut codes: Vec<IssuedCode>,
    ) -> Result<Vec<IssuedCode>, RecordsError> {
        let working = self.working_codes()?;
        codes.retain(|issued| working.contains(&CodeHash::from_typed(&issued.code)));
        Ok(codes)
    }

    /// Whether the text holds a code that logs a student in.
    pub fn has_working_code(&self, text: &str) -> Result<bool, RecordsError> {
        let codes = self.working_codes()?;
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        Ok(words.any(|word| code::appears_in(word) && codes.contains(&CodeHash::from_typed(word))))
    }

    /// Returns every student's code. That of a removed student is one that nobody has been told.
    fn working_codes(&self) -> Result<HashSet<CodeHash>, RecordsError> {
        Ok(self.everybody()?.iter().map(|known| known.code).collect())
    }
}

/// Returns the students who have not been removed.
pub(super) fn class(connection: &Connection) -> rusqlite::Result<Vec<Enrolled>> {
    let mut students = rows::everybody(connection)?;
    students.retain(|known| !known.is_removed);
    Ok(students)
}

/// Keeps only what the roster says of each student, since an id must not leave its transaction.
fn without_ids(students: Vec<Enrolled>) -> Vec<Student> {
    students.into_iter().map(|known| known.student).collect()
}

/// Finds the students whom these typed logins mean, each once. A login that is nobody's may be
/// somebody's but for leading zeros or a `#`.
fn find(
    connection: &Connection,
    logins: &[impl AsRef<str>],
) -> Result<Vec<Enrolled>, RecordsError> {
    let everybody = rows::everybody(connection)?;
    let mut by_login = HashMap::new();
    let mut by_loose_login = HashMap::new();
    for known in &everybody {
        by_login.insert(login_key(known.student.login()), known);
        by_loose_login.entry(loose_key(known.student.login())).or_insert(known);
    }

    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for login in logins {
        let login = login.as_ref();
        let known = by_login.get(&login_key(login)).or(by_loose_login.get(&loose_key(login)));
        let Some(&known) = known.filter(|known| !known.is_removed) else {
            return Err(RecordsError::NoSuchLogin(login.into()));
        };
        if seen.insert(known.key) {
            found.push(known.clone());
        }
    }
    Ok(found)
}

/// Finds the student whom one typed login means.
pub(super) fn find_one(connection: &Connection, login: &str) -> Result<Enrolled, RecordsError> {
    Ok(find(connection, &[login])?.remove(0))
}

/// Checks that the codes were drawn for just these students, in this order.
fn check_drawn_for<'a>(
    codes: &'a [IssuedCode],
    students: impl Iterator<Item = &'a Student>,
) -> Result<(), RecordsError> {
    let drawn_for = codes.iter().map(|issued| &issued.student);
    if drawn_for.eq(students) { Ok(()) } else { Err(RecordsError::ClassChanged) }
}

/// Frees each login that will change, so that two students can swap theirs. Until the new login is
/// written, the student's `login_key` is a tab and their id, which no login can be.
fn free_changing_logins(connection: &Connection, plan: &ImportPlan) -> rusqlite::Result<()> {
    let mut update =
        connection.prepare("UPDATE student SET login_key = char(9) || id WHERE id = ?")?;
    for enrolment in &plan.enrolments {
        if let Some(known) = &enrolment.before
            && known.student.login() != enrolment.after.login()
        {
            update.execute([known.id.0])?;
        }
    }
    Ok(())
}

/// Writes a student as the roster has them, with this code, and adds what has changed to their
/// history.
fn write_enrolment(
    change: &Change,
    enrolment: &Enrolment,
    code: CodeHash,
    kind: EntryKind,
) -> Result<(), RecordsError> {
    let Enrolment { before, after, .. } = enrolment;
    let old_id = before.as_ref().map(|known| known.id);
    let id = write_student(change.connection, old_id, after, code)?;
    let differences = match before {
        Some(known) => after.changes_from(&known.student),
        None => String::new(),
    };
    change.add_history_with_detail(Some(id), kind, "", differences)
}

/// Updates the student who has this id, or adds a new one if there is no id. Returns their id.
fn write_student(
    connection: &Connection,
    id: Option<StudentId>,
    student: &Student,
    code: CodeHash,
) -> rusqlite::Result<StudentId> {
    let Student { name, canvas_id, sis_user_id, sis_login_id, sections } = student;
    let sections = JsonList(sections.clone());
    let mut statement = connection.prepare_cached(
        "INSERT INTO student (id, login_key, name, canvas_id, sis_user_id, sis_login_id, sections,
             code_hash, first_code_hash)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8)
         ON CONFLICT (id) DO UPDATE SET
         (login_key, name, canvas_id, sis_user_id, sis_login_id, sections, code_hash, removed)
         = (?2, ?3, ?4, ?5, ?6, ?7, ?8, 0)",
    )?;
    let number = id.map(|id| id.0);
    let key = login_key(student.login());
    let cells = params![number, key, name, canvas_id, sis_user_id, sis_login_id, sections, code.0];
    statement.execute(cells)?;
    Ok(id.unwrap_or(StudentId(connection.last_insert_rowid())))
}

/// Records when these students' old codes stopped working. What they earned until then is still
/// saved, however late it arrives, so call this as the last thing before the commit.
fn record_void_codes(connection: &Connection, students: &[Enrolled]) -> rusqlite::Result<()> {
    let now = history::to_micros(SystemTime::now());
    let mut insert =
        connection.prepare("REPLACE INTO void_code (code_hash, voided) VALUES (?, ?)")?;
    for known in students {
        insert.execute((known.code.0, now))?;
    }
    Ok(())
}
