//! How much memory the process uses, and how much the machine can give it.

use std::{fs, sync::OnceLock};

/// The default limit where the machine's memory cannot be read.
const FALLBACK: u64 = 2 << 30;

/// The resident size of this process in bytes, where the system reports it.
pub(crate) fn resident() -> Option<u64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as u64)
}

/// Half of what this process could get: the least of the machine's memory, the limits of its
/// control groups, and its limit on address space.
pub(crate) fn default_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let machine = number_after("/proc/meminfo", "MemTotal:").map(|kilobytes| kilobytes << 10);
        let address_space = number_after("/proc/self/limits", "Max address space");
        let bounds = [machine, address_space]
            .into_iter()
            .flatten()
            .chain(group_limits());
        bounds.min().map_or(FALLBACK, |bytes| bytes / 2)
    })
}

/// The memory limit of every control group that holds this process, in either layout.
fn group_limits() -> Vec<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let paths = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    paths
        .flat_map(|path| std::path::Path::new(path).ancestors())
        .flat_map(|group| {
            let group = group.display();
            [
                format!("/sys/fs/cgroup{group}/memory.max"),
                format!("/sys/fs/cgroup/memory{group}/memory.limit_in_bytes"),
            ]
        })
        .filter_map(|file| number_after(&file, ""))
        .collect()
}

fn number_after(file: &str, prefix: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(prefix))?;
    rest.split_whitespace().next()?.parse().ok()
}
