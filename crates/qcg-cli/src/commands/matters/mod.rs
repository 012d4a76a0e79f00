//! `qcg matters`.

use clap::Args;

use crate::error::{Error, Result, Status};

#[derive(Args, Debug)]
pub(super) struct Matters {}

impl Matters {
    pub(super) fn run(&self) -> Result<Status> {
        Err(Error::input("this command is not built yet"))
    }
}
