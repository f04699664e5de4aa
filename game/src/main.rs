//! Starts Lampthief.

fn main() -> std::process::ExitCode {
    lampthief::main()
}
