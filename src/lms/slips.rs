//! A page of login slips, to print and cut.

use std::collections::BTreeMap;

use super::qr::Qr;
use crate::records::IssuedCode;

/// Everything up to the first slip. The page loads nothing, so the codes go nowhere.
const START: &str = include_str!("slips.html");

/// `url` is the address of the server's page, which ends in a slash.
pub fn page(codes: &[IssuedCode], url: &str) -> Vec<u8> {
    let slip = |IssuedCode { student, code }: &IssuedCode| {
        let (name, login) = match student.name.as_str() {
            "" => (student.login(), ""),
            name => (name, student.login()),
        };
        let qr = Qr::of(&login_link(url, code)).map(|qr| qr.svg()).unwrap_or_default();
        let mut under: Vec<&str> = student.sections.iter().map(String::as_str).collect();
        if !login.is_empty() {
            under.insert(0, login);
        }
        let [name, under, url] = [name, &under.join(", "), url].map(escaped);
        format!(
            "<section><div><h2 dir=\"auto\">{name}</h2>{under}<p>Scan the square, or open \
             <b>{url}</b> and log in with:</p><code>{code}</code></div>{qr}</section>\n"
        )
    };
    // A student in several sections gets one slip, with the first of them.
    let mut by_section = BTreeMap::<&str, String>::new();
    for issued in codes {
        let section = issued.student.sections.first().map_or("", String::as_str);
        by_section.entry(section).or_default().push_str(&slip(issued));
    }
    let group = |(section, slips): (&str, String)| match section {
        "" => format!("<div>\n{slips}</div>\n"),
        _ => format!("<div><h1 dir=\"auto\">{}</h1>\n{slips}</div>\n", escaped(section)),
    };
    format!("{START}{}</main>\n", String::from_iter(by_section.into_iter().map(group))).into()
}

pub fn login_link(url: &str, code: &str) -> String {
    format!("{url}#login={code}")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
