//! Files in and out: sheets, rosters, gradebooks, reports and login slips.

pub mod gradebook;
pub mod qr;
pub mod report;
pub mod roster;
pub mod sheet;
pub mod slips;
