//! Listening on loopback, until the server is cancelled.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use shell_sprint_bots::{CancelToken, exec};
use shell_sprint_sim::Error;

use crate::app::App;
use crate::opponents::Opponents;
use crate::tables::{OpenTables, take_stock};
use crate::{ServerOptions, routes};

/// A fixed port lets the browser remember its settings from one day to the next.
const DEFAULT_PORT: u16 = 8642;
const CANCEL_POLL: Duration = Duration::from_millis(50);

/// The browser game, on a port of 127.0.0.1.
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
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let port = options.port.unwrap_or(DEFAULT_PORT);
        let listener = listen(port).or_else(|error| if options.port.is_none() { listen(0) } else { Err(error) });
        let bound = listener.and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| {
            Error::BadInput(format!("cannot listen on port {port}: {error}. `--port 0` takes any that is free."))
        })?;
        if let Some(log) = &options.log {
            log.begin()?;
        }
        let (options, opponents) = (Arc::new(options), Arc::new(opponents));
        let tables = OpenTables::new(options.clone(), opponents.clone(), cancel.clone());
        let notices = take_stock(&options, &tables);
        let app = App { options, opponents, tables, cancel, instance: rand::random() };
        Ok(Self { listener, port, app: Arc::new(app), notices })
    }

    /// What the terminal should say of the tables that earlier servers saved.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The page's address, for a browser.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests until it is cancelled, and then ends its bots' processes.
    pub fn serve(self) -> Result<(), Error> {
        let failed = |error: io::Error| Error::Failed(format!("cannot serve the page: {error}."));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let router = routes::router(self.app.clone(), self.port);
        let served = runtime.block_on(async {
            self.listener.set_nonblocking(true)?;
            tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).into_future());
            while !self.app.cancel.is_cancelled() {
                tokio::time::sleep(CANCEL_POLL).await;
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
