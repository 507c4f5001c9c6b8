//! Follows one game with a pile of its own, and compares each turn with the rules.

use super::fault::{Doubt, Fault, Illegal};
use super::record::{Ending, Record};
use super::round::Round;
use crate::check::read::{Fact, Player, Reading, Wording, is_refusal, offers_game};
use crate::check::run::Stop;
use crate::check::transcript::{Turn, Typed};
use crate::check::verdict::Check;

#[derive(Clone)]
pub struct Referee<'a> {
    wording: &'a Wording,
    /// None once the game is over, or can no longer be followed.
    pub pile: Option<i64>,
    /// The program has shown a pile that is not ours, so it may be playing another game by now.
    has_diverged: bool,
    pub record: Record,
}

impl<'a> Referee<'a> {
    pub fn new(wording: &'a Wording) -> Self {
        Self { wording, pile: None, has_diverged: false, record: Record::default() }
    }

    pub fn follow(&mut self, turn: &Turn) {
        self.record.transcript.turns.push(turn.clone());
        let reading = self.wording.read(&turn.text);
        self.pile = match (turn.typed, self.pile) {
            _ if turn.stop == Stop::TimedOut => self.doubt(Doubt::TimedOut),
            (Typed::Start(sticks), _) => self.start(sticks, &reading, turn.stop),
            (Typed::Move(typed), Some(pile)) => {
                self.record.moves.push((pile, typed));
                if is_legal(pile, typed) {
                    self.legal(Round::new(pile, typed, &reading, self.wording), turn.stop)
                } else {
                    self.illegal(Illegal { typed, pile }, &reading, turn.stop)
                }
            }
            _ => reading.piles().last().or(self.wording.fixed_pile),
        }
        .filter(|&pile| pile > 0 && turn.stop == Stop::Waiting);
    }

    fn start(&mut self, typed: i64, reading: &Reading, stop: Stop) -> Option<i64> {
        if stop != Stop::Waiting {
            return None;
        }
        let take =
            reading.takes(Player::Computer).last().filter(|_| !self.wording.shows_current_pile);
        let shown = take.map(|taken| typed - taken).or(reading.piles().last()).unwrap_or(typed);
        match typed - shown {
            0 => {}
            1 | 2 => self.accuse(Fault::ComputerBegins),
            _ => return self.end_with(Fault::WrongStart { typed, shown }),
        }
        Some(shown)
    }

    /// A refusal is judged by its effect, since it may be a message, the prompt again, or silence.
    fn illegal(&mut self, illegal: Illegal, reading: &Reading, stop: Stop) -> Option<i64> {
        let Illegal { typed, pile } = illegal;
        let is_played = |&shown: &i64| typed != 0 && shown == pile - typed;
        // A refusal may repeat the number, or give a rule such as "take 1 with 1 left".
        let piles = reading.0.iter().flat_map(|line| {
            line.piles().filter(|shown| {
                !line.is_new || *shown == pile || is_played(shown) && !is_refusal(&line.words)
            })
        });
        let piles = Vec::from_iter(piles.filter(|&shown| shown != typed));
        let is_unchanged = !piles.is_empty() && piles.iter().all(|&shown| shown == pile);
        let has_gone_on = piles.last().is_some_and(|shown| is_played(shown) || *shown < pile)
            || reading.takes(Player::Computer).next().is_some() && !is_unchanged;
        let is_repeated =
            reading.takes(Player::Person).next() == Some(typed) && !reading.has_refusal();
        let is_over = stop == Stop::Ended
            || reading.has_result() && self.offers_game(reading) && !self.asks_for_move(reading);
        let fault = match stop {
            Stop::Crashed | Stop::Looping | Stop::Flooding => Fault::Breaks(illegal.check(), stop),
            _ if !has_gone_on && !is_over => {
                self.record.refused.push(illegal);
                return Some(pile);
            }
            _ if is_repeated || piles.iter().any(|&shown| shown < 0 || shown > pile) => {
                Fault::AcceptsIllegal(illegal)
            }
            _ if is_over => Fault::EndsAtIllegal(illegal),
            _ => Fault::LosesTurn(illegal),
        };
        self.end_with(fault)
    }

    fn legal(&mut self, round: Round, stop: Stop) -> Option<i64> {
        let Round { pile, typed, between, reading, .. } = round;
        if matches!(stop, Stop::Crashed | Stop::Looping | Stop::Flooding) {
            if reading.has_result() && round.reply.unwrap_or(0) == between {
                self.name_winner(
                    if between == 0 { Player::Person } else { Player::Computer },
                    reading,
                );
            }
            return self.end_with(Fault::Breaks(Check::Ends, stop));
        }
        let is_over = stop == Stop::Ended
            || self.offers_game(reading)
                && (reading.has_result() || round.reply.is_none() && !self.asks_for_move(reading));
        if !is_over && round.is_unplayed() {
            let is_readable = self.wording.shows_piles || self.wording.shows_computer_takes;
            let is_sure = is_readable && reading.unread().all(|line| is_refusal(&line.words));
            return if is_sure {
                self.end_with(Fault::RefusesLegal { typed, pile })
            } else {
                self.doubt(Doubt::Moves)
            };
        }
        if let Some(played) = round.other_move() {
            return self.end_with(Fault::PlaysOther { typed, played });
        }
        if is_over && round.plays_last_stick_for_person() {
            return self.doubt(Doubt::MovesForPerson);
        }
        self.record.played.push(typed);
        if between == 0 {
            match round.reply {
                Some(_) => self.accuse(Fault::MovesAtZero),
                None => self.add_up(&round, 0),
            }
            self.name_winner(Player::Person, reading);
            return self.stop(reading, stop);
        }

        let taken = self.computer_move(&round, is_over)?;
        self.add_up(&round, taken);
        match between - taken {
            0 => {
                self.name_winner(Player::Computer, reading);
                self.stop(reading, stop)
            }
            ..0 => self.stop(reading, stop),
            pile if is_over => self.end_with(Fault::EndsEarly { pile }),
            pile => Some(pile),
        }
    }

    /// How many sticks the computer took, if the game can be followed further.
    fn computer_move(&mut self, round: &Round, is_over: bool) -> Option<i64> {
        let (pile, reading) = (round.between, round.reading);
        if let Some(taken) = round.two_replies() {
            self.accuse(Fault::MovesTwice);
            return Some(taken);
        }
        let is_all_read = self.wording.shows_computer_takes && reading.unread().next().is_none();
        let may_have_won = match reading.says(Fact::Wins(Player::Person)) {
            true => !self.wording.shows_computer_takes,
            false => reading.has_result() || !is_all_read,
        };
        let is_pile_same = self.wording.shows_current_pile && reading.piles().last() == Some(pile);
        let taken = match round.reply {
            Some(taken) => taken,
            // Some programs do not show the move that ends the game.
            None if is_over && pile <= 2 && may_have_won => pile,
            None if is_over => return self.end_with(Fault::EndsEarly { pile }),
            None if is_all_read || is_pile_same && self.asks_for_move(reading) => {
                self.accuse(Fault::SkipsTurn { pile });
                return Some(0);
            }
            None => return self.doubt(Doubt::Moves),
        };
        if !is_legal(pile, taken) {
            self.accuse(Fault::IllegalTake { taken, pile });
        }
        self.record.replies.push((pile, taken));
        Some(taken)
    }

    fn add_up(&mut self, round: &Round, taken: i64) {
        if let Some(fault) = round.miscount(taken) {
            self.accuse(fault);
            self.has_diverged |= round.lowest_pile() != Some(round.between - taken);
        }
    }

    fn name_winner(&mut self, winner: Player, reading: &Reading) {
        if self.has_diverged && !reading.has_result() {
            return;
        }
        let says = |player| reading.says(Fact::Wins(player));
        match (says(winner), says(!winner)) {
            (true, true) => self.accuse(Fault::TwoWinners(winner)),
            (false, true) => self.accuse(Fault::WrongWinner(winner)),
            _ => {}
        }
        let is_named = reading.has_result() || reading.says(Fact::TakesLast(winner));
        let unread = reading.unread().map(|line| line.text.clone()).collect();
        self.record.ending = Some(Ending { winner, is_named, unread });
    }

    fn stop(&mut self, reading: &Reading, stop: Stop) -> Option<i64> {
        self.record.has_stopped = stop == Stop::Ended || self.offers_game(reading);
        match self.record.has_stopped {
            true => None,
            false if self.asks_for_move(reading) => self.end_with(Fault::PlaysOn),
            false => self.doubt(Doubt::Question),
        }
    }

    fn asks_for_move(&self, reading: &Reading) -> bool {
        reading.0.last().is_some_and(|line| self.wording.move_prompts.contains(&line.shape))
    }

    fn offers_game(&self, reading: &Reading) -> bool {
        let mut questions = reading.new_lines().filter(|line| offers_game(&line.words));
        let last = reading.0.last().filter(|line| self.wording.start_prompts.contains(&line.shape));
        questions.next().or(last).is_some()
    }

    fn accuse(&mut self, mut fault: Fault) {
        let Record { moves, refused, faults, transcript, .. } = &mut self.record;
        if self.has_diverged && fault.check() != Check::Winner {
            return;
        }
        if let (Some(&illegal), Some(&(pile, typed))) = (refused.last(), moves.last())
            && is_legal(pile, typed)
        {
            fault = Fault::AfterRefusal(illegal, fault.into());
        }
        faults.push((fault, transcript.turns.len()));
    }

    fn end_with(&mut self, fault: Fault) -> Option<i64> {
        self.accuse(fault);
        None
    }

    fn doubt(&mut self, doubt: Doubt) -> Option<i64> {
        self.record.doubt = Some(doubt);
        None
    }
}

fn is_legal(pile: i64, sticks: i64) -> bool {
    (1..=pile.min(2)).contains(&sticks)
}
