//! Doing a job on one entry of a file, which may bring its own givens and its own jigsaw map.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::job::{Findings, Job};
use crate::board::fault::BadMap;
use crate::cancel::Stop;
use crate::check::{BatchCheck, Failure};
use crate::files::Entry;
use crate::games::sudoku::solver::{Limits, Solve};
use crate::games::sudoku::{Uniqueness, Variant};

/// What came of one entry's check.
pub struct Checked {
    /// The job, with the entry's own map if it has one.
    pub job: Arc<Job>,
    pub findings: Result<Findings, Unchecked>,
    /// If the puzzle has several solutions, the variants under which it has exactly one.
    pub suitable_variants: Vec<Variant>,
}

/// Why an entry has no findings.
pub enum Unchecked {
    NoBoard,
    BadMap(BadMap),
    Failed(Failure),
}

/// The text of a jigsaw's map, and the job for boards that have it.
type JobForAMap = (String, Arc<Job>);

pub struct Checker {
    job: Arc<Job>,
    /// Whether the file has a column of jigsaw maps.
    has_maps: bool,
    /// The longest that [`Self::solutions`] searches.
    timeout: Option<Duration>,
    /// This is kept so that a run of answers to one jigsaw solves it only once.
    latest_map: Mutex<Option<JobForAMap>>,
}

impl Checker {
    pub fn new(job: Arc<Job>, has_maps: bool, timeout: Option<Duration>) -> Self {
        Self { job, has_maps, timeout, latest_map: Mutex::default() }
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    /// Roughly how long one entry takes.
    pub fn nanoseconds(&self) -> usize {
        const FOR_A_MAP: usize = 10_000;
        self.job.nanoseconds() + if self.has_maps { FOR_A_MAP } else { 0 }
    }

    pub fn check(&self, entry: &Entry, stop: Stop) -> Checked {
        let job = match self.job_for(entry) {
            Ok(job) => job,
            Err(bad) => return Checked::without_findings(self.job.clone(), Unchecked::BadMap(bad)),
        };
        let (cells, givens) = (entry.cells(), entry.cells_of_givens());
        // A malformed answer is still scored, so scoring needs only the puzzle.
        let needed = if matches!(*job, Job::Score(_)) { givens } else { cells };
        if needed.is_empty() {
            return Checked::without_findings(job, Unchecked::NoBoard);
        }
        let findings = match job.find(cells, givens, stop) {
            Ok(findings) => findings,
            Err(failure) => return Checked::without_findings(job, Unchecked::Failed(failure)),
        };
        let mut suitable_variants = Vec::new();
        if matches!(findings.uniqueness(), Some(Uniqueness::Several(_))) {
            let puzzle = if givens.is_empty() { cells } else { givens };
            suitable_variants = job.variants_that_suit(puzzle, stop);
        }
        Checked { job, findings: Ok(findings), suitable_variants }
    }

    /// Up to `most` solutions of an entry's puzzle. There are none if the search runs out of time.
    pub fn solutions(&self, entry: &Entry, most: u64, stop: Stop) -> Vec<Vec<u8>> {
        let Ok(job) = self.job_for(entry) else { return Vec::new() };
        let Some(sudoku) = job.sudoku() else { return Vec::new() };
        let limits = Limits { solutions: most, timeout: self.timeout };
        sudoku.list_solutions(entry.cells(), limits, stop).unwrap_or_default().first
    }

    /// Roughly how long [`Self::solutions`] takes.
    pub fn nanoseconds_to_solve(&self) -> usize {
        self.job.sudoku().map_or(1, |sudoku| Solve(sudoku, self.timeout).nanoseconds())
    }

    fn job_for(&self, entry: &Entry) -> Result<Arc<Job>, BadMap> {
        if !self.has_maps {
            return Ok(self.job.clone());
        }
        let map = entry.regions.as_deref().unwrap_or_default();
        if let Some((known, job)) = &*self.latest_map()
            && known == map
        {
            return Ok(job.clone());
        }
        let job = Arc::new(self.job.with_map(map.as_bytes())?);
        *self.latest_map() = Some((map.into(), job.clone()));
        Ok(job)
    }

    fn latest_map(&self) -> MutexGuard<'_, Option<JobForAMap>> {
        self.latest_map.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Checked {
    fn without_findings(job: Arc<Job>, why: Unchecked) -> Self {
        Self { job, findings: Err(why), suitable_variants: Vec::new() }
    }
}
