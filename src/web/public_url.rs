//! The address that students use, where it is not the one that the server listens on.

use std::fmt;
use std::str::FromStr;

use hyper::Uri;

/// The page's whole address. It is written with a slash at its end, so that `?join=ada` or
/// `projector` can follow.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    origin: String,
    host: String,
    path: String,
}

impl PublicUrl {
    /// Returns the scheme, the host and any unusual port, as a browser writes them in the `Origin`
    /// header.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Returns the host in lower case, without the port. An IPv6 address has its brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// Returns the host as a command line has it, where an IPv6 address has no brackets.
    pub fn bare_host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    /// Reads a whole address. `https://Nim.Example.edu:443/lab/` has the origin
    /// `https://nim.example.edu` and the path `/lab`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give the page's whole address, such as https://nim.example.edu";
        let uri: Uri = text.trim().parse().map_err(|_| FORM)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(FORM),
        };

        let host = uri.host().filter(|host| !host.is_empty()).ok_or(FORM)?.to_ascii_lowercase();
        // `Uri` gives no port for one that is out of range, but keeps it in the authority.
        let has_bad_port = uri.port().is_none()
            && uri.authority().is_some_and(|authority| authority.as_str().len() > host.len());
        if has_bad_port || text.contains(['?', '#', '@']) {
            return Err(FORM);
        }

        let origin = match uri.port_u16().filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        };
        Ok(Self { origin, host, path: uri.path().trim_end_matches('/').into() })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/", self.origin, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_a_browser_writes_it() {
        for (given, written) in [
            ("https://Nim.Example.edu", "https://nim.example.edu/"),
            ("HTTPS://nim.example.edu:443/", "https://nim.example.edu/"),
            ("http://10.0.0.7:4080", "http://10.0.0.7:4080/"),
            ("http://[::1]:80/lab/nim", "http://[::1]/lab/nim/"),
        ] {
            assert_eq!(given.parse::<PublicUrl>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn anything_but_a_whole_address_is_refused() {
        for given in ["", "nim.edu", "ftp://a", "http://", "http://a?b", "http://a:99999", "/nim"] {
            assert!(given.parse::<PublicUrl>().is_err(), "{given}");
        }
    }
}
