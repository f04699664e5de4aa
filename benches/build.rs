//! Records the commit, so that a copied binary can say what it measures.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    let commit = git(&["describe", "--always", "--dirty", "--exclude=*"]);
    println!("cargo::rustc-env=SPRIGHTLY_COMMIT={}", commit.as_deref().unwrap_or("unknown"));
    // The log of HEAD changes with each commit and checkout, and the rest is what gets measured.
    let head_log = git(&["rev-parse", "--git-path", "logs/HEAD"]);
    for path in ["src", "../engine/src", "../shaders/src"].into_iter().chain(head_log.as_deref()) {
        println!("cargo::rerun-if-changed={path}");
    }
}
