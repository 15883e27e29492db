//! What a validator built against our header prints. See `judge/testlib/banrye_session.h`.

/// The last reply in an output, in which the validator may have printed too.
pub(super) fn unframed(output: &[u8]) -> &[u8] {
    let reply = |at: usize| {
        let rest = &output[at + 1..];
        let digits = rest.iter().position(|&byte| byte == b'\n')?;
        rest[digits + 1..].get(..str::from_utf8(&rest[..digits]).ok()?.parse().ok()?)
    };
    (0..output.len()).rev().filter(|&at| output[at] == 0).find_map(reply).unwrap_or_default()
}

/// What it says of an input that it accepts.
pub(super) struct Reply {
    pub reading: Reading,
    /// The input that it drew or repaired.
    pub text: String,
}

/// How it has read an input.
#[derive(Debug)]
pub(super) struct Reading {
    /// One line for each place that reads.
    pub bounds: String,
    /// One line for each value read, if that was asked for.
    pub atoms: String,
}

/// Why there is no such reply.
pub(super) enum Refusal {
    Invalid(String),
    Unsupported(String),
}

impl Reply {
    pub fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        let garbled = || Refusal::Invalid("the validator ended without a verdict".into());
        let reply = std::str::from_utf8(bytes).map_err(|_| garbled())?;
        let (head, body) = reply.split_once('\n').ok_or_else(garbled)?;
        match head.split_once(' ').ok_or_else(garbled)? {
            ("no", reason) => Err(Refusal::Invalid(reason.into())),
            ("unsupported", what) => Err(Refusal::Unsupported(what.into())),
            ("ok", count) => {
                let count = count.parse().map_err(|_| garbled())?;
                let lines = || body.split_inclusive('\n').take(count);
                let (listed, text) = body.split_at(lines().map(str::len).sum());
                let bounds = lines().take_while(|it| it.starts_with("bound "));
                let (bounds, atoms) = listed.split_at(bounds.map(str::len).sum());
                let reading = Reading { bounds: bounds.into(), atoms: atoms.into() };
                Ok(Self { reading, text: text.into() })
            }
            _ => Err(garbled()),
        }
    }
}

/// The reply to one `walk` request.
pub(super) struct Step {
    pub is_exact: bool,
    /// How many options each choice had.
    pub options: Vec<u64>,
    pub input: Option<String>,
}

impl Step {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (head, rest) = std::str::from_utf8(bytes).ok()?.split_once('\n')?;
        let mut words = head.split(' ');
        let is_exact = words.next().filter(|it| it.ends_with("exact"))? == "exact";
        let options = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let input = match Reply::parse(rest.as_bytes()) {
            Ok(reply) => Some(reply.text),
            Err(Refusal::Invalid(_)) => None,
            Err(Refusal::Unsupported(_)) => return None,
        };
        Some(Self { is_exact, options, input })
    }
}
