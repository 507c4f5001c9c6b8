//! An instructor's own lessons.
