//! The page's files, the methods of each route, and who may open a WebSocket.

use super::client::*;
use crate::harness::*;

const HOST: &str = "Host: localhost";
const METHODS: [&str; 8] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"];

/// Returns the status in a response's head, and its `Allow` header if it has one.
fn status_and_allow(head: &str) -> (&str, Option<&str>) {
    (&head[9..12], head.lines().find_map(|line| line.strip_prefix("allow: ")))
}

/// Returns the page without its template, and the template. A browser fetches none of the files
/// that a template names.
fn split_template(html: &str) -> (String, &str) {
    let (start, rest) = html.split_once("<template").unwrap();
    let (template, end) = rest.split_once("</template>").unwrap();
    ([start, end].concat(), template)
}

/// Returns the names of the bundles that some HTML loads.
fn files_in(html: &str) -> Vec<&str> {
    html.split('"').filter(|text| text.starts_with("page-")).collect()
}

#[tokio::test]
async fn a_first_visit_is_three_small_files_and_a_second_fetches_none() {
    let site = Site::with(&[]).await;
    let (head, html) = site.ask("GET /?play=nim", &[HOST]).await;
    assert!(
        head.contains("cache-control: no-cache") && head.contains("script-src 'self' 'sha256-"),
        "{head}"
    );
    assert_eq!(head.matches("content-security-policy").count(), 1, "{head}");
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let (again, body) = site.ask("GET /", &[HOST, &format!("If-None-Match: {tag}")]).await;
    assert!(again.contains(" 304 ") && body.is_empty(), "{again}");

    let html = String::from_utf8(html).unwrap();
    let (fetched, _) = split_template(&html);
    let files = files_in(&fetched);
    assert_eq!(files.len(), 2);
    let mut plain = html.len();
    let mut gzipped = html.len();
    for file in files {
        let (head, body) =
            site.ask(&format!("GET /{file}"), &[HOST, "Origin: https://proxy.test"]).await;
        assert!(head.contains("immutable") && !head.contains("gzip"), "{head}");
        assert!(head.contains("content-security-policy: default-src 'none'\r"), "{head}");
        plain += body.len();
        gzipped +=
            site.ask(&format!("GET /{file}"), &[HOST, "Accept-Encoding: gzip"]).await.1.len();
    }
    assert!(plain < 190_000 && gzipped < 64_000, "{plain} bytes, or {gzipped}");
}

#[tokio::test]
async fn a_first_visit_fetches_none_of_the_staffs_markup_script_style_or_words() {
    let site = Site::with(&[]).await;
    let html = String::from_utf8(site.ask("GET /", &[HOST]).await.1).unwrap();
    let (for_student, for_staff) = split_template(&html);
    let with_files = async |html: &str| {
        let mut text = html.to_owned();
        for file in files_in(html) {
            text += str::from_utf8(&site.ask(&format!("GET /{file}"), &[HOST]).await.1).unwrap();
        }
        text
    };
    let for_student = with_files(&for_student).await;
    let for_staff = with_files(for_staff).await;
    let code = ["$modules[\"staff/", "#class-rows", "#findings", "#course", "arena start"];
    let words = ["Needs help", "Kick", "Put on my board", "Download CSV", "Minutes", "Record demo"];
    for text in code.iter().chain(&words) {
        assert_eq!([for_student.contains(text), for_staff.contains(text)], [false, true], "{text}");
    }
}

#[tokio::test]
async fn the_page_links_to_the_starter_bots_as_they_are_in_examples() {
    let site = Site::with(&[]).await;
    let html = String::from_utf8(site.ask("GET /", &[HOST]).await.1).unwrap();
    for name in ["NimBot.java", "nim_bot.py"] {
        assert!(html.contains(&format!(r#"<a href="{name}" download>"#)));
        let source = std::fs::read(format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR")));
        assert_eq!(site.ask(&format!("GET /{name}"), &[HOST]).await.1, source.unwrap());
    }
}

#[tokio::test]
async fn other_requests_are_refused_in_words() {
    let site = Site::with(&[]).await;
    for (request, status) in [
        ("GET /page-000000000000.js", "404"),
        ("GET /../Cargo.toml", "404"),
        ("POST /", "405"),
        ("GET /socket", "400"),
    ] {
        let (head, body) = site.ask(request, &[HOST]).await;
        assert!(head.starts_with(&format!("HTTP/1.1 {status}")) && !body.is_empty(), "{head}");
    }
    let (head, _) = site.ask("GET /", &[HOST, &format!("Cookie: {}", "x".repeat(40_000))]).await;
    assert!(head.starts_with("HTTP/1.1 431"), "{head}");
}

#[tokio::test]
async fn each_route_takes_only_its_own_methods_and_names_them() {
    let site = Site::with(&[]).await;
    let html = String::from_utf8(site.ask("GET /", &[HOST]).await.1).unwrap();
    let bundle = format!("/{}", files_in(&html)[0]);
    let headers = [
        HOST,
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==",
    ];
    for (path, allowed, status_if_allowed) in [
        ("/", "GET, HEAD", "200"),
        ("/projector", "GET, HEAD", "200"),
        (&bundle, "GET, HEAD", "200"),
        ("/nim_bot.py", "GET, HEAD", "200"),
        ("/arena.json", "GET, HEAD", "200"),
        ("/join.json", "GET, HEAD", "200"),
        ("/projector/", "GET, HEAD", "308"),
        ("/socket", "GET", "101"),
        // A POST reaches the Course tab, which refuses a caller who is not staff.
        ("/course/marks", "POST", "403"),
        ("/course/backup", "POST", "403"),
    ] {
        for method in METHODS {
            let is_allowed = allowed.split(", ").any(|name| name == method);
            let expected =
                if is_allowed { (status_if_allowed, None) } else { ("405", Some(allowed)) };
            let (head, _) = site.ask(&format!("{method} {path}"), &headers).await;
            assert_eq!(status_and_allow(&head), expected, "{method} {path}");
        }
    }

    // This host is too long to have any JSON, but the route exists all the same.
    let long_host = format!("Host: localhost:{}80", "0".repeat(100));
    let (head, _) = site.ask("DELETE /join.json", &[&long_host]).await;
    assert_eq!(status_and_allow(&head), ("405", Some("GET, HEAD")));
}

#[tokio::test]
async fn a_path_that_does_not_exist_has_no_methods_to_name() {
    let site = Site::with(&[]).await;
    for path in ["/none", "/none/", "//", "/arena.json/", "/course", "/course/", "/course/none"] {
        for method in METHODS {
            // The Course tab refuses a caller who is not staff before it looks at the path.
            let is_for_course_tab = method == "POST" && path.starts_with("/course/");
            let status = if is_for_course_tab { "403" } else { "404" };
            let (head, _) = site.ask(&format!("{method} {path}"), &[HOST]).await;
            assert_eq!(status_and_allow(&head), (status, None), "{method} {path}");
        }
    }
}

#[tokio::test]
async fn the_guard_refuses_before_the_method_or_the_path_is_looked_at() {
    let site = Site::with(&[]).await;
    let other_host = ["Host: other.test"].as_slice();
    let other_origin = [HOST, "Origin: http://other.test"].as_slice();
    for (path, headers) in [
        ("/", other_host),
        ("/arena.json", other_host),
        ("/projector/", other_host),
        ("/none", other_host),
        ("/socket", other_origin),
        ("/course/marks", other_origin),
        ("/course/none", other_origin),
    ] {
        for method in METHODS {
            let (head, _) = site.ask(&format!("{method} {path}"), headers).await;
            assert_eq!(status_and_allow(&head), ("403", None), "{method} {path}");
        }
    }
}

#[tokio::test]
async fn a_websocket_needs_a_known_host_and_its_own_origin() {
    let site = Site::with(&["--public-url", "https://nim.test/lab"]).await;
    for (host, origin, is_accepted) in [
        ("localhost:4080", "http://localhost:4080", true),
        ("[::1]:4080", "http://[::1]:4080", true),
        ("LOCALHOST:80", "http://localhost", true),
        ("nim.test", "https://nim.test", true),
        ("127.0.0.1:4080", "https://nim.test", true),
        ("127.0.0.1:4080", "http://nim.test", false),
        ("localhost:4080", "http://localhost:8000", false),
        ("localhost:4080", "https://nim.test.other.test", false),
        ("localhost:4080", "null", false),
        ("other.test:4080", "http://other.test:4080", false),
        ("localhost.other.test", "http://localhost.other.test", false),
    ] {
        let headers = [
            &format!("Host: {host}"),
            &format!("Origin: {origin}"),
            "Connection: keep-alive, Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==",
        ];
        let (head, body) = site.ask("GET /socket", &headers).await;
        let names_option = String::from_utf8_lossy(&body).contains("--public-url");
        let expected = if is_accepted { "101" } else { "403" };
        assert_eq!((&head[9..12], names_option), (expected, !is_accepted), "{host} {origin}");
    }
}

#[tokio::test]
async fn the_rfcs_are_kept_and_older_safari_is_allowed_its_socket() {
    let site = Site::with(&["--public-url", "https://nim.example.edu/lab"]).await;
    for (codings, is_zipped) in
        [("gzip;q=0", false), ("br, GZIP ; q=0.000", false), ("br;q=0, gzip;q=0.5", true)]
    {
        let (head, _) = site.ask("GET /", &[HOST, &format!("Accept-Encoding: {codings}")]).await;
        assert_eq!(head.contains("content-encoding: gzip"), is_zipped, "{codings}");
        assert!(
            head.contains("'self' ws://localhost") && head.contains(" wss://nim.example.edu\r")
        );
    }
    let (head, _) = site.ask("GET /socket", &[HOST, "Sec-WebSocket-Version: 8"]).await;
    assert!(head.contains(" 426 ") && head.contains("sec-websocket-version: 13"), "{head}");
    let (head, _) = site.ask("GET /projector/", &[HOST]).await;
    assert!(head.contains(" 308 ") && head.contains("location: ../projector"), "{head}");

    let mut tab = Tab::open(site.web, &[]).await;
    tab.socket.close(None).await.unwrap();
    assert!(soon(futures::StreamExt::next(&mut tab.socket)).await.unwrap().unwrap().is_close());
}

#[tokio::test]
async fn a_class_that_arrives_together_waits_for_no_idle_connection() {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    let site = Site::with(&["--max-connections", "200"]).await;
    // No idle connection can time out meanwhile.
    let _frozen = Frozen::now();
    let mut idle = Vec::new();
    for _ in 0..150 * 3 {
        let mut stream = tokio::net::TcpStream::connect(site.web).await.unwrap();
        stream.write_all(format!("HEAD / HTTP/1.1\r\n{HOST}\r\n\r\n").as_bytes()).await.unwrap();
        assert_eq!(soon(stream.read_u8()).await.unwrap(), b'H');
        idle.push(stream);
    }
    assert_eq!(Tab::open(site.web, &[]).await.seen["ask"]["kind"], "move");
}
