//! How much memory the process uses, and how much the system can give it.

use std::{fs, sync::OnceLock};

/// The default limit where the machine's memory cannot be read.
const FALLBACK: u64 = 2 << 30;
/// Kept free under a limit on mappings, for what is allocated between two looks.
const SPARE: u64 = 4 << 20;
/// The stack that Rust maps for a new thread, and a little for its signal stack.
const STACK: u64 = 9 << 18;
/// The address space that glibc sets aside for a new thread's allocations.
const ARENA: u64 = 64 << 20;

/// The system's limits on this process, in bytes. It has them only on Linux.
struct System {
    machine: Option<u64>,
    /// The least limit of its control groups. Past it, the process is killed or slowed to a crawl.
    group: Option<u64>,
    /// `RLIMIT_AS` and `RLIMIT_DATA`. They count what is mapped, whether or not it is in use, and an
    /// allocation past them fails.
    address_space: Option<u64>,
    data: Option<u64>,
}

fn system() -> &'static System {
    static SYSTEM: OnceLock<System> = OnceLock::new();
    SYSTEM.get_or_init(|| {
        let limits = read("/proc/self/limits");
        System {
            machine: kilobytes_after(&read("/proc/meminfo"), "MemTotal:"),
            group: group_limit(&read("/proc/self/cgroup"), read),
            address_space: number_after(&limits, "Max address space"),
            data: number_after(&limits, "Max data size"),
        }
    })
}

/// The resident size of this process in bytes, or 0 where the system does not report it.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// The size of the WebAssembly module's memory in bytes. It never shrinks.
#[cfg(target_arch = "wasm32")]
pub(crate) fn resident() -> u64 {
    const PAGE: u64 = 1 << 16;
    core::arch::wasm32::memory_size::<0>() as u64 * PAGE
}

/// Half of what this process could get.
pub(crate) fn default_limit() -> u64 {
    let it = system();
    let bounds = [it.machine, it.group, it.address_space, it.data];
    let least = bounds.into_iter().flatten().min();
    least.map_or(FALLBACK, |bytes| bytes / 2)
}

/// The highest resident size that is safe under the system's limits, whatever was asked for.
pub(crate) fn highest_limit() -> u64 {
    let it = system();
    let mappings = [it.address_space, it.data].into_iter().flatten();
    let bounds = (mappings.map(|bytes| bytes / 2)).chain(it.group.map(|bytes| bytes / 10 * 9));
    bounds.min().unwrap_or(u64::MAX)
}

/// What is left to map under the limits on address space and on data.
fn unmapped() -> [u64; 2] {
    let it = system();
    if it.address_space.or(it.data).is_none() {
        return [u64::MAX; 2];
    }
    let status = read("/proc/self/status");
    [(it.address_space, "VmSize:"), (it.data, "VmData:")].map(|(limit, name)| {
        let mapped = kilobytes_after(&status, name).unwrap_or(0);
        limit.map_or(u64::MAX, |limit| limit.saturating_sub(mapped + SPARE))
    })
}

/// How much more can be mapped, or `None` if too much is mapped already. A growing list doubles its
/// mapping without notice, so there must always be room for all that is `resident` once more.
pub(crate) fn mappable(resident: u64) -> Option<u64> {
    let [address_space, data] = unmapped();
    address_space.min(data).checked_sub(resident)
}

/// How many new threads, with `bytes_each` of their own, fit in half of what can still be mapped.
pub(crate) fn threads_that_fit(bytes_each: u64) -> u64 {
    let ([address_space, data], each) = (unmapped(), bytes_each.saturating_add(STACK));
    (address_space / each.saturating_add(ARENA)).min(data / each) / 2
}

/// Makes the allocator give freed memory back to the system, so that it is no longer resident.
/// glibc would keep whatever lies below a block that is still in use.
#[allow(unsafe_code)]
pub(crate) fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is glibc's signature. The call is thread-safe and touches only free blocks.
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

/// The least memory limit of the control `groups` and of those above them, in either layout.
fn group_limit(groups: &str, read: fn(&str) -> String) -> Option<u64> {
    let paths = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    paths
        .flat_map(|path| std::path::Path::new(path).ancestors())
        .flat_map(|group| {
            let group = group.display();
            [
                format!("/sys/fs/cgroup{group}/memory.max"),
                format!("/sys/fs/cgroup{group}/memory.high"),
                format!("/sys/fs/cgroup/memory{group}/memory.limit_in_bytes"),
            ]
        })
        .filter_map(|file| number_after(&read(&file), ""))
        .min()
}

fn read(file: &str) -> String {
    fs::read_to_string(file).unwrap_or_default()
}

fn kilobytes_after(text: &str, prefix: &str) -> Option<u64> {
    number_after(text, prefix).map(|kilobytes| kilobytes << 10)
}

fn number_after(text: &str, prefix: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(prefix))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_any_group_above_the_process_counts() {
        let read = |file: &str| match file {
            "/sys/fs/cgroup/jobs/one/memory.max" => "9000\n".to_owned(),
            "/sys/fs/cgroup/jobs/memory.high" => "7000\n".to_owned(),
            "/sys/fs/cgroup/memory/old/memory.limit_in_bytes" => "5000\n".to_owned(),
            _ => "max\n".to_owned(),
        };
        assert_eq!(group_limit("0::/jobs/one\n", read), Some(7000));
        assert_eq!(group_limit("4:memory:/old\n0::/\n", read), Some(5000));
        assert_eq!(group_limit("0::/other\n", read), None);
    }
}
