//! The files that a confined program can open.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, path_beneath_rules,
};

use crate::check::files::{entries, name_of};
use crate::check::run::Confinement;

/// The first version of Landlock that also guards against truncating a file. Linux 6.2 brought it.
const VERSION: ABI = ABI::V3;

/// The system's programs and libraries. The rest of `/usr` and `/etc` may hold a course's files or
/// a secret, and `/proc` shows every command line, which may have the teacher's key in it.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /nix/store \
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/share \
    /etc/alternatives /etc/crypto-policies /etc/ld.so.cache /etc/localtime /etc/nsswitch.conf \
    /etc/passwd /etc/ssl/openssl.cnf /etc/terminfo /etc/timezone \
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";

/// Lets this process read the system's files and those of the confinement, and write to its one
/// folder. It fails on a kernel that cannot enforce all of that.
pub fn restrict(confinement: &Confinement) -> Result<(), RulesetError> {
    let read = AccessFs::from_read(VERSION);
    let all = AccessFs::from_all(VERSION);
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all)?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.split(' '), read))?
        .add_rules(path_beneath_rules(toolchain_settings(), read))?
        .add_rules(path_beneath_rules(&confinement.readable, read))?
        .add_rules(path_beneath_rules([&confinement.writable, Path::new("/dev/null")], all))?
        .restrict_self()?;
    Ok(())
}

/// Lists folders such as `/etc/java-17-openjdk`, to which a packaged toolchain has links.
fn toolchain_settings() -> Vec<PathBuf> {
    let mut folders = entries(Path::new("/etc")).unwrap_or_default();
    folders.retain(|path| ["java", "python"].iter().any(|tool| name_of(path).starts_with(tool)));
    folders
}
