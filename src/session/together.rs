//! Two people at one screen, who take turns.

use super::context::{Context, CurrentGame};
use crate::game::{
    BySide, Game, LogEntry, Move, Outcome, Player, Position, Reason, Setup, SharedName, Side,
};
use crate::message::{Event, Refusal};

pub struct Together {
    pub setup: Setup,
    /// The games that each side has won.
    pub wins: BySide<u32>,
}

impl Together {
    /// Changes nothing but the dice, so a refusal costs no game.
    pub fn next_start(setup: &Setup, cx: &mut Context) -> Result<Position, Refusal> {
        Ok(setup.start(&mut cx.dice).playable()?)
    }

    pub fn begin(&mut self, start: Position, cx: &mut Context) {
        let players = BySide(["red", "blue"].map(|name| Player::Named(SharedName::new(name))));
        cx.say(Event::Began(start.clone()));
        cx.game = Some(CurrentGame::Together(Game::new(start, players)));
        self.go_on(cx);
    }

    pub fn play(&mut self, play: Move, cx: &mut Context) {
        let Some(CurrentGame::Together(game)) = &mut cx.game else { return };
        let round = game.play_unchecked(play);
        cx.out.log.push(LogEntry::Move { id: game.id(), round: round.clone() });
        cx.say(Event::Round(round, None));
        self.go_on(cx);
    }

    /// Whoever is to move gives up.
    pub fn resign(&mut self, cx: &mut Context) {
        if let Some(mover) = cx.live_game().map(|game| game.state().mover()) {
            self.end(Outcome::forfeit(mover, Reason::Resigned), cx);
        }
    }

    /// The game that this side had won has been taken back.
    pub fn take_back_win(&mut self, winner: Side) {
        self.wins.0[winner as usize] -= 1;
    }

    fn go_on(&mut self, cx: &mut Context) {
        let Some(game) = cx.live_game().map(CurrentGame::state) else { return };
        match game.verdict() {
            Some(outcome) => self.end(outcome, cx),
            None => cx.say(Event::Board(game.position().clone())),
        }
    }

    fn end(&mut self, outcome: Outcome, cx: &mut Context) {
        let Some((event, entry)) = cx.game.as_mut().map(|game| game.end(outcome)) else { return };
        outcome.winner.iter().for_each(|&winner| self.wins.0[winner as usize] += 1);
        cx.out.log.push(entry);
        cx.out.events.extend([event, Event::Score(self.wins)]);
    }
}

/// A game that both walk away from is nobody's loss.
pub fn abandon(reason: Reason, cx: &mut Context) {
    if let Some(game) = cx.game.take_if(|game| game.state().outcome().is_none()).as_mut() {
        cx.out.log.push(game.end(Outcome { winner: None, reason }).1);
    }
}
