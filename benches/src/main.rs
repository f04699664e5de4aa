//! Benchmarks and reference scenes for the Sprightly engine.

mod bare_wgpu;
mod case;
mod compare;
mod draw;
mod report;
mod run;
mod scenes;
mod shared;
mod soak;
mod table;
mod window;

use std::process::ExitCode;

use clap::Parser;

/// Any error that ends a command. It is only printed, so it needs no specific type.
type Failure = Box<dyn std::error::Error>;

/// Benchmarks and reference scenes for the Sprightly engine.
#[derive(Debug, Parser)]
#[command(name = "sprightly-bench", version)]
enum Command {
    /// Time one scene, off screen
    Run(run::Flags),
    /// Time every scene that needs no peer, off screen, and print a Markdown table
    Report(report::Flags),
    /// Time every renderer on the same scenes (./dev compare render builds the peers first)
    Compare(compare::Flags),
    /// Draw a table of sprites to a PNG file
    Draw(draw::Flags),
    /// Load and free images, vary text and resize for many frames, and check that memory levels off
    Soak(soak::Flags),
}

fn main() -> ExitCode {
    let (outcome, code) = match Command::try_parse() {
        Ok(Command::Run(flags)) => (run::run(&flags), 1),
        Ok(Command::Report(flags)) => (report::run(&flags), 1),
        Ok(Command::Compare(flags)) => (compare::run(&flags), 1),
        Ok(Command::Draw(flags)) => (draw::run(&flags), 1),
        Ok(Command::Soak(flags)) => (soak::run(&flags), 1),
        Err(error) => match error.to_string().strip_prefix("error: ") {
            Some(text) => (Err(text.split("\n\n").next().unwrap_or(text).into()), 2),
            None => error.exit(),
        },
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    let one_line = failure.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    eprintln!("sprightly-bench: {one_line}");
    ExitCode::from(code)
}
