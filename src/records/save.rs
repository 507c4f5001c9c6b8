//! What sessions save: logins, marks, bookmarks, practice and tries.
//!
//! Work belongs to the student who did it. What they earned under a valid code is saved even if the
//! code has been voided since. What they earn after that waits until they log in with a new one.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension};
use tracing::warn;

use super::student::StudentId;
use super::{
    CodeHash, DatabaseError, Enrolled, EntryKind, HistoryEntry, ProgramResult, Records, ReportCard,
    StaffMember, StorageFault, Student, StudentKey, history, program, rows, staff,
};
use crate::course::{Bookmark, Mark, Skill, Work};

/// What a session wants saved. With no work, it only asks what is on record.
#[derive(Clone)]
pub struct Changes {
    pub sender: Sender,
    pub work: Work,
}

/// Who a session says that it is.
#[derive(Clone)]
pub enum Sender {
    /// Somebody who logs in with this code, or staff who check that theirs still works.
    Code {
        code: CodeHash,
        /// The student whom the session has had, if any. Nobody else may log in to it.
        only: Option<StudentKey>,
    },
    /// A student who has logged in. Their code may have been voided since.
    Student(StudentLogin),
}

/// A student, and the code that they logged in with.
#[derive(Clone)]
pub struct StudentLogin {
    pub student: StudentKey,
    pub code: CodeHash,
    /// The student's login, which only names them in messages, since it may be somebody else's in
    /// another term.
    pub login: Arc<str>,
}

/// What storage answers a session.
#[derive(Clone)]
pub enum StoreReply {
    NoDatabase,
    /// The database exists, but has no student.
    OnlyStaff,
    /// The database has students, or may have, as it cannot be read just now.
    HasRoster,
    NoSuchCode,
    /// The code worked once, and has been used.
    UsedLink,
    /// The code works, but is not that of the only student who may log in.
    SomebodyElse,
    /// The student's code no longer works. Of the marks that were sent, these are on disk.
    LoginOver {
        saved: Vec<Mark>,
    },
    Failed(StorageFault),
    /// The code is a student's, and this is their record.
    Student(Box<StudentRecord>),
    /// The code is this member of staff's.
    Staff(Box<StaffMember>),
}

/// What is on disk for one student.
#[derive(Clone)]
pub struct StudentRecord {
    pub login: StudentLogin,
    pub student: Student,
    /// The student's marks, bookmarks and practice. The marks' times are not read, so this must
    /// never be sent back as work.
    pub work: Work,
    pub card: Arc<ReportCard>,
    /// The marks that staff took back, and that the student has not got again.
    pub revoked: Vec<Mark>,
    /// The latest result of their own check of their program.
    pub program: Option<Arc<ProgramResult>>,
    /// Why the changes could not be written, if they are not included.
    pub fault: Option<StorageFault>,
}

impl StudentRecord {
    /// Whether the save went through and the mark is still revoked, so that trying again is of no
    /// use.
    pub fn has_refused(&self, mark: Mark) -> bool {
        self.fault.is_none() && self.revoked.contains(&mark)
    }
}

/// Who a [`Sender`] is, in one transaction.
enum Found {
    /// A student whose code works.
    Student(Enrolled),
    /// A student whose code stopped working at this time.
    Void(StudentId, SystemTime),
    /// Anybody else saves nothing, and gets this reply.
    Other(StoreReply),
}

impl Records {
    /// Stores what sessions have earned, in one commit, and returns a reply for each.
    ///
    /// It reads first, so that a student can log in and list their marks even if the write fails.
    pub(super) fn save(&self, batch: &[Changes]) -> Vec<StoreReply> {
        let read = self.database.read(|connection| Ok(read_all(connection, batch)?));
        let mut replies = match read {
            Ok(replies) => replies,
            Err(DatabaseError::Missing) => return vec![StoreReply::NoDatabase; batch.len()],
            Err(error) => return vec![StoreReply::Failed(log_fault(&error)); batch.len()],
        };
        if !batch.iter().zip(&replies).any(|(changes, reply)| must_write(changes, reply)) {
            return replies;
        }

        let written = self.database.write(|connection| {
            for changes in batch {
                write(connection, changes)?;
            }
            Ok(read_all(connection, batch)?)
        });
        let fault = match written {
            Ok(replies) => return replies,
            Err(error) => log_fault(&error),
        };

        // The write has failed, so the replies are those that were read first, with the fault.
        for (changes, reply) in batch.iter().zip(&mut replies) {
            if let StoreReply::Student(record) = reply {
                record.fault = Some(fault);
            } else if must_write(changes, reply) {
                *reply = StoreReply::Failed(fault);
            }
        }
        replies
    }

    /// Adds students' tries to the history, but for those that were made with a void code.
    pub(super) fn add_tries<'a>(
        &self,
        tries: impl Iterator<Item = (&'a StudentLogin, &'a HistoryEntry)>,
    ) -> Result<(), DatabaseError> {
        self.database.write(|connection| {
            for (login, entry) in tries {
                let student = match find_student(connection, login)? {
                    Found::Student(known) => known.id,
                    Found::Void(id, voided) if entry.time < voided => id,
                    Found::Void(..) | Found::Other(_) => continue,
                };
                history::add(connection, Some(student), entry)?;
            }
            Ok(())
        })
    }
}

/// Whether these changes may have something to write, given what was read for them.
fn must_write(changes: &Changes, reply: &StoreReply) -> bool {
    match reply {
        StoreReply::Student(_) => is_login(changes) || !changes.work.is_empty(),
        // A mark that is not on disk may have been earned before the code was voided.
        StoreReply::LoginOver { saved } => saved.len() < changes.work.marks.len(),
        _ => false,
    }
}

fn is_login(changes: &Changes) -> bool {
    matches!(changes.sender, Sender::Code { .. })
}

/// Logs why the database could not be used, and returns what a student is told of it.
pub(super) fn log_fault(cause: &DatabaseError) -> StorageFault {
    // A string is logged in quotes, so that nothing in it can pass for another field or line.
    warn!(cause = cause.to_string(), "database_failed");
    cause.fault()
}

/// Finds who a session is. A code that logs in is tried as a student's, and then as one of the
/// staff's.
fn find_sender(connection: &Connection, sender: &Sender) -> rusqlite::Result<Found> {
    let (code, only) = match sender {
        Sender::Student(login) => return find_student(connection, login),
        Sender::Code { code, only } => (*code, *only),
    };
    if let Some(known) = rows::student_with_code(connection, code)? {
        if only.is_some_and(|key| key != known.key) {
            return Ok(Found::Other(StoreReply::SomebodyElse));
        }
        return Ok(Found::Student(known));
    }

    let reply = match staff::with_code(connection, code)? {
        Some(_) if only.is_some() => StoreReply::SomebodyElse,
        Some(member) => StoreReply::Staff(member.into()),
        None => StoreReply::NoSuchCode,
    };
    Ok(Found::Other(reply))
}

/// Finds a student who has logged in: by their code, or by their key if the code no longer works.
fn find_student(connection: &Connection, login: &StudentLogin) -> rusqlite::Result<Found> {
    if let Some(known) = rows::student_with_code(connection, login.code)? {
        return Ok(Found::Student(known));
    }
    let Some(known) = rows::student_with_key(connection, login.student)? else {
        return Ok(Found::Other(StoreReply::LoginOver { saved: Vec::new() }));
    };
    let mut query =
        connection.prepare_cached("SELECT voided FROM void_code WHERE code_hash = ?")?;
    let voided = query.query_row([login.code.0], |row| row.get(0)).optional()?;
    // A restored backup may be older than the code, which then has never worked in it.
    Ok(Found::Void(known.id, voided.map_or(UNIX_EPOCH, history::from_micros)))
}

/// Writes one session's changes. If its code is void, it writes only the marks that were earned
/// while the code worked.
fn write(connection: &Connection, changes: &Changes) -> rusqlite::Result<()> {
    let work = &changes.work;
    let student = match find_sender(connection, &changes.sender)? {
        Found::Student(known) => known.id,
        Found::Void(id, voided) => return write_marks(connection, id, work, Some(voided)),
        Found::Other(_) => return Ok(()),
    };

    if is_login(changes) {
        history::add(connection, Some(student), &HistoryEntry::now(EntryKind::Login, ""))?;
    }
    if is_login(changes) || !work.marks.is_empty() {
        let mut update =
            connection.prepare_cached("UPDATE student SET last_seen = unixepoch() WHERE id = ?")?;
        update.execute([student.0])?;
    }
    // A bookmark never moves back. `REPLACE` makes its row the newest, which is how `bookmarks`
    // knows the lesson that was last worked on.
    for at in &work.bookmarks {
        let mut statement = connection.prepare_cached(
            "REPLACE INTO bookmark (student, lesson, step) VALUES (?1, ?2, max(?3, coalesce(
                (SELECT step FROM bookmark WHERE student = ?1 AND lesson = ?2), 0)))",
        )?;
        statement.execute((student.0, at.lesson as i64, at.step as i64))?;
    }
    if let Some(Skill { level, streak }) = work.skill {
        let mut statement = connection.prepare_cached("REPLACE INTO practice VALUES (?, ?, ?)")?;
        statement.execute((student.0, level, streak))?;
    }
    write_marks(connection, student, work, None)
}

/// Writes each mark with the time of its first pass that counts. A pass does not count if it came
/// before a revocation of the mark, however late it is saved, or after the code was `voided`.
fn write_marks(
    connection: &Connection,
    student: StudentId,
    work: &Work,
    voided: Option<SystemTime>,
) -> rusqlite::Result<()> {
    for (&mark, passes) in &work.marks {
        let revocations = history::revocations(connection, student)?;
        let revoked = revocations.iter().find(|(other, _)| *other == mark).map(|&(_, time)| time);
        let first_that_counts = [passes.first, passes.last].into_iter().find(|&passed| {
            let is_after_revocation = revoked.is_none_or(|revoked| revoked < passed);
            let is_before_voiding = voided.is_none_or(|voided| passed < voided);
            is_after_revocation && is_before_voiding
        });
        let Some(earned) = first_that_counts else { continue };

        let seconds = earned.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let added = connection
            .prepare_cached("INSERT OR IGNORE INTO mark (student, name, earned) VALUES (?, ?, ?)")?
            .execute((student.0, mark.to_string(), seconds as i64))?;
        if added > 0 {
            let entry = HistoryEntry { time: earned, ..HistoryEntry::now(EntryKind::Mark, mark) };
            history::add(connection, Some(student), &entry)?;
        }
    }
    Ok(())
}

fn read_all(connection: &Connection, batch: &[Changes]) -> rusqlite::Result<Vec<StoreReply>> {
    batch.iter().map(|changes| read(connection, changes)).collect()
}

/// Returns the reply to one session's changes, going by what is on disk.
fn read(connection: &Connection, changes: &Changes) -> rusqlite::Result<StoreReply> {
    match find_sender(connection, &changes.sender)? {
        Found::Student(known) => Ok(StoreReply::Student(read_record(connection, known)?.into())),
        Found::Void(id, _) => {
            let on_disk = rows::marks(connection, id)?.into_iter().map(|held| held.mark);
            let saved = on_disk.filter(|mark| changes.work.marks.contains_key(mark)).collect();
            Ok(StoreReply::LoginOver { saved })
        }
        Found::Other(reply) => Ok(reply),
    }
}

/// Reads all that a student's session needs from the disk.
fn read_record(connection: &Connection, known: Enrolled) -> rusqlite::Result<StudentRecord> {
    let Enrolled { id, key, student, code, .. } = known;
    let skill = skill(connection, id)?;
    let mut work = Work { skill, bookmarks: bookmarks(connection, id)?, ..Work::default() };
    let card = Arc::new(ReportCard::read(connection, id)?);
    for held in &card.marks {
        work.earn(held.mark, UNIX_EPOCH);
    }

    let revoked = history::revocations(connection, id)?.into_iter().map(|(mark, _)| mark);
    let revoked = revoked.filter(|mark| !work.marks.contains_key(mark)).collect();
    let login = StudentLogin { student: key, code, login: student.login().into() };
    let program = program::result(connection, id)?.map(Arc::new);
    Ok(StudentRecord { login, student, work, card, revoked, program, fault: None })
}

/// Returns how far a student has got in practice, if they have practised.
fn skill(connection: &Connection, student: StudentId) -> rusqlite::Result<Option<Skill>> {
    let mut query =
        connection.prepare_cached("SELECT level, streak FROM practice WHERE student = ?")?;
    query.query_row([student.0], |row| Ok(Skill::new(row.get(0)?, row.get(1)?))).optional()
}

/// Returns a student's bookmarks, with that of the lesson which they last worked on at the end.
fn bookmarks(connection: &Connection, student: StudentId) -> rusqlite::Result<Vec<Bookmark>> {
    let mut query = connection
        .prepare_cached("SELECT lesson, step FROM bookmark WHERE student = ? ORDER BY rowid")?;
    let bookmarks = query.query_map([student.0], |row| {
        let (lesson, step): (u32, u32) = row.try_into()?;
        Ok(Bookmark { lesson: lesson as usize, step: step as usize })
    })?;
    bookmarks.collect()
}
