//! Accepting connections, of which there are only so many. `axum::serve` has no limits and no timeouts.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use shell_sprint_sim::locked;
use tokio::net::TcpListener;
use tower_layer::Layer;

use super::listening::Listening;

const MAX_CONNECTIONS: usize = 192;
/// A browser opens up to six, and several screens may share one address.
const MAX_PER_ADDRESS: usize = 48;
/// A connection that brings no whole request header for this long is closed.
const IDLE_TIME: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 64 << 10;
const WAIT_AFTER_ERROR: Duration = Duration::from_millis(100);

/// The two ends of the connection that a request came by.
#[derive(Clone, Copy)]
pub struct Connection {
    pub local: SocketAddr,
    pub peer: IpAddr,
}

/// How many connections each address has open.
type OpenCounts = Arc<Mutex<HashMap<IpAddr, usize>>>;

/// One connection's share of the limits, which is given back when this is dropped.
struct Permit(OpenCounts, IpAddr);

impl Permit {
    fn take(counts: &OpenCounts, peer: IpAddr) -> Option<Self> {
        let mut open = locked(counts);
        if open.values().sum::<usize>() >= MAX_CONNECTIONS || open.get(&peer) >= Some(&MAX_PER_ADDRESS) {
            return None;
        }
        *open.entry(peer).or_default() += 1;
        Some(Self(counts.clone(), peer))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        locked(&self.0).retain(|&peer, count| {
            *count -= usize::from(peer == self.1);
            *count > 0
        });
    }
}

/// Serves each connection that is within the limits, and closes any other at once.
pub async fn accept_all(listener: TcpListener, router: Router, listening: Option<Arc<Listening>>) {
    let counts = OpenCounts::default();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME).max_buf_size(MAX_HEADER_BYTES);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The system may have run out of descriptors, and then asking again at once would only spin.
            tokio::time::sleep(WAIT_AFTER_ERROR).await;
            continue;
        };
        let peer = peer.ip();
        if listening.as_ref().is_none_or(|listening| listening.limits.allows_connection(peer))
            && let (Ok(local), Some(permit)) = (stream.local_addr(), Permit::take(&counts, peer))
        {
            let service = TowerToHyperService::new(Extension(Connection { local, peer }).layer(router.clone()));
            let serving = http.serve_connection(TokioIo::new(stream), service);
            tokio::spawn(async move {
                // A broken connection is the client's to make again.
                drop(serving.await);
                drop(permit);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connections_are_limited_for_each_address_and_in_all() {
        let counts = OpenCounts::default();
        let fill = |last| Vec::from_iter((0..99).filter_map(|_| Permit::take(&counts, [127, 0, 0, last].into())));
        let permits = [1, 2, 3, 4, 5].map(fill);
        assert_eq!(permits.each_ref().map(Vec::len), [48, 48, 48, 48, 0]);
        drop(permits);
        assert!(locked(&counts).is_empty());
    }
}
