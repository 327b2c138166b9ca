//! Bounds how many connections there are, and how long one may sit idle. axum bounds neither.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::timeout;

/// Connections past the limit that are taken only to be told so. Yet more wait in the backlog.
const SURPLUS_CONNECTIONS: usize = 64;

pub(super) struct Connections {
    listener: TcpListener,
    places: Arc<Semaphore>,
    surplus_places: Arc<Semaphore>,
    idle_timeout: Duration,
}

impl Connections {
    pub(super) fn new(listener: TcpListener, limit: usize, idle_timeout: Duration) -> Self {
        Self {
            listener,
            places: Arc::new(Semaphore::new(limit)),
            surplus_places: Arc::new(Semaphore::new(SURPLUS_CONNECTIONS)),
            idle_timeout,
        }
    }

    async fn admit(&self, stream: TcpStream) -> io::Result<Connection> {
        stream.set_nodelay(true)?;
        let (place, is_surplus) = tokio::select! {
            biased;
            place = self.places.clone().acquire_owned() => (place, false),
            place = self.surplus_places.clone().acquire_owned() => (place, true),
        };
        let (busy, activity) = watch::channel(false);
        Ok(Connection {
            link: Link {
                local: stream.local_addr()?.ip(),
                is_surplus,
                busy,
            },
            stream,
            expiry: Some(Box::pin(idle_for(self.idle_timeout, activity))),
            is_parting: false,
            _place: place.map_err(io::Error::other)?,
        })
    }
}

impl Listener for Connections {
    type Io = Connection;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Connection, SocketAddr) {
        loop {
            let (stream, peer) = Listener::accept(&mut self.listener).await;
            if let Ok(connection) = self.admit(stream).await {
                return (connection, peer);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

/// What a request knows of its connection.
#[derive(Clone)]
pub(super) struct Link {
    pub(super) local: IpAddr,
    pub(super) is_surplus: bool,
    busy: watch::Sender<bool>,
}

impl Connected<IncomingStream<'_, Connections>> for Link {
    fn connect_info(stream: IncomingStream<'_, Connections>) -> Self {
        stream.io().link.clone()
    }
}

impl Link {
    /// Only this stops the idle clock: bytes that trickle in do not.
    pub(super) fn busy(&self) -> Busy<'_> {
        self.busy.send_replace(true);
        Busy(self)
    }
}

pub(super) struct Busy<'a>(&'a Link);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.busy.send_replace(false);
    }
}

async fn idle_for(patience: Duration, mut busy: watch::Receiver<bool>) {
    while busy.wait_for(|busy| !busy).await.is_ok() {
        if !matches!(timeout(patience, busy.changed()).await, Ok(Ok(()))) {
            return;
        }
    }
}

pub(super) struct Connection {
    stream: TcpStream,
    link: Link,
    /// `None` once it has come.
    expiry: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
    is_parting: bool,
    _place: OwnedSemaphorePermit,
}

impl Connection {
    fn live_stream(&mut self, context: &mut Context<'_>) -> io::Result<Pin<&mut TcpStream>> {
        self.expiry
            .take_if(|expiry| expiry.as_mut().poll(context).is_ready());
        match self.expiry {
            Some(_) => Ok(Pin::new(&mut self.stream)),
            None => Err(io::ErrorKind::TimedOut.into()),
        }
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.live_stream(context)?.poll_read(context, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.live_stream(context)?.poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    /// Closing with bytes unread resets the connection, and a client that is still sending would
    /// never see why it was refused. So its bytes are discarded until it closes, or the idle clock
    /// runs out.
    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.is_parting {
            ready!(self.live_stream(context)?.poll_shutdown(context))?;
            self.is_parting = true;
        }
        let mut space = [0; 16 << 10];
        loop {
            let mut discarded = ReadBuf::new(&mut space);
            ready!(self.as_mut().poll_read(context, &mut discarded))?;
            if discarded.filled().is_empty() {
                return Poll::Ready(Ok(()));
            }
        }
    }
}
