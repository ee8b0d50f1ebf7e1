//! Captures as analysers and people write them, right and wrong.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A capture whose wires are all low at first. Each wire's name is also its id.
struct Vcd {
    text: String,
    now: u64,
}

impl Vcd {
    fn new(unit: &str, wires: &str) -> Vcd {
        let declare = |wire| format!("$var wire 1 {wire} {wire} $end\n");
        let (vars, lows): (String, String) = (wires.split(' '))
            .map(|wire| (declare(wire), format!(" 0{wire}")))
            .unzip();
        let text = format!(
            "$timescale {unit} $end\n$scope module top $end\n{vars}$upscope $end\n\
             $enddefinitions $end\n#0{lows}\n"
        );
        Vcd { text, now: 0 }
    }

    fn after(&mut self, ticks: u64, changes: &str) {
        self.now += ticks;
        self.text += &format!("#{} {changes}\n", self.now);
    }

    /// The other pins change in the very samples in which E does.
    fn nibble(&mut self, pause: u64, rs: u8, nibble: u8) {
        let data = (0..4).map(|bit| format!(" {}D{}", nibble >> bit & 1, bit + 4));
        self.after(pause, &format!("1E {rs}RS{}", String::from_iter(data)));
        self.after(1, "0E 0RS 0D4 0D5 0D6 0D7");
    }

    fn bytes(&mut self, pause: u64, rs: u8, bytes: &[u8]) {
        for byte in bytes {
            self.nibble(pause, rs, byte >> 4);
            self.nibble(1, rs, byte & 0xF);
        }
    }

    fn word(&mut self, half_period: u64, bits: u32, word: u32) {
        self.after(half_period, "0CS#");
        for place in (0..bits).rev() {
            self.after(half_period, &format!("0CLK {}MOSI", word >> place & 1));
            self.after(half_period, "1CLK");
        }
        self.after(half_period, "1CS#");
    }
}

const PINS: &str = "RS E D4 D5 D6 D7";

fn started_lcd() -> Vcd {
    let mut vcd = Vcd::new("1 us", PINS);
    for nibble in [3, 3, 3, 2] {
        vcd.nibble(5000, 0, nibble);
    }
    vcd.bytes(50, 0, &[0x28, 0x0C]);
    vcd
}

fn hello() -> String {
    let mut vcd = started_lcd();
    vcd.bytes(50, 1, b"Hi");
    vcd.text
}

/// Each event as a short line, and then the flaw.
fn decode_with(file: impl Read, choices: &[&str], is_running: bool) -> Vec<String> {
    let options = DecodeOptions {
        choices: choices.iter().flat_map(|it| Choice::parse(it)).collect(),
        settle: Duration::from_millis(10),
        is_running,
    };
    let mut told = Vec::new();
    let tell = |event| {
        told.push(match event {
            Event::Screen(_, screen) => {
                let lines = screen.lines();
                let lines = Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("/");
                format!("{lines}/{}", screen.leds(0)[0].trim_end_matches('.'))
            }
            Event::Broken(violation) => format!("{:?}", violation.rule),
            Event::Remark(remark) => remark,
        });
        true
    };
    let outcome = Decoder::open(file, &Config::default(), &options).and_then(|it| it.run(tell));
    let flaw = outcome.err();
    told.extend(flaw.map(|it| format!("{}: {}", it.line.unwrap_or(0), it.reason)));
    told
}

fn decode(text: &str) -> Vec<String> {
    decode_with(text.as_bytes(), &[], false)
}

#[test]
fn a_screen_is_what_stands_or_is_about_to_be_written_over() {
    let mut vcd = started_lcd();
    vcd.bytes(50, 1, b"Hi");
    vcd.bytes(20_000, 1, b"!");
    vcd.bytes(50, 0, &[0x82]);
    vcd.bytes(50, 1, b"?");
    // Address 0x28 is undefined, and yet common for the second line.
    vcd.bytes(50, 0, &[0xA8]);
    vcd.bytes(50, 1, b"two");
    assert_eq!(decode(&vcd.text), ["Hi//", "Hi!//", "Hi?/two/"]);
}

#[test]
fn every_broken_rule_is_told_however_many() {
    let mut vcd = started_lcd();
    for _ in 0..40 {
        vcd.bytes(2000, 0, &[0x01]);
        vcd.bytes(50, 1, b"x");
    }
    vcd.bytes(2000, 1, b"y");
    assert_eq!(decode(&vcd.text), [&["LcdBusy"; 40][..], &["y//"]].concat());
}

#[test]
fn a_capture_that_misses_the_start_up_needs_running_and_says_so() {
    let mut vcd = Vcd::new("1 us", "RS E D4 D5 D6 D7 CLK MOSI CS#");
    vcd.bytes(50, 1, b"Hi");
    vcd.word(1, 16, 0x01C0);
    let told = decode(&vcd.text);
    let remarks = told.iter().filter(|it| it.ends_with("add --running"));
    assert_eq!(remarks.count(), 2, "{told:?}");
    assert_eq!(decode_with(vcd.text.as_bytes(), &[], true), ["Hi//##"]);
}

#[test]
fn the_matrix_latches_its_last_sixteen_bits_unless_they_come_too_fast() {
    let mut vcd = Vcd::new("10 ns", "CLK MOSI CS#");
    vcd.word(5, 16, 0x0C01);
    vcd.word(5, 32, 0x01FF_0180);
    vcd.after(2_000_000, "");
    vcd.word(5, 17, 0x1_01C0);
    vcd.after(2_000_000, "");
    vcd.word(4, 16, 0x01E0);
    let told = ["//#", "MatrixWordLength", "//##", "MatrixClock"];
    assert_eq!(decode(&vcd.text), told);
}

fn i2c_write(bytes: &[u8], ack: u8) -> String {
    let mut vcd = Vcd::new("1 us", "scl sda");
    vcd.after(5, "zscl zsda");
    vcd.after(5, "0sda");
    for byte in bytes {
        for bit in (0..8).rev().map(|place| byte >> place & 1).chain([ack]) {
            vcd.after(5, &format!("0scl {bit}sda"));
            vcd.after(5, "1scl");
        }
    }
    vcd.text
}

#[test]
fn a_running_mcp23008_has_its_pins_as_outputs() {
    let write = i2c_write(&[0x20 << 1, 0x09, 0x22, 0x26, 0x22, 0x0E, 0x0A], 0);
    let text = format!("$comment gridbox settings: lcd.backpack = 'mcp23008' $end\n{write}");
    assert_eq!(decode_with(text.as_bytes(), &[], true), ["A//"]);
}

#[test]
fn only_acknowledged_writes_to_its_address_reach_the_lcd() {
    let capture = |address: u8, ack: u8| {
        let text = i2c_write(&[address, 0x49, 0x4D, 0x49, 0x1D, 0x19], ack);
        decode_with(text.as_bytes(), &[], true)
    };
    assert_eq!(capture(0x27 << 1, 0), ["A//"]);
    assert_eq!(capture(0x3F << 1, 0), ["A//"]);
    assert!(capture(0x27 << 1 | 1, 0).is_empty());
    assert!(capture(0x27 << 1, 1)[0].contains("nothing answers at 0x27"));
    assert!(capture(0x20 << 1, 0)[0].contains("if it is at 0x20, set lcd.address"));
}

#[test]
fn wires_are_found_by_name_or_as_the_user_says() {
    let text = hello().replace(" RS $", " D0 $").replace(" E $", " D1 $");
    let with = |choices: &[&str]| decode_with(text.as_bytes(), choices, false).concat();
    assert_eq!(with(&["RS=d0", "en = top.D1"]), "Hi//");
    assert!(with(&[]).ends_with("its wires are: D0, D1, D4, D5, D6, D7"));
    assert!(with(&["rs=D0"]).contains("has rs but no e; name that wire with --signal e=WIRE"));
    assert!(with(&["rs=D0", "e=D4"]).contains("has rs but no d4"));
    assert!(with(&["rs=D9"]).contains("no wire called \"D9\""));
    assert!(with(&["rs=D0", "e=D0"]).contains("twice"));
    let twins = hello().replace("$upscope", "$var wire 1 ! en $end $upscope");
    assert!(decode(&twins)[0].contains("top.E and top.en could both be e"));
    assert!(Choice::parse("scl").is_err() && Choice::parse("miso=D0").is_err());
}

#[test]
fn every_way_to_save_a_capture_reads_the_same() {
    let text = hello();
    let utf16 = format!("\u{feff}{text}");
    for bytes in [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"$date d\xe9c. $end\n", text.as_bytes()].concat(),
        format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")).into(),
        format!("META samplerate: 1000000\n{text}").into(),
        text.replace(" 1E", " b1 E xD4").into(),
    ] {
        assert_eq!(decode_with(&bytes[..], &[], false), ["Hi//"]);
    }
}

#[test]
fn a_flaw_comes_with_its_line_after_all_that_could_be_read() {
    let text = format!("META\n{}", hello());
    let line = text.lines().count() + 1;
    let endless = format!("$comment {}", "a".repeat(9 << 20));
    for (ending, reason) in [
        ("#12", "the time goes backwards"),
        ("#99999 1", "the file ends in the middle"),
        ("#99999 1Q\n#999999\n", "no $var declares the wire `Q`"),
        ("#99999 ?\n#999999\n", "this is not VCD"),
        ("#18446744073709551615\n", "the time is over"),
        (&endless, "a header, a comment or a value is over"),
    ] {
        let told = decode(&format!("{text}{ending}"));
        assert_eq!(told[0], "Hi//");
        assert!(
            told[1].starts_with(&format!("{line}: {reason}")),
            "{told:?}"
        );
    }
    let remark = format!("line {line} has no end, so the file may be cut short");
    assert_eq!(decode(&format!("{text}#99999")), ["Hi//", &remark]);
    assert!(decode("$var wire 1 ! scl $end $enddefinitions $end")[0].contains("no $timescale"));
    assert!(decode("Time,D0\n0,1\n")[0].contains("not a VCD file"));
    assert!(decode(&"$scope module a $end\n".repeat(500_000))[0].contains("over the limit"));
}

/// Each screen as it is drawn, and as JSON.
fn screens(text: &str) -> Vec<(String, serde_json::Value)> {
    let options = DecodeOptions {
        choices: Vec::new(),
        settle: Duration::from_millis(10),
        is_running: false,
    };
    let decoder = Decoder::open(text.as_bytes(), &Config::default(), &options).unwrap();
    let (has_lcd, has_matrix, mut all) = (decoder.has_lcd(), decoder.has_matrix(), Vec::new());
    let keep = |event| {
        if let Event::Screen(_, screen) = event {
            all.push((screen.draw(has_lcd, has_matrix), screen.json()));
        }
        true
    };
    decoder.run(keep).unwrap();
    all
}

#[test]
fn the_rom_and_custom_glyphs_are_shown_and_a_redrawn_glyph_is_one_new_screen() {
    let mut vcd = started_lcd();
    vcd.bytes(50, 0, &[0x40]);
    vcd.bytes(50, 1, &[14, 17, 17, 17, 17, 17, 31, 0]);
    vcd.bytes(50, 0, &[0x80]);
    vcd.bytes(50, 1, b"9\xDF\xE4\0\x07");
    vcd.bytes(20_000, 0, &[0x41]);
    vcd.bytes(50, 1, &[31; 5]);
    assert_eq!(decode(&vcd.text), ["9°µ①⑧//"; 2]);
    let shown = screens(&vcd.text);
    assert!(shown[0].0.contains("|\n  ① .###.\n    #...#\n"));
    let full = [
        ".###.", "#####", "#####", "#####", "#####", "#####", "#####", ".....",
    ];
    assert_eq!(shown[1].1["glyphs"], serde_json::json!({ "①": full }));
}

#[test]
fn a_larger_lcd_is_shown_whole_or_else_pointed_out() {
    let mut vcd = started_lcd();
    for (seek, text) in [
        (0x80, "one"),
        (0xC0, "two"),
        (0x94, "three"),
        (0xD4, "four"),
    ] {
        vcd.bytes(50, 0, &[seek]);
        vcd.bytes(50, 1, text.as_bytes());
    }
    assert!(decode(&vcd.text)[1].ends_with("set lcd.size in the config"));
    let text = format!(
        "$comment gridbox settings: lcd.size = '20x4' $end\n{}",
        vcd.text
    );
    assert_eq!(decode(&text), ["one/two/three/four/"]);
    let (drawn, json) = screens(&text).remove(0);
    assert_eq!(drawn.lines().last(), Some("  |four                |"));
    assert_eq!(json["lcd"][1], "ree             ");
    assert_eq!(json["whole_lcd"][2], "three               ");
}

#[test]
fn a_strip_is_as_long_as_most_writes_to_it() {
    let mut vcd = Vcd::new("1 us", "CLK MOSI CS#");
    vcd.word(1, 32, 0x0C01_0C01);
    vcd.word(1, 32, 0x01C0_0101);
    vcd.word(1, 16, 0x0C01);
    vcd.word(1, 32, 0x01C0_0000);
    let (drawn, json) = screens(&vcd.text).pop().unwrap();
    assert_eq!(drawn.lines().next(), Some("  ##...... .......#"));
    assert_eq!(json["leds"], json["strip"][0]);
    assert_eq!(json["strip"][1][0], "##......");
}

/// As an HDL simulator dumps it, with the data as a vector and the design's insides beside it.
fn simulated(data: &str, codes: &[(u8, u8)]) -> String {
    let mut text = format!(
        "$timescale 1us $end $scope module $end $var logic 1 k clk $end $var real 64 f gain $end\n\
         $var logic 1 r lcd_rs $end $var logic 1 e lcd_e $end $var logic {data} $end\n\
         $var logic 1 n en $end $attrbegin misc 02 STD_LOGIC 1030 $end\n\
         $scope module $unit $end $var logic 1 K clk $end $var logic 1 R lcd_rs $end\n\
         $var string 1 s state name $end $upscope $end $upscope $end $enddefinitions $end\n\
         #0 $dumpvars Ur Le bUUUU d r0.5 f sidle s -n $end $comment 1Q $end\n"
    );
    for (step, (rs, code)) in (1..).zip(codes) {
        text += &format!("#{step}0000 {rs}r b{code:b} d #{step}0001 He #{step}0002 Le\n");
    }
    text
}

#[test]
fn a_simulators_dump_is_read_with_four_data_lines_or_eight() {
    let codes = [(0, 0x38), (0, 0x0C), (1, b'H'), (1, b'i')];
    assert_eq!(
        decode(&simulated("8 d lcd_data [7:0]", &codes)),
        ["H//", "Hi//"]
    );
    let running = simulated("8 d port[15:8]", &codes[2..]);
    let choices = Vec::from_iter((0..8).map(|line| format!("d{line}=port[{}]", line + 8)));
    let choices = Vec::from_iter(choices.iter().map(String::as_str));
    assert_eq!(
        decode_with(running.as_bytes(), &choices, true),
        ["H//", "Hi//"]
    );
    let nibbles = [(0, 2), (0, 2), (0, 8), (0, 0), (0, 0xC), (1, 4), (1, 8)];
    assert_eq!(decode(&simulated("4 d lcd_db[3:0]", &nibbles)), ["H//"]);
}

#[test]
fn half_of_an_eight_bit_bus_gets_a_message_and_no_garbage() {
    let codes = [(0, 0x38), (0, 0x0C), (1, b'H'), (1, b'i')].map(|(rs, code)| (rs, code >> 4));
    let told = decode(&simulated("4 d lcd_data [7:4]", &codes));
    assert!(
        matches!(&told[..], [it] if it.contains("name all eight data lines")),
        "{told:?}"
    );
}

#[test]
fn crossed_wires_get_a_message_and_no_garbage() {
    let mut matrix = Vcd::new("1 us", "CLK MOSI CS#");
    for _ in 0..20 {
        matrix.word(1, 16, 0x0F01);
    }
    let i2c = i2c_write(&[0x27 << 1, 0x49, 0x4D, 0x49], 0);
    for (text, choices, remark) in [
        (hello(), &["d4=D5", "d5=D4"][..], "wrong data lines"),
        (
            hello(),
            &["d4=D7", "d5=D6", "d6=D5", "d7=D4"],
            "wrong data lines",
        ),
        (matrix.text, &["clk=CS#", "cs=CLK"], "check which wire"),
        (i2c, &["scl=sda", "sda=scl"], "may be swapped"),
    ] {
        let told = decode_with(text.as_bytes(), choices, false);
        assert!(matches!(&told[..], [it] if it.contains(remark)), "{told:?}");
    }
}

#[test]
fn a_name_may_hold_spaces() {
    let text = hello().replace(" RS $", " My wire $");
    assert_eq!(
        decode_with(text.as_bytes(), &["rs=my wire"], false),
        ["Hi//"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_capture_is_never_blamed_on_a_line_before_the_damage(
        place in any::<prop::sample::Index>(),
        junk in "[ \n#$01xzbr!E9-]{0,6}",
        is_cut: bool,
    ) {
        let text = hello();
        let (start, rest) = text.split_at(place.index(text.len()));
        let told = decode(&format!("{start}{junk}{}", if is_cut { "" } else { rest }));
        let line = told.last().and_then(|it| it.split_once(':')?.0.parse().ok());
        prop_assert!(line.is_none_or(|line: usize| line == 0 || line >= start.lines().count()));
    }
}
