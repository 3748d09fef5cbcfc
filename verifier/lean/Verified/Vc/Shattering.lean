import Verified.Definitions

/-! The facts on shattered sets that the enumeration uses. -/

namespace Vc

/-- The concepts in `cell` give these distinct points every labelling. -/
structure Shattered (M : Matrix) (cell points : List Nat) : Prop where
  distinct : points.Nodup
  shown : ∀ label : Nat → Bool, ∃ h ∈ cell, ∀ x ∈ points, M.entry h x = label x

variable {M : Matrix} {cell other points fewer : List Nat}

theorem Shattered.mono (shattered : Shattered M cell points) (within : ∀ h ∈ cell, h ∈ other) :
    Shattered M other points :=
  ⟨shattered.distinct, fun label => (shattered.shown label).imp fun h shown => ⟨within h shown.1, shown.2⟩⟩

theorem Shattered.sublist (shattered : Shattered M cell points) (part : fewer.Sublist points) :
    Shattered M cell fewer :=
  ⟨shattered.distinct.sublist part, fun label =>
    (shattered.shown label).imp fun _ shown => ⟨shown.1, fun x member => shown.2 x (part.subset member)⟩⟩

theorem Shattered.perm (shattered : Shattered M cell points) (same : points.Perm other) : Shattered M cell other :=
  ⟨same.nodup shattered.distinct, by simpa [same.mem_iff] using shattered.shown⟩

/-- The concepts with one labelling of some of the points shatter the others. -/
theorem Shattered.given {chosen} (shattered : Shattered M cell (points ++ chosen)) (fixed : Nat → Bool)
    (within : ∀ h ∈ cell, (∀ x ∈ chosen, M.entry h x = fixed x) → h ∈ other) : Shattered M other points := by
  obtain ⟨distinct, _, apart⟩ := List.nodup_append.mp shattered.distinct
  refine ⟨distinct, fun label => ?_⟩
  obtain ⟨h, member, agrees⟩ := shattered.shown fun x => if x ∈ points then label x else fixed x
  exact ⟨h, within h member (by grind), by grind⟩

theorem Shattered.side {x} (shattered : Shattered M cell (x :: points)) (label) :
    Shattered M (cell.filter (M.entry · x == label)) points :=
  (shattered.perm (List.perm_append_singleton ..).symm).given (fun _ => label) (by simp +contextual)

theorem Shattered.count (shattered : Shattered M cell points) : 2 ^ points.length ≤ cell.length := by
  induction points generalizing cell with
  | nil => exact (shattered.shown fun _ => true).elim fun _ shown => List.length_pos_of_mem shown.1
  | cons x _ rest =>
    have ones := rest (shattered.side true)
    have zeros := rest (shattered.side false)
    have := List.length_eq_countP_add_countP (M.entry · x) (l := cell)
    simp [← List.countP_eq_length_filter] at ones zeros this ⊢
    omega

/-- Each point of a shattered set has many concepts on both sides. -/
theorem Shattered.even {x} (shattered : Shattered M cell points) (member : x ∈ points) (label) :
    2 ^ (points.length - 1) ≤ cell.countP (M.entry · x == label) := by
  simpa [List.countP_eq_length_filter, member] using ((shattered.perm (List.perm_cons_erase member)).side label).count

/-- If each concept has an image, the images of the points are shattered too. -/
theorem Shattered.map (shattered : Shattered M cell points) (image : Nat → Nat) (flip : Nat → Bool)
    (images : ∀ h ∈ cell, ∃ g ∈ other, ∀ x ∈ points, M.entry g (image x) = (M.entry h x ^^ flip x)) :
    Shattered M other (points.map image) := by
  have shown (label : Nat → Bool) : ∃ g ∈ other, ∀ x ∈ points, M.entry g (image x) = label x := by
    obtain ⟨h, member, agrees⟩ := shattered.shown fun x => label x ^^ flip x
    exact (images h member).imp fun g own => ⟨own.1, fun x listed => by simp [own.2 x listed, agrees x listed]⟩
  refine ⟨List.pairwise_map.mpr (shattered.distinct.imp_of_mem fun {x y} _ _ _ _ => ?_), fun label => ?_⟩
  · obtain ⟨_, _, agrees⟩ := shown (· == x)
    have := agrees x
    have := agrees y
    grind
  · simpa using shown fun x => label (image x)

end Vc
