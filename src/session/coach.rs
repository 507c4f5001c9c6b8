//! Hints, reviews and second chances.

use super::Output;
use super::context::{Context, CurrentGame};
use crate::game::{Game, Position, Reason, Side};
use crate::message::{Event, Refusal};

/// The position of the last hint, and how many hints it has had before.
#[derive(Default)]
pub struct Hints(Option<Box<(Position, u8)>>);

impl Hints {
    pub fn next(&mut self, position: Position) -> Event {
        let step = match self.0.as_deref() {
            Some((hinted, step)) if *hinted == position => (step + 1).min(2),
            _ => 0,
        };
        self.0 = Some(Box::new((position.clone(), step)));
        Event::Hint { position, step }
    }
}

pub fn review(cx: &Context) -> Result<Event, Refusal> {
    let current = cx.game.as_ref().ok_or(Refusal::NothingToReview)?;
    let game = current.finished().ok_or(Refusal::NothingToReview)?;
    Ok(Event::Review(game.review(), current.side()))
}

/// Takes back the last move that was made at this screen, and any reply of the computer's.
///
/// Where two share the screen, a resignation counts as a move, as the one before is the other's.
pub fn undo(cx: &mut Context) -> Result<(), Refusal> {
    if let Some(CurrentGame::Together(game)) = &mut cx.game
        && game.outcome().is_some_and(|outcome| outcome.reason == Reason::Resigned)
    {
        go_back(game, game.round(), &mut cx.out);
        return Ok(());
    }
    let (game, is_own) = own_game(&mut cx.game, Refusal::NothingToUndo)?;
    let last_own = (0..game.round()).rfind(is_own);
    go_back(game, last_own.ok_or(Refusal::NothingToUndo)?, &mut cx.out);
    Ok(())
}

pub fn retry(round: Option<usize>, cx: &mut Context) -> Result<(), Refusal> {
    let (game, is_own) = own_game(&mut cx.game, Refusal::NothingToRetry)?;
    let is_meant = |mistaken: &usize| is_own(mistaken) && round.is_none_or(|it| it == *mistaken);
    let none = round.map_or(Refusal::NothingToRetry, |_| Refusal::NoMistakeThere);
    let round = game.mistaken_rounds().find(is_meant).ok_or(none)?;
    super::computer::give_up(cx);
    let (game, _) = own_game(&mut cx.game, Refusal::NothingToRetry)?;
    go_back(game, round, &mut cx.out);
    Ok(())
}

/// With a test for the rounds that are played at this screen. A game at a table cannot be changed.
fn own_game(
    game: &mut Option<CurrentGame>,
    if_none: Refusal,
) -> Result<(&mut Game, impl Fn(&usize) -> bool + use<>), Refusal> {
    let (game, side) = match game.as_mut().ok_or(if_none)? {
        CurrentGame::Computer { game, side } => (game, Some(*side)),
        CurrentGame::Together(game) => (game, None),
        CurrentGame::Table { .. } => return Err(Refusal::NoGoingBack),
    };
    Ok((game, move |&round: &usize| side.is_none_or(|side| side == Side::in_round(round))))
}

fn go_back(game: &mut Game, round: usize, out: &mut Output) {
    let is_new = game.outcome().is_some();
    *game = game.before_round(round);
    out.events.extend(is_new.then(|| Event::Began(game.position().clone())));
    out.events.extend([Event::WentBack { round }, Event::Board(game.position().clone())]);
}
