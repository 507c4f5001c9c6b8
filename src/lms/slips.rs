//! A page of login slips, to print and cut.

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
        let qr = Qr::of(&format!("{url}#login={code}")).map(|qr| qr.svg()).unwrap_or_default();
        let [name, login, url] = [name, login, url].map(escaped);
        format!(
            "<section><div><h2 dir=\"auto\">{name}</h2>{login}<p>Scan the square, or open \
             <b>{url}</b> and log in with:</p><code>{code}</code></div>{qr}</section>\n"
        )
    };
    format!("{START}{}</main>\n", String::from_iter(codes.iter().map(slip))).into()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
