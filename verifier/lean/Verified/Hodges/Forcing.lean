import Verified.Halfgraph.Ladder
import Verified.Trees

/-!
That a tree of some depth forces a half-graph of some size. The proofs cut classes down and put
them together, so here concepts and points are of any type. It comes to the same as for matrices.
-/

namespace Hodges
variable {α β : Type} {R : α → β → Bool} {P : β → Prop} {V : α → Prop} {convention : Convention} {size depth : Nat}

def HasLadder (R : α → β → Bool) (P : β → Prop) (V : α → Prop) (convention : Convention) (size : Nat) : Prop :=
  ∃ points, points.length = size ∧ (∀ x ∈ points, P x) ∧ Ladder R V convention points

structure Forces (convention : Convention) (size depth : Nat) : Prop where
  ladder : ∀ {α β : Type} [Inhabited β] {R : α → β → Bool} {P V}, HasTree R P V depth → HasLadder R P V convention size

theorem HasLadder.smaller {less} (has : HasLadder R P V convention size) (le : less ≤ size) :
    HasLadder R P V convention less := by
  obtain ⟨points, rfl, inside, ladder⟩ := has
  exact ⟨_, List.length_take_of_le le, fun x member => inside x (List.mem_of_mem_take member), ladder.take less⟩

theorem HasLadder.unflip (has : HasLadder (fun h x => !R h x) P V convention size) :
    HasLadder R P V convention.flipped size := by
  obtain ⟨points, rfl, inside, ladder⟩ := has
  exact ⟨points.reverse, by simp, by simpa using inside, by simpa using ladder.flip⟩

theorem Forces.deeper {more} (forces : Forces convention size depth) (le : depth ≤ more) :
    Forces convention size more :=
  ⟨fun deep => forces.ladder (deep.shallower le)⟩

/-- Flipping every entry keeps trees, and swaps `le` with `lt`. -/
theorem Forces.flipped (forces : Forces convention size depth) : Forces convention.flipped size depth :=
  ⟨fun deep => (forces.ladder deep.flip).unflip⟩

theorem Forces.of_chain (forces : Forces .chain size depth) : Forces convention size depth :=
  ⟨fun deep => (forces.ladder deep).imp fun _ has => ⟨has.1, has.2.1, has.2.2.of_chain⟩⟩

theorem tree_is_finite (deep : HasTree R P V depth) : ∃ (points : List β) (concepts : List α),
    (∀ x ∈ points, P x) ∧ (∀ h ∈ concepts, V h) ∧ HasTree R (· ∈ points) (· ∈ concepts) depth := by
  induction depth generalizing V with
  | zero => exact deep.elim fun h member => ⟨[], [h], by simp, by simpa, h, by simp⟩
  | succ _ below =>
    obtain ⟨x, range, sides⟩ := deep
    obtain ⟨xs, hs, _, _, zero⟩ := below (sides false)
    obtain ⟨ys, gs, _, _, one⟩ := below (sides true)
    refine ⟨x :: (xs ++ ys), hs ++ gs, by grind, by grind, x, by simp, fun label => ?_⟩
    cases label
    · exact zero.grow (by grind) (by grind)
    · exact one.grow (by grind) (by grind)

theorem forces_iff : Forces convention size depth ↔ ∀ M, HasWitness M .ldim depth → HasHalfgraph M convention size := by
  refine ⟨fun forces _ deep => hasHalfgraph_iff.mpr (forces.ladder (hasTree_iff.mp deep)), fun always => ⟨?_⟩⟩
  intro _ _ _ R P V deep
  classical
  obtain ⟨points, concepts, allowed, members, finite⟩ := tree_is_finite deep
  obtain ⟨spare, _⟩ := deep.nonempty
  let M : Matrix := ⟨concepts.length, points.length, fun h x => R (concepts[h]?.getD spare) points[x]!⟩
  have numbered : HasTree M.entry (· < M.points) (· < M.concepts) depth :=
    finite.image points.idxOf false (fun _ => List.idxOf_lt_length_of_mem) fun h member =>
      ⟨concepts.idxOf h, List.idxOf_lt_length_of_mem member, fun x own => by
        simp [M, List.idxOf_lt_length_of_mem member, List.idxOf_lt_length_of_mem own]⟩
  obtain ⟨found, rfl, inside, ladder⟩ := hasHalfgraph_iff.mp (always M (hasTree_iff.mpr numbered))
  refine ⟨found.map (points[·]!), by simp, List.forall_mem_map.mpr fun x own => ?_, ladder.map _ fun h range => ?_⟩
  · exact allowed _ (by simp [show x < points.length from inside x own])
  · exact ⟨_, members _ (by simp [show h < concepts.length from range]), fun _ _ => rfl⟩

theorem limitsLdim_iff :
    LimitsLdim [(.halfgraph convention, size)] depth ↔ Forces convention (size + 1) (depth + 1) := by
  simp only [LimitsLdim, List.forall_mem_singleton, forces_iff, halfgraph_atMost_iff, ldim_atMost_iff]
  grind

end Hodges
