//! A place at a table, as a player or as a watcher.
//!
//! The lobby owns the game. The session replays its moves on a copy of the game's state.

use std::mem;

use super::context::{Context, CurrentGame, Transition};
use crate::game::{Outcome, Reason};
use crate::lobby::{LobbyReply, News, Opponent, Place, Presence};
use crate::message::{Aside, Event, Question, Refusal, TableEvent, Wait};

pub struct Seat {
    place: Place,
}

impl Seat {
    /// The lobby has just replied to `host`, `join` or `watch`.
    pub fn take(reply: LobbyReply, cx: &mut Context) -> Option<Self> {
        let place = reply.place;
        show(reply, cx);
        place.map(|place| Self { place })
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// What is asked while no game is on.
    pub fn question(&self) -> Question {
        match self.place {
            Place::Finished { said_yes: false } => Question::Again,
            Place::Finished { said_yes: true } => Question::Wait(Wait::Rematch),
            Place::Hosting => Question::Wait(Wait::Opponent),
            Place::Playing { .. } | Place::Watching { .. } => Question::Wait(Wait::Game),
        }
    }

    pub fn rematch(&mut self, cx: &mut Context) -> Result<Transition, Refusal> {
        if !cx.is_bot && cx.opponent.is_some_and(|other| other.presence != Presence::Here) {
            return Err(Refusal::NoRematchWhileAway);
        }
        self.place = Place::Finished { said_yes: true };
        Ok(self.apply(cx.member()?.rematch(cx.now), cx))
    }

    pub fn apply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        let (place, has_news) = (reply.place, !reply.news.is_empty());
        show(reply, cx);
        match place.or_else(|| self.place_at_closed_table(has_news, cx)) {
            Some(place) => self.place = place,
            None => return Transition::Leave,
        }
        Transition::Stay
    }

    fn place_at_closed_table(&self, has_news: bool, cx: &mut Context) -> Option<Place> {
        let last = cx.game.as_ref().and_then(|game| game.state().outcome());
        let was_abandoned = has_news
            && last.is_some_and(|end| matches!(end.reason, Reason::Left | Reason::Shutdown));
        match self.place {
            // There is more of the last game to show.
            Place::Watching { .. } if cx.live_game().is_some() => Some(self.place),
            Place::Watching { is_arena: true } => {
                cx.say(TableEvent::PairingOver);
                None
            }
            _ if was_abandoned => None,
            // Nobody gets a line that they did not ask for, so this waits for their answer.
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
        show(member.leave(reason, cx.now), cx);
    }
    stop_watching(reason, cx);
}

/// Every game that a watcher was shown has an end, even if they do not stay for it.
pub fn stop_watching(reason: Reason, cx: &mut Context) {
    let is_watched =
        |game: &mut CurrentGame| game.side().is_none() && game.state().outcome().is_none();
    if let Some(mut game) = cx.game.take_if(is_watched) {
        cx.say(game.end(Outcome { winner: None, reason }).0);
    }
}

pub fn show(LobbyReply { news, log, opponent, deadline, arena, .. }: LobbyReply, cx: &mut Context) {
    cx.out.log.extend(log);
    cx.deadline = deadline;
    let has_news = !news.is_empty();
    news.into_iter().for_each(|news| replay(news, cx));
    if let Some(game) = cx.live_game().filter(|_| has_news) {
        cx.say(Event::Board(game.state().position().clone()));
    }
    // In the arena the clock ends the game sooner.
    show_presence(opponent, arena.is_none() && cx.live_game().is_some(), cx);
}

/// Says so if the opponent has gone away or come back.
fn show_presence(opponent: Option<Opponent>, may_be_claimed: bool, cx: &mut Context) {
    let before = mem::replace(&mut cx.opponent, opponent).map_or(Presence::Here, |it| it.presence);
    if let Some(Opponent { presence, .. }) = opponent
        && presence != before
        && let Some(game) = &cx.game
        && let Some(side) = game.side()
    {
        let player = game.state().players()[!side].clone();
        cx.mention(match presence {
            Presence::Here => Aside::Back(player),
            away => Aside::Away(player, away.claim_in(cx.now).filter(|_| may_be_claimed)),
        });
    }
}

fn replay(news: News, cx: &mut Context) {
    match (news, &mut cx.game) {
        (News::Began(game, side, clock), _) => {
            // In the arena, the player's own game takes over from one that they watch.
            stop_watching(Reason::Left, cx);
            let start = game.start().clone();
            cx.opponent = None;
            cx.game = Some(CurrentGame::Table { state: *game.clone(), side, record: None });
            cx.say(TableEvent::Seated { game, side, clock });
            cx.out.events.extend([Event::Intro(start.clone()), Event::Began(start)]);
        }
        (News::Moved(play), Some(CurrentGame::Table { state, side, .. })) => {
            cx.out.events.push(Event::Round(state.play_unchecked(play), *side));
        }
        (News::Ended(game, outcome), Some(current)) => {
            // Whoever ended the game has logged that.
            cx.out.events.push(current.end(outcome).0);
            if let CurrentGame::Table { record, .. } = current {
                *record = Some(game);
            }
        }
        (News::Moved(_) | News::Ended(..), _) => debug_assert!(false, "a game begins first"),
    }
}
