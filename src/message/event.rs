//! What a session tells its player. Events carry facts; renderers have the words.

use std::sync::Arc;
use std::time::Duration;

use super::{CloseReason, ExamEvent, LessonEvent, PracticeEvent, Question, Refusal};
use crate::course::Mark;
use crate::game::{
    BySide, GameState, Level, Outcome, Player, Position, Review, Round, SharedName, Side,
};
use crate::lobby::{
    Answer, ClassRow, FinalRank, Listing, Name, Prompt, Standings, StepFigures, StudentScreen,
    Written,
};
use crate::records::{ReportCard, StorageFault};

#[derive(Debug)]
pub enum Event {
    Welcome,
    /// From here on the player is a program.
    Hello,
    /// The few commands that fit what the player is doing.
    HelpFor(Situation),
    /// Every command that the player may use.
    AllCommands {
        is_teacher: bool,
    },
    /// Explains one command, or one of the coach's words.
    HelpOn(&'static str),
    Games,
    /// How to check one's own program. There is no address where there is no server.
    CheckSteps(Option<ServerAddress>),
    Level(Level),
    /// The rules, asked for.
    Rules(Position),
    /// The rules, because they are new.
    Intro(Position),

    /// A game starts from here.
    Began(Position),
    Board(Position),
    /// A move, and the side of whoever is told.
    Round(Round, Option<Side>),
    Ended(Ending),
    /// The games that red and blue have won.
    Score(BySide<u32>),
    /// A game against the computer was dropped for something else.
    GaveUp,

    /// The game just lost could have been won.
    Winnable,
    Hint {
        position: Position,
        step: u8,
    },
    Why(Position),
    /// Which of the legal moves win.
    Moves(Position),
    Solved(Position),
    Review(Review, Option<Side>),
    WentBack {
        round: usize,
    },
    Lesson(LessonEvent),
    Practice(PracticeEvent),
    Exam(ExamEvent),
    Table(TableEvent),
    Account(AccountEvent),
    Teacher(TeacherEvent),
    Arena(ArenaEvent),
    Aside(Aside),

    Refused(Refusal),
    /// Every reply ends with this or with a goodbye.
    Ask(Question),
    Bye(CloseReason),
}

/// What decides which commands `help` lists.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub doing: Doing,
    pub can_resign: bool,
    pub can_review: bool,
    pub has_coach: bool,
    pub has_server: bool,
}

/// What a player is doing, as far as `help` tells that apart.
#[derive(Clone, Copy, Debug)]
pub enum Doing {
    Playing,
    BetweenGames,
    Together,
    Lesson,
    Practice,
    Exam,
    Table,
    Watching,
    Arena,
    Teaching,
}

/// Where students find the server.
#[derive(Clone, Debug)]
pub struct ServerAddress {
    pub host: String,
    pub line_port: u16,
    /// The page's address, with a slash at its end. None if the server has no page.
    pub page: Option<String>,
}

/// News that changes no question, so none follows it. A bot gets no such news.
#[derive(Debug)]
pub enum Aside {
    /// With the time until the player can claim the win, where they can.
    Away(Player, Option<Duration>),
    Back(Player),
    /// A teacher has barred the player's name, and this is their new one.
    NameBarred(SharedName),
    /// A teacher has barred the name of somebody else on the screen, and this is their new one.
    OtherNameBarred(SharedName),
    /// A teacher has started another arena, while the player looks at the result of the last.
    NewArena,
    /// It has details if it is late, or has a score or a note.
    Awarded {
        mark: Mark,
        has_details: bool,
    },
    /// Staff have changed a mark's score, date, note or extension.
    MarkChanged(Mark),
    /// The student has just earned a mark that would have counted before the due time.
    Late(Mark),
    Revoked(Mark),
    /// The database has been replaced by one that lacks this mark.
    NotInBackup(Mark),
    /// The player is a guest now, because their code no longer works.
    CodeIsVoid,
    /// A student in another tab has said that this guest's work is theirs.
    WorkAdopted,
    /// The student has said yes to the marks of a guest who no longer has them.
    GuestHasGone,
    /// A teacher has turned it on, or off.
    Coach(bool),
}

#[derive(Debug)]
pub struct Ending {
    pub players: BySide<Player>,
    /// The side of whoever is told.
    pub side: Option<Side>,
    pub outcome: Outcome,
    pub position: Position,
}

#[derive(Debug)]
pub enum TableEvent {
    Named(SharedName),
    /// The tables, and the player's own name.
    Listing(Listing, SharedName),
    Opened {
        host: SharedName,
        kept_for: Option<SharedName>,
        start: Position,
    },
    /// A game at its start, the side of whoever is told, and the time for a move.
    Seated {
        game: Box<GameState>,
        side: Option<Side>,
        clock: Duration,
    },
    Left,
    StoppedWatching,
    /// A player has left, so the table has closed.
    Closed,
    /// The two who were watched in the arena go on to other opponents.
    PairingOver,
}

#[derive(Debug)]
pub enum AccountEvent {
    GuestWarning,
    LoggedIn(String),
    /// The student goes on under this name from a tab that they had left.
    TookOver(SharedName),
    LoggedOut,
    /// The code that the student logged in with no longer works. The session stays theirs.
    LoginOver {
        has_unsaved: bool,
    },
    /// In place of the marks.
    IsStaff(String),
    Saved(Mark),
    NotSaved(StorageFault),
    Marks {
        saved: Vec<Mark>,
        unsaved: Vec<Mark>,
        /// None unless a student is logged in.
        card: Option<Arc<ReportCard>>,
        login: Option<Arc<str>>,
        is_login_over: bool,
    },
}

impl From<LessonEvent> for Event {
    fn from(event: LessonEvent) -> Self {
        Self::Lesson(event)
    }
}

impl From<PracticeEvent> for Event {
    fn from(event: PracticeEvent) -> Self {
        Self::Practice(event)
    }
}

impl From<ExamEvent> for Event {
    fn from(event: ExamEvent) -> Self {
        Self::Exam(event)
    }
}

impl From<TableEvent> for Event {
    fn from(event: TableEvent) -> Self {
        Self::Table(event)
    }
}

impl From<AccountEvent> for Event {
    fn from(event: AccountEvent) -> Self {
        Self::Account(event)
    }
}

impl From<TeacherEvent> for Event {
    fn from(event: TeacherEvent) -> Self {
        Self::Teacher(event)
    }
}

impl From<ArenaEvent> for Event {
    fn from(event: ArenaEvent) -> Self {
        Self::Arena(event)
    }
}

#[derive(Debug)]
pub enum TeacherEvent {
    Recognised,
    Class(Vec<ClassRow>),
    Steps(Vec<StepFigures>),
    Written(Vec<Written>),
    /// So many answers are on the projector.
    Shown(usize),
    Coach(bool),
    /// With the names that are now barred.
    Kicked(String, Vec<Name>),
    /// With the name that takes its place.
    Barred(Name, SharedName),
    /// The student who is watched has begun something new.
    Watched(Arc<StudentScreen>),
    Prompted(Prompt),
    Answered(Answer),
    StudentLeft(SharedName),
    ArenaStarted {
        title: &'static str,
        length: Duration,
    },
    ArenaStopped {
        has_cancelled_games: bool,
    },
}

#[derive(Debug)]
pub enum ArenaEvent {
    Joined,
    /// For running out of time.
    Paused,
    /// The player has left the arena. A guest who has never moved keeps no score.
    Left {
        keeps_score: bool,
    },
    /// They watch a game, and stay in the arena.
    Watching,
    /// Their score has gone to another connection, or their login is over.
    Displaced,
    Over(FinalRank),
    /// With the name under which the player is in them.
    Standings(Standings, Option<SharedName>),
}
