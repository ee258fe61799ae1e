//! Keeps other sites out. Any page in the user's browser can send requests to loopback, or rebind its name to it.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

const SECURITY_HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response =
        if is_ours(request.headers(), port) { next.run(request).await } else { Refusal::Foreign.into_response() };
    for (name, value) in SECURITY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_ours(headers: &HeaderMap, port: u16) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter();
    let (Some(Ok(host)), None) = (hosts.next().map(HeaderValue::to_str), hosts.next()) else { return false };
    // Browsers leave the default port out.
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    let own_origin = format!("http://{host}");
    // Following a link to the page is fine, but another site may not load a reply as an image or a script.
    let embedded = headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin")
        && headers.get("sec-fetch-dest").is_some_and(|destination| destination != "document");
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port == port.to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
        && !embedded
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(port: u16, headers: &[(&'static str, &str)]) -> bool {
        let parsed = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        is_ours(&HeaderMap::from_iter(parsed), port)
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
