//! What a session is made of.

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use rand::SeedableRng;
use tokio::sync::Notify;

use super::account::{Account, AccountChange};
use super::arena::ArenaSeat;
use super::coach::{self, Hints};
use super::context::{Context, CurrentGame, Transition};
use super::exam::Examination;
use super::follow::Following;
use super::lesson::Lesson;
use super::mode::Mode;
use super::report::Reporter;
use super::seat::{self, Seat};
use super::solo::Solo;
use super::teacher;
use super::{Defaults, Output, computer};
use crate::game::Dice;
use crate::lobby::Member;
use crate::message::{Event, Refusal};

pub struct Session {
    pub(super) mode: Mode,
    pub(super) cx: Context,
    pub(super) account: Account,
    pub(super) hints: Hints,
    pub(super) reporter: Reporter,
}

impl Session {
    pub fn new(
        defaults: Arc<Defaults>,
        member: Option<Member>,
        entropy: [u64; 2],
        now: Instant,
    ) -> Self {
        let cx = Context {
            member,
            is_bot: false,
            is_teacher: false,
            game: None,
            level: defaults.level,
            dice: Dice::seed_from_u64(defaults.seed.unwrap_or(entropy[0])),
            unseeded_dice: Dice::seed_from_u64(entropy[1]),
            now,
            out: Output::default(),
            defaults,
        };
        Self {
            mode: Mode::Free,
            cx,
            account: Account::default(),
            hints: Hints::default(),
            reporter: Reporter::default(),
        }
    }

    pub(super) fn tell(&mut self, event: impl Into<Event>) -> Result<(), Refusal> {
        self.cx.say(event);
        Ok(())
    }
}
