//! The options of `serve`, and those that several subcommands share.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use rand::SeedableRng;

use super::lessons;
use super::storage::Storage;
use crate::driver::{FOREVER, Limits};
use crate::error::Error;
use crate::game::{Dice, Level, Setup, SetupError, VARIANTS};
use crate::language;
use crate::log::Format;
use crate::message::TeacherKey;
use crate::server::{Config, WebPort};
use crate::session::Defaults;
use crate::web::PublicUrl;

impl Config {
    /// Reads the options of `nimlab serve`, such as `["--port", "0"]`. An option that is not given
    /// comes from its `NIMLAB_` variable, or else has its default.
    pub fn from_args(args: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        // clap takes the first word for the program's name.
        let mut command_line = vec![OsString::from("nimlab")];
        command_line.extend(args.into_iter().map(Into::into));
        Options::try_parse_from(command_line).map_err(Error::usage)?.into_config()
    }
}

// The options of `serve` and `teach`. A doc comment here would become part of the help.
#[derive(Clone, Debug, Parser)]
pub struct Options {
    /// Where to listen: localhost is this machine alone, and :: shares it with the class
    #[arg(long, env = "NIMLAB_HOST", default_value = "localhost")]
    pub host: Box<str>,

    /// The TCP port for nc, telnet and programs; 0 picks a free one
    #[arg(long, env = "NIMLAB_PORT", default_value_t = 4000)]
    pub port: u16,

    /// The port of the page for browsers [default: --port plus 80, or a free one with --port 0]
    #[arg(long, env = "NIMLAB_WEB_PORT", value_name = "PORT")]
    pub web_port: Option<u16>,

    /// Serve no page
    #[arg(long, env = "NIMLAB_NO_WEB", value_parser = BoolishValueParser::new())]
    pub no_web: bool,

    /// The page's address as students type it, for links and behind a proxy
    #[arg(long, env = "NIMLAB_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<PublicUrl>,

    /// What makes a session a teacher's, in 12 characters or more [default: drawn, if stderr
    /// is a terminal]
    #[arg(long, env = "NIMLAB_TEACHER_KEY", hide_env_values = true, value_name = "KEY")]
    pub teacher_key: Option<Box<str>>,

    /// What a new connection plays, such as "nim 3 4 5"
    #[arg(long, env = "NIMLAB_GAME", default_value = "classic", value_parser = parse_playable_game)]
    pub game: Setup,

    #[command(flatten)]
    pub session: SessionOptions,

    /// The most players at once
    #[arg(long, env = "NIMLAB_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value = "10000", value_parser = parse_count)]
    pub max_connections: NonZeroU32,

    /// The most players from one address [default: no limit, as a class may share one]
    #[arg(long, env = "NIMLAB_MAX_PER_ADDRESS", value_name = "N", value_parser = parse_count)]
    pub max_per_address: Option<NonZeroU32>,

    /// Lines a second from one connection, after a burst of 5,000; 0 is no limit
    #[arg(long, env = "NIMLAB_MAX_RATE", value_name = "N", default_value_t = 200)]
    pub max_rate: u32,

    /// Close a connection after this long without a line; a bare number is seconds
    #[arg(long, env = "NIMLAB_IDLE_TIMEOUT", value_name = "TIME")]
    #[arg(default_value = "30m", value_parser = parse_duration)]
    pub idle_timeout: Duration,

    /// The time for one move against a classmate
    #[arg(long, env = "NIMLAB_MOVE_TIMEOUT", value_name = "TIME")]
    #[arg(default_value = "5m", value_parser = parse_duration)]
    pub move_timeout: Duration,

    /// The form of the log on stdout; RUST_LOG filters it
    #[arg(long, env = "NIMLAB_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    #[arg(value_parser = PossibleValuesParser::new(["text", "json"]).map(parse_log_format))]
    pub log_format: Format,

    #[command(flatten)]
    pub storage: Storage,
}

impl Options {
    /// Makes the server's configuration. It checks the teacher's key, and reads the lessons.
    pub fn into_config(self) -> Result<Config, Error> {
        let Self { idle_timeout, move_timeout, max_rate, .. } = self;
        let teacher_key = match &self.teacher_key {
            Some(text) => Some(parse_teacher_key(text)?),
            None => None,
        };
        let web_port = if self.no_web {
            WebPort::Off
        } else {
            self.web_port.map_or(WebPort::Default, WebPort::Chosen)
        };
        Ok(Config {
            host: self.host.into(),
            port: self.port,
            web_port,
            public_url: self.public_url,
            room_address: None,
            defaults: Defaults { teacher_key, ..self.session.defaults(self.game)? },
            max_connections: self.max_connections,
            max_per_address: self.max_per_address,
            limits: Limits { idle_timeout, move_timeout, max_rate },
            database: self.storage.path(),
        })
    }
}

/// The options that `serve` and `play` share.
#[derive(Clone, Debug, clap::Args)]
pub struct SessionOptions {
    /// How well the computer plays: random, easy, hard or perfect
    #[arg(long, env = "NIMLAB_LEVEL", default_value = "random", value_parser = parse_level)]
    level: Level,

    /// Make the same input replay the same game
    #[arg(long, env = "NIMLAB_SEED", value_name = "N")]
    seed: Option<u64>,

    /// Serve these lessons instead of the built-in ones, which `nimlab lessons` prints
    #[arg(long, env = "NIMLAB_LESSONS", value_name = "FILE")]
    lessons: Option<PathBuf>,
}

impl SessionOptions {
    /// Returns what a new session starts with, for which it reads the lessons.
    pub fn defaults(&self, game: Setup) -> Result<Defaults, Error> {
        let course = Arc::new(lessons::load(self.lessons.as_deref())?);
        Ok(Defaults {
            game,
            level: self.level,
            seed: self.seed,
            teacher_key: None,
            course,
            ports: None,
        })
    }
}

/// Reads a time such as `90` or `30m`. One that is longer than `FOREVER` is cut to that.
fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = language::duration(text).map(|duration| duration.min(FOREVER));
    duration.ok_or("give a time above zero, such as 90, 45s, 30m or 2h")
}

/// Reads `--teacher-key`. It is not given to clap as a value parser, since clap would print the key
/// with its error.
fn parse_teacher_key(text: &str) -> Result<TeacherKey, Error> {
    if TeacherKey::has_valid_length(text) && !text.contains(char::is_control) {
        Ok(TeacherKey::from_text(text))
    } else {
        Err(Error::usage("--teacher-key needs 12 to 200 characters, on one line."))
    }
}

/// Returns the format with that name, which clap has checked.
fn parse_log_format(name: String) -> Format {
    if name == "json" { Format::Json } else { Format::Text }
}

/// Reads a whole number above zero.
fn parse_count(text: &str) -> Result<NonZeroU32, String> {
    text.parse().map_err(|_| format!("give a whole number from 1 to {}", u32::MAX))
}

/// Reads the name of a level. The error lists all the levels.
fn parse_level(text: &str) -> Result<Level, String> {
    Level::named(text)
        .ok_or_else(|| format!("the levels are {}", Level::ALL.map(Level::name).join(", ")))
}

/// Reads a game such as `nim 3 4 5`. The error for an unknown game lists all the games.
pub fn parse_game(text: &str) -> Result<Setup, String> {
    text.parse().map_err(|error| match error {
        SetupError::UnknownGame => {
            let names: Vec<&str> = VARIANTS.iter().map(|variant| variant.name).collect();
            format!("{error} The games are {}.", names.join(", "))
        }
        _ => error.to_string(),
    })
}

/// Reads a game, and refuses one that can be solved but not played.
pub fn parse_playable_game(text: &str) -> Result<Setup, String> {
    let setup = parse_game(text)?;
    setup.check_playable(&mut Dice::seed_from_u64(0)).map_err(|error| error.to_string())?;
    Ok(setup)
}
