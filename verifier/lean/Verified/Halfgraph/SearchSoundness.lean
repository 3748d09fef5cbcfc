import Verified.Halfgraph.Search

/-! The plain search overlooks no half-graph. -/

namespace Halfgraph
open Column (Cover)
variable {M : Matrix} {ahead points : List Nat} {V : Nat → Prop}

def onesIn (M : Matrix) (ahead : List Nat) (x : Nat) : Nat := ahead.countP (M.entry · x)

theorem ones_lt_length {x} (missed : ∃ h ∈ ahead, M.entry h x = false) : onesIn M ahead x < ahead.length := by
  simpa [onesIn, List.countP_eq_length_filter] using missed

theorem chain_lt_length (chain : Ladder M.entry V .chain points) (within : ∀ h, V h → h ∈ ahead) :
    points.length < ahead.length := by
  induction points generalizing V ahead with
  | nil => exact (ladder_chain_nil.mp chain).elim fun h member => List.length_pos_of_mem (within h member)
  | cons x _ rest =>
    obtain ⟨⟨h, member, _, zeros⟩, others⟩ := ladder_chain_cons.mp chain
    have := rest (ahead := ahead.filter (M.entry · x)) others (by grind)
    have := ones_lt_length ⟨h, within h member, zeros x List.mem_cons_self⟩
    simp only [onesIn, List.countP_eq_length_filter, List.length_cons] at *
    omega

theorem chain_lt_ones {x} (chain : Ladder M.entry V .chain (x :: points)) (within : ∀ h, V h → h ∈ ahead) :
    points.length < onesIn M ahead x := by
  simpa [onesIn, List.countP_eq_length_filter] using
    chain_lt_length (ahead := ahead.filter (M.entry · x)) (ladder_chain_cons.mp chain).2 (by grind)

theorem chain_staircase (chain : Ladder M.entry V .chain points) (within : ∀ h, V h → h ∈ ahead) (need) :
    points.length - need ≤ points.countP (need < onesIn M ahead ·) := by
  induction points generalizing V with
  | nil => simp
  | cons _ _ rest =>
    have := chain_lt_ones chain within
    have := rest (ladder_chain_cons.mp chain).2 fun h member => within h member.1
    grind

/-- Each of the points is a candidate, with the right count. -/
def Counted (ahead : List Nat) (candidates : List (Candidate M)) (points : List Nat) : Prop :=
  ∀ x ∈ points, ∃ candidate ∈ candidates, candidate.column.point = x ∧ candidate.ones = onesIn M ahead x

theorem counted_candidatesIn {columns : List (Column M)} (chain : Ladder M.entry V .chain points)
    (within : ∀ h, V h → h ∈ ahead) (cover : Cover columns points) :
    Counted ahead (candidatesIn ahead columns) points := by
  intro x member
  obtain ⟨column, listed, rfl⟩ := cover x member
  obtain ⟨full, holds, ones, _⟩ := chain points [] (by simp) trivial
  obtain ⟨empty, misses, _, zeros⟩ := chain [] points rfl trivial
  have some : 0 < onesIn M ahead column.point := List.countP_pos_iff.mpr ⟨full, within _ holds, ones _ member⟩
  have few := ones_lt_length ⟨empty, within _ misses, zeros _ member⟩
  refine ⟨⟨column, onesIn M ahead column.point⟩, List.mem_filterMap.mpr ⟨column, listed, ?_⟩, rfl, rfl⟩
  simp only [Column.has_eq]
  exact if_pos ⟨some, few⟩

theorem Counted.haveRoom {candidates : List (Candidate M)} (counted : Counted ahead candidates points)
    (chain : Ladder M.entry V .chain points) (within : ∀ h, V h → h ∈ ahead) :
    haveRoom candidates points.length = true := by
  simp only [Halfgraph.haveRoom, List.all_eq_true, List.mem_range, List.hasAtLeast_iff]
  intro fewer _
  have := chain_staircase chain within (points.length - fewer - 1)
  have := chain.distinct.countP_le (p := (points.length - fewer - 1 < onesIn M ahead ·)) (q := fun _ => true)
    (all := (candidates.filter (points.length - fewer ≤ ·.ones)).map (·.column.point)) fun x member _ => by
      obtain ⟨candidate, _, _, _⟩ := counted x member
      exact ⟨List.mem_map.mpr ⟨candidate, by grind⟩, rfl⟩
  simp only [List.countP_true, List.length_map, ← List.countP_eq_length_filter] at this
  omega

/-- `Apt` is what else is known of the chain's concepts. `closes` must not mind it. -/
theorem mayExtend_complete {Apt : Nat → Prop} {closes pools} {columns : List (Column M)}
    (closing : ∀ pools : List (List Nat), (∀ pool ∈ pools, ∃ h ∈ pool, Apt h) → closes pools = true)
    (chain : Ladder M.entry (fun h => h ∈ ahead ∧ Apt h) .chain points) (cover : Cover columns points)
    (pooled : ∀ pool ∈ pools (), Cut M.entry (fun h => h ∈ pool ∧ Apt h) [] points) :
    mayExtend closes ahead pools columns points.length = true := by
  induction points generalizing ahead pools columns with
  | nil =>
    exact closing _ (List.forall_mem_cons.mpr
      ⟨ladder_chain_nil.mp chain, fun pool own => (pooled pool own).imp fun _ => And.left⟩)
  | cons x points rest =>
    have within h (member : h ∈ ahead ∧ Apt h) := member.1
    have counted := counted_candidatesIn chain within cover
    have left : Counted ahead (fitting (pools ()) (candidatesIn ahead columns)) (x :: points) := fun y member => by
      obtain ⟨candidate, listed, rfl, ones⟩ := counted y member
      refine ⟨candidate, List.mem_filter.mpr ⟨listed, List.all_eq_true.mpr fun pool own => ?_⟩, rfl, ones⟩
      obtain ⟨h, fits, _, zeros⟩ := pooled pool own
      exact List.any_eq_true.mpr ⟨h, fits.1, by simp [Column.has_eq, zeros _ member]⟩
    obtain ⟨pivot, listed, rfl, ones⟩ := left x List.mem_cons_self
    obtain ⟨first, others⟩ := ladder_chain_cons.mp chain
    simp only [List.length_cons, mayExtend, Bool.and_eq_true, List.any_eq_true, decide_eq_true_eq]
    refine ⟨List.hasAtLeast_iff.mpr (by simpa using Nat.succ_le_of_lt (chain_lt_length chain within)),
      counted.haveRoom chain within, left.haveRoom chain within,
      pivot, listed, ones ▸ chain_lt_ones chain within, rest ?_ (fun y member => ?_) ?_⟩
    · exact others.mono (by simp +contextual [Column.has_eq])
    · obtain ⟨candidate, own, point, _⟩ := left y (List.mem_cons_of_mem _ member)
      exact ⟨_, List.mem_map_of_mem own, point⟩
    · refine List.forall_mem_map.mpr fun pool own => ?_
      obtain ⟨h, fits, _, zeros⟩ : Cut M.entry (fun h => h ∈ pool ∧ Apt h) [] (pivot.column.point :: points) :=
        (List.mem_cons.mp own).elim (fun same => same ▸ first) (pooled pool)
      exact ⟨h, by simp_all [Column.has_eq], by simp, fun y member => zeros y (List.mem_cons_of_mem _ member)⟩

theorem noneEmpty_closes (pools : List (List Nat)) (filled : ∀ pool ∈ pools, ∃ h ∈ pool, True) :
    noneEmpty pools = true := by
  simpa [noneEmpty, List.eq_nil_iff_forall_not_mem] using filled

theorem mayExceed_complete {concepts convention upper} {columns : List (Column M)}
    (ladder : Ladder M.entry (· ∈ concepts) convention points) (size : points.length = upper + 1)
    (cover : Cover columns points) : mayExceed concepts columns upper convention = true := by
  cases convention with
  | chain =>
    rw [mayExceed, ← size]
    exact mayExtend_complete noneEmpty_closes (ladder.mono (by simp)) cover (by simp)
  | le =>
    obtain _ | ⟨x, points⟩ := points <;> cases size
    obtain ⟨⟨first, listed, rfl⟩, others⟩ := List.forall_mem_cons.mp cover
    exact List.any_eq_true.mpr ⟨first, listed,
      mayExtend_complete noneEmpty_closes ((ladder_le_cons.mp ladder).mono (by simp [Column.has_eq])) others (by simp)⟩
  | lt =>
    obtain rfl | ⟨points, x, rfl⟩ := points.eq_nil_or_concat
    · cases size
    rw [List.concat_eq_append] at *
    obtain rfl : points.length = upper := by simpa using size
    obtain ⟨last, listed, rfl⟩ := cover x (by simp)
    refine mayExtend_complete (fun pools filled => ?_) ladder.chain_of_lt (fun y _ => cover y (by simp [*])) (by simp)
    exact List.any_eq_true.mpr ⟨last, listed, by simpa [Column.has_eq] using filled⟩

theorem searchRefutes_sound {I : Index M} {convention upper} (accepted : searchRefutes I convention upper = true) :
    ¬HasHalfgraph M convention (upper + 1) := by
  intro has
  obtain ⟨points, size, inside, ladder⟩ := hasHalfgraph_iff.mp has
  obtain ⟨twin, twins⟩ := List.distinctBy_stands_in I.columns.line (List.range M.points)
  have twins x member := twins x (List.mem_range.mpr (inside x member))
  have ladder := ladder.map (S := M.entry) (W := (· ∈ (List.range M.concepts).distinctBy I.rows.line)) twin fun h range => by
    obtain ⟨g, kept, equal⟩ := List.distinctBy_covers (key := I.rows.line) (List.mem_range.mpr range)
    refine ⟨g, kept, fun x member => Bool.eq_iff_iff.mpr ?_⟩
    rw [← I.mem_row, equal, I.mem_row, ← I.mem_column, (twins x member).2, I.mem_column]
  have kept : ∀ x ∈ points.map twin, x ∈ (List.range M.points).distinctBy I.columns.line :=
    List.forall_mem_map.mpr fun x member => (twins x member).1
  have found := mayExceed_complete (upper := upper) ladder (by simpa using size) fun x member =>
    I.mem_shortestFirst (kept x member)
  have := ladder.distinct.length_le kept
  simp [searchRefutes, found] at accepted this
  omega

end Halfgraph
