//! Games between classmates. The lobby owns the game, and the session replays it on a copy.

use std::time::Instant;

use super::{Mode, Obeyed, Session, Sitting};
use crate::game::{Game, Outcome, Reason, Setup};
use crate::lobby::{LobbyError, Member, Name, News, Place, Update};
use crate::message::{Event, Refusal, TableEvent};

impl Session {
    pub(super) fn member(&self) -> Result<&Member, Refusal> {
        self.member.as_ref().ok_or(Refusal::Offline)
    }

    pub(super) fn name(&mut self, name: Option<Name>) -> Obeyed {
        let member = self.member()?;
        name.map(|name| member.rename(name)).transpose()?;
        self.tell(Event::Table(TableEvent::Named(member.name())))
    }

    pub(super) fn who(&mut self) -> Obeyed {
        self.tell(Event::Table(TableEvent::Listing(self.member()?.who())))
    }

    pub(super) fn host(&mut self, setup: Option<Setup>, kept_for: Option<Name>) -> Obeyed {
        self.check_not_playing_classmate()?;
        let setup = setup.unwrap_or_else(|| self.defaults.game.clone());
        let start = setup.start(&mut self.dice).playable()?;
        let member = self.member()?;
        let (update, host) =
            (member.host(start.clone(), setup.side, kept_for.clone())?, member.name());
        self.sit_down(update);
        self.tell(Event::Table(TableEvent::Opened { host, kept_for, start }))
    }

    pub(super) fn join(&mut self, host: Option<&Name>) -> Obeyed {
        let update = self.member()?.join(host, self.now)?;
        self.sit_down(update);
        Ok(())
    }

    pub(super) fn watch(&mut self, player: &Name) -> Obeyed {
        let update = self.member()?.watch(player)?;
        self.sit_down(update);
        Ok(())
    }

    pub(super) fn leave(&mut self) -> Obeyed {
        match self.mode {
            Mode::Table(_) => {
                self.leave_table(Reason::Left);
                self.say(Event::Table(TableEvent::Left));
            }
            Mode::Lesson(_) => self.switch_to(Mode::Free),
            _ => return Err(Refusal::NotAtTable),
        }
        Ok(())
    }

    /// The lobby has already taken the player from any other table.
    fn sit_down(&mut self, update: Update) {
        self.wind_up();
        self.hear(update);
    }

    pub(super) fn leave_table(&mut self, reason: Reason) {
        if let (Mode::Table(_), Some(member)) = (&self.mode, &self.member) {
            let update = member.leave(reason);
            self.mode = Mode::Free;
            self.hear(update);
            self.stop_watching(reason);
        }
    }

    /// Every game that a watcher was shown has an end, even if they do not stay for it.
    pub(super) fn stop_watching(&mut self, reason: Reason) {
        if self.live().is_some_and(|sitting| sitting.side.is_none()) {
            self.show_end(Outcome { winner: None, reason });
            self.sitting = None;
        }
    }

    pub(super) fn check_not_playing_classmate(&self) -> Obeyed {
        if matches!(self.mode, Mode::Table(Place::Playing { .. })) {
            Err(LobbyError::InGame.into())
        } else {
            Ok(())
        }
    }

    pub(super) fn rematch(&mut self) -> Obeyed {
        self.mode = Mode::Table(Place::Finished { said_yes: true });
        self.ask_lobby(Member::rematch)
    }

    /// Acts at the player's table, if they are at one, and shows what came of it.
    pub(super) fn ask_lobby(&mut self, act: impl FnOnce(&Member, Instant) -> Update) -> Obeyed {
        if let (Mode::Table(_), Some(member)) = (&self.mode, &self.member) {
            self.hear(act(member, self.now));
        }
        Ok(())
    }

    fn hear(&mut self, Update { news, place, log }: Update) {
        self.out.log.extend(log);
        let has_news = !news.is_empty();
        news.into_iter().for_each(|news| self.show(news));
        if let Some(sitting) = self.live().filter(|_| has_news) {
            self.say(Event::Board(sitting.game.position().clone()));
        }
        self.mode = match place {
            Some(place) => Mode::Table(place),
            None => self.after_table_closed(has_news),
        };
    }

    fn show(&mut self, news: News) {
        match (news, &mut self.sitting) {
            (News::Began(game, side, clock), _) => {
                let start = game.start().clone();
                self.sitting = Some(Sitting { game: Game::replaying(&game), side });
                self.say(Event::Table(TableEvent::Seated { game, side, clock }));
                self.out.events.extend([Event::Intro(start.clone()), Event::Began(start)]);
            }
            (News::Moved(play), Some(Sitting { game, side })) => {
                self.out.events.push(Event::Round(game.play_unchecked(play), *side))
            }
            (News::Moved(_), None) => {}
            (News::Ended(game), _) => drop(game.outcome().and_then(|end| self.show_end(end))),
        }
    }

    fn after_table_closed(&mut self, has_news: bool) -> Mode {
        let Mode::Table(place) = self.mode else { return Mode::Free };
        let last = self.sitting.as_ref().and_then(|sitting| sitting.game.outcome());
        let was_walkover = has_news
            && last.is_some_and(|end| matches!(end.reason, Reason::Left | Reason::Shutdown));
        match place {
            // There is more of the last game to show.
            Place::Watching if self.live().is_some() => Mode::Table(place),
            _ if was_walkover => Mode::Free,
            // Nobody gets a line that they did not ask for, so this waits for their answer.
            Place::Playing { .. } | Place::Finished { said_yes: false } => {
                Mode::Table(Place::Finished { said_yes: false })
            }
            Place::Hosting | Place::Watching | Place::Finished { said_yes: true } => {
                self.say(Event::Table(TableEvent::Closed));
                Mode::Free
            }
        }
    }
}
