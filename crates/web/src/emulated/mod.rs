//! What runs inside `gridbox.html`: the games or a sketch, and the requests that work them.

mod news;
mod tabs;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, anyhow};
use gridbox_bench::kit::Fault;
use gridbox_bench::scenario::{Input, MAX_FILE_BYTES};
use gridbox_bench::uno::Program;
use gridbox_config::Config;
use gridbox_console::store::SAVE;
use gridbox_engine::Catalog;
use gridbox_panel::{Key, Part, Tap};
use news::Status;
use serde::Deserialize;
use serde_json::{Value, json};
use tabs::Tabs;

use crate::bus::Analyser;
use crate::game_box::{Files, GameBox};
use crate::meaning::phrase;
use crate::script::{self, Progress};
use crate::sketch::{Sketch, cause_of};
use crate::tape::Tape;
use crate::{View, page, wiring};

/// `page/types.d.ts` has the same. Those with a file's name are followed by its bytes.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Starts on a disk that holds these files.
    Start {
        files: Files,
        language: String,
        seed: u32,
    },
    /// Goes on from the files that another tab has stored.
    Follow(Files),
    Key(char, bool),
    Tap(Tap),
    /// Lets these milliseconds pass, and answers with what has changed.
    Wait(u32),
    Plug(String, bool),
    LoseNibble,
    Power(bool),
    Record(bool),
    OpenSketch(String),
    OpenConfig(String),
    OpenText(String),
    Wire(BTreeMap<String, String>),
    Send(String),
    Reset,
    CloseSketch,
    /// With a config file, it is for the sketch whose bytes follow.
    Scenario {
        text: String,
        language: String,
        config: Option<String>,
    },
    Page,
}

pub struct Emulated {
    catalog: Catalog,
    progress: Progress,
    /// It stands still while there is a sketch, but keeps the language and the sound.
    games: GameBox,
    sketch: Option<Sketch>,
    wiring: Config,
    unplugged: BTreeSet<Part>,
    analyser: Analyser,
    tape: Option<Tape>,
    recorded: String,
    tabs: Tabs,
    // What the page was last told.
    view: Option<View>,
    files: Files,
    status: Status,
}

impl Emulated {
    pub fn new(progress: Progress) -> Emulated {
        Emulated {
            catalog: Catalog::new(&gridbox_games::all(), &BTreeMap::new()),
            progress,
            games: GameBox::default(),
            sketch: None,
            wiring: wiring::usual(),
            unplugged: BTreeSet::new(),
            analyser: Analyser::default(),
            tape: None,
            recorded: String::new(),
            tabs: Tabs::default(),
            view: None,
            files: Files::new(),
            status: Status::default(),
        }
    }

    /// `request` is a line of JSON, which a file may follow. Null means that there is nothing to say.
    pub fn answer(&mut self, request: &[u8]) -> Value {
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let [request, file] = [(); 2].map(|()| parts.next().unwrap_or_default());
        let request = serde_json::from_slice(request).map_err(Into::into);
        let answer = request.and_then(|request| self.serve(request, file));
        answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }))
    }

    fn serve(&mut self, request: Request, file: &[u8]) -> anyhow::Result<Value> {
        let refusal = |why: String| json!({ "refusal": why });
        match request {
            Request::Start {
                files,
                language,
                seed,
            } => {
                (self.games.language, self.games.seed) = (language, seed.into());
                self.tabs.id = seed;
                self.serve(Request::Follow(files), file)?;
                self.power_on();
            }
            Request::Follow(mut files) => {
                let both = (self.tabs).read(&mut files, &self.games.files(), &self.catalog);
                self.files = files.clone();
                files.extend(both.map(|save| (SAVE.into(), save)));
                self.games.plant(&files);
            }
            Request::Tap(tap) => {
                if self.sketch.is_none() {
                    (self.games).begin_group(&mut self.analyser, phrase("page-cause-tap", &[]));
                }
                self.games.tap(tap);
            }
            Request::Key(_, true) | Request::Power(true) if !self.is_on() => self.power_on(),
            Request::Key(symbol, is_down) => {
                let key = Key::from_symbol(symbol).context("there is no such key")?;
                match self.sketch {
                    Some(_) if is_down => self.give(Input::Hold(key)),
                    Some(_) => self.give(Input::Release(key)),
                    None => self.games.finger(key, is_down),
                }
            }
            Request::Wait(milliseconds) => {
                let span = Duration::from_millis(milliseconds.into());
                match &mut self.sketch {
                    Some(sketch) => sketch.wait(span, &mut self.analyser),
                    None => self.games.wait(span, &mut self.analyser)?,
                }
                return Ok(self.news());
            }
            Request::Plug(name, is_plugged) => {
                let part = Part::ALL.into_iter().find(|part| part.name() == name);
                let part = part.context("there is no such part")?;
                self.unplugged.retain(|&other| other != part);
                self.unplugged.extend((!is_plugged).then_some(part));
                self.inject(if is_plugged {
                    Fault::Plug(part)
                } else {
                    Fault::Unplug(part)
                });
            }
            Request::LoseNibble => {
                if self.sketch.is_none() {
                    self.games.skip_into_a_repair()?;
                }
                self.inject(Fault::LoseNibble);
            }
            Request::Power(true) => {}
            Request::Power(false) => match &mut self.sketch {
                Some(sketch) => sketch.is_on = false,
                None => self.games.cut_power(),
            },
            Request::Record(true) => self.record(),
            Request::Record(false) => self.stop_recording(),
            Request::OpenSketch(name) => {
                return Ok(match Program::load(file) {
                    Ok(program) => {
                        self.change_program(Some(program));
                        json!({ "opened": name })
                    }
                    Err(why) => refusal(format!("{name} {why}")),
                });
            }
            Request::CloseSketch => self.change_program(None),
            Request::OpenConfig(name) => {
                return Ok(wiring::of_file(&name, file).map_or_else(refusal, |it| self.wire(it)));
            }
            Request::Wire(fields) => {
                let edited = wiring::edited(&self.wiring, &fields);
                return Ok(edited.map_or_else(refusal, |it| self.wire(it)));
            }
            Request::OpenText(name) => {
                let text = wiring::text_of(&name, file, MAX_FILE_BYTES);
                return Ok(text.map_or_else(refusal, |text| json!({ "text": text })));
            }
            Request::Send(line) => self.give(Input::Send(line)),
            Request::Reset => self.give(Input::Reset),
            Request::Scenario {
                text,
                language,
                config,
            } => {
                let sketch = config.as_ref().map(|_| Program::load(file)).transpose()?;
                let config = config.map(|it| wiring::of_file("config", it.as_bytes()));
                let mut config = config
                    .transpose()
                    .map_err(|why| anyhow!(why))?
                    .unwrap_or_default();
                config.language = language;
                let ran = script::run(
                    &text,
                    &config,
                    sketch.as_ref(),
                    &self.catalog,
                    self.progress,
                );
                return Ok(json!({ "ran": ran }));
            }
            Request::Page => return Ok(json!({ "page": page(&self.catalog, None) })),
        }
        Ok(Value::Null)
    }

    fn is_on(&self) -> bool {
        (self.sketch.as_ref()).map_or(self.games.is_on(), |it| it.is_on)
    }

    fn power_on(&mut self) {
        self.analyser.is_own = self.sketch.is_none();
        match &mut self.sketch {
            Some(sketch) => sketch.power_on(),
            None => {
                self.games.power_on(&self.catalog, &mut self.analyser);
                (self.unplugged.iter()).for_each(|&part| self.games.inject(Fault::Unplug(part)));
            }
        }
    }

    fn give(&mut self, input: Input) {
        if let Some(sketch) = &mut self.sketch {
            sketch.played.give(input);
        }
    }

    fn inject(&mut self, fault: Fault) {
        if self.sketch.is_none() {
            self.games.begin_group(&mut self.analyser, cause_of(fault));
            self.games.inject(fault);
        }
        self.give(Input::Fault(fault));
    }

    /// Another sketch, or with `None` the games, on a kit that has no faults.
    fn change_program(&mut self, program: Option<Program>) {
        self.stop_recording();
        for part in std::mem::take(&mut self.unplugged) {
            self.games.inject(Fault::Plug(part));
        }
        (self.sketch, self.analyser.is_own) = (None, true);
        if !self.games.is_on() {
            self.power_on();
        } else if program.is_none() {
            (self.games).begin_group(&mut self.analyser, phrase("page-close-sketch", &[]));
        }
        program
            .into_iter()
            .for_each(|it| self.start_sketch(it, None));
    }

    fn start_sketch(&mut self, program: Program, recording: Option<Box<dyn Write + Send>>) {
        self.games.seed += 1;
        self.analyser.is_own = false;
        let (seed, analyser) = (self.games.seed, &mut self.analyser);
        let mut sketch = Sketch::start(program, &self.wiring, seed, recording, analyser);
        for &part in &self.unplugged {
            sketch.played.give(Input::Fault(Fault::Unplug(part)));
        }
        self.sketch = Some(sketch);
    }

    fn wire(&mut self, config: Config) -> Value {
        self.wiring = config;
        if let Some(program) = self.sketch.as_ref().map(|it| it.program.clone()) {
            self.stop_recording();
            self.start_sketch(program, None);
        }
        json!({ "wiring": wiring::shown(&self.wiring) })
    }

    fn record(&mut self) {
        let (tape, file) = Tape::new();
        self.tape = Some(tape);
        if let Some(sketch) = self.sketch.take() {
            return self.start_sketch(sketch.program, Some(file));
        }
        if !self.is_on() {
            self.power_on();
        }
        if let Err(why) = self.games.record(file, &mut self.analyser) {
            self.recorded = format!("# Nothing can be recorded: {why}.\n");
        }
    }

    fn stop_recording(&mut self) {
        match &mut self.sketch {
            Some(sketch) => sketch.played.stop_recording(),
            None => self.games.stop_recording(),
        }
        if let Some(tape) = self.tape.take() {
            tape.play(&mut self.recorded);
        }
    }
}
