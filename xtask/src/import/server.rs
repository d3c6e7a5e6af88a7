//! Taking JSON from a browser extension on this machine, and from nobody else.
//!
//! `httparse` reads the requests. The small server crates set no limit on a request's time, which a
//! port that any web page can reach needs.

use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::terminal::Terminal;

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_BYTES: usize = 16 << 20;
const MOST_TIME: Duration = Duration::from_secs(5);
/// For each address. A browser opens connections that it never uses, and they must not block it.
const THREADS: usize = 8;
const LOCAL_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const ALLOWED: &str = "Access-Control-Allow-Methods: POST\r\n\
                       Access-Control-Allow-Headers: Content-Type\r\n\
                       Access-Control-Allow-Private-Network: true";

/// A port that is being served.
pub struct Server<T> {
    pub port: u16,
    pub messages: Receiver<T>,
}

/// What a connection asks for.
enum Request {
    /// It never says anything.
    Silent,
    /// A browser may ask first whether this origin is welcome.
    Preflight(String),
    Post(Vec<u8>),
}

/// The bytes of a connection so far.
struct Connection<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
    bytes: Vec<u8>,
}

type Parse<T> = fn(&[u8]) -> Result<T>;

/// Serves a port in the background. Each body that `parse` takes becomes a message.
pub fn serve<T: Send + 'static>(
    port: u16,
    parse: Parse<T>,
    terminal: Arc<Terminal>,
) -> Result<Server<T>> {
    let first = bind(Ipv4Addr::LOCALHOST.into(), port)?.context("cannot listen on 127.0.0.1")?;
    let port = first.local_addr()?.port();
    let mut sockets = vec![first];
    // `localhost` may mean either address, and a machine may have no IPv6.
    sockets.extend(bind(Ipv6Addr::LOCALHOST.into(), port)?);
    let (sender, messages) = mpsc::channel();
    for socket in sockets {
        for _ in 0..THREADS {
            let socket = socket.try_clone()?;
            let sender = sender.clone();
            let terminal = terminal.clone();
            thread::spawn(move || {
                for stream in socket.incoming().flatten() {
                    if let Some(message) = answer(&stream, parse, &terminal) {
                        // The command may have all that it waited for.
                        let _ = sender.send(message);
                    }
                }
            });
        }
    }
    Ok(Server { port, messages })
}

/// `None` if this machine has no such address.
fn bind(address: IpAddr, port: u16) -> Result<Option<TcpListener>> {
    match TcpListener::bind((address, port)) {
        Ok(socket) => Ok(Some(socket)),
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is taken; close the program that has it, or give --port N and add N in \
             the extension's options"
        ),
        Err(_) if address.is_ipv6() => Ok(None),
        Err(error) => Err(error).context(format!("cannot listen on {address}")),
    }
}

fn answer<T>(stream: &TcpStream, parse: Parse<T>, terminal: &Terminal) -> Option<T> {
    let mut connection =
        Connection { stream, deadline: Instant::now() + MOST_TIME, bytes: Vec::new() };
    let message = match connection.request() {
        Ok(Request::Silent) => return None,
        Ok(Request::Preflight(origin)) => {
            connection.reply(&format!(
                "204 No Content\r\nAccess-Control-Allow-Origin: {origin}\r\n{ALLOWED}"
            ));
            return None;
        }
        Ok(Request::Post(body)) => parse(&body),
        Err(error) => Err(error),
    };
    match message {
        Ok(message) => {
            connection.reply("200 OK");
            Some(message)
        }
        Err(error) => {
            terminal.remark(format!("refused a request: {error:#}"));
            connection.reply("400 Bad Request");
            None
        }
    }
}

impl Connection<'_> {
    fn request(&mut self) -> Result<Request> {
        if self.read_more().is_err() {
            return Ok(Request::Silent);
        }
        let body = loop {
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(start) =
                head.parse(&self.bytes).context("it is not HTTP")?
            {
                check_sender(&head)?;
                if let (Some("OPTIONS"), Some(origin)) = (head.method, header(&head, "origin")) {
                    return Ok(Request::Preflight(origin));
                }
                break start..start + body_length(&head)?;
            }
            ensure!(self.bytes.len() < MOST_HEAD_BYTES, "its headers are too long");
            self.read_more()?;
        };
        while self.bytes.len() < body.end {
            self.read_more()?;
        }
        Ok(Request::Post(self.bytes[body].into()))
    }

    fn read_more(&mut self) -> Result<()> {
        let mut chunk = [0; 8192];
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        let read = self
            .stream
            .set_read_timeout(Some(time_left))
            .and_then(|()| self.stream.read(&mut chunk));
        let Ok(length @ 1..) = read else { bail!("it was not whole within {MOST_TIME:?}") };
        self.bytes.extend(&chunk[..length]);
        Ok(())
    }

    fn reply(&mut self, status: &str) {
        let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        // The browser may have given up.
        let _ = self.stream.write_all(reply.as_bytes());
    }
}

fn header(head: &httparse::Request, name: &str) -> Option<String> {
    let found = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(found.value).to_lowercase())
}

fn check_sender(head: &httparse::Request) -> Result<()> {
    // A browser always names the page that posts. An extension has a scheme of its own.
    if let Some(origin) = header(head, "origin") {
        let (scheme, _) = origin.split_once(':').unwrap_or_default();
        ensure!(scheme.ends_with("-extension"), "it comes from a web page");
    }
    if let Some(host) = header(head, "host") {
        let is_named = |local: &&str| host == *local || host.starts_with(&format!("{local}:"));
        ensure!(LOCAL_HOSTS.iter().any(is_named), "it is meant for another host");
    }
    Ok(())
}

fn body_length(head: &httparse::Request) -> Result<usize> {
    // A web page can send plain text without asking, but an extension's origin shows that none did.
    let kind = header(head, "content-type").unwrap_or_default();
    let is_from_extension = kind.starts_with("text/plain") && header(head, "origin").is_some();
    let is_json = kind.starts_with("application/json") || is_from_extension;
    ensure!(head.method == Some("POST") && is_json, "it is not a POST of JSON");
    let length = header(head, "content-length").and_then(|length| length.parse().ok());
    let length = length.context("it states no length")?;
    ensure!(length <= MOST_BODY_BYTES, "it is over {} MB", MOST_BODY_BYTES >> 20);
    Ok(length)
}
