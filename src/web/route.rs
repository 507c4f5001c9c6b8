//! The kinds of path that the web port serves, and the methods that each kind takes.

use hyper::Method;

use super::course_tab;
use super::files::{File, Files};

/// The path at which a page opens its WebSocket.
pub const SOCKET_PATH: &str = "/socket";

/// What a path leads to.
#[derive(Clone, Copy)]
pub enum Route<'a> {
    /// A file that is part of the binary.
    File(&'a File),
    /// A file's path with a slash after it. The browser is sent on to `file_path`.
    FinalSlash { file_path: &'a str },
    /// JSON that is made when it is asked for.
    Live(LiveJson),
    /// The page's WebSocket.
    Socket,
    /// One of the Course tab's routes.
    Course,
}

/// The JSON that anybody may fetch without a session.
#[derive(Clone, Copy)]
pub enum LiveJson {
    /// The arena as it stands, for the projector.
    Arena,
    /// How to join the lab.
    Joining,
}

impl<'a> Route<'a> {
    /// Returns the route that has this path, or `None` if the path does not exist.
    pub fn find(path: &'a str, files: &'a Files) -> Option<Self> {
        if let Some(file) = files.get(path) {
            return Some(Self::File(file));
        }
        // `/projector/` leads to `/projector`, but `//` does not lead to `/`.
        if let Some(file_path) = path.strip_suffix('/')
            && file_path != "/"
            && files.get(file_path).is_some()
        {
            return Some(Self::FinalSlash { file_path });
        }
        match path {
            "/arena.json" => Some(Self::Live(LiveJson::Arena)),
            "/join.json" => Some(Self::Live(LiveJson::Joining)),
            SOCKET_PATH => Some(Self::Socket),
            _ if course_tab::find_route(path).is_some() => Some(Self::Course),
            _ => None,
        }
    }

    /// Returns the methods that the route takes, as an `Allow` header lists them.
    pub fn allowed_methods(self) -> &'static str {
        match self {
            Self::File(_) | Self::FinalSlash { .. } | Self::Live(_) => "GET, HEAD",
            Self::Socket => "GET",
            Self::Course => "POST",
        }
    }

    /// Returns whether the route takes this method.
    pub fn allows(self, method: &Method) -> bool {
        self.allowed_methods().split(", ").any(|allowed| allowed == method.as_str())
    }
}
