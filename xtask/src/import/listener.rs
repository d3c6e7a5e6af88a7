//! Taking JSON from a browser extension on this machine, and from nobody else.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use referee::regex;

use crate::terminal::remark;

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_BYTES: usize = 16 << 20;
const MOST_TIME: Duration = Duration::from_secs(5);
/// For each address. A browser opens connections that it never uses, and they must not block it.
const THREADS: usize = 8;
const ALLOWED: &str = "Access-Control-Allow-Methods: POST\r\nAccess-Control-Allow-Headers: Content-Type\r\nAccess-Control-Allow-Private-Network: true";

enum Request {
    /// A connection that never says anything.
    Silent,
    /// A browser may ask first whether this origin is welcome.
    Preflight(String),
    Post(Vec<u8>),
}

type Parse<T> = fn(&[u8]) -> Result<T>;

/// Gives the port, and each body that `parse` takes.
pub fn listen<T: Send + 'static>(port: u16, parse: Parse<T>) -> Result<(u16, Receiver<T>)> {
    let first = bind(Ipv4Addr::LOCALHOST.into(), port)?.context("cannot listen on 127.0.0.1")?;
    let port = first.local_addr()?.port();
    let (sender, receiver) = mpsc::channel();
    // `localhost` may mean either address, and a machine may have no IPv6.
    for listener in [first].into_iter().chain(bind(Ipv6Addr::LOCALHOST.into(), port)?.ok()) {
        for _ in 0..THREADS {
            let (listener, sender) = (listener.try_clone()?, sender.clone());
            thread::spawn(move || {
                let messages = listener.incoming().flatten().filter_map(|it| serve(it, parse));
                messages.for_each(|message| drop(sender.send(message)))
            });
        }
    }
    Ok((port, receiver))
}

fn serve<T>(mut stream: TcpStream, parse: Parse<T>) -> Option<T> {
    let request = read_request(&stream);
    let mut reply = |status: &str| {
        let rest = "Content-Length: 0\r\nConnection: close\r\n\r\n";
        let _ = stream.write_all(format!("HTTP/1.1 {status}\r\n{rest}").as_bytes());
    };
    let message = match request {
        Ok(Request::Silent) => return None,
        Ok(Request::Preflight(origin)) => {
            reply(&format!("204 No Content\r\nAccess-Control-Allow-Origin: {origin}\r\n{ALLOWED}"));
            return None;
        }
        Ok(Request::Post(body)) => parse(&body),
        Err(error) => Err(error),
    };
    let message = message.map_err(|error| remark(format!("refused a request: {error:#}"))).ok();
    reply(if message.is_some() { "200 OK" } else { "400 Bad Request" });
    message
}

fn bind(address: IpAddr, port: u16) -> Result<io::Result<TcpListener>> {
    match TcpListener::bind((address, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!(
                "port {port} is taken; close the program that has it, or give --port N and add N in the extension's options"
            )
        }
        bound => Ok(bound),
    }
}

fn read_request(mut stream: &TcpStream) -> Result<Request> {
    let (deadline, mut bytes, mut chunk) = (Instant::now() + MOST_TIME, Vec::new(), [0; 8192]);
    let mut body: Option<std::ops::Range<usize>> = None;
    while body.as_ref().is_none_or(|body| bytes.len() < body.end) {
        let time_left = deadline.saturating_duration_since(Instant::now());
        match stream.set_read_timeout(Some(time_left)).and_then(|()| stream.read(&mut chunk)) {
            Ok(0) | Err(_) if bytes.is_empty() => return Ok(Request::Silent),
            Ok(0) | Err(_) => bail!("it was not whole within {MOST_TIME:?}"),
            Ok(length) => bytes.extend(&chunk[..length]),
        }
        if body.is_some() {
            continue;
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(start) = request.parse(&bytes).context("it is not HTTP")?
        else {
            ensure!(bytes.len() < MOST_HEAD_BYTES, "its headers are too long");
            continue;
        };
        check_sender(&request)?;
        if let (Some("OPTIONS"), Some(origin)) = (request.method, header(&request, "origin")) {
            return Ok(Request::Preflight(origin));
        }
        body = Some(start..start + body_length(&request)?);
    }
    Ok(Request::Post(bytes[body.unwrap_or_default()].into()))
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
    found.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
}

fn check_sender(request: &httparse::Request) -> Result<()> {
    // A browser always names the page that posts. An extension has a scheme of its own.
    let is_extension = |origin: String| regex!("^[^:]*-extension://").is_match(&origin);
    ensure!(header(request, "origin").is_none_or(is_extension), "it comes from a web page");
    let is_local = |host: String| regex!(r"^(localhost|127\.0\.0\.1|\[::1\])(:|$)").is_match(&host);
    ensure!(header(request, "host").is_none_or(is_local), "it is meant for another host");
    Ok(())
}

fn body_length(request: &httparse::Request) -> Result<usize> {
    // A web page can send plain text without asking, but an extension's origin shows that none did.
    let kind = header(request, "content-type").unwrap_or_default();
    let is_from_extension = kind.starts_with("text/plain") && header(request, "origin").is_some();
    let is_json = kind.starts_with("application/json") || is_from_extension;
    ensure!(request.method == Some("POST") && is_json, "it is not a POST of JSON");
    let length = header(request, "content-length").and_then(|length| length.parse().ok());
    let length = length.context("it states no length")?;
    ensure!(length <= MOST_BODY_BYTES, "it is over {} MB", MOST_BODY_BYTES >> 20);
    Ok(length)
}
