//! Reads the tags and text of an XML part. Namespaces are resolved, so names do not depend on the
//! prefixes that a file uses.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{LocalName, NamespaceResolver, ResolveResult};
use quick_xml::{NsReader, XmlVersion};

use super::error::Error;

/// An OpenDocument namespace, in short form, and a local name, such as `("table", "table-row")`.
/// For a name outside OpenDocument's namespaces, the first string is empty.
pub type Name<'a> = (&'a str, &'a str);

/// A tag or a piece of text. A self-closing tag such as `<a/>` gives an `Open` and then a `Close`.
pub enum Node<'a> {
    Open(Tag<'a>),
    Close(Name<'a>),
    Text(&'a str),
}

pub struct Tag<'a> {
    pub name: Name<'a>,
    start: &'a BytesStart<'a>,
    resolver: &'a NamespaceResolver,
}

impl<'a> Tag<'a> {
    pub fn attributes(&self) -> Result<Vec<(Name<'a>, Cow<'a, str>)>, Error> {
        let mut all = Vec::new();
        // The check for duplicate attributes is turned off, because it would take quadratic time.
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute?;
            let name = name(self.resolver.resolve_attribute(attribute.key));
            all.push((name, attribute.normalized_value(XmlVersion::Implicit1_0)?));
        }
        Ok(all)
    }

    /// The value of the attribute with this name, in any namespace.
    pub fn get(&self, wanted: &str) -> Result<Option<Cow<'a, str>>, Error> {
        Ok(self
            .attributes()?
            .into_iter()
            .find(|(name, _)| name.1 == wanted)
            .map(|(_, value)| value))
    }
}

fn name<'a>((namespace, local): (ResolveResult<'a>, LocalName<'a>)) -> Name<'a> {
    let ResolveResult::Bound(namespace) = namespace else { return ("", local.into_inner()) };
    let part = namespace.0.strip_prefix("urn:oasis:names:tc:opendocument:xmlns:");
    (part.and_then(|part| part.strip_suffix(":1.0")).unwrap_or_default(), local.into_inner())
}

/// Calls `visit` on each node of a part.
pub fn visit(
    xml: impl BufRead,
    mut visit: impl FnMut(Node) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut reader, mut buffer) = (NsReader::from_reader(xml), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event_into(&mut buffer)?;
        let resolver = reader.resolver();
        match &event {
            Event::Eof => return Ok(()),
            Event::Start(start) => {
                let name = name(resolver.resolve_element(start.name()));
                visit(Node::Open(Tag { name, start, resolver }))?;
            }
            Event::End(end) => visit(Node::Close(name(resolver.resolve_element(end.name()))))?,
            Event::Text(text) => visit(Node::Text(text))?,
            Event::CData(text) => visit(Node::Text(text))?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &**name);
                visit(Node::Text(
                    &quick_xml::escape::unescape(&reference).map_err(Error::damaged)?,
                ))?;
            }
            _ => {}
        }
        buffer.clear();
    }
}

/// Calls `show` on each opening tag of a part.
pub fn visit_tags(
    xml: impl BufRead,
    mut show: impl FnMut(Tag) -> Result<(), Error>,
) -> Result<(), Error> {
    visit(xml, |node| if let Node::Open(tag) = node { show(tag) } else { Ok(()) })
}
