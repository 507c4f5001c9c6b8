//! `nimlab teach`: the server on a teacher's own computer, with the page opened for them.

use std::io::{self, BufRead};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread;

use super::options::Options;
use super::output::make_private;
use super::serve::Started;
use crate::driver::Services;
use crate::error::{Error, note};
use crate::lms::slips::login_link;
use crate::records::{DatabaseError, Records, RecordsError, Role, StaffMember, Store};

#[derive(clap::Args)]
#[command(mut_arg("host", |host| host.default_value("::")))]
pub struct Args {
    /// Print your link, and open no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    options: Options,
}

pub async fn run(Args { no_open, options }: Args) -> Result<(), Error> {
    if options.no_web {
        return Err(Error::usage("teach needs the page, so leave out --no-web."));
    }
    let (storage, format) = (options.storage.clone(), options.log_format);
    let mut config = options.config()?;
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
        note(format_args!(
            "your login code, for your phone, is {code}. It is shown only now. Keep it from the class"
        ));
    }
    match server.public_url() {
        Some(url) => note(format_args!(
            "ready. Students open {url} or type: nc {} {}",
            url.host().trim_matches(['[', ']']),
            server.local_addr().port()
        )),
        None => note(
            "ready, but only on this computer: it has no address on a network, or --host keeps \
             others out. Join the room's network and start again, or give --public-url",
        ),
    }

    if no_open {
        let instructor = links.store().run(first_instructor).await;
        links.print(instructor.map_err(Error::failure)?)?;
    } else {
        // Neither a browser that starts slowly nor the keyboard may hold up the server.
        thread::spawn(move || {
            let presses = io::stdin().lock().split(b'\n').map_while(Result::ok).map(drop);
            [()].into_iter().chain(presses).for_each(|()| links.open().unwrap_or_else(note));
        });
    }
    started.run().await
}

/// The address from which this machine would send to another network. Connecting a UDP socket only
/// chooses the route, and sends nothing. No real machine has the address that it is given.
fn own_address() -> io::Result<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0")?;
    socket.connect("203.0.113.1:9")?;
    Ok(socket.local_addr()?.ip())
}

fn first_instructor(records: &Records) -> Result<Option<StaffMember>, RecordsError> {
    match records.staff() {
        Err(RecordsError::Database(DatabaseError::Missing)) => Ok(None),
        staff => Ok(staff?.into_iter().find(|member| member.role == Role::Instructor)),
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
        // By loopback if possible, so that nothing of the teacher's crosses the network.
        let url = match self.page.ip().is_unspecified() {
            true => format!("http://localhost:{}/", self.page.port()),
            false => format!("http://{}/", self.page),
        };
        let link = login_link(&url, &code);
        note(format_args!("your link, which works once: {link}"));
        Ok(link)
    }

    /// Prints a new link and opens it in a browser. It blocks.
    fn open(&self) -> Result<(), Error> {
        let instructor = self.store().run(first_instructor).blocking_recv();
        let link = self.print(instructor.map_err(Error::failure)?)?;
        note("keep this window open during the class. To open your page again, press Enter here");
        open::that_detached(link).map_err(|cause| {
            Error::failure(format!("cannot open a browser: {cause}. Copy the link into one."))
        })
    }
}
