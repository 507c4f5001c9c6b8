//! A teacher's commands.

use std::time::Duration;

use rand::RngExt;

use super::Session;
use crate::message::{Refusal, TeacherCommand, TeacherEvent};

const ARENA_LENGTH: Duration = Duration::from_secs(10 * 60);

pub fn obey(command: TeacherCommand, session: &mut Session) -> Result<(), Refusal> {
    let cx = &mut session.cx;
    let (seed, now) = (cx.unseeded_dice.random(), cx.now);
    let teacher = cx.teacher()?;
    let (event, log) = match command {
        TeacherCommand::Class => (TeacherEvent::Class(teacher.class(now)), Vec::new()),
        TeacherCommand::Steps => (TeacherEvent::Steps(teacher.steps()), Vec::new()),
        TeacherCommand::Board(at) => {
            let commonest = teacher
                .steps()
                .into_iter()
                .find(|step| step.at == at)
                .and_then(|step| step.commonest);
            let (answer, _) = commonest.ok_or(Refusal::NoWrongAnswer)?;
            let start = answer.position().clone();
            return session.start_together(Some(start.notation().parse()?), Some(start));
        }
        TeacherCommand::Answers => (TeacherEvent::Written(teacher.written()), Vec::new()),
        TeacherCommand::Show(numbers) => {
            teacher.show_answers(&numbers)?;
            (TeacherEvent::Shown(numbers.len()), Vec::new())
        }
        TeacherCommand::Coach(is_on) => {
            teacher.set_coach(is_on);
            cx.is_coach_off = !is_on;
            (TeacherEvent::Coach(is_on), Vec::new())
        }
        TeacherCommand::Kick(who) => {
            let (barred, log) = teacher.kick(&who, now)?;
            (TeacherEvent::Kicked(who, barred), log)
        }
        TeacherCommand::Bar(name) => {
            let new = teacher.bar(&name)?;
            (TeacherEvent::Barred(name, new), Vec::new())
        }
        TeacherCommand::StartArena { game, length } => {
            let setup = game.unwrap_or_else(|| cx.defaults.game.clone());
            let (title, length) = (setup.variant.title, length.unwrap_or(ARENA_LENGTH));
            setup.check_playable(&mut cx.dice.clone())?;
            teacher.start_arena(setup, length, seed, now)?;
            (TeacherEvent::ArenaStarted { title, length }, Vec::new())
        }
        TeacherCommand::StopArena { may_cancel } => {
            let (has_cancelled_games, log) = teacher.stop_arena(may_cancel, now)?;
            (TeacherEvent::ArenaStopped { has_cancelled_games }, log)
        }
    };
    cx.out.log.extend(log);
    cx.say(event);
    Ok(())
}
