//! Why the lobby refuses a request.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LobbyError {
    BadName,
    ReservedName,
    NameTaken,
    NotOnline,
    HasNoTable,
    NoOpenTable,
    SeatTaken,
    SeatKept,
    OwnTable,
    InGame,
    NameBarred,
    /// The name has a score in the arena that is somebody else's.
    NameInArena,
    IsTeacher,
    ArenaRunning,
    NoArena,
    NoWinnableStart,
}
