import Verified.Halfgraph.View

/-!
The rank modulo a prime. A sequence holds a triangular submatrix with ones on its diagonal, and
the rows of that cannot be combinations of fewer vectors.
-/

namespace Halfgraph
variable {M : Matrix}

/-- A vector with an entry for each point, which is 1 at its pivot, where all the others are 0. -/
structure Basic where
  pivot : Nat
  entries : Array Nat

def addTimes (p times : Nat) (vector other : Array Nat) : Array Nat :=
  if times % p == 0 then vector else vector.mapIdx fun x entry => (entry + times * other.getD x 0) % p

/-- A basis of the rows in reduced echelon form. Not trusted: `spans` checks it. -/
def echelon (view : View M) (p : Nat) (concepts : List Nat) : List Basic :=
  concepts.foldl (init := []) fun basis h =>
    let row := (view.ones false h).foldl (·.setIfInBounds · 1) (Array.replicate M.points 0)
    let rest := basis.foldl (fun rest basic => addTimes p (p - row.getD basic.pivot 0) rest basic.entries) row
    match rest.findIdx? (· != 0) with
    | none => basis
    | some pivot =>
      let inverse := rest.getD pivot 0 ^ (p - 2)
      let entries := rest.map (· * inverse % p)
      ⟨pivot, entries⟩ :: basis.map fun old =>
        ⟨old.pivot, addTimes p (p - old.entries.getD pivot 0) old.entries entries⟩

/-- Each row is the sum of the vectors whose pivots it holds. -/
def spans (view : View M) (p : Nat) (goal : Goal) (basis : List Basic) : Bool :=
  goal.concepts.all fun h =>
    let marks := view.marks false h
    let used := basis.filter (marks.has ·.pivot)
    goal.points.all fun x => used.foldl (· + ·.entries.getD x 0) 0 % p == (marks.has x).toNat

def isPrime (p : Nat) : Bool :=
  1 < p && (List.range p).all fun a => (List.range p).all fun b => a * b % p != 0 || a == 0 || b == 0

def rankRefutes (view : View M) (goal : Goal) (p : Nat) : Bool :=
  let goal := view.withoutTwins goal
  let basis := echelon view p goal.concepts
  isPrime p && basis.length < (goal.length - goal.offset true) / 2 && spans view p goal basis

variable {ι : Type}

def dot (axes : List ι) (a b : ι → Int) : Int := (axes.map fun t => a t * b t).sum

theorem dot_combination (axes : List ι) (c d : Int) (a e b : ι → Int) :
    dot axes (fun t => c * a t - d * e t) b = c * dot axes a b - d * dot axes e b := by
  induction axes <;> simp only [dot, List.map, List.sum_cons, List.sum_nil] at * <;> grind

/-- A row and a column, as vectors. The row's product with its own column is not 0, and with the
columns of later pairs it is. -/
def Triangular (p : Int) (axes : List ι) (pairs : List ((ι → Int) × (ι → Int))) : Prop :=
  (∀ pair ∈ pairs, ¬p ∣ dot axes pair.1 pair.2) ∧ pairs.Pairwise fun early late => p ∣ dot axes early.1 late.2

/-- The first row that is not 0 on an axis clears that axis from the later rows, and is left out. -/
theorem Triangular.dropAxis {p : Int} (prime : ∀ a b, p ∣ a * b → p ∣ a ∨ p ∣ b) {axis : ι} {axes pairs}
    (triangular : Triangular p (axis :: axes) pairs) :
    ∃ fewer, Triangular p axes fewer ∧ pairs.length ≤ fewer.length + 1 ∧
      ∀ pair ∈ fewer, ∃ old ∈ pairs, old.2 = pair.2 := by
  have unused {a : ι → Int} (zero : p ∣ a axis) (b) : p ∣ dot (axis :: axes) a b ↔ p ∣ dot axes a b :=
    Int.dvd_add_right (Int.dvd_trans zero (Int.dvd_mul_right ..))
  induction pairs with
  | nil => exact ⟨[], by simp [Triangular]⟩
  | cons first rest later =>
    obtain ⟨own, diagonal⟩ := List.forall_mem_cons.mp triangular.1
    obtain ⟨zeros, others⟩ := List.pairwise_cons.mp triangular.2
    by_cases zero : p ∣ first.1 axis
    · obtain ⟨fewer, smaller, _, columns⟩ := later ⟨diagonal, others⟩
      refine ⟨first :: fewer, ⟨?_, List.pairwise_cons.mpr ⟨fun pair member => ?_, smaller.2⟩⟩, by simpa, ?_⟩
      · exact List.forall_mem_cons.mpr ⟨mt (unused zero _).mpr own, smaller.1⟩
      · obtain ⟨old, listed, same⟩ := columns pair member
        exact (unused zero _).mp (same ▸ zeros old listed)
      · exact List.forall_mem_cons.mpr ⟨⟨first, by simp⟩, fun pair member =>
          (columns pair member).imp fun _ old => ⟨List.mem_cons_of_mem _ old.1, old.2⟩⟩
    · let cleared (a : ι → Int) t := first.1 axis * a t - a axis * first.1 t
      have same a {late} (member : late ∈ rest) :
          p ∣ dot axes (cleared a) late.2 ↔ p ∣ dot (axis :: axes) a late.2 := by
        rw [← unused (a := cleared a) (by simp [cleared, Int.mul_comm]), dot_combination, Int.sub_eq_add_neg,
          Int.dvd_add_left (Int.dvd_neg.mpr (Int.dvd_trans (zeros late member) (Int.dvd_mul_left ..)))]
        exact ⟨fun both => (prime _ _ both).resolve_left zero, (Int.dvd_trans · (Int.dvd_mul_left ..))⟩
      refine ⟨rest.map fun pair => (cleared pair.1, pair.2), ⟨?_, ?_⟩, by simp,
        List.forall_mem_map.mpr fun pair member => ⟨pair, List.mem_cons_of_mem _ member, rfl⟩⟩
      · exact List.forall_mem_map.mpr fun pair member => mt (same _ member).mp (diagonal pair member)
      · exact List.pairwise_map.mpr (others.imp_of_mem fun _ member => (same _ member).mpr)

theorem Triangular.length_le {p : Int} (prime : ∀ a b, p ∣ a * b → p ∣ a ∨ p ∣ b) {axes : List ι} {pairs}
    (triangular : Triangular p axes pairs) : pairs.length ≤ axes.length := by
  induction axes generalizing pairs with
  | nil => exact Nat.le_of_not_lt fun some => (List.exists_mem_of_length_pos some).elim fun pair member =>
      triangular.1 pair member (Int.dvd_zero p)
  | cons _ _ rest =>
    obtain ⟨_, fewer, _, _⟩ := triangular.dropAxis prime
    exact Nat.le_trans ‹_› (Nat.succ_le_succ (rest fewer))

theorem isPrime_sound {p : Nat} (accepted : isPrime p = true) (a b : Int) :
    (p : Int) ∣ a * b → (p : Int) ∣ a ∨ (p : Int) ∣ b := by
  simp [isPrime] at accepted
  simp only [Int.ofNat_dvd_left, Int.natAbs_mul, Nat.dvd_iff_mod_eq_zero, Nat.mul_mod a.natAbs]
  have := accepted.2 _ (Nat.mod_lt a.natAbs (by omega)) _ (Nat.mod_lt b.natAbs (by omega))
  omega

theorem dot_used (basis : List Basic) (holds : Nat → Bool) (x start : Nat) :
    ((basis.filter (holds ·.pivot)).foldl (· + ·.entries.getD x 0) start : Nat) =
      start + dot basis (fun basic => (holds basic.pivot).toNat) fun basic => (basic.entries.getD x 0 : Nat) := by
  induction basis generalizing start with
  | nil => simp [dot]
  | cons basic _ rest =>
    cases own : holds basic.pivot <;>
      simp only [List.filter_cons, own, if_true, Bool.false_eq_true, if_false, List.foldl_cons, rest] <;>
      simp [dot, own, Int.add_assoc]

theorem rankRefutes_sound {view : View M} {goal : Goal} {p} (accepted : rankRefutes view goal p = true) :
    ¬goal.Met M := by
  intro met
  obtain ⟨line, sequence⟩ := met.withoutTwins (view := view)
  simp only [rankRefutes, spans, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, beq_iff_eq] at accepted
  generalize view.withoutTwins goal = goal at *
  generalize echelon view p goal.concepts = basis at accepted
  obtain ⟨⟨prime, few⟩, spanned⟩ := accepted
  -- Each point, with the concept that comes next.
  let row t (basic : Basic) : Int := ((view.marks false (line false (t + goal.offset true))).has basic.pivot).toNat
  let column u (basic : Basic) : Int := (basic.entries.getD (line true u) 0 : Nat)
  let size := (goal.length - goal.offset true) / 2
  have zero_iff t u (_ : t < size) (_ : u < size) : (p : Int) ∣ dot basis (row t) (column u) ↔ t < u := by
    have left : goal.place false (t + goal.offset true) < goal.length := by grind [Goal.place, Goal.offset]
    have right : goal.place true u < goal.length := by grind [Goal.place]
    have sum := dot_used basis (view.marks false (line false (t + goal.offset true))).has (line true u) 0
    rw [Int.natCast_zero, Int.zero_add] at sum
    rw [← sum, Int.natCast_dvd_natCast, Nat.dvd_iff_mod_eq_zero,
      spanned _ (sequence.inside false _ left) _ (sequence.inside true u right), view.has_eq]
    simp only [label, Bool.false_eq_true, if_false, sequence.labels _ u left right, Bool.toNat_eq_zero,
      decide_eq_false_iff_not]
    grind [Goal.place, Goal.offset]
  have triangular : Triangular p basis ((List.range size).map fun t => (row t, column t)) :=
    ⟨List.forall_mem_map.mpr fun t member =>
      mt (zero_iff t t (List.mem_range.mp member) (List.mem_range.mp member)).mp (Nat.lt_irrefl t),
      List.pairwise_map.mpr (List.pairwise_lt_range.imp_of_mem fun left right =>
        (zero_iff _ _ (List.mem_range.mp left) (List.mem_range.mp right)).mpr)⟩
  exact Nat.not_le_of_lt few (by simpa using triangular.length_le (isPrime_sound prime))

end Halfgraph
