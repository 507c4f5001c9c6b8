//! `nimlab teach`: the server on a teacher's own computer, with the page opened for them.

use std::io::{self, BufRead};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread;

use super::options::Options;
use super::output::make_private;
use super::serve::Started;
use crate::driver::Services;
use crate::error::{Error, print_note};
use crate::lms::slips::login_link;
use crate::records::{DatabaseError, Records, RecordsError, Role, StaffMember, Store};
use crate::server::Server;

/// The arguments of `nimlab teach`.
#[derive(clap::Args)]
#[command(mut_arg("host", |host| host.default_value("::")))]
pub struct Args {
    /// Print your link, and open no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    options: Options,
}

/// Starts a server for the room, logs its teacher in, and serves until a signal comes.
pub async fn run(Args { no_open, options }: Args) -> Result<(), Error> {
    if options.no_web {
        return Err(Error::usage("teach needs the page, so leave out --no-web."));
    }
    let storage = options.storage.clone();
    let format = options.log_format;
    let mut config = options.into_config()?;
    config.room_address = own_address().ok();
    let started = Started::new(config, format).await?;
    let server = &started.server;
    let page = server.web_addr().map_err(Error::failure)?.expect("the page is not turned off");
    let links = LoginLinks { services: server.services(), page };

    // Stderr gets the instructor's code and links.
    make_private(io::stderr()).map_err(|cause| {
        Error::failure(format!(
            "cannot keep your login private on stderr: {cause}. Use a terminal."
        ))
    })?;

    // Nothing is created until the ports are ours.
    let records = storage.records();
    let added = links.store().run(move |_| add_instructor_if_none(&records)).await;
    let new_code = added.map_err(Error::failure)?.map_err(|error| storage.failure(error))?;
    if let Some(code) = new_code {
        print_note(format_args!(
            "your login code, for your phone, is {code}. It is shown only now. Keep it from the class"
        ));
    }
    announce_ready(server);

    if no_open {
        let instructor = links.store().run(first_instructor).await;
        links.print(instructor.map_err(Error::failure)?)?;
    } else {
        // Neither a browser that starts slowly nor the keyboard may hold up the server.
        thread::spawn(move || links.open_now_and_at_each_enter());
    }
    started.run().await
}

/// Says on stderr how students reach the server, or why they cannot.
fn announce_ready(server: &Server) {
    match server.public_url() {
        Some(url) => print_note(format_args!(
            "ready. Students open {url} or type: nc {} {}",
            url.bare_host(),
            server.local_addr().port()
        )),
        None => print_note(
            "ready, but only on this computer: it has no address on a network, or --host keeps \
             others out. Join the room's network and start again, or give --public-url",
        ),
    }
}

/// Returns the address from which this machine would send to another network.
///
/// Connecting a UDP socket only chooses the route, and sends nothing. The address that it is given
/// is reserved for examples, so no real machine has it.
fn own_address() -> io::Result<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0")?;
    socket.connect("203.0.113.1:9")?;
    Ok(socket.local_addr()?.ip())
}

/// Returns the first instructor on the staff, or `None` if there is none or no database yet.
fn first_instructor(records: &Records) -> Result<Option<StaffMember>, RecordsError> {
    match records.staff() {
        Err(RecordsError::Database(DatabaseError::Missing)) => Ok(None),
        Err(error) => Err(error),
        Ok(staff) => Ok(staff.into_iter().find(|member| member.role == Role::Instructor)),
    }
}

/// Adds an instructor if there is none, and returns their code.
fn add_instructor_if_none(records: &Records) -> Result<Option<String>, RecordsError> {
    if first_instructor(records)?.is_some() {
        return Ok(None);
    }
    let (member, code) = records.plan_staff("instructor", Role::Instructor)?;
    records.add_staff(&member)?;
    Ok(Some(code))
}

/// Makes links that log the first instructor in, each of them once.
struct LoginLinks {
    services: Arc<Services>,
    /// The address on which the page is served.
    page: SocketAddr,
}

impl LoginLinks {
    fn store(&self) -> &Store {
        self.services.store.as_ref().expect("a server has a store")
    }

    /// Prints a new link for the instructor whom the records have found, and returns it.
    fn print(&self, found: Result<Option<StaffMember>, RecordsError>) -> Result<String, Error> {
        let Some(instructor) = found.map_err(Error::failure)? else {
            return Err(Error::failure("there is no instructor. Start nimlab again to add one."));
        };
        let code = self.store().single_use_code(&instructor).map_err(Error::failure)?;
        // Use loopback if possible, so that nothing of the teacher's crosses the network.
        let url = if self.page.ip().is_unspecified() {
            format!("http://localhost:{}/", self.page.port())
        } else {
            format!("http://{}/", self.page)
        };
        let link = login_link(&url, &code);
        print_note(format_args!("your link, which works once: {link}"));
        Ok(link)
    }

    /// Opens a link, and then another for each line on stdin. It blocks until stdin ends.
    fn open_now_and_at_each_enter(&self) {
        let mut lines = io::stdin().lock().split(b'\n');
        loop {
            if let Err(error) = self.open() {
                print_note(error);
            }
            let Some(Ok(_)) = lines.next() else { return };
        }
    }

    /// Prints a new link and opens it in a browser. It blocks.
    fn open(&self) -> Result<(), Error> {
        let instructor = self.store().run(first_instructor).blocking_recv();
        let link = self.print(instructor.map_err(Error::failure)?)?;
        print_note(
            "keep this window open during the class. To open your page again, press Enter here",
        );
        open::that_detached(link).map_err(|cause| {
            Error::failure(format!("cannot open a browser: {cause}. Copy the link into one."))
        })
    }
}
