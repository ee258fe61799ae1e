//! The page's files. They are inside the binary, so no request leads to the file system.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use crate::refusal::Refusal;

macro_rules! page {
    ($($name:literal,)+) => { &[$(($name, include_str!(concat!("../page/", $name)))),+] };
}

const FILES: &[(&str, &str)] = page![
    "index.html",
    "art/icon.svg",
    "art/props.svg",
    "art/turtle.svg",
    "css/base.css",
    "css/cards.css",
    "css/home.css",
    "css/panels.css",
    "css/scene.css",
    "css/table.css",
    "js/api.js",
    "js/art/card.js",
    "js/art/layout.js",
    "js/art/scenery.js",
    "js/art/sprites.js",
    "js/art/track.js",
    "js/busy.js",
    "js/dom.js",
    "js/main.js",
    "js/moves.js",
    "js/pace.js",
    "js/parts/advice.js",
    "js/parts/bar.js",
    "js/parts/curtain.js",
    "js/parts/hand.js",
    "js/parts/mistakes.js",
    "js/parts/onward.js",
    "js/parts/results.js",
    "js/parts/rules.js",
    "js/parts/stage.js",
    "js/parts/tray.js",
    "js/parts/turn.js",
    "js/presses.js",
    "js/screens/home.js",
    "js/screens/log.js",
    "js/screens/review.js",
    "js/screens/table.js",
    "js/sitting.js",
    "js/storage.js",
    "js/words/en.js",
    "js/words/index.js",
    "js/words/ru.js",
];

pub async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted).ok_or(Refusal::Missing)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, media_type)], text))
}
