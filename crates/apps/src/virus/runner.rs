//! Runs championships and series of fights. Each pool, and the knockout, is an [`Arena`] tournament between bots that
//! each pick one virus.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_core::game::{Random, Record, Rng};
use quadrille_core::registry::Registry;
use quadrille_core::{Error, Result, refuse};
use quadrille_games::virus::{Design, Dish, MAX_COLONIES, VERSION, Virus, Viruses, outcomes};
use quadrille_lab::{Arena, Bout, Format};

use super::results::{Championship, Entrant, Fight, FightRecord, Meeting, Pool, Standing};

pub const MAX_ENTRANTS: usize = 256;
/// With fewer entrants than this, the qualifiers are skipped.
const MIN_ENTRANTS_FOR_QUALIFIERS: usize = 8;
const GROUP_SIZE: usize = 4;
const ADVANCING_PER_POOL: usize = 2;
const POINTS_FOR_A_WIN: u32 = 3;

pub struct Runner<'a> {
    pub viruses: &'a [Virus],
    pub dish: Dish,
    pub seed: u32,
    /// By default, one for each core. The results are the same on any number.
    pub threads: Option<usize>,
    /// Once this is set, a championship fails.
    pub stop: Arc<AtomicBool>,
}

impl Runner<'_> {
    pub fn championship(&self) -> Result<Championship> {
        self.dish.check()?;
        if !(2..=MAX_ENTRANTS).contains(&self.viruses.len()) {
            refuse!("a championship has 2 to {MAX_ENTRANTS} viruses, not {}", self.viruses.len());
        }
        let mut rng = Rng::new(self.seed.into());
        let mut remaining: Vec<_> = (0..self.viruses.len()).collect();
        (1..remaining.len()).for_each(|last| remaining.swap(last, rng.below(last + 1)));

        let qualifier_count =
            if remaining.len() >= MIN_ENTRANTS_FOR_QUALIFIERS { remaining.len().div_ceil(MAX_COLONIES) } else { 0 };
        let qualifiers = pools(&mut remaining, qualifier_count, |number, pool| self.qualifier(number, pool, &mut rng))?;
        let count =
            if remaining.len() > ADVANCING_PER_POOL { (remaining.len() + GROUP_SIZE / 2) / GROUP_SIZE } else { 0 };
        let groups = pools(&mut remaining, count, |number, pool| self.group(number, pool, &mut rng))?;
        // The bracket pairs first with last, which would match the middle group's winner with its own runner-up.
        if groups.len() % 2 == 1 {
            remaining[groups.len()..].rotate_left(1);
        }
        let mut arena = self.arena(&remaining, 2, "match", 1, rng.bits())?;
        arena.format = Format::Knockout;
        let (knockout, champion) = run_tournament(&arena, &remaining, &self.stop)?;

        let mut entrants: Vec<_> = self
            .viruses
            .iter()
            .map(|virus| Entrant { design: Design::of(virus), record: FightRecord::default() })
            .collect();
        let meetings = qualifiers.iter().chain(&groups).flat_map(|pool| &pool.meetings).chain(&knockout);
        for fight in meetings.flat_map(|meeting| &meeting.fights) {
            fight.viruses.iter().for_each(|&virus| entrants[virus].record.add(virus, fight.winners()));
        }
        let champion = champion.ok_or_else(|| Error::system("the final was not played"))?;
        Ok(Championship {
            version: VERSION,
            dish: self.dish,
            seed: self.seed,
            entrants,
            qualifiers,
            groups,
            knockout,
            champion,
        })
    }

    /// Runs `count` fights between all the viruses at once, rotating their seats.
    pub fn fights(&self, count: u64, mut on_fight: impl FnMut(Fight) -> Result<()> + Send) -> Result<()> {
        let all: Vec<_> = (0..self.viruses.len()).collect();
        let arena = self.arena(&all, all.len(), "fight", count, self.seed.into())?;
        arena.run(|bout| fights_of(bout, &all)?.into_iter().try_for_each(&mut on_fight)).map(drop)
    }

    fn arena(&self, entrants: &[usize], players: usize, contest: &str, games: u64, seed: u64) -> Result<Arena> {
        let Dish { size, generations } = self.dish;
        let options = [("players", players as u16), ("size", size), ("generations", generations)];
        let options =
            options.map(|(key, value)| (key, value.to_string())).into_iter().chain([("contest", contest.into())]);
        let start = Registry::default().with(Viruses).replay(&Record::new("virus").with(options))?;
        let bots = entrants.iter().map(|&virus| format!("pick:virus={}", self.viruses[virus]));
        let mut arena = Arena::new(start, bots, games);
        // A match swaps the starting positions itself. Single fights need the arena to rotate the seats.
        (arena.seed, arena.threads, arena.fixed_seats) = (seed, self.threads, contest == "match");
        Ok(arena)
    }

    /// Plays a qualifier. The whole pool fights together, once for each rotation of the seats. In each fight, a virus
    /// scores a point for each virus that it outperforms.
    fn qualifier(&self, number: usize, pool: &[usize], rng: &mut Rng) -> Result<Pool> {
        let arena = self.arena(pool, pool.len(), "fight", pool.len() as u64, rng.bits())?;
        let (meetings, _) = run_tournament(&arena, pool, &self.stop)?;
        Ok(ranked_pool(format!("Qualifier {number}"), pool, meetings, |standing, meeting| {
            for fight in &meeting.fights {
                let own = fight.performance(standing.virus);
                standing.points += pool.iter().filter(|&&other| fight.performance(other) < own).count() as u32;
                standing.record.add(standing.virus, fight.winners());
            }
        }))
    }

    fn group(&self, number: usize, pool: &[usize], rng: &mut Rng) -> Result<Pool> {
        let (meetings, _) = run_tournament(&self.arena(pool, 2, "match", 1, rng.bits())?, pool, &self.stop)?;
        Ok(ranked_pool(format!("Group {number}"), pool, meetings, |standing, meeting| {
            standing.record.add(standing.virus, meeting.winners());
            standing.points = POINTS_FOR_A_WIN * standing.record.won + standing.record.drawn;
        }))
    }
}

/// Deals `remaining` into `count` pools and plays them. `remaining` becomes the winners, followed by the runners-up.
fn pools(
    remaining: &mut Vec<usize>,
    count: usize,
    mut play: impl FnMut(usize, &[usize]) -> Result<Pool>,
) -> Result<Vec<Pool>> {
    let mut dealt = vec![Vec::new(); count];
    // The first half are the winners of any earlier pools, so dealing in order spreads them evenly. The second half is
    // shifted by one, so that few viruses meet again at once.
    let (first, second) = remaining.split_at(remaining.len() / 2);
    let order = first.iter().chain(second.iter().cycle().skip(1).take(second.len()));
    order.zip((0..count).cycle()).for_each(|(&virus, pool)| dealt[pool].push(virus));
    let pools = (1..).zip(&dealt).map(|(number, pool)| play(number, pool)).collect::<Result<Vec<_>>>()?;
    if count > 0 {
        *remaining =
            (0..ADVANCING_PER_POOL).flat_map(|rank| pools.iter().map(move |pool| pool.table[rank].virus)).collect();
    }
    Ok(pools)
}

/// Ranks a pool. A tie on points is broken by total area, and then by the order of the draw.
fn ranked_pool(
    name: String,
    pool: &[usize],
    mut meetings: Vec<Meeting>,
    score: impl Fn(&mut Standing, &Meeting),
) -> Pool {
    meetings.iter_mut().for_each(|meeting| meeting.stage.clone_from(&name));
    let standing = |&virus: &usize| {
        let mut standing = Standing { virus, ..Standing::default() };
        for meeting in meetings.iter().filter(|meeting| meeting.viruses.contains(&virus)) {
            score(&mut standing, meeting);
            standing.area += meeting.fights.iter().map(|fight| u32::from(fight.performance(virus).0)).sum::<u32>();
        }
        standing
    };
    let mut table: Vec<_> = pool.iter().map(standing).collect();
    table.sort_by_key(|standing| Reverse((standing.points, standing.area)));
    table.iter_mut().take(ADVANCING_PER_POOL).for_each(|standing| standing.goes_on = true);
    Pool { name, table, meetings }
}

/// Plays a tournament, and returns its meetings and any champion. `entrants` gives each bot's virus.
fn run_tournament(arena: &Arena, entrants: &[usize], stop: &Arc<AtomicBool>) -> Result<(Vec<Meeting>, Option<usize>)> {
    let mut fights = Vec::new();
    let standings = arena.run_until(stop, |bout| fights_of(bout, entrants).map(|more| fights.extend(more)))?;
    if !standings.finished {
        refuse!("the championship was stopped");
    }
    let meeting = |met: quadrille_lab::Meeting| {
        let viruses: Vec<_> = met.bots.iter().map(|&bot| entrants[bot]).collect();
        // No set of viruses meets twice in one tournament.
        let fights: Vec<Fight> =
            fights.extract_if(.., |fight| fight.viruses.iter().all(|one| viruses.contains(one))).collect();
        let wins_of = |&virus: &usize| fights.iter().filter(|fight| fight.winners() == [virus]).count() as u32;
        Meeting { stage: met.stage, wins: viruses.iter().map(wins_of).collect(), viruses, fights }
    };
    Ok((standings.meetings.into_iter().map(meeting).collect(), standings.champion.map(|bot| entrants[bot])))
}

fn fights_of(bout: &Bout, entrants: &[usize]) -> Result<Vec<Fight>> {
    let outcomes = outcomes(bout.game.position()).ok_or_else(|| Error::system("the game is not Virus"))?;
    let viruses: Vec<_> = bout.bots.iter().map(|&bot| entrants[bot]).collect();
    Ok(outcomes.into_iter().map(|outcome| Fight { viruses: viruses.clone(), outcome }).collect())
}

#[cfg(test)]
mod tests {
    use quadrille_games::virus::{mutant, ready_made};

    use super::*;

    fn played(count: usize, generations: u16, threads: usize) -> Championship {
        let mut rng = Rng::new(1);
        let viruses: Vec<_> = ready_made().iter().cycle().take(count).map(|&virus| mutant(virus, &mut rng)).collect();
        Runner {
            viruses: &viruses,
            dish: Dish { size: 32, generations },
            seed: 7,
            threads: Some(threads),
            stop: Arc::default(),
        }
        .championship()
        .unwrap()
    }

    #[test]
    fn any_number_of_entrants_gives_one_champion_and_consistent_records() {
        for count in (2..=21).chain([32, 45]) {
            let Championship { entrants, qualifiers, groups, knockout, champion, .. } = played(count, 40, 1);
            let mut remaining: Vec<_> = (0..count).collect();
            for (stage, sizes) in
                [(&qualifiers, 3..=4), (&groups, 3..=5)].into_iter().filter(|(stage, _)| !stage.is_empty())
            {
                let all = || stage.iter().flat_map(|pool| &pool.table);
                assert!(stage.iter().all(|pool| sizes.contains(&pool.table.len())), "{count}");
                assert!(
                    all().count() == remaining.len()
                        && remaining.iter().all(|&virus| all().any(|row| row.virus == virus))
                );
                remaining = all().filter(|row| row.goes_on).map(|row| row.virus).collect();
            }
            assert_eq!(
                (qualifiers.is_empty(), groups.is_empty(), knockout.len()),
                (count < 8, count < 3, remaining.len() - 1)
            );
            let opening = knockout.iter().filter(|meeting| groups.len() > 1 && meeting.stage == knockout[0].stage);
            for meeting in opening {
                let is_in = |pool: &Pool, virus| pool.table.iter().any(|row| row.virus == virus);
                assert!(!groups.iter().any(|pool| meeting.viruses.iter().all(|&virus| is_in(pool, virus))), "{count}");
            }
            for meeting in &knockout {
                assert!(meeting.viruses.iter().all(|virus| remaining.contains(virus)), "{count}");
                remaining.retain(|virus| !meeting.viruses.contains(virus) || *virus == meeting.winners()[0]);
            }
            assert_eq!(remaining, [champion], "{count}");
            let meetings = qualifiers.iter().chain(&groups).flat_map(|pool| &pool.meetings).chain(&knockout);
            let appearances: usize =
                meetings.flat_map(|meeting| &meeting.fights).map(|fight| fight.viruses.len()).sum();
            let recorded: u32 = entrants.iter().map(|one| one.record.won + one.record.drawn + one.record.lost).sum();
            assert_eq!(recorded as usize, appearances);
        }
    }

    #[test]
    fn a_group_gives_three_points_for_a_win_and_one_for_a_draw() {
        let points = |generations, viruses: &[Virus]| {
            let played =
                Runner { viruses, dish: Dish { size: 32, generations }, seed: 1, threads: None, stop: Arc::default() }
                    .championship()
                    .unwrap();
            played.groups[0].table.iter().map(|row| (row.points, row.record.drawn)).collect::<Vec<_>>()
        };
        // No cell is born or dies in two generations, so the larger shape wins.
        let idle = |shape: &str| format!("Idle/B8/S012345678/A0/R1/G1/L9/F9-9/X{shape}").parse().unwrap();
        assert_eq!(
            points(2, &[idle("10000"), idle("30000"), idle("70000"), idle("30000")]),
            [(9, 0), (4, 1), (4, 1), (0, 0)]
        );
    }

    #[test]
    fn the_threads_change_nothing_and_each_fight_replays() {
        let championship = played(12, 100, 1);
        assert_eq!(championship, played(12, 100, 3));
        let Fight { viruses, outcome } = &championship.qualifiers[1].meetings[0].fights[2];
        let viruses: Vec<_> = viruses.iter().map(|&one| championship.entrants[one].design.virus().unwrap()).collect();
        assert_eq!(championship.dish.fight(&viruses, outcome.seed, |_| ()), *outcome);
    }
}
