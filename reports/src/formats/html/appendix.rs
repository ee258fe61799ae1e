//! A page's appendix.

use maud::{Markup, html};

use super::game;
use super::text::{id, label, prose, quotation, sentence};
use crate::{Appendix, EntryPart, LinkTarget};

pub fn render(appendix: &Appendix) -> Markup {
    html! {
        section #appendix {
            h2 { (prose(&appendix.heading)) }
            @for entry in &appendix.entries {
                details.entry {
                    summary { strong { (label(&entry.name)) } " " span.margin { (prose(&entry.summary)) } }
                    // A browser opens the entry when a link leads to something inside it.
                    div id=(id(&LinkTarget::Entry(entry.name.clone()))) {
                        @for part in &entry.parts {
                            @match part {
                                EntryPart::Sentence(text) => p { (sentence(text)) },
                                EntryPart::Quotation(lines) => (quotation(lines.replace("\r\n", "\n").trim_end())),
                                EntryPart::Game(drawn) => (game::render(drawn)),
                            }
                        }
                    }
                }
            }
        }
    }
}
