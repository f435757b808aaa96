use std::collections::{HashSet, VecDeque};
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let width: i32 = words[1].parse().unwrap();
    let cells = words[2..].concat().into_bytes();
    let find = |c: u8| cells.iter().position(|&x| x == c).unwrap() as i32;
    let (hole, steps) = (find(b'O'), [1, width, -1, -width]);

    let mut stop = vec![[0; 4]; cells.len()];
    for from in (0..cells.len()).filter(|&i| cells[i] != b'#') {
        for d in 0..4 {
            let mut at = from as i32;
            while at != hole && cells[(at + steps[d]) as usize] != b'#' {
                at += steps[d];
            }
            stop[from][d] = at;
        }
    }

    let mut seen = HashSet::new();
    let mut queue = VecDeque::new();
    queue.push_back((find(b'R'), find(b'B'), 1));
    while let Some((red, blue, tilts)) = queue.pop_front() {
        for d in 0..4 {
            let next = match (stop[red as usize][d], stop[blue as usize][d]) {
                (_, b) if b == hole => continue,
                (r, _) if r == hole => return println!("{}", tilts),
                (r, b) if r != b => (r, b),
                (r, b) if (red - blue) * steps[d] > 0 => (r, b - steps[d]),
                (r, b) => (r - steps[d], b),
            };
            if seen.insert(next) {
                queue.push_back((next.0, next.1, tilts + 1));
            }
        }
    }
    println!("-1");
}
