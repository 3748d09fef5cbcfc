import Verified.Halfgraph.Ladder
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

theorem mayStartWithConcept_complete {concepts points length} {columns : List (Column M)}
    (met : Goal.Met M ⟨concepts, points, false, length⟩) (cover : Cover columns points) :
    mayStartWithConcept concepts columns length = true := by
  obtain ⟨line, inside, labels⟩ := met
  simp only [Goal.place, Goal.offset, Goal.lines, Bool.forall_bool] at inside labels
  simp only [beq_self_eq_true, Bool.true_beq, Bool.false_eq_true, if_true, if_false] at inside labels
  by_cases empty : length = 0
  · simp [mayStartWithConcept, empty]
  let chosen := (List.range ((length - 1) / 2)).map (line true)
  have size : chosen.length = (length - 1) / 2 := by simp [chosen]
  have covered : Cover columns chosen := List.forall_mem_map.mpr fun u below => cover _ (inside.2 u (by grind))
  have chain (Apt : Nat → Prop) (apt : ∀ t, 2 * t < length → Apt (line false t)) :
      Ladder M.entry (fun h => h ∈ concepts ∧ Apt h) .chain chosen := fun held missed cut _ => by
    have fits : held.length ≤ (length - 1) / 2 := by simp [← size, cut]
    refine cut_iff.mpr ⟨line false held.length, ⟨inside.1 _ (by omega), apt _ (by omega)⟩, ?_⟩
    simp only [← cut, size]
    intro u _
    simpa [chosen] using (labels held.length u (by omega) (by omega)).trans (decide_eq_decide.mpr (by omega))
  refine Bool.or_eq_true_iff.mpr (.inr (size ▸ ?_))
  split
  · exact mayExtend_complete noneEmpty_closes (chain _ fun _ _ => trivial) covered (by simp)
  · obtain ⟨last, listed, point⟩ := cover _ (inside.2 ((length - 1) / 2) (by grind))
    refine mayExtend_complete (fun pools filled => ?_) (chain (M.entry · last.point = false) fun t _ => ?_)
      covered (by simp)
    · exact List.any_eq_true.mpr ⟨last, listed, by simpa [Column.has_eq] using filled⟩
    · exact point ▸ (labels t _ (by omega) (by grind)).trans (decide_eq_false (by omega))

theorem searchByPoints_complete {view : View M} {goal : Goal} (met : goal.Met M) : searchByPoints view goal = true := by
  have cover : Cover (goal.points.map view.column) goal.points := fun _ member => ⟨_, List.mem_map_of_mem member, rfl⟩
  obtain ⟨concepts, points, _ | _, length⟩ := goal
  · exact mayStartWithConcept_complete met cover
  obtain _ | length := length
  · rfl
  obtain ⟨line, sequence⟩ := met
  refine List.any_eq_true.mpr ⟨_, List.mem_map_of_mem (sequence.end_inside (Nat.succ_pos _) false), ?_⟩
  refine mayStartWithConcept_complete ?_ cover
  simpa [View.after, Goal.shortened, Goal.endSide, Goal.lines, View.column] using
    sequence.after (view := view) (Nat.succ_pos _) false List.mem_cons_self (lines := [_])

theorem searchAllows_complete {view : View M} {goal : Goal} {side} (met : goal.Met M) :
    searchAllows view goal side = true := by
  cases side
  · exact searchByPoints_complete met.reversed
  · exact searchByPoints_complete met

end Halfgraph
