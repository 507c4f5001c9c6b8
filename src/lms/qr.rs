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
    /// None if the text is too long for a QR code.
    pub fn of(text: &str) -> Option<Self> {
        let code = QrCode::encode_text(text, QrCodeEcc::Medium).ok()?;
        let mut path = String::new();
        for y in 0..code.size() {
            let is_dark = |x| code.get_module(x, y);
            for start in (0..code.size()).filter(|&x| is_dark(x) && !is_dark(x - 1)) {
                let width = (start..).take_while(|&x| is_dark(x)).count();
                path += &format!("M{} {}h{width}v1h-{width}z", start + BORDER, y + BORDER);
            }
        }
        Some(Self { size: code.size() + 2 * BORDER, path })
    }

    /// An element to put inside a page.
    pub fn svg(&self) -> String {
        let Self { size, path } = self;
        format!(
            "<svg viewBox=\"0 0 {size} {size}\" role=\"img\" aria-label=\"QR code\" \
             shape-rendering=\"crispEdges\"><rect width=\"{size}\" height=\"{size}\" \
             fill=\"#fff\"/><path d=\"{path}\"/></svg>"
        )
    }
}
