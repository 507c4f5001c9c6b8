//! QR codes, drawn in SVG.

use qrcodegen::{QrCode, QrCodeEcc};
use serde::Serialize;

/// The light border that a scanner needs, in modules.
const BORDER: i32 = 4;

/// A QR code, to be filled in black on a white square.
#[derive(Serialize)]
pub struct Qr {
    /// The side of the square, border included.
    pub size: i32,
    /// The dark modules, as the `d` of an SVG path.
    pub path: String,
}

impl Qr {
    /// Returns the QR code of a text, or `None` if the text is too long for one.
    pub fn encode(text: &str) -> Option<Self> {
        let code = QrCode::encode_text(text, QrCodeEcc::Medium).ok()?;
        let mut path = String::new();
        for y in 0..code.size() {
            // Each run of dark modules is one rectangle. A module outside the code counts as light.
            for start in 0..code.size() {
                let begins_run = code.get_module(start, y) && !code.get_module(start - 1, y);
                if !begins_run {
                    continue;
                }
                let width = (start..).take_while(|&x| code.get_module(x, y)).count();
                path += &format!("M{} {}h{width}v1h-{width}z", start + BORDER, y + BORDER);
            }
        }
        Some(Self { size: code.size() + 2 * BORDER, path })
    }

    /// Returns the code as an `<svg>` element, to put inside a page.
    pub fn svg(&self) -> String {
        let Self { size, path } = self;
        format!(
            "<svg viewBox=\"0 0 {size} {size}\" role=\"img\" aria-label=\"QR code\" \
             shape-rendering=\"crispEdges\"><rect width=\"{size}\" height=\"{size}\" \
             fill=\"#fff\"/><path d=\"{path}\"/></svg>"
        )
    }
}
