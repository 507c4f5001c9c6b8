//! Lines as beginners type them.
