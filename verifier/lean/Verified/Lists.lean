import Std.Data.HashSet

/-! Facts and functions on lists that several rules share. -/

namespace List
variable {α β : Type}

/-- Distinct members, which all lie in another list, weigh no more than that list. -/
theorem Nodup.sum_le {few all : List α} (distinct : few.Nodup) (within : ∀ x ∈ few, x ∈ all)
    (weight : α → Nat) : (few.map weight).sum ≤ (all.map weight).sum := by
  induction few generalizing all with
  | nil => simp
  | cons x few rest =>
    obtain ⟨before, after, rfl⟩ := append_of_mem (within x mem_cons_self)
    have := rest (all := before ++ after) (nodup_cons.mp distinct).2 (by grind)
    simp only [map_append, sum_append, map_cons, sum_cons] at this ⊢
    omega

theorem Nodup.length_le {few all : List α} (distinct : few.Nodup) (within : ∀ x ∈ few, x ∈ all) :
    few.length ≤ all.length := by
  simpa [map_const'] using distinct.sum_le within fun _ => 1

theorem Nodup.countP_le {few all : List α} {p q : α → Bool} (distinct : few.Nodup)
    (within : ∀ x ∈ few, p x = true → x ∈ all ∧ q x = true) : few.countP p ≤ all.countP q := by
  simp only [countP_eq_length_filter]
  exact Nodup.length_le (distinct.filter p) (by grind)

/-- A function that is one-to-one on the numbers below `count`. -/
def _root_.Apart (f : Nat → Nat) (count : Nat) : Prop := ∀ i j, i < j → j < count → f i ≠ f j

theorem _root_.Apart.countP_le {f count} (apart : Apart f count) {all : List Nat} {p q : Nat → Bool}
    (within : ∀ i, i < count → p i = true → f i ∈ all ∧ q (f i) = true) : (range count).countP p ≤ all.countP q := by
  have distinct : (((range count).filter p).map f).Nodup := pairwise_map.mpr
    ((pairwise_lt_range.filter p).imp_of_mem fun _ member lt => apart _ _ lt (mem_range.mp (mem_filter.mp member).1))
  simpa [countP_eq_length_filter] using distinct.length_le (all := all.filter q) (by grind)

theorem _root_.Apart.le_countP {f count} (apart : Apart f count) {all : List Nat} {q : Nat → Bool}
    (within : ∀ i, i < count → f i ∈ all ∧ q (f i) = true) : count ≤ all.countP q := by
  simpa using apart.countP_le (p := fun _ => true) fun i below _ => within i below

/-- Whether `need` or more members pass the test. It stops as soon as it knows. -/
@[specialize] def hasAtLeast (test : α → Bool) : List α → Nat → Bool
  | _, 0 => true
  | [], _ => false
  | x :: rest, need + 1 => if test x then hasAtLeast test rest need else hasAtLeast test rest (need + 1)

@[simp] theorem hasAtLeast_iff {test : α → Bool} {list need} :
    hasAtLeast test list need = true ↔ need ≤ list.countP test := by
  fun_induction hasAtLeast test list need <;> simp_all

/-- The union of two increasing lists. -/
def unite (left right : List Nat) (done : List Nat := []) : List Nat :=
  match left, right with
  | [], rest | rest, [] => done.reverseAux rest
  | a :: as, b :: bs =>
    if a < b then unite as (b :: bs) (a :: done)
    else if b < a then unite (a :: as) bs (b :: done)
    else unite as bs (a :: done)

@[simp] theorem mem_unite {left right done x} : x ∈ unite left right done ↔ x ∈ left ∨ x ∈ right ∨ x ∈ done := by
  fun_induction unite left right done <;> grind [reverseAux_eq]

/-- The first member with each key. -/
def distinctBy [BEq β] [Hashable β] (key : α → β) (list : List α) (seen : Std.HashSet β := ∅)
    (kept : List α := []) : List α :=
  match list with
  | [] => kept.reverse
  | x :: rest =>
    let own := key x
    if seen.contains own then distinctBy key rest seen kept
    else distinctBy key rest (seen.insert own) (x :: kept)

variable [BEq β] [Hashable β] {key : α → β} {list : List α}

theorem mem_of_mem_distinctBy {x} (member : x ∈ distinctBy key list) : x ∈ list := by
  suffices ∀ seen kept, x ∈ distinctBy key list seen kept → x ∈ list ∨ x ∈ kept by simpa using this _ _ member
  clear member
  intro seen kept
  fun_induction distinctBy key list seen kept <;> grind

theorem distinctBy_covers [LawfulBEq β] {x} (member : x ∈ list) : ∃ y ∈ distinctBy key list, key y = key x := by
  suffices ∀ seen kept, (∀ own ∈ seen, ∃ y ∈ kept, key y = own) → (x ∈ list ∨ key x ∈ seen) →
      ∃ y ∈ distinctBy key list seen kept, key y = key x from this _ _ (by simp) (.inl member)
  clear member
  intro seen kept
  fun_induction distinctBy key list seen kept <;> grind

/-- Each member can be replaced by one that is kept. -/
theorem distinctBy_stands_in [LawfulBEq β] (key : α → β) (list : List α) :
    ∃ standIn : α → α, ∀ x ∈ list, standIn x ∈ distinctBy key list ∧ key (standIn x) = key x := by
  refine Classical.axiomOfChoice (r := fun x y => x ∈ list → y ∈ distinctBy key list ∧ key y = key x) fun x => ?_
  by_cases member : x ∈ list
  · exact (distinctBy_covers member).imp fun _ kept _ => kept
  · exact ⟨x, fun _ => by contradiction⟩

end List
