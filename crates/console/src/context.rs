//! What the pages of all panels share: the stored state and the game being played.

use gridbox_engine::game::{Claims, Match, Player, Players, StatedDeal};
use gridbox_panel::{Moment, PanelId, Part};
use gridbox_sdk::host::{Listing, Plan};
use gridbox_sdk::{Rng, Words};

use super::seating::Seating;
use super::speech::Speech;
use super::{ConsoleOptions, Effect, Erased, Saved};

pub struct Context {
    pub now: Moment,
    pub options: ConsoleOptions,
    pub words: Speech,
    /// The game being played is in `seating`, not here. Change it through [`Context::edit`].
    pub saved: Saved,
    pub seating: Option<Seating>,
    pub missing: Vec<Part>,
    pub has_guest: bool,
    pub phones: Vec<PanelId>,
    /// Where the latest key was pressed. Between games, a phone's keys work the box's menus.
    pub sender: PanelId,
    /// The key that is being handled may have been meant for the screen before.
    pub is_hasty: bool,
    /// The name that the guest has chosen on their own panel.
    pub guest_player: Option<Player>,
    pub stated_deal: Option<StatedDeal>,
    /// The ids of the phrases that tell a panel what this input has done.
    pub done: Vec<(PanelId, &'static str)>,
    rng: Rng,
    pub jobs_given: u64,
    /// During a rehearsal, the save as it was before.
    pub rehearsal: Option<String>,
    must_store: bool,
    must_erase: Option<Erased>,
    must_power_off: bool,
}

fn words_in_force(options: &ConsoleOptions, saved: &Saved) -> Words {
    let wanted = [
        options.forced_language.as_deref(),
        saved.settings.language.as_deref(),
        Some(&options.language),
    ];
    options.catalog.words(wanted.into_iter().flatten())
}

impl Context {
    pub fn new(options: ConsoleOptions, saved: Saved, now: Moment) -> Context {
        Context {
            now,
            words: Speech::new(words_in_force(&options, &saved)),
            rng: Rng::new(options.seed),
            options,
            saved,
            seating: None,
            missing: Vec::new(),
            has_guest: false,
            phones: Vec::new(),
            sender: PanelId::Host,
            is_hasty: false,
            guest_player: None,
            stated_deal: None,
            done: Vec::new(),
            jobs_given: 0,
            rehearsal: None,
            must_store: false,
            must_erase: None,
            must_power_off: false,
        }
    }

    pub fn say(&self, id: &str) -> String {
        self.words.say(id)
    }

    /// Menu entries, in the language of the moment.
    pub fn label<T>(
        &self,
        entries: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Vec<(String, T)> {
        entries
            .into_iter()
            .map(|(label, entry)| (self.say(label), entry))
            .collect()
    }

    /// A sheet's buttons, each from its phrase and the text of its tap.
    pub fn buttons<const N: usize>(&self, buttons: [(&str, &str); N]) -> Vec<(String, String)> {
        (buttons.map(|(label, text)| (self.say(label), text.into()))).into()
    }

    /// Changes to this language, if the box has it. A phone changes only its own.
    pub fn speak(&mut self, code: &str) {
        let Some(words) = self.options.catalog.language(code).cloned() else {
            return;
        };
        if self.sender.is_phone() {
            self.words.of_phones[self.sender as usize] = Some(words);
        } else {
            self.words.of_box = words;
            self.edit().settings.language = Some(code.into());
        }
    }

    pub fn brightness(&self) -> u8 {
        self.saved
            .settings
            .brightness
            .unwrap_or(self.options.brightness)
    }

    /// The stored state, to be written once this input is handled.
    pub fn edit(&mut self) -> &mut Saved {
        self.must_store = true;
        &mut self.saved
    }

    /// Deals a game, in place of any other of its kind. False if the plan cannot be dealt.
    pub fn start(&mut self, plan: &Plan, mut players: Players) -> bool {
        // The only seat goes to the phone that asked for it.
        let mut claims = Claims::default();
        if let (&[seat], true) = (&players.people()[..], self.sender.is_phone()) {
            claims.held.push(self.sender);
            if let Player::Numbered(number) = &mut players.list[seat as usize] {
                *number = 1 + u8::from(self.sender == PanelId::Player2);
            }
        }
        self.deal(plan, players, claims)
    }

    /// Deals the game again, with the other player first and everybody at the same panel.
    pub fn rematch(&mut self) -> bool {
        let Some(Seating { game, .. }) = &self.seating else {
            return false;
        };
        let (plan, players) = (game.plan.clone(), game.players.clone());
        self.deal(&plan, players.swapped(), game.claims.clone())
    }

    fn deal(&mut self, plan: &Plan, players: Players, claims: Claims) -> bool {
        let Ok(mut game) = Match::deal(plan, players, &mut self.rng) else {
            return false;
        };
        game.claims = claims;
        let id = plan.game.id();
        self.stated_deal.take_if(|stated| stated.game.id() == id);
        self.edit().take_game(id);
        self.saved.remember(&game);
        self.saved.told.add(&plan.rules(&self.words), &game.players);
        self.sit(game);
        true
    }

    pub fn resume(&mut self, listing: Listing) {
        if let Some(game) = self.edit().take_game(listing.id()) {
            self.sit(game).cover_resumed();
        }
    }

    pub fn sit(&mut self, game: Match) -> &mut Seating {
        let seed = self.rng.below(u32::MAX);
        let seating = Seating::new(
            game,
            self.words.of_box.clone(),
            &self.devices(),
            seed,
            self.now,
        );
        self.seating.insert(seating)
    }

    /// The second box and the phones that are there, each once for every device.
    pub fn devices(&self) -> Vec<PanelId> {
        let guest = self.has_guest.then_some(PanelId::Guest);
        self.phones.iter().copied().chain(guest).collect()
    }

    /// Puts the game away, and returns which it was.
    pub fn leave_game(&mut self) -> Option<Listing> {
        let game = self.seating.take()?.game;
        let listing = game.listing();
        if game.result().is_none() {
            self.saved.games.push(game);
        }
        Some(listing)
    }

    pub fn is_game_over(&self) -> bool {
        let seating = self.seating.as_ref();
        seating.is_some_and(|seating| seating.game.result().is_some())
    }

    pub fn hide_secrets(&mut self) {
        self.seating.iter_mut().for_each(Seating::hide_secrets);
    }

    /// Erases these people's names and scores.
    pub fn forget(&mut self, erased: Erased) {
        let is_forgotten = &|player: &Player| erased.covers(player);
        self.edit().forget(is_forgotten);
        self.guest_player.take_if(|player| is_forgotten(player));
        if let Some(seating) = &mut self.seating {
            seating.game.players.forget(is_forgotten);
        }
        self.must_erase = Some(erased);
    }

    pub fn save_text(&self) -> String {
        let playing = self.seating.as_ref().map(|seating| &seating.game);
        self.saved.to_text(playing)
    }

    pub fn go_back_to(&mut self, saved: Saved) {
        self.words.of_box = words_in_force(&self.options, &saved);
        self.saved = saved;
    }

    pub fn power_off(&mut self) {
        self.must_power_off = true;
    }

    /// Whether the position has changed since the last call. A result is scored here, so that
    /// one write both adds the score and drops the game that earned it.
    pub fn take_moves(&mut self) -> bool {
        let Some(seating) = self.seating.as_mut().filter(|seating| seating.has_changed) else {
            return false;
        };
        seating.has_changed = false;
        if let Some(outcome) = seating.game.result() {
            seating.unscored = self.saved.scores.count(&seating.game, outcome).err();
            self.saved.keep_finished(&seating.game);
        }
        self.must_store = true;
        true
    }

    /// The computer thinks only while its opponent `is_playing`, and not in a menu.
    pub fn take_effects(&mut self, is_playing: bool) -> Vec<Effect> {
        let job = self
            .seating
            .as_mut()
            .and_then(|seating| seating.advance(is_playing, self.now, &mut self.jobs_given));
        if let Some(seating) = &mut self.seating {
            let drafts = std::mem::replace(&mut seating.drafts, seating.game.table.drafts());
            self.must_store |= std::mem::take(&mut seating.must_store) || drafts != seating.drafts;
        }
        let is_for_real = self.rehearsal.is_none();
        let erase = self.must_erase.take().filter(|_| is_for_real);
        let must_store = std::mem::take(&mut self.must_store) && is_for_real;
        let store = must_store.then(|| Effect::Store(self.save_text()));
        let power_off = std::mem::take(&mut self.must_power_off).then_some(Effect::PowerOff);
        [
            erase.map(Effect::Erase),
            store,
            job.map(Effect::Think),
            power_off,
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
