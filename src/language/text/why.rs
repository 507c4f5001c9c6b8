//! The whole reasoning for a position, in steps that a student can repeat on paper.

use super::board::powers;
use super::columns::{Row, Table};
use super::layout::{HEIGHT, wrap};
use super::phrase::{joined, letter, named_position, takes_within, typed, up_to};
use crate::game::solver::{EXPONENT_TAKES, split, terms};
use crate::game::{Convention, Cycle, Move, Position, Rules, Takes, factors};

/// The working: prose, perhaps a table with the row that the move changes, and more prose.
struct Working {
    before: String,
    table: Option<(Table, usize)>,
    after: String,
}

impl From<String> for Working {
    fn from(before: String) -> Self {
        Self { before, table: None, after: String::new() }
    }
}

/// The reasoning under a line that names the position.
pub fn solution(position: &Position) -> String {
    format!("{}\n{}", named_position("Position: ", position), explain(position, HEIGHT - 1))
}

/// The reasoning without its tables, for a page that draws them. A paragraph is a line.
pub fn prose(position: &Position) -> String {
    if position.is_over() {
        return explain(position, HEIGHT);
    }
    let best = position.winning_moves().next();
    let Working { before, after, .. } = working(position, best);
    let advice = best.map_or("There is no winning move.".into(), |play| {
        format!("A winning move: {}", typed(position, play))
    });
    joined([before, after, advice].into_iter().filter(|part| !part.is_empty()), "\n")
}

pub fn explain(position: &Position, height: usize) -> String {
    if position.is_over() {
        let cause =
            if *position.rules() == Rules::Xor { "The XOR is 0" } else { "There is no move" };
        let fate = if position.mover_wins() { "won" } else { "lost" };
        return format!("{cause}, so the game is over: the player to move has {fate}.");
    }
    let best = position.winning_moves().next();
    let (verdict, advice) = match best {
        Some(play) => (
            "The player to move can force a win.",
            format!("A winning move: {}", typed(position, play)),
        ),
        None => {
            ("The player to move loses against perfect play.", "There is no winning move.".into())
        }
    };
    let Working { before, table, after } = working(position, best);
    let (before, after) = (wrap(&before), wrap(&after));
    let room = height.saturating_sub(2 + before.lines().count() + after.lines().count());
    let table = table.map(|(table, focus)| table.draw(room, focus)).unwrap_or_default();
    joined(
        [verdict, &before, &table, &after, &advice].into_iter().filter(|part| !part.is_empty()),
        "\n",
    )
}

fn working(position: &Position, best: Option<Move>) -> Working {
    let (heaps, convention) = (position.heaps(), position.rules().convention());
    match position.rules() {
        Rules::TakeAway { takes, .. } => match position.lone_heap() {
            Some(heap) => one_heap(takes, convention, heaps[heap], best).into(),
            None => several_heaps(takes, convention, heaps, best),
        },
        Rules::Fibonacci { times } => {
            fibonacci(heaps[0], *times, position.max().unwrap_or(0)).into()
        }
        Rules::Primes { .. } => primes(heaps[0], convention, best),
        Rules::Xor => xor(position, best),
    }
}

fn one_heap(takes: &Takes, convention: Convention, heap: u64, best: Option<Move>) -> String {
    let goal = u64::from(convention == Convention::Misere);
    let left = best.map(|play| heap - play.amount);
    match takes {
        Takes::Any if convention == Convention::Normal => {
            "There is one heap and no limit, so empty it.".into()
        }
        Takes::Any => {
            "With one heap, the aim is to leave exactly 1: the last move, which loses.".into()
        }
        Takes::UpTo(most) => {
            let round = most + 1;
            let divided = |n: u64| format!("{n} = {} x {round} + {}", n / round, n % round);
            let end = if goal == 0 { "0, which wins" } else { "1, which forces the last move" };
            let now = match left {
                Some(left) => format!("Leave {}.", divided(left)),
                None => format!("It is {goal} already, and every move changes it."),
            };
            format!(
                "A move removes {}, so any move can be answered to make {round} in all. So \
                 whoever leaves remainder {goal} after dividing by {round} can do it again every \
                 turn, down to {end}.\nHere {}, so the remainder is {}.\n{now}",
                up_to(*most),
                divided(heap),
                heap % round,
            )
        }
        Takes::List(list) => {
            let (nimber, like) = (takes.nimber(heap), list.cycle.reduce(heap));
            let like = if like == heap { String::new() } else { format!(" is like {like}, which") };
            let now = match left {
                Some(left) => format!("Leave {left}, which has nimber {goal}."),
                None => "Every move changes that, and the other side can change it back.".into(),
            };
            format!(
                "{}\nWhoever leaves nimber {goal} wins{}. Here {heap}{like} has nimber \
                 {nimber}. {now}",
                nimbers_of_list(takes, &list.cycle),
                if goal == 0 { "" } else { " in misere play" },
            )
        }
    }
}

fn nimbers_of_list(takes: &Takes, cycle: &Cycle) -> String {
    let sizes = 0..(cycle.start() + 2 * cycle.period()).min(23);
    format!(
        "A heap's nimber is the smallest number missing among the nimbers of the heaps that a \
         move of {} can leave. Work them out from 0 up:\n  size  {}\n  nimber{}\nFrom size {} \
         on, they repeat every {}.",
        takes_within(takes, u64::MAX),
        joined(sizes.clone().map(|size| format!("{size:3}")), ""),
        joined(sizes.map(|size| format!("{:3}", takes.nimber(size))), ""),
        cycle.start(),
        cycle.period(),
    )
}

fn several_heaps(
    takes: &Takes,
    convention: Convention,
    heaps: &[u64],
    best: Option<Move>,
) -> Working {
    let (origin, headings) = match takes {
        Takes::Any => (String::new(), vec!["heap", "size"]),
        Takes::UpTo(most) => (
            format!(
                "A heap is worth its remainder after dividing by {}. That is its nimber.\n",
                most + 1
            ),
            vec!["heap", "size", "nimber"],
        ),
        Takes::List(list) => {
            (nimbers_of_list(takes, &list.cycle) + "\n", vec!["heap", "size", "is like", "nimber"])
        }
    };
    let row = |(heap, &size): (usize, &u64)| {
        let figures = match takes {
            Takes::Any => vec![size],
            Takes::UpTo(_) => vec![size, takes.nimber(size)],
            Takes::List(list) => vec![size, list.cycle.reduce(size), takes.nimber(size)],
        };
        Row { label: letter(heap).into(), figures }
    };
    let table =
        Table { headings, rows: heaps.iter().enumerate().map(row).collect(), total: "nim-sum" };
    let change = best.map(|Move { heap, amount }| {
        let left = heaps[heap] - amount;
        let how =
            if *takes == Takes::Any { String::new() } else { format!(", by leaving {left} there") };
        Change { row: heap, name: letter(heap).into(), value: takes.nimber(left), how }
    });
    nim_sum(origin, table, convention, change)
}

fn primes(number: u64, convention: Convention, best: Option<Move>) -> Working {
    let factors = factors(number);
    let origin = format!(
        "{}\nA move lowers one exponent by 1 or 2. So each exponent is a heap, worth its \
         remainder after dividing by 3. That is its nimber.\n",
        powers(number)
    );
    let row = |&(prime, exponent): &(u64, u32)| Row {
        label: prime.to_string(),
        figures: vec![exponent.into(), EXPONENT_TAKES.nimber(exponent.into())],
    };
    let table = Table {
        headings: vec!["prime", "exponent", "nimber"],
        rows: factors.iter().map(row).collect(),
        total: "nim-sum",
    };
    let change = best.and_then(|Move { amount, .. }| {
        let row = factors.iter().position(|&(prime, _)| amount.is_multiple_of(prime))?;
        let (prime, exponent) = factors[row];
        let left = u64::from(exponent - amount.ilog(prime));
        let how = format!(", by lowering its exponent to {left}");
        Some(Change {
            row,
            name: format!("the prime {prime}"),
            value: EXPONENT_TAKES.nimber(left),
            how,
        })
    });
    nim_sum(origin, table, convention, change)
}

/// What the winning move does to one row of the table.
struct Change {
    row: usize,
    name: String,
    value: u64,
    how: String,
}

fn nim_sum(
    origin: String,
    table: Table,
    convention: Convention,
    change: Option<Change>,
) -> Working {
    let values = || table.rows.iter().map(Row::value).enumerate();
    let changed =
        |(row, value)| change.as_ref().filter(|c| c.row == row).map_or(value, |c| c.value);
    let is_ending =
        convention == Convention::Misere && values().map(changed).all(|value| value <= 1);
    let exception =
        "The misere exception: once no heap is worth more than 1, leave an odd number of 1s";
    let mut after = match &change {
        Some(Change { row, name, value, how }) if is_ending => {
            format!(
                "{exception}. So change the worth of {name} from {} to {value}{how}.",
                table.rows[*row].value()
            )
        }
        None if is_ending => {
            format!("{exception}. The other side has done so, and can do it again after any move.")
        }
        Some(Change { row, name, value, how }) => format!(
            "Leave every column even: any reply makes one odd, and you can even it out again. \
             Flip the odd columns in {name}, from {} to {value}{how}.",
            table.rows[*row].value(),
        ),
        None => "Every column is even. Any move makes one odd, and the other side can even it out \
             again."
            .into(),
    };
    if convention == Convention::Misere && !is_ending {
        after += " Misere play is the same until no heap is worth more than 1.";
    }
    let what = if origin.is_empty() { "sizes" } else { "nimbers" };
    let before = format!(
        "{origin}Write the {what} in binary, and see which columns hold an odd number of 1s."
    );
    Working { before, table: Some((table, change.map_or(0, |change| change.row))), after }
}

fn fibonacci(heap: u64, times: u64, max: u64) -> String {
    let (terms, parts) = (terms(heap.max(12), times), split(heap, times));
    let smallest = parts[parts.len() - 1];
    let origin = match times {
        1 => "powers of 2".into(),
        2 => "Fibonacci numbers, each the sum of the two before".into(),
        _ => format!(
            "terms below. For the next one, add to the last the smallest term that is at least \
             1/{times} of it"
        ),
    };
    let verdict = match parts.as_slice() {
        _ if smallest > max => {
            "So it is out of reach, and after any move the other side can reach the new \
             smallest part."
                .into()
        }
        [.., next, _] => format!(
            "Remove it. The reply can be {} at most, so the next part, {next}, is out of reach.",
            smallest.saturating_mul(times)
        ),
        _ => "It is the whole heap, so remove it.".into(),
    };
    format!(
        "The starts that lose are the {origin}:\n  {}, and so on.\nSplit the heap into those, \
         always using the biggest that fits:\n  {heap} = {}\nWhoever may remove the smallest \
         part wins. It is {smallest}, and the limit now is {max}. {verdict}",
        joined(terms.iter().take(16), ", "),
        joined(&parts, " + "),
    )
}

fn xor(position: &Position, best: Option<Move>) -> Working {
    let (numbers, xor) = (position.heaps(), position.xor());
    let rows =
        numbers.iter().map(|&number| Row { label: String::new(), figures: vec![number] }).collect();
    let count = numbers.len();
    let now = match best {
        Some(_) => format!(
            "Here the count is {count}, which is even, and it will be even on each of your turns."
        ),
        None => format!(
            "Here the count is {count}, which is odd. A move leaves an XOR of 0, or else an \
             even count."
        ),
    };
    Working {
        before: "Write the numbers in binary. The columns with an odd number of 1s are the XOR."
            .into(),
        table: Some((
            Table { headings: vec!["", "number"], rows, total: "XOR" },
            best.map_or(0, |play| play.heap),
        )),
        after: format!(
            "Erasing a number leaves 0 only if it equals the XOR, {xor}. An even count of \
             numbers cannot all equal it, as they would cancel in pairs. So whoever faces an \
             even count always has a safe move, and wins. {now}"
        ),
    }
}
