//! Which commands `help` lists.

use super::*;

/// Words from the rows of `help all` that only a teacher is shown.
const FOR_TEACHERS: [&str; 5] =
    ["teacher KEY", "who is stuck", "coach on", "bar NAME", "kick NAME"];

/// Returns the first word of each row of the short list.
fn listed(client: &mut Client) -> Vec<String> {
    let reply = client.say("help");
    let rows = reply.lines().skip(1).take_while(|line| !line.starts_with("Type help all"));
    rows.map(|row| row.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn help_lists_about_ten_commands_that_fit() {
    for (lines, fits, does_not) in [
        (&["7"][..], "hint", "review"),
        (&["7", "resign"], "review", "hint"),
        (&["together"], "undo", "level"),
        (&["lesson 1"], "leave", "host"),
        (&["practice"], "why", "resign"),
        (&["exam nim"], "resign", "hint"),
        (&["host"], "leave", "claim"),
        (&["arena"], "standings", "resign"),
    ] {
        let mut student = Client::new(0);
        for line in lines {
            student.say(line);
        }
        let words = listed(&mut student);
        assert!((6..=11).contains(&words.len()), "{lines:?}: {words:?}");
        assert!(words.contains(&fits.into()), "{lines:?}: {words:?}");
        for word in [does_not, "kick", "bot", "class", "teacher"] {
            assert!(!words.contains(&word.into()), "{lines:?}: {words:?}");
        }
    }
}

#[test]
fn only_a_teacher_is_shown_a_teachers_commands() {
    let (mut teacher, [mut student]) = class_of(&Lobby::new(CLOCK));
    let (for_teacher, for_student) = (teacher.say("help all"), student.say("HELP ALL"));
    says(&for_student, "bot 1");
    for usage in FOR_TEACHERS {
        assert!(for_teacher.contains(usage) && !for_student.contains(usage), "{usage}");
    }
    assert!(listed(&mut teacher).contains(&"kick".into()));
}

#[test]
fn help_offers_no_hint_while_the_coach_is_off() {
    let (mut teacher, [mut student]) = class_of(&Lobby::new(CLOCK));
    teacher.say("coach off");
    student.news();
    let words = listed(&mut student);
    assert!(words.contains(&"undo".into()) && !words.contains(&"hint".into()), "{words:?}");
}
