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

/// One thing that a session tells its player.
#[derive(Debug)]
pub enum Event {
    /// Greets a player who has just arrived.
    Welcome,
    /// Answers `bot 1`. From here on the player is a program.
    Hello,
    /// The few commands that fit what the player is doing.
    HelpFor(Situation),
    /// Every command that the player may use.
    AllCommands {
        is_teacher: bool,
    },
    /// Explains one command, or one of the coach's words.
    HelpOn(&'static str),
    /// The list of games.
    Games,
    /// How to check one's own program. The address is `None` if there is no server.
    CheckSteps(Option<ServerAddress>),
    /// How well the computer plays.
    Level(Level),
    /// The rules of this position's game, which the player has asked for.
    Rules(Position),
    /// The rules of this position's game, given unasked because they are new.
    Intro(Position),

    /// A game starts from here.
    Began(Position),
    Board(Position),
    /// A move, and the side of whoever is told.
    Round(Round, Option<Side>),
    /// A game is over.
    Ended(Ending),
    /// The games that red and blue have won.
    Score(BySide<u32>),
    /// A game against the computer was dropped for something else.
    GaveUp,

    /// The game just lost could have been won.
    Winnable,
    /// A hint. Step 0 says who is winning, step 1 gives the idea, and the next gives the move.
    Hint {
        position: Position,
        step: u8,
    },
    /// The whole reasoning for the position on the board.
    Why(Position),
    /// Which of the legal moves win.
    Moves(Position),
    /// The whole reasoning for a position that the player has named.
    Solved(Position),
    /// The mistakes of a finished game, and the side of whoever is told.
    Review(Review, Option<Side>),
    /// The game has gone back to the start of this round.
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
    /// The next question. Every reply ends with one, or with a goodbye.
    Ask(Question),
    Bye(CloseReason),
}

/// What decides which commands `help` lists.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub doing: Doing,
    pub can_resign: bool,
    /// Whether there is a finished game to look back on.
    pub can_review: bool,
    pub has_coach: bool,
    pub has_server: bool,
}

/// What a player is doing, as far as `help` tells that apart.
#[derive(Clone, Copy, Debug)]
pub enum Doing {
    Playing,
    BetweenGames,
    /// Two people are playing at one screen.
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
    /// The page's address, with a slash at its end, or `None` if the server has no page.
    pub page: Option<String>,
}

/// News that changes no question, so none follows it. A bot gets no such news.
#[derive(Debug)]
pub enum Aside {
    /// A player has gone away. The time is how long it is until the win can be claimed, or `None`
    /// if whoever is told cannot claim it.
    Away(Player, Option<Duration>),
    /// A player who was away has returned.
    Back(Player),
    /// A teacher has barred the player's name, and this is their new one.
    NameBarred(SharedName),
    /// A teacher has barred the name of somebody else on the screen, and this is their new one.
    OtherNameBarred(SharedName),
    /// A teacher has started another arena, while the player looks at the result of the last.
    NewArena,
    /// Staff have given the student a mark. It has details if it is late, or has a score or a note.
    Awarded { mark: Mark, has_details: bool },
    /// Staff have changed a mark's score, date, note or extension.
    MarkChanged(Mark),
    /// The student has just earned a mark that is required, but the due time has passed.
    Late(Mark),
    /// Staff have taken a mark back.
    Revoked(Mark),
    /// The database has been replaced by one that lacks this mark.
    NotInBackup(Mark),
    /// The player is a guest now, because their code no longer works.
    CodeIsVoid,
    /// A student in another tab has said that this guest's work is theirs.
    WorkAdopted,
    /// The student has said yes to the marks of a guest who no longer has them.
    GuestHasGone,
    /// A teacher has turned the coach on (`true`) or off.
    Coach(bool),
}

/// How a game has ended, as one player or watcher is told.
#[derive(Debug)]
pub struct Ending {
    pub players: BySide<Player>,
    /// The side of whoever is told, or `None` if they have no side of their own.
    pub side: Option<Side>,
    pub outcome: Outcome,
    /// The last position of the game.
    pub position: Position,
}

/// News of the lobby, or of the table that the player sits at or watches.
#[derive(Debug)]
pub enum TableEvent {
    /// The player's own name.
    Named(SharedName),
    /// The tables, and the player's own name.
    Listing(Listing, SharedName),
    /// The player has opened a table, and waits there for an opponent.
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
    /// The player has left their table.
    Left,
    StoppedWatching,
    /// A player has left, so the table has closed.
    Closed,
    /// The two who were watched in the arena go on to other opponents.
    PairingOver,
}

/// News of the player's login and marks.
#[derive(Debug)]
pub enum AccountEvent {
    /// Warns a guest that their work is not saved until they log in.
    GuestWarning,
    /// The player is logged in with this login.
    LoggedIn(String),
    /// The student goes on under this name from a tab that they had left.
    TookOver(SharedName),
    LoggedOut,
    /// The code that the student logged in with no longer works. The session stays theirs.
    LoginOver {
        has_unsaved: bool,
    },
    /// The name of a member of staff, who gets this in place of a list of marks.
    IsStaff(String),
    Saved(Mark),
    NotSaved(StorageFault),
    /// The list of the player's marks.
    Marks {
        saved: Vec<Mark>,
        unsaved: Vec<Mark>,
        /// What counts for the grade. It is `None` unless a student is logged in.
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

/// Something that only a teacher is told.
#[derive(Debug)]
pub enum TeacherEvent {
    /// The session has become a teacher's.
    Recognised,
    /// The students, and what each is doing.
    Class(Vec<ClassRow>),
    /// How many students got each step of the lessons wrong.
    Steps(Vec<StepFigures>),
    /// The rules that students have written in their own words.
    Written(Vec<Written>),
    /// The number of answers that are on the projector.
    Shown(usize),
    /// The coach has been turned on (`true`) or off.
    Coach(bool),
    /// The name or login of a player who was put out, and the names that are barred as a result.
    Kicked(String, Vec<Name>),
    /// A name that has been barred, and the name that takes its place.
    Barred(Name, SharedName),
    /// The student who is watched has begun something new.
    Watched(Arc<StudentScreen>),
    /// The student who is watched has been asked a question.
    Prompted(Prompt),
    /// The student who is watched has given an answer.
    Answered(Answer),
    /// The student who was watched has left.
    StudentLeft(SharedName),
    ArenaStarted {
        title: &'static str,
        length: Duration,
    },
    ArenaStopped {
        has_cancelled_games: bool,
    },
}

/// News of the arena, for one player.
#[derive(Debug)]
pub enum ArenaEvent {
    Joined,
    /// The player gets no more games for now, because they ran out of time.
    Paused,
    /// The player has left the arena. A guest who has never moved keeps no score.
    Left {
        keeps_score: bool,
    },
    /// The player watches a game, and stays in the arena.
    Watching,
    /// The player's score has gone to another connection, or their login is over.
    Displaced,
    /// The arena has ended, and this is the player's place.
    Over(FinalRank),
    /// The ranking, and the name under which the player is in it.
    Standings(Standings, Option<SharedName>),
}
