//! Lets a command finish its files when it is told to stop.

use std::sync::{Arc, atomic::AtomicBool};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::{Error, Result};

/// From now on SIGINT and SIGTERM do not end the process, but set this flag, for
/// [`Limits::cancel`](qcg::Limits::cancel).
pub(crate) fn stop_flag() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag)).map_err(Error::input)?;
    }
    Ok(flag)
}

/// From now on a write past the system's limit on the size of a file is an error like any other, and
/// does not end the process.
pub(crate) fn survive_the_limit_on_files() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
