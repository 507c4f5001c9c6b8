//! A teacher's commands.

use std::time::Duration;

use rand::RngExt;

use super::Session;
use crate::course::Bookmark;
use crate::message::{Refusal, TeacherCommand, TeacherEvent};

/// How long an arena lasts if the teacher gives no length.
const DEFAULT_ARENA_LENGTH: Duration = Duration::from_secs(10 * 60);

impl Session {
    /// Carries out a teacher's command, or refuses anybody who is no teacher.
    pub(super) fn obey_teacher(&mut self, command: TeacherCommand) -> Result<(), Refusal> {
        let cx = &mut self.cx;
        // Only a new arena needs the seed, but it cannot be drawn while `teacher` borrows `cx`.
        let arena_seed = cx.unseeded_dice.random();
        let now = cx.now;
        let teacher = cx.teacher()?;

        let event = match command {
            TeacherCommand::Class => TeacherEvent::Class(teacher.class(now)),
            TeacherCommand::Steps => TeacherEvent::Steps(teacher.steps()),
            TeacherCommand::Board(at) => return self.play_commonest_mistake(at),
            TeacherCommand::Answers => TeacherEvent::Written(teacher.written_answers()),
            TeacherCommand::Show(numbers) => {
                teacher.show_answers(&numbers)?;
                TeacherEvent::Shown(numbers.len())
            }
            TeacherCommand::Coach(is_on) => {
                teacher.set_coach(is_on);
                cx.is_coach_off = !is_on;
                TeacherEvent::Coach(is_on)
            }
            TeacherCommand::Kick(who) => {
                let (barred, log) = teacher.kick(&who, now)?;
                cx.out.log.extend(log);
                TeacherEvent::Kicked(who, barred)
            }
            TeacherCommand::Bar(name) => {
                let new_name = teacher.bar(&name)?;
                TeacherEvent::Barred(name, new_name)
            }
            TeacherCommand::StartArena { game, length } => {
                let setup = game.unwrap_or_else(|| cx.defaults.game.clone());
                let title = setup.variant.title;
                let length = length.unwrap_or(DEFAULT_ARENA_LENGTH);
                setup.check_playable(&mut cx.dice.clone())?;
                teacher.start_arena(setup, length, arena_seed, now)?;
                TeacherEvent::ArenaStarted { title, length }
            }
            TeacherCommand::StopArena { may_cancel } => {
                let (has_cancelled_games, log) = teacher.stop_arena(may_cancel, now)?;
                cx.out.log.extend(log);
                TeacherEvent::ArenaStopped { has_cancelled_games }
            }
        };
        cx.say(event);
        Ok(())
    }

    /// Starts a game for two at this screen, from the position of the class's commonest wrong
    /// answer at this step.
    fn play_commonest_mistake(&mut self, at: Bookmark) -> Result<(), Refusal> {
        let steps = self.cx.teacher()?.steps();
        let step = steps.into_iter().find(|step| step.at == at);
        let (answer, _) = step.and_then(|step| step.commonest).ok_or(Refusal::NoWrongAnswer)?;

        let start = answer.position().clone();
        let setup = start.notation().parse()?;
        self.start_together(Some(setup), Some(start))
    }
}
