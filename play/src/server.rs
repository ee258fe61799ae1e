//! Listening on loopback, until the process is asked to stop.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use shell_sprint_bots::{Recipe, Registry, exec, interrupt};
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;

use crate::hall::Hall;
use crate::opponents::Opponents;
use crate::{Archive, routes};

/// A fixed port lets the browser remember its settings from one day to the next.
const USUAL_PORT: u16 = 8642;
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

/// What the command line decides. The page can change none of it.
pub struct Options {
    pub rules: Rules,
    pub seed: u64,
    /// Offered beside every kind of the registry. One that is here twice gets two seats of the suggested table.
    pub bots: Vec<Recipe>,
    /// The size of the suggested table.
    pub players: Option<usize>,
    /// The length of the suggested series.
    pub series: Option<usize>,
    pub move_time: Duration,
    pub log: Option<Archive>,
    /// `None` is the usual port, or any other if that is taken.
    pub port: Option<u16>,
    /// Where to tell whoever started the server of a fault.
    pub notify: fn(&str),
}

/// Everything that requests share.
pub(crate) struct App {
    pub options: Options,
    pub opponents: Opponents,
    pub hall: Hall,
    /// Lets a browser tell that the table it remembers was an earlier server's.
    pub instance: u32,
}

pub struct Server {
    listener: TcpListener,
    port: u16,
    app: Arc<App>,
}

impl Server {
    /// Checks the options and takes the port.
    pub fn bind(options: Options, registry: &Registry) -> Result<Self, Error> {
        options.rules.seat(options.players.unwrap_or(2))?;
        let opponents = Opponents::new(&options, registry)?;
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let (port, listener) = options
            .port
            .map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)
            .and_then(|listener| Ok((listener.local_addr()?.port(), listener)))
            .map_err(|error| {
                let port = options.port.unwrap_or(USUAL_PORT);
                Error::BadInput(format!("cannot listen on port {port}: {error}. `--port 0` takes any that is free."))
            })?;
        if let Some(log) = &options.log {
            log.begin()?;
        }
        let app = App { options, opponents, hall: Hall::default(), instance: rand::random() };
        Ok(Self { listener, port, app: Arc::new(app) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests until [`interrupt::request`], and then ends every bot process.
    pub fn serve(self) -> Result<(), Error> {
        let failed = |error: io::Error| Error::Failed(format!("cannot serve the page: {error}."));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let router = routes::router(self.app.clone(), self.port);
        let served = runtime.block_on(async {
            self.listener.set_nonblocking(true)?;
            tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).into_future());
            while !interrupt::requested() {
                tokio::time::sleep(INTERRUPT_POLL).await;
            }
            Ok(())
        });
        exec::kill_all();
        // A bot may still be thinking, and is not waited for. A line of the log is.
        runtime.shutdown_background();
        if let Some(log) = &self.app.options.log {
            log.close();
        }
        served.map_err(failed)
    }
}
