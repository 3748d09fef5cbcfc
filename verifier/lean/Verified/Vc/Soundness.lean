import Verified.Vc.Checker

/-! If the enumeration finds no shattered set, there is none. -/

namespace Vc
open Column (Cover)
variable {M : Matrix} {part : Part}

/-- The node has not lost sight of these further points. -/
def Node.Allows (node : Node M) (further : List Nat) : Prop :=
  Cover node.candidates further ∧ ∀ cell ∈ node.cells, Shattered M cell further

theorem Node.addCell_allows {node : Node M} {further cell} (allows : node.Allows further)
    (shattered : Shattered M cell further) :
    ∃ next, node.addCell further.length (2 ^ further.length / 2) cell = some next ∧ next.Allows further := by
  have cover : Cover (splitting (2 ^ further.length / 2) cell node.candidates) further := fun x member => by
    obtain ⟨column, listed, rfl⟩ := allows.1 x member
    have half : 2 ^ further.length / 2 = 2 ^ (further.length - 1) :=
      Nat.pow_div (n := 1) (List.length_pos_of_mem member) (by decide)
    refine ⟨column, List.mem_filter.mpr ⟨listed, ?_⟩, rfl⟩
    simpa [Column.has_eq, half] using And.intro (shattered.even member true) (shattered.even member false)
  have := cover.length_le shattered.distinct
  have := shattered.count
  rw [Node.addCell, if_pos (by simp; omega), if_neg (by omega)]
  exact ⟨_, rfl, cover, List.forall_mem_cons.mpr ⟨shattered, allows.2⟩⟩

theorem Node.addHalves_allows {node : Node M} {further cells} {pivot : Column M} (allows : node.Allows further)
    (shattered : ∀ cell ∈ cells, Shattered M cell (pivot.point :: further)) :
    ∃ next, node.addHalves further.length (2 ^ further.length / 2) pivot cells = some next ∧ next.Allows further := by
  induction cells generalizing node with
  | nil => exact ⟨node, rfl, allows⟩
  | cons cell _ rest =>
    obtain ⟨own, others⟩ := List.forall_mem_cons.mp shattered
    obtain ⟨_, ones, allows⟩ := Node.addCell_allows allows (own.side true)
    obtain ⟨_, zeros, allows⟩ := Node.addCell_allows allows (own.side false)
    simp only [beq_true, beq_false] at ones zeros
    simpa [Node.addHalves, Column.has_eq, ones, zeros] using rest allows others

/-- The further points complete the chosen ones to a shattered set. -/
def Completes (part : Part) (chosen : List (Column M)) (more : Nat) (further : List Nat) : Prop :=
  further.length = more ∧ part.Shatters M (further ++ chosen.map (·.point))

theorem Part.Shatters.perm {set other} (shatters : part.Shatters M set) (same : set.Perm other) :
    part.Shatters M other :=
  ⟨shatters.1.perm same, fun x member => shatters.2 x (same.mem_iff.mpr member)⟩

theorem Completes.perm {chosen : List (Column M)} {more further other} (completes : Completes part chosen more further)
    (same : further.Perm other) : Completes part chosen more other :=
  ⟨same.length_eq ▸ completes.1, completes.2.perm (same.append_right _)⟩

theorem completes_cons {chosen : List (Column M)} {pivot more further} :
    Completes part (pivot :: chosen) more further ↔ Completes part chosen (more + 1) (pivot.point :: further) :=
  ⟨fun own => ⟨by simp [own.1], own.2.perm List.perm_middle⟩,
    fun own => ⟨by simpa using own.1, own.2.perm List.perm_middle.symm⟩⟩

theorem Completes.distinct {chosen : List (Column M)} {more further} (completes : Completes part chosen more further) :
    further.Nodup := (List.nodup_append.mp completes.2.1.distinct).1

theorem Node.choose_allows {cells rest chosen more further} {pivot : Column M}
    (completes : Completes part (pivot :: chosen) more further) (cover : Cover rest further)
    (shattered : ∀ cell ∈ cells, Shattered M cell (pivot.point :: further)) :
    ∃ next, Node.choose ⟨cells, rest⟩ (.ofList part.concepts) chosen pivot more = some next ∧ next.Allows further := by
  obtain ⟨rfl, whole, _⟩ := completes
  obtain ⟨_, halved, allows⟩ := Node.addHalves_allows (node := ⟨[], rest⟩) ⟨cover, by simp⟩ shattered
  have fresh := (List.nodup_cons.mp (List.nodup_append.mp whole.distinct).2.1).1
  have alone : Shattered M (pivot.holders.filter fun h => (Marks.ofList part.concepts).has h && lacksAll chosen h)
      further :=
    whole.given (· == pivot.point) fun h member agrees => by
      simp [lacksAll, Column.has_eq, Column.mem_holders] at agrees fresh ⊢
      grind
  obtain ⟨_, added, allows⟩ := Node.addCell_allows allows alone
  simp only [Node.choose, halved, added, Option.bind_some, Option.map_some]
  exact ⟨_, rfl, allows.1, by simpa using allows.2⟩

/-- Every set of further points that is still possible lies among the candidates. -/
def Among (possible : List Nat → Prop) (candidates : List (Column M)) : Prop :=
  ∀ further, possible further → Cover candidates further

theorem wholeOrbits_among {possible} {moves : List (Move M part)} {candidates : List (Column M)}
    (closed : ∀ move ∈ moves, ∀ further, possible further → possible (further.map move.image))
    (among : Among possible candidates) : Among possible (wholeOrbits (·.point) (moves.map (·.image)) candidates) :=
  fun further own x member => wholeOrbits_keeps (Useful := fun x => ∃ further, possible further ∧ x ∈ further)
    (List.forall_mem_map.mpr fun move known _ ⟨_, own, member⟩ =>
      ⟨_, closed move known _ own, List.mem_map_of_mem member⟩)
    (fun x ⟨_, own, member⟩ => among _ own x member) x ⟨further, own, member⟩

theorem refutesEach_sound {refutes} {chosen : List (Column M)} {moves : List (Move M part)} {more fuel candidates}
    (fixed : ∀ move ∈ moves, ∀ column ∈ chosen, move.image column.point = column.point)
    (sound : ∀ pivot rest, refutes pivot rest = true → Among (Completes part (pivot :: chosen) more) rest →
      ∀ further, ¬Completes part (pivot :: chosen) more further)
    (accepted : refutesEach refutes moves more fuel candidates = true)
    (among : Among (Completes part chosen (more + 1)) candidates) (further) :
    ¬Completes part chosen (more + 1) further := by
  intro completes
  have enough {candidates} (among : Among (Completes part chosen (more + 1)) candidates) :=
    completes.1 ▸ (among further completes).length_le (M := M) completes.distinct
  fun_induction refutesEach refutes moves more fuel candidates with
  | case1 => simpa using enough among
  | case2 => contradiction
  | case3 fuel pivot rest later =>
    have long : ¬rest.length < more := by simpa using enough among
    simp only [long, decide_false, Bool.false_or, Bool.and_eq_true] at accepted
    have useless := sound pivot rest accepted.1 fun others own x member => by
      have := (completes_cons.mp own).distinct
      have := among _ (completes_cons.mp own) x (List.mem_cons_of_mem _ member)
      grind
    refine later accepted.2 (wholeOrbits_among (fun move known others own => ?_) fun others own x member => ?_)
    · have unmoved : (chosen.map (·.point)).map move.image = chosen.map (·.point) := by simpa using fixed move known
      exact ⟨by simpa using own.1, unmoved ▸ List.map_append ▸ move.keeps _ own.2⟩
    · have : x ≠ pivot.point := fun equal =>
        useless _ (completes_cons.mpr (equal ▸ own.perm (List.perm_cons_erase member)))
      have := among others own x member
      grind

theorem refutes_sound {chosen : List (Column M)} {moves : List (Move M part)} {node more}
    (accepted : refutes (.ofList part.concepts) chosen moves node more = true)
    (allows : ∀ further, Completes part chosen more further → node.Allows further) (further) :
    ¬Completes part chosen more further := by
  induction more generalizing chosen moves node further with
  | zero =>
    intro completes
    have filled cell own := ((allows _ completes).2 cell own).shown fun _ => true
    obtain ⟨h, member, zeros⟩ := completes.2.1.shown fun _ => false
    simp [refutes, lacksAll, Column.has_eq] at accepted
    rcases accepted with empty | missing
    · simpa using filled _ empty
    · obtain ⟨column, listed, one⟩ := missing h member
      simp [zeros column.point (by grind)] at one
  | succ more below =>
    refine refutesEach_sound (by simp +contextual) ?_ accepted (fun others own => (allows others own).1) further
    intro pivot rest refuted among others own
    have chosen others (own : Completes part (pivot :: chosen) more others) :=
      Node.choose_allows own (among others own) (allows _ (completes_cons.mp own)).2
    obtain ⟨next, found, _⟩ := chosen others own
    rw [found] at refuted
    exact below refuted (fun others own => by simpa [found] using chosen others own) others own

theorem mem_differing {I : Index M} {x h} (range : h < M.concepts) :
    h ∈ differing I x ↔ M.entry h x ≠ M.entry 0 x := by
  have point : (I.column x).point = x := rfl
  cases first : M.entry 0 x <;> simp [differing, I.mem_column, Column.has_eq, first, range, point]

/-- Counting equal lines once loses no shattered set. -/
theorem Part.of_shatters {I : Index M} {need set} (shattered : Shattered M (List.range M.concepts) set)
    (inside : ∀ x ∈ set, x < M.points) (few : need ≤ 2 ^ (set.length - 1)) :
    ∃ other, other.length = set.length ∧ (Part.of I need).Shatters M other := by
  let dense := (List.range M.points).filter fun x => need ≤ (I.columns.line x).length
  have listed x (member : x ∈ set) : x ∈ dense := by
    have := shattered.even member true
    have := (List.nodup_range (n := M.concepts)).countP_le (all := I.columns.line x) (p := (M.entry · x == true))
      (q := fun _ => true) (by simp [I.mem_column])
    simp only [List.countP_true] at this
    simpa [dense, inside x member] using by omega
  obtain ⟨twin, twins⟩ := List.distinctBy_stands_in (differing I) dense
  have kept x member : twin x ∈ (Part.of I need).points := (twins x (listed x member)).1
  refine ⟨set.map twin, by simp, ?_, List.forall_mem_map.mpr kept⟩
  refine shattered.map twin (fun x => M.entry 0 x ^^ M.entry 0 (twin x)) fun h range => ?_
  obtain ⟨g, own, equal⟩ := List.distinctBy_covers range
    (key := fun h => (I.rows.line h).filter (Marks.ofList (Part.of I need).points).has)
  refine ⟨g, own, fun x member => ?_⟩
  have rows := congrArg (twin x ∈ ·) equal
  have columns := congrArg (h ∈ ·) (twins x (listed x member)).2
  simp [mem_differing (List.mem_range.mp range), I.mem_row, kept x member] at rows columns
  grind

theorem checkUpper_sound {I : Index M} {upper symmetries} (accepted : checkUpper I upper symmetries = true) :
    AtMost M .vc upper := by
  rintro _ ⟨set, rfl, distinct, inside, shown⟩
  refine Nat.le_of_not_lt fun larger => ?_
  have size : (set.take (upper + 1)).length = upper + 1 := List.length_take_of_le larger
  have shattered := Shattered.sublist (M := M) (cell := List.range M.concepts) ⟨distinct, by simpa using shown⟩
    (List.take_sublist (upper + 1) set)
  have many {cell set} (own : Shattered M cell set) (size : set.length = upper + 1) : ¬cell.length.log2 ≤ upper := by
    have count := size ▸ own.count
    have := (Nat.le_log2 (by have := Nat.two_pow_pos (upper + 1); omega)).mpr count
    omega
  obtain ⟨other, same, shatters⟩ := Part.of_shatters (I := I) (need := if symmetries.isEmpty then 2 ^ upper else 0)
    shattered (fun x member => inside x (List.mem_of_mem_take member)) (by rw [size]; split <;> simp)
  simp only [checkUpper, Bool.or_eq_true, decide_eq_true_eq, Option.any_eq_true] at accepted
  rcases accepted with few | few | ⟨_, _, refuted⟩
  · exact many shattered size (by simpa using few)
  · exact many shatters.1 (same.trans size) few
  · refine refutes_sound refuted (fun further own => ⟨fun x member => ?_, by simp⟩)
      other ⟨same.trans size, by simpa using shatters⟩
    exact I.mem_shortestFirst (own.2.2 x (List.mem_append_left _ member))

end Vc
