//! Files in and out: sheets, rosters, gradebooks, reports and login slips.

pub mod gradebook;
pub mod history;
pub mod qr;
pub mod report;
pub mod roster;
pub mod sheet;
pub mod slips;

/// Where a teacher makes choices about a file, so that a message can name the right control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    #[default]
    CommandLine,
    Page,
}

impl Interface {
    pub fn either<T>(self, command_line: T, page: T) -> T {
        if self == Self::CommandLine { command_line } else { page }
    }
}
