//! The encoded parts of a saved mail. They are reported, and not read.

use crate::board::fault::LayoutError;
use crate::board::notation::Notation;
use crate::parse::tally::Tally;

const BASE64: &str = "base64";
const QUOTED_PRINTABLE: &str = "quoted-printable";

/// What the headers have said of the part that the lines are in.
#[derive(Default)]
pub struct MailPart {
    encoding: Option<&'static str>,
    /// A logo or a signature is no cause for an error.
    holds_no_boards: bool,
    is_in_body: bool,
    is_reported: bool,
    /// Whether the last line was encoded, and ended in the `=` that joins the next to it.
    is_cut: bool,
}

impl MailPart {
    pub fn is_encoded(&self) -> bool {
        self.encoding.is_some()
    }

    /// Takes each line. An encoded one gives `Some`, with an error if it is its part's first.
    #[inline]
    pub fn encoded(&mut self, line: &str, notation: &Notation) -> Option<Option<LayoutError>> {
        if line.starts_with(['C', 'c'])
            && let Some((name, value)) = line.to_ascii_lowercase().split_once(':')
            && name.starts_with("content-")
        {
            if self.is_in_body {
                *self = Self::default();
            }
            if name == "content-transfer-encoding" {
                self.encoding =
                    [BASE64, QUOTED_PRINTABLE].into_iter().find(|&it| it == value.trim());
            }
            self.holds_no_boards |= value.contains("image/") || value.contains("-signature");
        }
        self.is_in_body |= line.is_empty();
        let encoding = self.encoding.filter(|_| self.is_in_body && !line.is_empty())?;
        let is_of_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        let is_encoded = match encoding {
            BASE64 => line.bytes().all(is_of_base64),
            _ => self.is_cut || has_escaped_cells(line, notation),
        };
        self.is_cut = is_encoded && line.ends_with('=');
        if !is_encoded && (encoding == BASE64 || line.starts_with("From ")) {
            *self = Self::default();
        }
        is_encoded.then(|| {
            let is_first = !std::mem::replace(&mut self.is_reported, true);
            (is_first && !self.holds_no_boards).then_some(LayoutError::Encoded(encoding))
        })
    }
}

/// Whether a line is cells with escapes among them, as `2=C2=A01` is, or is cut at a closing `=`.
fn has_escaped_cells(line: &str, notation: &Notation) -> bool {
    let Some((first, escaped)) = line.split_once('=') else { return false };
    let is_escape = |part: &str| part.bytes().take(2).all(|byte| byte.is_ascii_hexdigit());
    let rest = escaped.split('=').map(|part| part.get(2..).unwrap_or_default());
    let tally = Tally::of_text(&[first].into_iter().chain(rest).collect::<String>(), notation);
    escaped.split('=').all(is_escape)
        && tally.marks > 0
        && (tally.strays == 0 || tally.longest_stretch.0 >= notation.shape.width().max(8))
}
