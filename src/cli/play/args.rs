//! The flags of `gridbox play`: one subcommand for each registered game, and who plays.

use clap::error::ErrorKind;
use clap::{ArgMatches, Command, FromArgMatches};

use crate::games::{GAMES, Level, Lineup, Listing, Plan, Player, Seat, Symbol};
use crate::panel::printable;
use crate::ui::{Language, Name};

pub struct Args {
    pub(super) game: &'static Listing,
    pub(super) flags: ArgMatches,
    pub(super) players: Players,
}

#[derive(clap::Args)]
pub struct Players {
    /// Who has the first seat
    #[arg(
        long,
        global = true,
        value_name = "WHO",
        default_value = "human",
        ignore_case = true
    )]
    first: Who,
    /// Who has the second seat
    #[arg(
        long,
        global = true,
        value_name = "WHO",
        default_value = "human",
        ignore_case = true
    )]
    second: Who,
    /// The players' names
    #[arg(long, global = true, value_name = "A,B")]
    names: Option<String>,
    /// The players' symbols, in Morpion [default: X,O]
    #[arg(long, global = true, value_name = "X,O", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// Ask nothing: read one move a line, and print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Who {
    Human,
    Easy,
    Medium,
    Hard,
}

/// What the flags say of each seat. `None` is still to be asked, or defaulted.
pub struct Known {
    pub players: Vec<Option<Player>>,
    pub symbols: Vec<Symbol>,
}

impl Who {
    fn computer(self) -> Option<Player> {
        match self {
            Who::Human => None,
            Who::Easy => Some(Player::Computer(Level::Easy)),
            Who::Medium => Some(Player::Computer(Level::Medium)),
            Who::Hard => Some(Player::Computer(Level::Hard)),
        }
    }
}

/// The one or two items of a flag.
fn pair<T>(
    flag: &str,
    text: Option<&str>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let items: Vec<&str> = text.iter().flat_map(|text| text.split(',')).collect();
    if items.len() > 2 {
        return Err(format!(
            "{flag} takes two at most, with a comma between them"
        ));
    }
    let parse = |item| {
        parse(item).map_err(|why| format!("{flag}: \"{}\" is refused. {why}", printable(item)))
    };
    items.into_iter().map(parse).collect()
}

impl Players {
    pub fn known(&self, game: &Listing, plan: &dyn Plan) -> Result<Known, String> {
        let name = |text: &str| {
            Name::parse(text, Name::IN_TEXT).map_err(|error| error.explain(Language::En))
        };
        let names = pair("--names", self.names.as_deref(), name)?;
        let symbol = |text: &str| {
            Symbol::parse(text).ok_or("A symbol is one visible character, and not a dot.".into())
        };
        let symbols = pair("--symbols", self.symbols.as_deref(), symbol)?;
        if !symbols.is_empty() && !game.about.has_symbols {
            return Err(format!(
                "{} has no symbols: leave out --symbols",
                game.about.id
            ));
        }
        if matches!(symbols[..], [first, second] if first.resembles(second)) {
            return Err("--symbols: the two must differ, ignoring case and accents".into());
        }
        let seats = [self.first.computer(), self.second.computer()];
        if plan.seats() == 1 && seats[1].is_some() {
            return Err(
                "this game is for one player: leave out --second, or choose a mode for two".into(),
            );
        }
        // A lone name is the lone person's, in whichever seat.
        let skipped = usize::from(names.len() == 1 && seats[0].is_some());
        let player = |(seat, computer): (Seat, Option<Player>)| {
            let name = (seat as usize)
                .checked_sub(skipped)
                .and_then(|place| names.get(place));
            let nameless = (!plan.has_names()).then(|| Lineup::nameless(seat));
            computer.or(nameless).or(name.cloned().map(Player::Named))
        };
        let players: Vec<_> = Seat::BOTH
            .into_iter()
            .zip(seats)
            .take(plan.seats())
            .map(player)
            .collect();
        let given: Vec<Player> = names.into_iter().map(Player::Named).collect();
        let seated: Vec<Player> = players.iter().flatten().cloned().collect();
        let clash = |two: &[Player]| matches!(two, [a, b] if a.is_namesake(b) && a.level().and(b.level()).is_none());
        if clash(&given) || clash(&seated) {
            return Err(
                "--names: the two players' names must differ, ignoring case and accents".into(),
            );
        }
        Ok(Known { players, symbols })
    }
}

impl Known {
    /// The numbered name for `seat`, unless the other player has taken it.
    pub fn default_player(&self, seat: Seat) -> Player {
        let usual = Player::Numbered(seat.number());
        if self.is_taken(&usual) {
            Player::Numbered(seat.other().number())
        } else {
            usual
        }
    }

    pub fn is_taken(&self, player: &Player) -> bool {
        self.players
            .iter()
            .flatten()
            .any(|other| other.is_namesake(player))
    }

    pub fn or_defaults(&self) -> Lineup {
        let player = |(seat, known): (Seat, &Option<Player>)| {
            known.clone().unwrap_or(self.default_player(seat))
        };
        Lineup::new(
            Seat::BOTH
                .into_iter()
                .zip(&self.players)
                .map(player)
                .collect(),
            &self.symbols,
        )
    }
}

impl FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Args, clap::Error> {
        let chosen = matches
            .subcommand()
            .and_then(|(id, flags)| Some((Listing::find(id)?, flags.clone())));
        let (game, flags) = chosen.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        Ok(Args {
            game,
            players: Players::from_arg_matches(&flags)?,
            flags,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Args::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for Args {
    fn augment_args(command: Command) -> Command {
        Players::augment_args(command)
            .subcommands(GAMES.iter().map(Listing::command))
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_value_name("GAME")
            .subcommand_help_heading("Games")
    }

    fn augment_args_for_update(command: Command) -> Command {
        Args::augment_args(command)
    }
}
