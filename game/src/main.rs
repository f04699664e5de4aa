//! Starts Lampthief.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lampthief::main()
}
