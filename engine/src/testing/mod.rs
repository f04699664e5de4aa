//! Helpers for the tests of games.

mod compare;
