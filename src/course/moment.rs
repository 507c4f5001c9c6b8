//! A due time, or the date of a mark.

use std::str::FromStr;
use std::time::SystemTime;
use std::{env, fmt};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// The error for a time that cannot be read, or is out of range.
const ADVICE: &str = "give a date and a local time, such as \"2027-01-15 23:59\"";

/// An instant, to the second. It is stored and sent as seconds since 1970, so no time zone can
/// change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Moment(Timestamp);

impl From<SystemTime> for Moment {
    /// Drops the fraction of a second.
    fn from(time: SystemTime) -> Self {
        let seconds = Timestamp::try_from(time).unwrap_or_default().as_second();
        seconds.try_into().unwrap_or(Self(Timestamp::UNIX_EPOCH))
    }
}

impl TryFrom<i64> for Moment {
    type Error = &'static str;

    fn try_from(seconds: i64) -> Result<Self, Self::Error> {
        match Timestamp::from_second(seconds) {
            Ok(timestamp) if seconds >= 0 => Ok(Self(timestamp)),
            _ => Err(ADVICE),
        }
    }
}

impl From<Moment> for i64 {
    fn from(moment: Moment) -> Self {
        moment.0.as_second()
    }
}

impl FromStr for Moment {
    type Err = &'static str;

    /// Reads a local time. A minute or a day stands for its last second, as it does in a gradebook.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if TimeZone::system().is_unknown() && env::var_os("TZ").is_some() {
            return Err("the variable TZ names no known time zone. Give one such as Europe/Paris");
        }
        let text = text.trim().replace('T', " ");
        // These endings complete a time that is given to the second, to the minute and to the day.
        for ending in ["", ":59", " 23:59:59"] {
            if let Ok(time) = DateTime::strptime("%Y-%m-%d %H:%M:%S", format!("{text}{ending}")) {
                let zoned = time.to_zoned_datetime(TimeZone::system()).map_err(|_| ADVICE)?;
                return zoned.timestamp().as_second().try_into();
            }
        }
        Err(ADVICE)
    }
}

impl fmt::Display for Moment {
    /// Writes the local time with its zone, such as `2027-01-15 23:59:59 EST (UTC-05:00)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let local = self.0.to_zoned_datetime(TimeZone::system());
        let zone = local.strftime("%Z").to_string();
        // Some zones have a number such as +03 in place of a name.
        let has_name = zone != "UTC" && zone.starts_with(char::is_alphabetic);
        let format = if has_name { "%F %T %Z (UTC%:z)" } else { "%F %T (UTC%:z)" };
        write!(f, "{}", local.strftime(format))
    }
}
