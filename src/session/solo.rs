//! Games against the computer.

use super::{Mode, Obeyed, Session, Sitting};
use crate::game::{
    Game, Level, LogEntry, Move, Outcome, Player, Position, Reason, Rules, Setup, Side,
};
use crate::message::{Event, Refusal};

impl Session {
    pub(super) fn arrive(&mut self) -> Obeyed {
        self.start(self.defaults.game.clone(), |position| {
            vec![Event::Intro(position), Event::Welcome]
        })
    }

    pub(super) fn play(&mut self, setup: Setup) -> Obeyed {
        self.start(setup, |position| vec![Event::Intro(position)])
    }

    pub(super) fn play_again(&mut self) -> Obeyed {
        let Mode::Solo(setup) = &self.mode else { return Ok(()) };
        self.start(setup.clone(), |_| Vec::new())
    }

    fn start(&mut self, setup: Setup, preface: fn(Position) -> Vec<Event>) -> Obeyed {
        let start = setup.start(&mut self.dice);
        if setup.asks_for_sticks() && !self.is_bot {
            self.switch_to(Mode::Sticks(setup));
            self.out.events.extend(preface(start));
        } else {
            let (start, side) = (start.playable()?, setup.side);
            self.switch_to(Mode::Solo(setup));
            self.out.events.extend(preface(start.clone()));
            self.begin_solo(start, side);
        }
        Ok(())
    }

    pub(super) fn choose_sticks(&mut self, sticks: u64) -> Obeyed {
        let Mode::Sticks(setup) = &self.mode else { return Ok(()) };
        let least =
            if let Rules::TakeAway { takes, .. } = &setup.rules { takes.smallest() } else { 1 };
        let start = setup.at(&[sticks]).playable().map_err(|_| Refusal::Sticks { least })?;
        let side = setup.side;
        self.mode = Mode::Solo(setup.clone());
        self.begin_solo(start, side);
        Ok(())
    }

    pub(super) fn set_level(&mut self, level: Option<Level>) -> Obeyed {
        self.level = level.unwrap_or(self.level);
        self.tell(Event::Level(self.level))
    }

    pub(super) fn begin_solo(&mut self, start: Position, side: Side) {
        self.say(Event::Began(start.clone()));
        let game = Game::new(start, side.arrange(Player::Human, Player::Computer));
        self.sitting = Some(Sitting { game, side: Some(side) });
        self.carry_on(None);
    }

    /// Plays the player's move, if any, and goes on until it is their turn again or the game is
    /// over.
    pub(super) fn carry_on(&mut self, mut own_move: Option<Move>) {
        let Some(Sitting { game, side }) = &mut self.sitting else { return };
        let (level, dice) = match self.mode {
            Mode::Lesson(_) => (Level::Perfect, &mut self.fresh_dice),
            _ => (self.level, &mut self.dice),
        };
        while let Some(play) = if *side == Some(game.mover()) {
            own_move.take()
        } else {
            level.choose(game.position(), dice)
        } {
            let round = game.play_unchecked(play);
            self.out.log.push(LogEntry::Move { id: game.id(), round: round.clone() });
            self.out.events.push(Event::Round(round, *side));
        }
        let verdict = game.verdict();
        if verdict.is_none() || game.moves().is_empty() {
            self.out.events.push(Event::Board(game.position().clone()));
        }
        if let Some(outcome) = verdict {
            self.finish_solo(outcome);
        }
    }

    pub(super) fn finish_solo(&mut self, outcome: Outcome) {
        self.end_solo(outcome);
        let Some(Sitting { game, side: Some(side) }) = &self.sitting else { return };
        let won = outcome.winner == Some(*side);
        let was_winnable = !won && game.first_mistake(*side).is_some();
        if was_winnable && !matches!(&self.mode, Mode::Lesson(lesson) if lesson.is_practising()) {
            self.say(Event::Winnable);
        }
        self.lesson_game_ended(won, was_winnable);
    }

    pub(super) fn end_solo(&mut self, outcome: Outcome) {
        let entry = self.show_end(outcome);
        self.out.log.extend(entry);
    }

    /// Resigns a game that is on, without the fuss of a result.
    pub(super) fn give_up_solo(&mut self) {
        if let Some(Sitting { game, side: Some(side) }) = &mut self.sitting
            && game.outcome().is_none()
        {
            self.out.log.push(game.end(Outcome::forfeit(*side, Reason::Resigned)));
            self.say(Event::GaveUp);
        }
    }
}
