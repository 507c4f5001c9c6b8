//! Sessions in a browser: the page's files, its WebSocket, and the view that it draws.

mod public_url;

pub use public_url::PublicUrl;
