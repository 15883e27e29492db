//! Takes one problem from the Competitive Companion extension, which posts it as JSON to a local port.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use banrye_core::engine::files::MAX_FILE_BYTES;
use banrye_judge::samples::Samples;

use crate::terminal;

const MAX_HEAD_BYTES: usize = 16 << 10;
/// For a whole request, so that a silent one does not keep the next waiting.
const PATIENCE: Duration = Duration::from_secs(3);
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// An HTTP status, and why.
type Refusal = (&'static str, String);

pub struct Listener(TcpListener);

impl Listener {
    pub fn bind(port: u16) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        bound
            .map(Self)
            .with_context(|| format!("cannot listen on port {port}; name another with --port"))
    }

    pub fn port(&self) -> Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// Waits for a problem. Any other request is refused with a warning.
    pub fn receive(&self) -> Result<Samples> {
        loop {
            let (mut stream, _) = self.0.accept().context("cannot take a connection")?;
            let received = body_of(&mut stream).and_then(|it| {
                Samples::parse(&it).map_err(|why| ("422 Unprocessable Content", why))
            });
            let status = received.as_ref().map_or_else(|it| it.0, |_| "200 OK");
            // The sender does not need the answer.
            let _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
            );
            match received {
                Ok(samples) => return Ok(samples),
                Err((_, why)) => terminal::warn(format!("a request was refused: {why}")),
            }
        }
    }
}

fn body_of(stream: &mut TcpStream) -> Result<String, Refusal> {
    let (mut bytes, deadline) = (Vec::new(), Instant::now() + PATIENCE);
    let mut read_more = |bytes: &mut Vec<u8>| {
        let (mut buffer, left) = ([0; 8 << 10], deadline.saturating_duration_since(Instant::now()));
        match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut buffer)) {
            Ok(length @ 1..) => bytes.extend_from_slice(&buffer[..length]),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return Err(("400 Bad Request", "it is incomplete".to_owned())),
        }
        Ok(())
    };
    let (start, length) = loop {
        read_more(&mut bytes)?;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => break (start, admitted_length(&request)?),
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD_BYTES => {}
            _ => return Err(("400 Bad Request", "it is not HTTP".into())),
        }
    };
    while bytes.len() < start + length {
        read_more(&mut bytes)?;
    }
    String::from_utf8(bytes[start..start + length].into())
        .map_err(|_| ("400 Bad Request", "it is not UTF-8".into()))
}

/// A browser names the page that a request comes from, and lets no page send JSON unasked.
fn admitted_length(request: &httparse::Request<'_, '_>) -> Result<usize, Refusal> {
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
            .map(|it| String::from_utf8_lossy(it.value))
    };
    let is_local = |host: &str| {
        ["localhost", "127.0.0.1"].contains(&host.split(':').next().unwrap_or_default())
    };
    let is_from_a_page =
        header("Origin").is_some_and(|origin| !EXTENSIONS.iter().any(|it| origin.starts_with(it)));
    if is_from_a_page || !header("Host").is_some_and(|it| is_local(&it)) {
        return Err(("403 Forbidden", "it comes from a web page".into()));
    } else if request.method != Some("POST")
        || !header("Content-Type").is_some_and(|it| it.starts_with("application/json"))
    {
        return Err(("415 Unsupported Media Type", "it posts no JSON".into()));
    }
    let length =
        header("Content-Length").and_then(|it| it.parse().ok()).filter(|&it| it <= MAX_FILE_BYTES);
    length.ok_or(("413 Content Too Large", "it gives no length, or one above 16 MiB".into()))
}
