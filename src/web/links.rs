//! The link for each role, as text and as a QR code.

use std::hint::black_box;
use std::net::SocketAddr;

use anyhow::Context;
use gridbox_link::ROLES;
use gridbox_panel::PanelId;
use qrcode::render::unicode::Dense1x2;
use qrcode::types::QrResult;
use qrcode::{EcLevel, QrCode};
use serde_json::{Value, json};

use super::network::likeliest;

/// The light modules round a QR code, on each side.
const QUIET_ZONE: usize = 4;
/// No theme changes these two colours. Many scanners read no inverted code.
const WHITE_ON_BLACK: &str = "\x1b[38;5;231;48;5;16m";

pub struct WebAddresses {
    /// Where a browser finds this server.
    address: SocketAddr,
    /// In the order of [`ROLES`].
    paths: Vec<String>,
}

impl WebAddresses {
    pub fn new(mut address: SocketAddr, secrets: &[String]) -> anyhow::Result<WebAddresses> {
        if address.ip().is_unspecified() {
            let interfaces = if_addrs::get_if_addrs().context("cannot list the networks")?;
            address.set_ip(likeliest(&interfaces).context("this machine is on no network")?);
        }
        let path = |((name, _), secret)| format!("/{name}/{secret}");
        let paths = ROLES.into_iter().zip(secrets).map(path).collect();
        Ok(WebAddresses { address, paths })
    }

    /// The role that `path` opens. The time that this takes tells nothing of a secret.
    pub fn role(&self, path: &str) -> Option<(&'static str, PanelId)> {
        let is_same = |own: &String| {
            let pairs = own.bytes().zip(path.bytes());
            let differences = pairs.fold(0, |found, (a, b)| black_box(found | (a ^ b)));
            differences == 0 && own.len() == path.len()
        };
        self.paths.iter().position(is_same).map(|at| ROLES[at])
    }

    pub fn link(&self, panel: PanelId) -> String {
        let place = ROLES.iter().position(|it| it.1 == panel).unwrap_or(0);
        format!("http://{}{}", self.address, self.paths[place])
    }

    pub fn is_loopback(&self) -> bool {
        self.address.ip().is_loopback()
    }

    /// Every link, for the panel's page. If that came through a proxy, so must the phones. `folder`
    /// is what the proxy has before each path.
    pub fn lobby(&self, origin: Option<&str>, folder: &str) -> QrResult<Vec<Value>> {
        let is_proxy = |it: &&str| it.starts_with("https:") || !folder.is_empty();
        let proxy = origin.filter(|origin| is_proxy(origin) || self.is_loopback());
        let origin = proxy.map_or(format!("http://{}", self.address), |it| {
            format!("{it}{folder}")
        });
        let entry = |((role, _), path)| {
            let link = format!("{origin}{path}");
            let code = qr_code(&link)?.render().dark_color('#').build();
            Ok(json!({ "role": role, "link": link, "code": code }))
        };
        ROLES.into_iter().zip(&self.paths).map(entry).collect()
    }

    /// A line for each link, then the players' QR codes side by side. They have their colours in
    /// a file too, since the service's links are read with `cat`.
    pub fn announcement(&self) -> anyhow::Result<String> {
        let (mut text, mut codes) = (String::new(), Vec::new());
        for (name, panel) in ROLES {
            let link = self.link(panel);
            text += &format!("{name:8} {link}\n");
            if panel.is_phone() {
                let code = qr_code(&link)?;
                let mut drawing = code.render();
                drawing.dark_color(Dense1x2::Light);
                codes.push(drawing.light_color(Dense1x2::Dark).build());
            }
        }
        if let [first, second] = &codes[..] {
            let width = first.lines().next().unwrap_or_default().chars().count();
            text += &format!("\n{:width$}Scan for player 2\n", "    Scan for player 1");
            for (left, right) in first.lines().zip(second.lines()) {
                // The two share a margin, to fit in 80 columns.
                let right = String::from_iter(right.chars().skip(QUIET_ZONE));
                text += &format!("{WHITE_ON_BLACK}{left}{right}\x1b[0m\n");
            }
        }
        Ok(text)
    }
}

fn qr_code(link: &str) -> QrResult<QrCode> {
    QrCode::with_error_correction_level(link, EcLevel::L)
}
