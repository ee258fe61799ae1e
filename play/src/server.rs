//! Listening, and moving the bots of tables with phones, until the server is cancelled.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use shell_sprint_bots::{CancelToken, exec};
use shell_sprint_sim::Error;
use tokio::sync::Semaphore;

use crate::app::App;
use crate::network::{Listening, accept_all};
use crate::opponents::Opponents;
use crate::tables::{OpenTables, take_stock};
use crate::{ServerOptions, routes};

/// A fixed port lets the browser remember its settings from one day to the next.
const DEFAULT_PORT: u16 = 8642;
/// The server looks this often whether it is cancelled, and whether a bot is due to move.
const TICK: Duration = Duration::from_millis(50);
const MAX_WORKERS: usize = 64;

/// The browser game, on a port of 127.0.0.1 or of the address that its options name.
pub struct Server {
    listener: TcpListener,
    port: u16,
    app: Arc<App>,
    notices: Vec<String>,
}

impl Server {
    /// Checks the options and takes the port. The server stops when `cancel` is cancelled.
    pub fn bind(options: ServerOptions, cancel: CancelToken) -> Result<Self, Error> {
        options.rules.seat(options.players.unwrap_or(2))?;
        let opponents = Opponents::new(&options, &cancel)?;
        let address = options.listen.unwrap_or(Ipv4Addr::LOCALHOST);
        let listen = |port: u16| TcpListener::bind((address, port));
        let port = options.port.unwrap_or(DEFAULT_PORT);
        let listener = listen(port).or_else(|error| if options.port.is_none() { listen(0) } else { Err(error) });
        let bound = listener.and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| match error.kind() {
            io::ErrorKind::AddrNotAvailable => Error::BadInput(format!(
                "cannot listen on {address}, which is no address of this computer. `--listen 0.0.0.0` takes them all."
            )),
            _ => Error::BadInput(format!("cannot listen on port {port}: {error}. `--port 0` takes any that is free.")),
        })?;
        let listening = options.listen.map(|address| Listening::new(&options, address, port)).transpose()?;
        if let Some(log) = &options.log {
            log.begin()?;
        }
        let (options, opponents) = (Arc::new(options), Arc::new(opponents));
        let tables = OpenTables::new(options.clone(), opponents.clone(), cancel.clone());
        let notices = take_stock(&options, &tables);
        let app = App {
            options,
            opponents,
            tables,
            listening: listening.map(Arc::new),
            invited: Mutex::default(),
            workers: Arc::new(Semaphore::new(MAX_WORKERS)),
            cancel,
            instance: rand::random(),
        };
        Ok(Self { listener, port, app: Arc::new(app), notices })
    }

    /// What the terminal should say of the tables that earlier servers saved.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The page's address, for a browser on this computer. If the server listens for phones, it ends in the host's
    /// secret.
    pub fn address(&self) -> String {
        let own = self.app.options.listen.filter(|address| !address.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST);
        let secret = self.app.listening.as_ref().map(|listening| format!("#/host/{}", listening.host_secret.as_str()));
        format!("http://{own}:{}/{}", self.port, secret.unwrap_or_default())
    }

    /// Lines for a terminal, with the address that phones open and its QR code, if the server listens for phones.
    pub fn invitation(&self) -> Option<String> {
        self.app.listening.as_ref().map(|listening| listening.invitation.text())
    }

    /// Answers requests until it is cancelled, and then ends its bots' processes.
    pub fn serve(self) -> Result<(), Error> {
        let failed = |error: io::Error| Error::Failed(format!("cannot serve the page: {error}."));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let router = routes::router(self.app.clone());
        let served = runtime.block_on(async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(accept_all(listener, router, self.app.listening.clone()));
            while !self.app.cancel.is_cancelled() {
                for table in self.app.tables.with_bots_due() {
                    let options = self.app.options.clone();
                    tokio::task::spawn_blocking(move || table.move_bot(&options));
                }
                tokio::time::sleep(TICK).await;
            }
            Ok(())
        });
        exec::kill_all_of(&self.app.cancel);
        // A bot may still be thinking, and is not waited for. A line that is being added to the log is.
        runtime.shutdown_background();
        if let Some(log) = &self.app.options.log {
            log.close();
        }
        served.map_err(failed)
    }
}
