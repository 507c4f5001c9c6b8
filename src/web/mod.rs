//! Sessions in a browser: the page's files, its WebSocket, and the view that it draws.
//!
//! A connection goes through [`Site::greet`], and a new session through [`Site::play`].

mod bundle;
pub mod course_tab;
mod files;
mod guard;
mod http;
mod joining;
mod kept_login;
pub mod page_message;
mod public_url;
mod registry;
mod route;
mod site;
mod socket;
mod transport;
pub mod view;

pub use public_url::PublicUrl;
pub use site::Site;
