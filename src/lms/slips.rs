//! A page of login slips, to print and cut.

use std::collections::BTreeMap;

use super::qr::Qr;
use crate::records::IssuedCode;

/// The page's HTML up to the first slip. The page loads nothing, so the codes go nowhere.
const START: &str = include_str!("slips.html");

/// Returns an HTML page with a slip for each code, grouped by section. `url` is the address of the
/// server's page, which ends in a slash.
pub fn page(codes: &[IssuedCode], url: &str) -> Vec<u8> {
    // A student in several sections gets one slip, with the first of them.
    let mut by_section = BTreeMap::<&str, String>::new();
    for issued in codes {
        let section = issued.student.sections.first().map_or("", String::as_str);
        by_section.entry(section).or_default().push_str(&slip(issued, url));
    }

    let mut html = String::from(START);
    for (section, slips) in by_section {
        html += &match section {
            "" => format!("<div>\n{slips}</div>\n"),
            _ => format!("<div><h1 dir=\"auto\">{}</h1>\n{slips}</div>\n", escaped(section)),
        };
    }
    html += "</main>\n";
    html.into()
}

/// Returns the HTML of one student's slip. It is headed by their name, or else by their login.
fn slip(IssuedCode { student, code }: &IssuedCode, url: &str) -> String {
    let login = student.login();
    let has_name = !student.name.is_empty();
    let heading = escaped(if has_name { &student.name } else { login });

    let mut details: Vec<&str> = student.sections.iter().map(String::as_str).collect();
    if has_name && !login.is_empty() {
        details.insert(0, login);
    }
    let details = escaped(&details.join(", "));

    let qr = Qr::encode(&login_link(url, code)).map(|qr| qr.svg()).unwrap_or_default();
    let url = escaped(url);
    format!(
        "<section><div><h2 dir=\"auto\">{heading}</h2>{details}<p>Scan the square, or open \
         <b>{url}</b> and log in with:</p><code>{code}</code></div>{qr}</section>\n"
    )
}

/// Returns a link that opens the page at `url` and logs in with this code.
pub fn login_link(url: &str, code: &str) -> String {
    format!("{url}#login={code}")
}

/// Escapes text that is to stand between HTML tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
