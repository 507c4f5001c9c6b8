//! How to have one's own program checked.

use crate::message::ServerAddress;

/// Returns the steps for checking a program, which the page's Program tab has too. The address is
/// `None` if there is no server.
pub fn steps(address: Option<&ServerAddress>) -> String {
    let Some(ServerAddress { host, line_port, page }) = address else {
        return "To check your own program, quit, and run nimlab check Nim.java in its folder."
            .into();
    };
    let download = match page {
        Some(page) => format!(
            "Download one of these into your program's folder, or beside its src folder.
     For Java:   {page}Check.java
     For Python: {page}check.py"
        ),
        None => "Ask a TA for Check.java or check.py, and put it in your program's folder.".into(),
    };
    format!(
        "To check your own Nim program:
1. {download}
2. Open a terminal in that folder, and type one of these lines there.
     java Check.java {host} {line_port}
     python3 check.py {host} {line_port}
   If you have a code, add login and the code, so that your TA sees the result.
3. Read the report. Mend the first thing that failed, and check again."
    )
}
