//! `gridbox generate`: the man page and shell completions, made from the command line's own
//! definition so that they cannot fall behind it.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::Cli;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Print the man page, in roff
    Man,
    /// Print a shell's completion script
    Completions {
        /// The shell that will load it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

const EXIT_STATUS: &[(&str, &str)] = &[
    ("0", "Done."),
    ("1", "It failed."),
    ("2", "Bad usage, or a bad config."),
];

const FILES: &[(&str, &str)] = &[
    (
        "/etc/gridbox/gridbox.toml",
        "The service's config, and that of a user who has none.",
    ),
    (
        "/var/lib/gridbox",
        "The service's games, scores and settings.",
    ),
    (
        "/run/gridbox/gridbox.sock",
        "The service's control socket, open to the group gridbox.",
    ),
    ("~/.config/gridbox/gridbox.toml", "Your own config."),
    (
        "~/.local/share/gridbox",
        "Your own games, scores and settings.",
    ),
];

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // Gathered first, because clap_complete panics on a closed pipe.
    let mut text = Vec::new();
    match args.what {
        What::Man => man_page(&mut text)?,
        What::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "gridbox", &mut text);
        }
    }
    io::stdout().write_all(&text)?;
    Ok(ExitCode::SUCCESS)
}

/// One page for everything. clap_mangen's own list of commands points to a page for each.
fn man_page(out: &mut dyn Write) -> io::Result<()> {
    let man = Man::new(Cli::command());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for command in Cli::command().get_subcommands() {
        describe(&mut roff, "gridbox", command);
    }
    for (heading, entries) in [("EXIT STATUS", EXIT_STATUS), ("FILES", FILES)] {
        roff.control("SH", [heading]);
        for &(term, meaning) in entries {
            roff.control("TP", [])
                .text([bold(term)])
                .text([roman(meaning)]);
        }
    }
    roff.to_writer(out)
}

fn describe(roff: &mut Roff, parent: &str, command: &Command) {
    let name = format!("{parent} {}", command.get_name());
    let help = command
        .clone()
        .bin_name(&name)
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .help_template("{about}\n\n{usage}\n\n{positionals}\n{options}")
        .term_width(70)
        .render_help()
        .to_string();
    roff.control("SS", [name.as_str()]).control("nf", []);
    for line in help.trim_end().replace("\n\n\n", "\n\n").lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []);
    for inner in command.get_subcommands() {
        describe(roff, &name, inner);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_man_page_reaches_nested_commands_and_their_arguments() {
        let mut page = Vec::new();
        man_page(&mut page).unwrap();
        let page = String::from_utf8(page).unwrap();
        for expected in [
            "gridbox config check",
            "<SHELL>",
            r"\-\-state\-dir",
            "EXIT STATUS",
        ] {
            assert!(page.contains(expected), "no {expected} in {page}");
        }
    }
}
