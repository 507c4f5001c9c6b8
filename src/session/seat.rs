//! A place at a table, as a player or as a watcher.
//!
//! The lobby owns the game. The session replays its moves on a copy of the game's state.

use super::context::Context;
use super::current_game::CurrentGame;
use super::mode::Transition;
use crate::game::{Outcome, Reason};
use crate::lobby::{LobbyReply, News, Opponent, Place, Presence};
use crate::message::{Aside, Event, Question, Refusal, TableEvent, Wait};

/// The player's place at a table, as the lobby last said.
pub struct Seat {
    place: Place,
}

impl Seat {
    /// Shows the lobby's reply to `host`, `join` or `watch`, and takes the place that it gives, if
    /// any.
    pub fn take(reply: LobbyReply, cx: &mut Context) -> Option<Self> {
        let place = reply.place;
        show_lobby_reply(reply, cx);
        place.map(|place| Self { place })
    }

    /// Returns whether the player hosts, plays, has finished or watches.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Returns what is asked, or waited for, while no game is on.
    pub fn question(&self) -> Question {
        match self.place {
            Place::Finished { said_yes: false } => Question::Again,
            Place::Finished { said_yes: true } => Question::Wait(Wait::Rematch),
            Place::Hosting => Question::Wait(Wait::Opponent),
            Place::Playing { .. } | Place::Watching { .. } => Question::Wait(Wait::Game),
        }
    }

    /// Says yes to another game. A person is refused while their opponent is away.
    pub fn rematch(&mut self, cx: &mut Context) -> Result<Transition, Refusal> {
        if !cx.is_bot && cx.opponent.is_some_and(|other| other.presence != Presence::Here) {
            return Err(Refusal::NoRematchWhileAway);
        }
        self.place = Place::Finished { said_yes: true };
        let reply = cx.member()?.rematch(cx.now);
        Ok(self.apply_lobby_reply(reply, cx))
    }

    /// Shows what has happened at the table, and leaves the mode once the player has no place.
    pub fn apply_lobby_reply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        let place = reply.place;
        let has_news = !reply.news.is_empty();
        show_lobby_reply(reply, cx);

        let Some(place) = place.or_else(|| self.handle_closed_table(has_news, cx)) else {
            return Transition::Leave;
        };
        self.place = place;
        Transition::Stay
    }

    /// Returns the place that the player keeps for now, although the lobby has closed their table.
    /// If they keep none, this tells them why, unless the game's end has just said so.
    fn handle_closed_table(&self, has_news: bool, cx: &mut Context) -> Option<Place> {
        let outcome = cx.game.as_ref().and_then(|game| game.state().outcome());
        let was_abandoned = has_news
            && outcome.is_some_and(|end| matches!(end.reason, Reason::Left | Reason::Shutdown));
        match self.place {
            // There is more of the last game to show.
            Place::Watching { .. } if cx.live_game().is_some() => Some(self.place),
            Place::Watching { is_arena: true } => {
                cx.say(TableEvent::PairingOver);
                None
            }
            _ if was_abandoned => None,
            // The player is asked "again?", and hears of the closed table only if they say yes.
            // Nobody gets a line that they did not ask for.
            Place::Playing { .. } | Place::Finished { said_yes: false } => {
                Some(Place::Finished { said_yes: false })
            }
            Place::Hosting | Place::Watching { .. } | Place::Finished { said_yes: true } => {
                cx.say(TableEvent::Closed);
                None
            }
        }
    }
}

/// Leaves a table or the arena, or stops watching.
pub fn leave(reason: Reason, cx: &mut Context) {
    if let Some(member) = &cx.member {
        let reply = member.leave(reason, cx.now);
        show_lobby_reply(reply, cx);
    }
    end_watched_game(reason, cx);
}

/// Ends and forgets a game that the player is watching, on their screen only. So every game that a
/// watcher was shown has an end, even if they do not stay for it.
pub fn end_watched_game(reason: Reason, cx: &mut Context) {
    if let Some(mut game) = cx.game.take_if(|game| game.side().is_none() && !game.is_over()) {
        cx.say(game.end(Outcome { winner: None, reason }).event);
    }
}

/// Tells the player the news in a reply of the lobby's, and passes on what it has for the log.
pub fn show_lobby_reply(reply: LobbyReply, cx: &mut Context) {
    let LobbyReply { news, log, opponent, deadline, arena, .. } = reply;
    cx.out.log.extend(log);
    cx.deadline = deadline;

    let has_news = !news.is_empty();
    for item in news {
        replay(item, cx);
    }
    if has_news && let Some(game) = cx.live_game() {
        cx.say(Event::Board(game.state().position().clone()));
    }

    // No win is claimed in the arena, where the clock ends the game sooner.
    let may_claim_win = arena.is_none() && cx.live_game().is_some();
    update_opponent(opponent, may_claim_win, cx);
}

/// Records what the lobby says of the opponent, and says so if they have gone away or come back.
fn update_opponent(opponent: Option<Opponent>, may_claim_win: bool, cx: &mut Context) {
    let presence_before = cx.opponent.map_or(Presence::Here, |before| before.presence);
    cx.opponent = opponent;

    if let Some(Opponent { presence, .. }) = opponent
        && presence != presence_before
        && let Some(game) = &cx.game
        && let Some(side) = game.side()
    {
        let player = game.state().players()[!side].clone();
        if presence == Presence::Here {
            cx.mention(Aside::Back(player));
        } else {
            let claim_in = if may_claim_win { presence.claim_in(cx.now) } else { None };
            cx.mention(Aside::Away(player, claim_in));
        }
    }
}

/// Applies one piece of news to the session's copy of the game, and tells the player.
fn replay(news: News, cx: &mut Context) {
    match (news, &mut cx.game) {
        (News::Began(game, side, clock), _) => {
            // In the arena, the player's own game takes over from one that they watch.
            end_watched_game(Reason::Left, cx);
            let start = game.start().clone();
            cx.opponent = None;
            cx.game = Some(CurrentGame::Table { state: *game.clone(), side, record: None });
            cx.say(TableEvent::Seated { game, side, clock });
            cx.say(Event::Intro(start.clone()));
            cx.say(Event::Began(start));
        }
        (News::Moved(play), Some(CurrentGame::Table { state, side, .. })) => {
            let event = Event::Round(state.play_unchecked(play), *side);
            cx.say(event);
        }
        (News::Ended(game, outcome), Some(current)) => {
            // The log entry is not used, as whoever ended the game has logged that.
            let event = current.end(outcome).event;
            if let CurrentGame::Table { record, .. } = current {
                *record = Some(game);
            }
            cx.say(event);
        }
        (News::Moved(_) | News::Ended(..), _) => debug_assert!(false, "a game begins first"),
    }
}
