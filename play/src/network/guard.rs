//! What every request goes through. Any page in a browser can send requests to this server, or rebind its name to it.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::connections::Connection;
use super::listening::Listening;
use crate::refusal::Refusal;
use crate::secret::Caller;

const SECURITY_HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Refuses other sites and requests that come too fast, and tells the handlers who is asking.
pub async fn admit(
    State(listening): State<Option<Arc<Listening>>>,
    Extension(connection): Extension<Connection>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match identify(listening.as_deref(), connection, request.headers()) {
        Ok(caller) => {
            request.extensions_mut().insert(caller);
            next.run(request).await
        }
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in SECURITY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub async fn require_host(Extension(caller): Extension<Caller>, request: Request, next: Next) -> Response {
    if matches!(caller, Caller::Host) { next.run(request).await } else { Refusal::Unknown.into_response() }
}

pub async fn require_secret(Extension(caller): Extension<Caller>, request: Request, next: Next) -> Response {
    if matches!(caller, Caller::Anonymous) { Refusal::Unknown.into_response() } else { next.run(request).await }
}

/// A secret comes in a header and never in a cookie, so a browser adds it to no other site's request.
fn identify(listening: Option<&Listening>, connection: Connection, headers: &HeaderMap) -> Result<Caller, Refusal> {
    if !is_ours(headers, connection.local) {
        return Err(Refusal::Foreign);
    }
    let Some(listening) = listening else { return Ok(Caller::Host) };
    let secret = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    match secret {
        Some(secret) if listening.host_secret.is(secret) => Ok(Caller::Host),
        _ if !listening.limits.allows_request(connection.peer) => Err(Refusal::TooFast),
        Some(secret) => Ok(Caller::Guest(secret.into())),
        None => Ok(Caller::Anonymous),
    }
}

/// `local` is the address that the request arrived at.
fn is_ours(headers: &HeaderMap, local: SocketAddr) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter();
    let (Some(Ok(host)), None) = (hosts.next().map(HeaderValue::to_str), hosts.next()) else { return false };
    // Browsers leave the default port out.
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let own_origin = format!("http://{host}");
    // Following a link to the page is fine, but another site may not load a reply as an image or a script.
    let embedded = headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin")
        && headers.get("sec-fetch-dest").is_some_and(|destination| destination != "document");
    (name == local.ip().to_string() || name.eq_ignore_ascii_case("localhost"))
        && named_port == local.port().to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
        && !embedded
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(port: u16, headers: &[(&'static str, &str)]) -> bool {
        let parsed = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        is_ours(&HeaderMap::from_iter(parsed), ([127, 0, 0, 1], port).into())
    }

    #[test]
    fn a_request_must_name_this_server_once() {
        assert!(admits(8642, &[("host", "LocalHost:8642")]) && admits(80, &[("host", "127.0.0.1")]));
        assert!(!admits(8642, &[("host", "127.0.0.1:8643")]));
        assert!(!admits(8642, &[("host", "127.0.0.1:8642"), ("host", "other.example:8642")]));
    }

    #[test]
    fn another_site_may_link_to_the_page_but_not_embed_a_reply() {
        let loads =
            |kind| admits(80, &[("host", "localhost"), ("sec-fetch-site", "cross-site"), ("sec-fetch-dest", kind)]);
        assert_eq!(["document", "script", "iframe"].map(loads), [true, false, false]);
    }
}
