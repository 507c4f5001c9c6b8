//! The names that classmates know each other by.

use std::sync::Arc;

use super::{LobbyError, SessionId};
use crate::game::Player;

/// Any classmate can type one, and none can disturb a terminal or a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<str>);

/// Words that stand for a player in round lines, the bot protocol or the log.
const RESERVED: [&str; 5] = ["human", "computer", "you", "opponent", "none"];
const DEFAULT_PREFIX: &str = "player-";

impl Name {
    /// Reads a name that somebody might have.
    pub fn parse(text: &str) -> Result<Self, LobbyError> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
        if !(1..=20).contains(&text.len()) || !text.bytes().all(is_allowed) {
            return Err(LobbyError::BadName);
        }
        let is_reserved = RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_reserved { Err(LobbyError::ReservedName) } else { Ok(Self(text.into())) }
    }

    /// Reads a name that somebody wants.
    pub fn choose(text: &str) -> Result<Self, LobbyError> {
        Some(Self::parse(text)?).filter(Self::is_chosen).ok_or(LobbyError::ReservedName)
    }

    pub fn default_for(SessionId(number): SessionId) -> Self {
        Self(format!("{DEFAULT_PREFIX}{number}").into())
    }

    /// The session whose default name this would be.
    pub fn default_of(&self) -> Option<SessionId> {
        self.key().strip_prefix(DEFAULT_PREFIX)?.parse().ok().map(SessionId)
    }

    pub fn is_chosen(&self) -> bool {
        self.default_of().is_none()
    }

    /// What is compared: case does not matter.
    pub fn key(&self) -> String {
        self.0.to_ascii_lowercase()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn player(&self) -> Player {
        Player::Named(self.0.clone())
    }
}
