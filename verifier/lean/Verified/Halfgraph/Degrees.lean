import Verified.Index
import Verified.Lists

/-!
The degree test. Each place of a half-graph needs a line of its own with so many ones and zeros.
So for any numbers of ones and zeros, the lines that have them are as many as the places that
need them, or more.
-/

namespace Halfgraph

/-- The numbers of ones and of zeros. -/
abbrev Degree := Nat × Nat

def Degree.ofOnes (length ones : Nat) : Degree := (ones, length - ones)

def Degree.reaches (degree : Degree) (ones zeros : Nat) : Bool := ones ≤ degree.1 && zeros ≤ degree.2

def degreeOf (line : Nat → Bool) (length : Nat) : Degree := .ofOnes length ((List.range length).countP line)

def degreesFit (needed present : List Degree) : Bool :=
  needed.all fun (ones, _) => needed.all fun (_, zeros) =>
    present.hasAtLeast (·.reaches ones zeros) (needed.countP (·.reaches ones zeros))

/-- Whether the first `count` lines, of this length, have room for those of the pattern. -/
def sideFits (pattern : Nat → Nat → Bool) (places across : Nat) (lines : Lines) (count length : Nat) : Bool :=
  places ≤ count && degreesFit ((List.range places).map fun i => degreeOf (pattern i) across)
    ((List.range count).map fun i => .ofOnes length ((lines.line i).countP (· < length)))

def degreesAllow {M} (I : Index M) (convention : Convention) (size : Nat) : Bool :=
  let concepts := convention.concepts size
  size ≤ M.points && sideFits (fun j i => convention.holds i j) concepts size I.rows M.concepts M.points &&
    sideFits convention.holds size concepts I.columns M.points M.concepts

/-- A one-to-one map from the numbers below `places` to those below `count`. -/
structure Embeds (line : Nat → Nat) (places count : Nat) : Prop where
  inside : ∀ i, i < places → line i < count
  apart : ∀ i j, i < j → j < places → line i ≠ line j

theorem Embeds.countP_le {line places count} (embeds : Embeds line places count) {p q : Nat → Bool}
    (passes : ∀ i, i < places → p i = true → q (line i) = true) :
    (List.range places).countP p ≤ (List.range count).countP q := by
  have distinct : ((List.range places).map line).Nodup := List.pairwise_map.mpr
    (List.pairwise_lt_range.imp_of_mem fun _ member lt => embeds.apart _ _ lt (List.mem_range.mp member))
  refine Nat.le_trans ?_ (distinct.countP_le (p := q) (by simpa +contextual using fun i below _ => embeds.inside i below))
  rw [List.countP_map]
  exact List.countP_mono_left (by simpa using passes)

theorem Embeds.le {line places count} (embeds : Embeds line places count) : places ≤ count := by
  simpa using embeds.countP_le (p := fun _ => true) (q := fun _ => true) (by simp)

theorem degreeOf_zeros (line length) : (degreeOf line length).2 = (List.range length).countP (!line ·) := by
  have := List.length_eq_countP_add_countP line (l := List.range length)
  simp [degreeOf, Degree.ofOnes] at this ⊢
  omega

theorem sideFits_complete {pattern R : Nat → Nat → Bool} {places across count length own other} {lines : Lines}
    (listed : ∀ i j, j ∈ lines.line i ↔ R i j = true) (distinct : ∀ i, (lines.line i).Nodup)
    (owns : Embeds own places count) (others : Embeds other across length)
    (agrees : ∀ i j, i < places → j < across → R (own i) (other j) = pattern i j) :
    sideFits pattern places across lines count length = true := by
  have counted i : Degree.ofOnes length ((lines.line i).countP (· < length)) = degreeOf (R i) length :=
    congrArg _ (Nat.le_antisymm ((distinct i).countP_le (by grind)) (List.nodup_range.countP_le (by grind)))
  simp only [sideFits, degreesFit, counted, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true,
    List.hasAtLeast_iff, List.countP_map]
  refine ⟨owns.le, fun _ _ _ _ => owns.countP_le fun i below => ?_⟩
  have ones : (degreeOf (pattern i) across).1 ≤ (degreeOf (R (own i)) length).1 := others.countP_le (by grind)
  have zeros : (degreeOf (pattern i) across).2 ≤ (degreeOf (R (own i)) length).2 := by
    simpa only [degreeOf_zeros] using others.countP_le (by grind)
  simp only [Function.comp, Degree.reaches, Bool.and_eq_true, decide_eq_true_eq]
  omega

theorem degreesAllow_complete {M} {I : Index M} {convention size} (has : HasHalfgraph M convention size) :
    degreesAllow I convention size = true := by
  obtain ⟨x, h, inside, agrees⟩ := has
  have points : Embeds x size M.points := ⟨inside, fun i j _ _ _ => by
    have := fun range => (agrees i range).2
    have := fun range => (agrees j range).2
    cases convention <;> grind [Convention.holds, Convention.concepts]⟩
  have concepts : Embeds h (convention.concepts size) M.concepts := ⟨fun j range => (agrees j range).1, fun i j _ range _ => by
    have := (agrees i (by omega)).2 i
    have := (agrees j range).2 i
    have := (agrees i (by omega)).2 j
    have := (agrees j range).2 j
    cases convention <;> grind [Convention.holds, Convention.concepts]⟩
  simp only [degreesAllow, Bool.and_eq_true, decide_eq_true_eq]
  exact ⟨⟨points.le, sideFits_complete I.mem_row I.nodup_row concepts points fun j i range => (agrees j range).2 i⟩,
    sideFits_complete (fun x h => I.mem_column h x) I.nodup_column points concepts
      fun i j below range => (agrees j range).2 i below⟩

end Halfgraph
