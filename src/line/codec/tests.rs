//! Tests the codec on what real clients send, and on bytes that are split anywhere.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::fuzz::frames as decode;
use crate::message::{BadLine, MAX_LINE, Protocol};

/// Returns the frames that a connection gets if these bytes come in one read.
fn read(bytes: &[u8]) -> Vec<Frame> {
    decode([bytes])
}

/// Returns the frame of a line that is good text.
fn line(text: &str) -> Frame {
    Frame::Line(Ok(text.into()))
}

const NOT_TEXT: Frame = Frame::Line(Err(BadLine::NotText));

#[test]
fn every_line_end_counts_once() {
    let expected = ["1", "2", "3", "4", "5", "", "6"].map(line);
    assert_eq!(read(b"1\n2\r3\r\n4\r\x005\r\0\n\n6"), expected);
}

#[test]
fn a_line_may_fill_the_limit_but_not_pass_it() {
    let full = "x".repeat(MAX_LINE);
    let frames = read(format!("{full}\n{full}x\n7\n").as_bytes());
    assert_eq!(frames, [line(&full), Frame::Line(Err(BadLine::TooLong)), line("7")]);
}

#[test]
fn backspace_erases_a_whole_character() {
    assert_eq!(read("\x08\x7f1\u{ff17}\x7f\u{e9}\x082\n".as_bytes()), [line("12")]);
    assert_eq!(read(b"1\xa3\x082\n"), [line("12")]);
}

#[test]
fn escape_sequences_vanish_whole() {
    assert_eq!(read(b"\x1b[1;5C1\x1bOP2\x1b[[A3\x1b]0;title\x074\x1bb5\n"), [line("12345")]);
    assert_eq!(read(b"1\x1b\n2\x1b[\n3\n"), ["1", "2", "3"].map(line));
}

#[test]
fn a_stray_esc_loses_nothing() {
    let typed = ["7", "y", "b 2", "Play nim", " 2", "+2"];
    assert_eq!(
        read(typed.map(|text| format!("\x1b{text}\n")).concat().as_bytes()),
        typed.map(line)
    );
}

#[test]
fn lf_cr_is_one_line_end_and_blank_lines_still_count() {
    assert_eq!(read(b"1\n\r\n\r2\r\n\r\n"), ["1", "", "2", ""].map(line));
}

#[test]
fn a_line_or_a_word_can_be_erased() {
    assert_eq!(read(b"take 99 \x172\n"), [line("take 2")]);
    assert_eq!(read(&[&[b'9'; 2000], b"\x157\n".as_slice()].concat()), [line("7")]);
}

#[test]
fn wide_characters_read_as_ascii() {
    assert_eq!(read("\u{ff21}\u{3000}\u{ff12}\u{a0}\t\n".as_bytes()), [line("A 2  ")]);
}

#[test]
fn control_bytes_and_a_stray_iac_cost_one_line() {
    assert_eq!(read(b"1\x07\n2\xff\n\xff\xff\n3\n"), [NOT_TEXT, NOT_TEXT, NOT_TEXT, line("3")]);
}

#[test]
fn a_subnegotiation_may_hold_an_escaped_iac() {
    assert_eq!(read(b"\xff\xfa\x1f\xff\xff\xf0\n\xff\xf07\n"), [line("7")]);
}

#[test]
fn a_lines_end_closes_a_subnegotiation() {
    assert_eq!(read(b"\xff\xfa\x18\0xterm\r\n7\r\n2\r\n"), [NOT_TEXT, line("7"), line("2")]);
    assert_eq!(read(b"\xff\xfa\n7\n"), [NOT_TEXT, line("7")]);
}

#[test]
fn another_command_closes_a_subnegotiation_and_is_obeyed() {
    let refusal = Frame::Negotiation([0xff, 0xfc, 1]);
    assert_eq!(read(b"\xff\xfa\x18\0xterm\xff\xfd\x017\r\n"), [refusal, line("7")]);
    assert_eq!(read(b"\xff\xfa\x1f\0\xff\xf4"), [Frame::Interrupt]);
}

#[test]
fn a_windows_size_may_look_like_a_lines_end_and_ends_by_its_length() {
    assert_eq!(read(b"\xff\xfa\x1f\0\r\0\n\xff\xf07\r\n"), [line("7")]);
    assert_eq!(read(b"\xff\xfa\x1f\0\r\0\n7\r\n"), [line("7")]);
}

#[test]
fn an_endless_subnegotiation_costs_one_line() {
    let bytes = [b"\xff\xfa".as_slice(), &[b'x'; 5000], b"\n7\n"].concat();
    assert_eq!(read(&bytes), [NOT_TEXT, line("7")]);
}

#[test]
fn ctrl_d_ends_input_only_on_an_empty_line() {
    assert_eq!(read(b"7\x04\n\x042\n"), [line("7"), Frame::End]);
}

#[test]
fn telnet_eof_plays_the_unfinished_line_first() {
    assert_eq!(read(b"7\xff\xec2\n"), [line("7"), Frame::End]);
}

#[test]
fn only_the_first_bytes_can_make_another_protocol() {
    assert_eq!(read(b"\xff\xfe7\0"), [Frame::WrongProtocol(Protocol::Utf16)]);
    assert_eq!(read(b"7\n\xff\xfe\x01GET /\n"), [line("7"), line("GET /")]);
    assert_eq!(read(b"GET"), [line("GET")]);
}

/// Returns a strategy for random bytes, most of which mean something special to the codec.
fn stream() -> impl Strategy<Value = Vec<u8>> {
    let tricky: Vec<&[u8]> = vec![
        b"\r",
        b"\n",
        b"\0",
        b"\xff",
        b"\xff\xfa",
        b"\xff\xf0",
        b"\xff\xfd\x06",
        b"\x1b[",
        b"\x08",
        b"GET /",
        b"\xef\xbc\x97",
        b"take 2",
        &[b'9'; 700],
    ];
    let piece = prop_oneof![
        3 => select(tricky).prop_map(<[u8]>::to_vec),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn splitting_changes_nothing_and_memory_is_bounded(bytes in stream(), size in 2..200_usize) {
        prop_assert_eq!(decode(bytes.chunks(1)), read(&bytes));
        prop_assert_eq!(decode(bytes.chunks(size)), read(&bytes));
    }
}
