//! Answers HTTP. A role's link gives its page, or its WebSocket; nothing else gives anything.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use gridbox_engine::Catalog;
use gridbox_panel::PanelId;
use tungstenite::handshake::derive_accept_key;

use super::browser::{Admission, Browser};
use super::links::WebAddresses;
use super::quota::Quota;

/// One more takes the place of the oldest, so that slow clients cannot keep others out.
const MOST_REQUESTS: usize = 64;
const MOST_BROWSERS_A_ROLE: usize = 32;
/// Of a request's line and headers. Cookies from other programs on this host count too.
const MOST_BYTES: usize = 16 * 1024;
const MOST_HEADERS: usize = 64;
/// For a request to arrive, and for each part of the answer to leave.
const PATIENCE: Duration = Duration::from_secs(5);

const FORBIDDEN: Refusal = (
    "403 Forbidden",
    "This is no link to the box. Scan a code on the box's page, or use a link that `gridbox web` printed.",
);
const BUSY: Refusal = (
    "503 Service Unavailable",
    "The box has all the browsers that it can take. Close one.",
);
const MALFORMED: Refusal = (
    "400 Bad Request",
    "This server takes small GET and HEAD requests, in plain HTTP.",
);

/// A status, and a sentence for people.
type Refusal = (&'static str, &'static str);

struct Server {
    links: WebAddresses,
    catalog: Catalog,
    browsers: [Quota; PanelId::ALL.len()],
    relay: Sender<Browser>,
}

enum Answer {
    Page(String),
    /// With the key that accepts it.
    WebSocket(String, Admission),
}

/// Serves for as long as the process lasts. Browsers that open a WebSocket come out of the channel.
pub fn listen(
    listener: TcpListener,
    links: WebAddresses,
    catalog: Catalog,
) -> io::Result<Receiver<Browser>> {
    let (relay, arrivals) = mpsc::channel();
    let server = Arc::new(Server {
        links,
        catalog,
        browsers: Default::default(),
        relay,
    });
    let mut requests = VecDeque::<Weak<TcpStream>>::new();
    let accept = move || {
        for stream in listener.incoming() {
            requests.retain(|request| request.strong_count() > 0);
            if requests.len() >= MOST_REQUESTS
                && let Some(oldest) = requests.pop_front().and_then(|it| it.upgrade())
            {
                // That ends its thread. It fails only if the client has left already.
                let _ = oldest.shutdown(Shutdown::Both);
            }
            let server = server.clone();
            let served = stream.map(Arc::new).and_then(|stream| {
                requests.push_back(Arc::downgrade(&stream));
                thread::Builder::new().spawn(move || server.serve(&stream))
            });
            if let Err(error) = served {
                log::debug!("a browser was not served: {error}");
            }
        }
    };
    thread::Builder::new().name("http".into()).spawn(accept)?;
    Ok(arrivals)
}

impl Server {
    fn serve(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        let (deadline, mut bytes, mut length) = (Instant::now() + PATIENCE, [0; MOST_BYTES], 0);
        let answer = loop {
            // A timeout of zero is an error, which is what a late request gets.
            stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
            match stream.read(&mut bytes[length..])? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => length += count,
            }
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes[..length]) {
                Ok(status) if status.is_complete() => break self.answer(&request),
                Ok(_) if length < MOST_BYTES => {}
                _ => break Err(MALFORMED),
            }
        };
        match answer {
            Err((status, reason)) => respond(stream, status, "plain", reason),
            Ok(Answer::Page(page)) => respond(stream, "200 OK", "html", &page),
            Ok(Answer::WebSocket(key, admission)) => {
                let head = format!(
                    "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\n\
                     Upgrade: websocket\r\nSec-WebSocket-Accept: {key}\r\n\r\n"
                );
                stream.write_all(head.as_bytes())?;
                let browser = Browser::new(stream.try_clone()?, admission)?;
                self.relay.send(browser).map_err(io::Error::other)
            }
        }
    }

    fn answer(&self, request: &httparse::Request) -> Result<Answer, Refusal> {
        let header = |name: &str| {
            let mut headers = request.headers.iter();
            let found = headers.find(|header| header.name.eq_ignore_ascii_case(name));
            found.map(|header| String::from_utf8_lossy(header.value))
        };
        // Messaging apps add a query to the links that they carry.
        let target = request.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let (name, panel) = self.links.role(path).ok_or(FORBIDDEN)?;
        // A browser names the page that asks, and any page may try to open a WebSocket. A proxy
        // may have given this server an https address.
        let (origin, host) = (header("Origin"), header("Host").unwrap_or_default());
        let own = ["http", "https"].map(|scheme| format!("{scheme}://{host}"));
        if origin
            .as_ref()
            .is_some_and(|it| !own.contains(&it.to_string()))
        {
            return Err(FORBIDDEN);
        }
        // The page is refused too, since a browser does not show why a WebSocket was.
        let place = self.browsers[panel as usize].take(MOST_BROWSERS_A_ROLE);
        let place = place.ok_or(BUSY)?;
        match (request.method, header("Sec-WebSocket-Key")) {
            (Some("GET"), Some(key)) => {
                // A page's WebSocket names the page's own path, before a proxy has shortened it.
                let folder = query.strip_suffix(path).filter(|it| it.starts_with('/'));
                let lobby = match panel {
                    PanelId::Host => (self.links.lobby(origin.as_deref(), folder.unwrap_or("")))
                        .or(Err(MALFORMED))?,
                    _ => Vec::new(),
                };
                let admission = Admission {
                    panel,
                    _place: place,
                    forwarded_for: header("X-Forwarded-For").unwrap_or_default().into(),
                    lobby,
                };
                Ok(Answer::WebSocket(
                    derive_accept_key(key.as_bytes()),
                    admission,
                ))
            }
            (Some("GET"), None) => Ok(Answer::Page(gridbox_web::page(&self.catalog, Some(name)))),
            (Some("HEAD"), _) => Ok(Answer::Page(String::new())),
            _ => Err(MALFORMED),
        }
    }
}

/// Closing the connection ends the body.
fn respond(mut stream: &TcpStream, status: &str, kind: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/{kind}; charset=utf-8\r\nConnection: close\r\n\
         Cache-Control: no-store\r\nContent-Security-Policy: frame-ancestors 'none'\r\n\
         X-Content-Type-Options: nosniff\r\n\r\n{body}"
    );
    stream.write_all(response.as_bytes())
}
