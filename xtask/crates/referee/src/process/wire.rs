//! What a supervisor and its parent say to each other.

use std::io::{self, Read, Write};

/// A message is its tag, the length of its body, and the body.
#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    /// To the supervisor, with an `Order` as JSON.
    Start,
    /// For a program whose stdin is live. An empty body closes it.
    Stdin,
    Stop,
    /// From the supervisor, once: its scratch folder or an error, as JSON.
    Ready,
    Stdout,
    Stderr,
    /// Whether a live program has computed since the last of these.
    Busy,
    Idle,
    /// With a `Usage` or an error as JSON.
    Done,
}

/// Writes one message.
pub fn send(mut stream: impl Write, tag: Tag, body: &[u8]) -> io::Result<()> {
    stream.write_all(&[&[tag as u8][..], &(body.len() as u32).to_le_bytes(), body].concat())?;
    stream.flush()
}

/// Waits for one message.
pub fn receive(mut stream: impl Read) -> io::Result<(Tag, Vec<u8>)> {
    use Tag::*;
    let mut head = [0; 5];
    stream.read_exact(&mut head)?;
    let [tag, length @ ..] = head;
    let tags = [Start, Stdin, Stop, Ready, Stdout, Stderr, Busy, Idle, Done];
    let tag = *tags.get(usize::from(tag)).ok_or(io::ErrorKind::InvalidData)?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    stream.read_exact(&mut body)?;
    Ok((tag, body))
}
