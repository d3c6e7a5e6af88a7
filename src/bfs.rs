//! Breadth-first search over states numbered from zero.
//!
//! In the complexities, V is the number of states and E the number of moves tried.

/// A search, described by its starts and its moves. Ask it one question.
///
/// Every start is at distance 0, even if it is a goal, and a repeated start counts once.
///
/// ```
/// use boj::bfs::Bfs;
///
/// // A frog on stones 0 to 9 jumps two or three stones ahead.
/// let jumps = |stone| [stone + 2, stone + 3].into_iter().filter(|&next| next < 10);
/// assert_eq!(Bfs::new(10, [0], jumps).nearest(|stone| stone == 7), Some(3));
/// assert_eq!(Bfs::new(10, [0], jumps).nearest(|stone| stone == 1), None);
/// ```
///
/// # Panics
///
/// A search may panic if a start or a move lies outside `0..state_count`.
pub struct Bfs<Moves> {
    state_count: usize,
    starts: Vec<usize>,
    moves: Moves,
}

/// The shortest ways to somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ways {
    /// The number of moves in each.
    pub distance: u32,
    /// How many there are, or `None` if that overflows.
    pub count: Option<u64>,
}

impl Ways {
    fn add(&mut self, more: Option<u64>) {
        self.count = self.count.zip(more).and_then(|(a, b)| a.checked_add(b));
    }
}

impl<Moves, Next> Bfs<Moves>
where
    Moves: FnMut(usize) -> Next,
    Next: IntoIterator<Item = usize>,
{
    /// A search over `0..state_count`, where `moves` lists the states one move away. O(starts).
    pub fn new(state_count: usize, starts: impl IntoIterator<Item = usize>, moves: Moves) -> Self {
        Self { state_count, starts: starts.into_iter().collect(), moves }
    }

    /// The fewest moves to a goal, or `None` if none can be reached. O(V + E), a byte per state.
    pub fn nearest(self, is_goal: impl Fn(usize) -> bool) -> Option<u32> {
        let mut seen = vec![false; self.state_count];
        let arrive = |_, state: usize| {
            let is_new = !seen[state];
            if is_new {
                seen[state] = true;
            }
            is_new
        };
        self.nearest_with(arrive, is_goal)
    }

    /// Like [`nearest`](Self::nearest), but the caller keeps the visited marks. O(E).
    ///
    /// `arrive(from, state)` is called for each start, with no `from`, and then for each move,
    /// nearest first. The search goes on from `state` if it returns true, so it must return false
    /// when the arrival brings nothing new.
    ///
    /// ```
    /// use boj::bfs::Bfs;
    ///
    /// // Each stone sinks once the frog has landed on it, and stone 3 is gone already.
    /// let mut afloat = [true, true, true, false, true, true, true, false, false];
    /// let search = Bfs::new(9, [0], |stone| [stone + 2, stone + 3]);
    /// let land = |_, stone: usize| std::mem::take(&mut afloat[stone]);
    /// assert_eq!(search.nearest_with(land, |stone| stone == 6), Some(3));
    /// ```
    pub fn nearest_with(
        self,
        mut arrive: impl FnMut(Option<usize>, usize) -> bool,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<u32> {
        let (distance, _) = self.traverse(|from, state, _| arrive(from, state), is_goal)?;
        Some(distance)
    }

    /// The fewest moves to each state, or `None` where there is no route. O(V + E).
    ///
    /// ```
    /// let search = boj::bfs::Bfs::new(4, [0, 3], |state| (state == 0).then_some(1));
    /// assert_eq!(search.distances(), [Some(0), Some(1), None, Some(0)]);
    /// ```
    pub fn distances(self) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.state_count];
        let arrive = |_, state: usize, distance| {
            let is_new = distances[state].is_none();
            distances[state].get_or_insert(distance);
            is_new
        };
        self.traverse(arrive, |_| false);
        distances
    }

    /// The states of one shortest route, from its start to its goal inclusive. O(V + E).
    ///
    /// ```
    /// let search = boj::bfs::Bfs::new(10, [1], |x| [(x + 1) % 10, x * 2 % 10]);
    /// assert_eq!(search.route(|x| x == 8), Some(vec![1, 2, 4, 8]));
    /// ```
    pub fn route(self, is_goal: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        const UNSEEN: usize = usize::MAX;
        let mut parents = vec![UNSEEN; self.state_count];
        let arrive = |from: Option<usize>, state: usize, _| {
            let is_new = parents[state] == UNSEEN;
            if is_new {
                parents[state] = from.unwrap_or(state);
            }
            is_new
        };
        let (distance, goal) = self.traverse(arrive, is_goal)?;
        let mut route = vec![goal; distance as usize + 1];
        for step in (1..route.len()).rev() {
            route[step - 1] = parents[route[step]];
        }
        Some(route)
    }

    /// The fewest moves to a goal, and the number of such ways to all the nearest goals. O(V + E).
    ///
    /// Two moves from one state to the same state are two ways.
    ///
    /// ```
    /// use boj::bfs::{Bfs, Ways};
    ///
    /// // 1 + 1 and 1 × 2 both give 2.
    /// let search = Bfs::new(10, [1], |x| [(x + 1) % 10, x * 2 % 10]);
    /// assert_eq!(search.ways(|x| x == 4), Some(Ways { distance: 2, count: Some(2) }));
    /// ```
    pub fn ways(self, is_goal: impl Fn(usize) -> bool) -> Option<Ways> {
        let reached = self.count_ways(&is_goal);
        let mut goals = reached.iter().filter(|(state, _)| is_goal(*state));
        let mut total = goals.next()?.1;
        for (_, ways) in goals.filter(move |(_, ways)| ways.distance == total.distance) {
            total.add(ways.count);
        }
        Some(total)
    }

    /// Every state that can be reached, nearest first, with the shortest ways to it. O(V + E).
    ///
    /// It touches only the memory of those states, so it suits a few states out of very many.
    ///
    /// ```
    /// let reached = boj::bfs::Bfs::new(1001, [1000], |x| [x / 10]).reachable();
    /// let distances: Vec<_> = reached.iter().map(|(x, ways)| (*x, ways.distance)).collect();
    /// assert_eq!(distances, [(1000, 0), (100, 1), (10, 2), (1, 3), (0, 4)]);
    /// ```
    pub fn reachable(self) -> Vec<(usize, Ways)> {
        self.count_ways(|_| false)
    }

    fn count_ways(self, is_goal: impl Fn(usize) -> bool) -> Vec<(usize, Ways)> {
        let mut reached: Vec<(usize, Ways)> = Vec::new();
        // Each state's place in `reached`, from 1: a table of zeros costs nothing until touched.
        let mut places = vec![0u32; self.state_count];
        let arrive = |from: Option<usize>, state: usize, distance| {
            let count = from.map_or(Some(1), |from| reached[places[from] as usize - 1].1.count);
            let place = places[state] as usize;
            if place == 0 {
                reached.push((state, Ways { distance, count }));
                places[state] = reached.len() as u32;
            } else if from.is_some() && reached[place - 1].1.distance == distance {
                reached[place - 1].1.add(count);
            }
            place == 0
        };
        self.traverse(arrive, is_goal);
        reached
    }

    /// Spreads out a layer at a time, and returns the nearest goal after its distance.
    ///
    /// `arrive(from, state, distance)` sees every move and says whether the state joins its layer.
    fn traverse(
        mut self,
        mut arrive: impl FnMut(Option<usize>, usize, u32) -> bool,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<(u32, usize)> {
        let mut queue = self.starts;
        queue.retain(|&start| arrive(None, start, 0));
        let (mut head, mut layer_end, mut distance) = (0, queue.len(), 0);
        while let Some(&state) = queue.get(head) {
            if head == layer_end {
                // Dropping finished layers keeps the queue in a few pages that are already warm.
                if head >= 256 {
                    queue.drain(..head);
                    head = 0;
                }
                (layer_end, distance) = (queue.len(), distance + 1);
            }
            if is_goal(state) {
                return Some((distance, state));
            }
            head += 1;
            // `for_each` unrolls a chain of adaptors, which a `for` loop does not.
            (self.moves)(state).into_iter().for_each(|next| {
                if arrive(Some(state), next, distance + 1) {
                    queue.push(next);
                }
            });
        }
        None
    }
}
