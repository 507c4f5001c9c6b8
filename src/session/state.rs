//! What a session is made of.

use std::sync::Arc;
use std::time::Instant;

use rand::SeedableRng;

use super::account::Account;
use super::coach::Hints;
use super::context::Context;
use super::mode::Mode;
use super::report::Reporter;
use super::{Defaults, Output};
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
