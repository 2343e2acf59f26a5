//! Visitors who use the workshop without pause, so that the server is always checking and compiling.

use std::thread::JoinHandle;
use std::time::Instant;

use serde_json::{Value, json};

use crate::server::Api;
use crate::{Outcome, milliseconds_since, quantile, require};

const EDITORS: u32 = 20;
/// The last few of them send a file whose every move takes nearly the most that the language allows.
const COSTLY_EDITORS: u32 = 4;
const COSTLY: &str = include_str!("../../tests/data/costly.game");
const FIRST_VISITOR: u32 = 4000;

/// Each thread is a visitor's edits or their compiling, and gives the milliseconds that each took.
pub(crate) struct Editors(Vec<(Work, JoinHandle<Outcome<Vec<f64>>>)>);

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Edits,
    CostlyEdits,
    Compiling,
}

impl Editors {
    pub(crate) fn start(api: &Api, end: Instant) -> Outcome<Self> {
        let (games, mut threads) = (api.get("games")?, Vec::new());
        let library = games.as_array().into_iter().flatten().filter(|game| game["has_rules"] == true);
        for (editor, game) in (0..EDITORS).zip(library.cycle()) {
            let rules = api.get(&format!("games/{}/rules", game["name"].as_str().unwrap_or_default()))?;
            let (text, edits) = match editor < EDITORS - COSTLY_EDITORS {
                true => (rules["text"].as_str().unwrap_or_default(), Work::Edits),
                false => (COSTLY, Work::CostlyEdits),
            };
            for work in [edits, Work::Compiling] {
                let (api, text) = (api.clone(), text.to_owned());
                threads.push((work, std::thread::spawn(move || work.repeat(&api, FIRST_VISITOR + editor, &text, end))));
            }
        }
        Ok(Self(threads))
    }

    pub(crate) fn finish(self) -> Outcome {
        let mut times: [Vec<f64>; 3] = Default::default();
        for (work, thread) in self.0 {
            times[work as usize].extend(thread.join().map_err(|_| "an editor failed")??);
        }
        let [mut edits, costly, compiled] = times;
        let [median, p99] = [0.5, 0.99].map(|share| quantile(&mut edits, share));
        println!("{EDITORS} visitors made {} edits and compiled {} files", edits.len() + costly.len(), compiled.len());
        println!("an edit of a library game was answered: half in {median:.0} ms, 99% in {p99:.0} ms");
        Ok(())
    }
}

impl Work {
    /// Every text is new, so nothing can be reused.
    fn repeat(self, api: &Api, visitor: u32, text: &str, end: Instant) -> Outcome<Vec<f64>> {
        let mut times = Vec::new();
        while Instant::now() < end {
            let (request, began) = (json!({ "text": format!("{text}\n# {visitor} {}", times.len()) }), Instant::now());
            let (route, field) = match self {
                Self::Compiling if times.len() % 2 == 0 => ("look", "/trial/games"),
                Self::Compiling => ("bot", "/0"),
                Self::Edits | Self::CostlyEdits => ("try", "/game/frame/legal/0"),
            };
            match api.post(visitor, &format!("workshop/{route}"), "", &request) {
                Ok(answer) => {
                    require(answer.pointer(field).is_some_and(|value| *value != Value::Null), "a wrong answer")?
                }
                // The costly file may reach the limit on time.
                Err(error) if text == COSTLY && error.to_string().contains("400") => {}
                Err(error) => return Err(error),
            }
            times.push(milliseconds_since(began));
        }
        Ok(times)
    }
}
