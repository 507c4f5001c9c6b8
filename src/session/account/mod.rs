//! Whose a session is, and how their marks and places get onto the disk.
//!
//! An [`Account`] has two separate states. Its [`Owner`] says whose the session is.
//! Its [`Purpose`] says why storage was last asked, since a session cannot wait: it ends its step
//! with a request, and goes on in [`Account::receive`] when the driver brings the reply.
//!
//! | File | Job |
//! |---|---|
//! | `owner.rs` | the four kinds of owner, and what leads from one to the next |
//! | `requests.rs` | asking storage, and what each request is for |
//! | `replies.rs` | taking storage's reply, and going on with what it was for |
//! | `login.rs` | logging in |
//! | `logout.rs` | logging out, and a login that ends because its code is void |
//! | `work.rs` | the player's marks, places and practice, saved or not |
//! | `record.rs` | bringing a student's session up to date with the disk |
//! | `offer.rs` | asking a student whether a guest's work is theirs |

mod login;
mod logout;
mod offer;
mod owner;
mod record;
mod replies;
mod requests;
mod work;

use self::owner::Owner;
use self::requests::Purpose;
use super::wrong_codes::WrongCodes;
use crate::course::Unsaved;
use crate::game::Setup;
use crate::message::TeacherCommand;

/// Whose a session is, and what it has done that is not yet on disk.
#[derive(Default)]
pub struct Account {
    owner: Owner,
    /// The work that storage has not said is on disk. All of a guest's work stays here.
    pub unsaved: Unsaved,
    /// The wrong login codes and teacher's keys that this session has tried.
    pub wrong_codes: WrongCodes,
    /// Whether there are students who could log in, as storage last said.
    pub has_roster: bool,
    /// Whether there is a database, as storage last said. It may hold only staff.
    pub has_database: bool,
    /// Whether the session's page is inside another page. Staff may not log in there, as the outer
    /// page could trick them into pressing buttons.
    pub is_framed: bool,
    /// Whether a `logout` was refused because marks were not saved, so that the next one goes
    /// through. A new mark clears this.
    was_warned_at_logout: bool,
    /// Why storage was last asked.
    purpose: Purpose,
}

/// What the rest of the session has to do once the account is up to date.
pub enum Next {
    Nothing,
    /// A student has logged in. Go on from any sessions of theirs that are away.
    TakeOver,
    /// The student has given their code again. That is refused, unless it takes something over.
    TakeOverAgain,
    /// The player has logged out. Stop what they were doing, and give up their name and rights.
    LeaveToNextStudent,
    JoinArena,
    /// Go on with the lesson of this number, or else with the one that is due.
    ContinueLesson(Option<usize>),
    /// Practise this game, or else those of the lessons that are passed.
    Practise(Option<Box<Setup>>),
    /// Obey a teacher's command, if the player still is a teacher.
    Teach(Box<TeacherCommand>),
    /// Watch the person who has this name. A teacher may also give a login.
    Watch(Box<str>),
}
