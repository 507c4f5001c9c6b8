//! Uploads that are too large, too slow or too many.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use crate::driver::Driver;
use crate::server::{MB, Server};
use crate::staff::{Instructor, MENUS, roster, status};

const CAP: u64 = 500_000_000;
/// More than the server lets staff have at once.
const CONNECTIONS: usize = 40;

pub fn under_a_cap() {
    let mut server = Server::capped(CAP);
    let (instructor, mut players) = (Instructor::new(&server), Driver::terminals(&server, 30));
    // As many rows as a roster may have, in nearly as many bytes.
    let largest = MENUS.to_owned() + &roster(100_000).replace("Lab A", &"A".repeat(55));
    let mut trial = |what: &str, upload: &(dyn Fn() -> Option<u16> + Sync)| {
        let answers = thread::scope(|scope| {
            let uploads = Vec::from_iter((0..CONNECTIONS).map(|_| scope.spawn(upload)));
            while !uploads.iter().all(|upload| upload.is_finished()) {
                players.play(Duration::from_millis(5));
                thread::sleep(Duration::from_millis(100));
            }
            Vec::from_iter(uploads.into_iter().map(|upload| upload.join().unwrap()))
        });
        let count = |status| answers.iter().filter(|&&answer| answer == Some(status)).count();
        let [done, large, slow] = [200, 413, 408].map(count);
        println!(
            "{CONNECTIONS} {what}: {done} done, {large} too large, {slow} too slow, the rest \
             turned away; at most {:.0} MB so far",
            server.peak_bytes() / MB
        );
        [done, large, slow]
    };

    let [done, large, _] = trial("uploads of a gigabyte", &|| {
        let mut socket = instructor.begin("enrol", 1 << 30);
        let _ = io::copy(&mut io::repeat(b'x'), &mut socket);
        status(&mut socket)
    });
    assert!(done == 0 && large > 0);

    let [done, ..] = trial("of the largest rosters, whose answers are read late", &|| {
        let mut socket = instructor.send("preview", &largest);
        let answer = status(&mut socket);
        thread::sleep(Duration::from_secs(2));
        io::copy(&mut socket, &mut io::sink()).ok().and(answer)
    });
    assert!(done > 0);

    let [done, _, slow] = trial("uploads that stop before their last byte", &|| {
        let mut socket = instructor.begin("enrol", largest.len() + 1);
        let _ = socket.write_all(largest.as_bytes());
        status(&mut socket)
    });
    assert!(done == 0 && slow > 0);

    instructor.call("enrol", &largest);
    let [done, ..] = trial("looks at the marks of that class", &|| {
        let mut socket = instructor.send("marks", "null");
        let answer = status(&mut socket);
        io::copy(&mut socket, &mut io::sink()).ok().and(answer)
    });
    assert!(done > 0);
    let rounds = players.rounds;
    assert_eq!((server.stop(), server.logged_moves("classic")), (Some(0), rounds));
}
