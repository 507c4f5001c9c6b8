//! What an account asks of storage, and why.
//!
//! There are three requests: whether there is a roster, a login, and a *sync*. A sync sends a
//! student's unsaved work and gets their record back. For staff it only checks their code.

use super::{Account, Next, Owner};
use crate::course::Work;
use crate::records::{Changes, CodeHash, Sender, StoreRequest};
use crate::session::context::Context;

/// Why storage was asked, which says what [`Account::receive`] does after the reply.
///
/// Each request sets the purpose, and its reply uses that up. A purpose leads to another request in
/// three cases:
///
/// - `CheckBeforeLogIn` leads to `LogIn`, if the present login turns out to be over.
/// - `LogInAgain` leads to itself, with one try less, while the database is locked.
/// - A sync is made again with the same purpose, if its reply leaves more to save.
#[derive(Default)]
pub(super) enum Purpose {
    /// Asks whether there is a roster, and if so warns a guest that their work is not saved. It is
    /// also the value while nothing is asked.
    #[default]
    WarnGuest,
    /// Asks whether there is a roster, and says nothing.
    FindRoster,

    /// Tries a code that the player has given.
    LogIn,
    /// Tries the code that a page was logged in with before the server restarted.
    LogInAgain { code: Box<CodeHash>, tries_left: u8 },

    /// Syncs to see whether the present login is over, and only then tries this code.
    CheckBeforeLogIn(Box<CodeHash>),
    /// Syncs because there is work to save.
    Save,
    /// Syncs because somebody else has changed the record.
    Update,
    /// Syncs, and then lists the student's marks.
    ListMarks,
    /// Syncs, and then logs out.
    LogOut,
    /// Syncs, and then has the rest of the session do this.
    Before(Next),
}

impl Account {
    /// Reads the record of whoever is logged in again before the session does `next`.
    ///
    /// Returns what to do at once. That is `next` itself if nobody is logged in, and otherwise
    /// nothing, as `next` then comes back with storage's reply.
    pub fn refresh_before(&mut self, next: Next, cx: &mut Context) -> Next {
        if self.code().is_none() {
            return next;
        }
        self.sync(Purpose::Before(next), cx);
        Next::Nothing
    }

    /// Reads a record that has changed. A student's bot is told nothing unasked, so it learns of
    /// the change when it next saves.
    pub fn read_changed_record(&mut self, cx: &mut Context) {
        if !cx.is_bot || self.staff().is_some() {
            self.sync(Purpose::Update, cx);
        }
    }

    /// Finds out whether there is anybody who could log in.
    pub fn ask_for_roster(&mut self, cx: &mut Context) {
        self.send_request(StoreRequest::HasRoster, Purpose::FindRoster, cx);
    }

    /// Sends a student's unsaved work, and asks for their record. For staff it checks their code,
    /// and for a guest it does nothing.
    pub(super) fn sync(&mut self, purpose: Purpose, cx: &mut Context) {
        let changes = match &self.owner {
            Owner::Guest { .. } => return,
            Owner::Student(student) | Owner::LoginOver(student) => Changes {
                sender: Sender::Student(student.login.clone()),
                work: self.unsaved.done_here.clone(),
            },
            Owner::Staff(member) => Changes {
                sender: Sender::Code { code: member.code, only: None },
                work: Work::default(),
            },
        };
        self.send_request(StoreRequest::Save(changes.into()), purpose, cx);
    }

    /// Leaves a request for the driver to take to storage. A step has room for one, so this
    /// replaces any earlier request of the same step, and its purpose.
    pub(super) fn send_request(
        &mut self,
        request: StoreRequest,
        purpose: Purpose,
        cx: &mut Context,
    ) {
        self.purpose = purpose;
        cx.out.request = Some(request);
    }
}
