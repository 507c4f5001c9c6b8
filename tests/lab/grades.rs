//! Reports, and files for a gradebook.
