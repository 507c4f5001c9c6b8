//! The web port, and the page in a real browser.
