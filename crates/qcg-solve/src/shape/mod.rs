//! The tables of one resolved game, and the way from a query to the questions that answer it.

mod glance;
pub(crate) mod prove;
pub(crate) mod root;
mod sum;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
