//! What a server has only with `--listen`: the host's secret, the invitation, and limits on each address.

use std::io;
use std::net::{IpAddr, Ipv4Addr};

use shell_sprint_jobs::store::DataFolder;
use shell_sprint_sim::Error;

use super::invitation::Invitation;
use super::limits::RateLimits;
use crate::ServerOptions;
use crate::refusal::Refusal;
use crate::secret::Secret;

pub struct Listening {
    pub host_secret: Secret,
    pub invitation: Invitation,
    pub(super) limits: RateLimits,
}

impl Listening {
    pub fn new(options: &ServerOptions, address: Ipv4Addr, port: u16) -> Result<Self, Error> {
        let failed = |error| Error::Failed(format!("the system gives no random numbers for secrets: {error}."));
        let (fresh, code) = (Secret::new().map_err(failed)?, Secret::join_code().map_err(failed)?);
        let kept = options.data.as_ref().and_then(|data| {
            let warning = |error: &_| {
                format!("warning: cannot keep the host's secret: {error}. After a restart, open the new address.")
            };
            kept_secret(data, &fresh).inspect_err(|error| (options.notify)(&warning(error))).ok()
        });
        let invitation = Invitation::new(address, port, code);
        Ok(Self { host_secret: kept.unwrap_or(fresh), invitation, limits: RateLimits::new() })
    }

    pub fn check_code(&self, peer: IpAddr, typed: &str) -> Result<(), Refusal> {
        self.limits.judge_code(peer, self.invitation.code.is_typed_as(typed))
    }
}

/// The host's secret outlasts the server, so that the host's screen carries on after a restart.
fn kept_secret(data: &DataFolder, fresh: &Secret) -> io::Result<Secret> {
    let file = data.claim_host_secret()?.ok_or(io::ErrorKind::ResourceBusy)?;
    match std::fs::read_to_string(file.path()).ok().and_then(|text| Secret::parse(&text)) {
        Some(kept) => Ok(kept),
        None => file.save(fresh.as_str().as_bytes()).map(|()| fresh.clone()),
    }
}
