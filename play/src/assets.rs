//! The page's files. They are inside the binary, so no request leads to the file system.

use axum::http::{Uri, header};
use axum::response::IntoResponse;
use rust_embed::Embed;

use crate::refusal::Refusal;

#[derive(Embed)]
#[folder = "page"]
struct PageFiles;

pub async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let name = uri.path().trim_start_matches('/');
    let file = PageFiles::get(if name.is_empty() { "index.html" } else { name }).ok_or(Refusal::Missing)?;
    Ok(([(header::CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype()))], file.data))
}
