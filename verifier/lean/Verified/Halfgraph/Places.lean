import Verified.Halfgraph.View

/-!
Which lines can stand at which places. A line has one label with all the earlier places of the other
side, and the opposite label with all the later ones. So for the first t of those, counted from
their end, it needs that label with a line that can stand at the t-th, and with t lines that can
stand at any of them.
-/

namespace Halfgraph
variable {M : Matrix}

/-- For each place of one side, the lines that can stand there. -/
abbrev Pools := List (List Nat)

/-- Each pool with the union of the pools up to it. -/
def withUnions (soFar : List Nat) : Pools → List (List Nat × List Nat)
  | [] => []
  | pool :: rest =>
    let soFar := soFar.unite pool
    (pool, soFar) :: withUnions soFar rest

/-- How many places in a row the lines that pass the test can fill. -/
@[specialize] def reach (test : Nat → Bool) (filled : Nat) : List (List Nat × List Nat) → Nat
  | [] => filled
  | (pool, soFar) :: rest =>
    if pool.any test && soFar.hasAtLeast test (filled + 1) then reach test (filled + 1) rest else filled

def Pools.union (pools : Pools) : List Nat := pools.foldr (·.unite ·) []

/-- The pools of `side`, given those of the other side. None if those are short of lines. -/
def narrowSide (view : View M) (goal : Goal) (side : Side) (own others : Pools) : Option Pools :=
  let (front, back) := (withUnions [] others, withUnions [] others.reverse)
  let count := goal.count (!side)
  if reach (fun _ => true) 0 front < count || reach (fun _ => true) 0 back < count then none else
    let reaches := own.union.map fun i =>
      let marks := view.marks side i
      (i, reach (marks.has · != side) 0 front, reach (marks.has · == side) 0 back)
    some <| (List.range (goal.count side)).map fun t =>
      let earlier := t + goal.offset side
      (reaches.filter fun (_, before, after) => earlier ≤ before && count - earlier ≤ after).map (·.1)

structure Places where
  concepts : Pools
  points : Pools
  deriving BEq

def Places.pools (places : Places) (side : Side) : Pools := if side then places.points else places.concepts

def narrow (view : View M) (goal : Goal) (places : Places) : Nat → Option Places
  | 0 => some places
  | fuel + 1 => (narrowSide view goal false places.concepts places.points).bind fun concepts =>
    (narrowSide view goal true places.points concepts).bind fun points =>
      if places == ⟨concepts, points⟩ then some places else narrow view goal ⟨concepts, points⟩ fuel

/-- None if the places cannot be filled. -/
def placesOf (view : View M) (goal : Goal) : Option Places :=
  let lines := goal.concepts.length + goal.points.length
  if lines < goal.length then none else
    let everywhere side := List.replicate (goal.count side) (goal.lines side)
    narrow view goal ⟨everywhere false, everywhere true⟩ (lines * goal.length + 1)

/-- The pools have the first `count` of these lines, each at its place. -/
def Pools.Have (pools : Pools) (line : Nat → Nat) (count : Nat) : Prop :=
  ∀ t, t < count → ∃ pool, pools[t]? = some pool ∧ line t ∈ pool

theorem Pools.Have.mem_union {pools : Pools} {line count t} (has : pools.Have line count) (below : t < count) :
    line t ∈ pools.union := by
  obtain ⟨pool, found, member⟩ := has t below
  have listed := List.mem_of_getElem? found
  clear found has
  induction pools <;> simp only [Pools.union, List.foldr_cons, List.mem_unite] at * <;> grind

theorem le_reach {test line count} {pools : Pools} (has : pools.Have line count) (apart : Apart line count)
    (passes : ∀ t, t < count → test (line t) = true) : count ≤ reach test 0 (withUnions [] pools) := by
  have grows filled ends : filled ≤ reach test filled ends := by fun_induction reach test filled ends <;> omega
  suffices ∀ filled soFar, (∀ t, t < filled → line t ∈ soFar) → pools.Have (line <| filled + ·) (count - filled) →
      count ≤ reach test filled (withUnions soFar pools) from this 0 [] (by simp) (by simpa using has)
  clear has
  induction pools with
  | nil => exact fun filled _ _ has => Nat.le_of_not_lt fun (_ : filled < count) => by simpa using has 0 (by omega)
  | cons pool _ rest =>
    intro filled soFar earlier has
    by_cases below : filled < count
    case neg => exact Nat.le_trans (by omega) (grows ..)
    have here : line filled ∈ pool := by simpa using has 0 (by omega)
    have all t (_ : t < filled + 1) : line t ∈ soFar.unite pool := by rw [List.mem_unite]; grind
    have enough := Apart.le_countP (count := filled + 1) (fun i j lt _ => apart i j lt (by omega))
      fun t own => ⟨all t own, passes t (by omega)⟩
    rw [withUnions, reach, if_pos (by simpa [enough] using ⟨_, here, passes _ below⟩)]
    exact rest _ _ all fun t _ => by simpa [Nat.add_right_comm filled 1, Nat.add_assoc] using has (t + 1) (by omega)

/-- The pools are those of the places of this side, and have the sequence's lines. -/
def Pools.Fit (pools : Pools) (goal : Goal) (line : Side → Nat → Nat) (side : Side) : Prop :=
  pools.length = goal.count side ∧ pools.Have (line side) (goal.count side)

variable {view : View M} {goal : Goal} {line : Side → Nat → Nat}

theorem narrowSide_fits (sequence : IsSequence M goal line) {side} {own others : Pools} (ours : own.Fit goal line side)
    (theirs : others.Fit goal line (!side)) :
    ∃ pools, narrowSide view goal side own others = some pools ∧ pools.Fit goal line side := by
  have apart := sequence.apart (!side)
  have front test n (_ : n ≤ goal.count (!side)) := le_reach (test := test) (count := n)
    (fun t _ => theirs.2 t (by omega)) fun i j lt _ => apart i j lt (by omega)
  have back test n (_ : n ≤ goal.count (!side)) :=
    le_reach (test := test) (count := n) (pools := others.reverse)
      (line := fun t => line (!side) (goal.count (!side) - 1 - t))
      (fun t _ => by rw [List.getElem?_reverse (by have := theirs.1; omega), theirs.1]; exact theirs.2 _ (by omega))
      fun i j _ _ => (apart _ _ (by omega) (by omega)).symm
  have := And.intro (front (fun _ => true) _ (Nat.le_refl _) (by simp))
    (back (fun _ => true) _ (Nat.le_refl _) (by simp))
  simp only [narrowSide]
  rw [if_neg (by simpa using this)]
  refine ⟨_, rfl, by simp, fun t below => ⟨_, by rw [List.getElem?_map, List.getElem?_range below]; rfl, ?_⟩⟩
  have labels u (other : u < goal.count (!side)) :
      (view.marks side (line side t)).has (line (!side) u) = (side ^^ decide (u < t + goal.offset side)) := by
    rw [view.has_eq, sequence.label_eq side (Goal.lt_count.mp below) (Goal.lt_count.mp other)]
    exact congrArg _ (decide_eq_decide.mpr (by grind [Goal.place, Goal.offset]))
  have earlier : t + goal.offset side ≤ goal.count (!side) := by grind [Goal.count, Goal.offset]
  refine List.mem_map.mpr ⟨_, List.mem_filter.mpr ⟨List.mem_map_of_mem (ours.2.mem_union below), ?_⟩, rfl⟩
  refine Bool.and_eq_true_iff.mpr ⟨decide_eq_true (front _ _ earlier fun u before => ?_),
    decide_eq_true (back _ _ (Nat.sub_le ..) fun u _ => ?_)⟩
  · simp [labels u (by omega), before]
  · simp [labels (goal.count (!side) - 1 - u) (by omega),
      show ¬goal.count (!side) - 1 - u < t + goal.offset side by omega]

theorem placesOf_fits (sequence : IsSequence M goal line) :
    ∃ places, placesOf view goal = some places ∧ ∀ side, (places.pools side).Fit goal line side := by
  have loop fuel (places : Places) (fit : ∀ side, (places.pools side).Fit goal line side) :
      ∃ narrowed, narrow view goal places fuel = some narrowed ∧ ∀ side, (narrowed.pools side).Fit goal line side := by
    induction fuel generalizing places with
    | zero => exact ⟨_, rfl, fit⟩
    | succ _ again =>
      obtain ⟨concepts, first, left⟩ := narrowSide_fits (view := view) sequence (fit false) (fit true)
      obtain ⟨points, second, right⟩ := narrowSide_fits (view := view) sequence (fit true) left
      simp only [Places.pools, if_true, Bool.false_eq_true, if_false] at first second
      simp only [narrow, first, second, Option.bind_some]
      split
      · exact ⟨_, rfl, fit⟩
      · exact again _ (Bool.forall_bool.mpr ⟨left, right⟩)
  have : goal.count false + goal.count true = goal.length := by grind [Goal.count, Goal.offset]
  have : _ ≤ goal.concepts.length ∧ _ ≤ goal.points.length := ⟨sequence.count_le false, sequence.count_le true⟩
  rw [placesOf, if_neg (by omega)]
  have start side : Pools.Fit (.replicate (goal.count side) (goal.lines side)) goal line side :=
    ⟨by simp, fun t below => ⟨_, by simp [below], sequence.inside side t (Goal.lt_count.mp below)⟩⟩
  exact loop _ _ (Bool.forall_bool.mpr ⟨start false, start true⟩)

end Halfgraph
