import Verified.Hodges.Forcing

/-! From a chain to a tree, and from a tree to a chain. `docs/definitions.md` has both in words. -/

namespace Hodges
variable {α β : Type} {R : α → β → Bool} {P : β → Prop} {V : α → Prop} {size depth : Nat}

/-- Each answer about a point of a chain leaves the chain on one side of it. -/
theorem chain_sides {before after : List β} {x} (chain : Ladder R V .chain (before ++ x :: after)) :
    Ladder R (fun h => V h ∧ R h x = false) .chain before ∧ Ladder R (fun h => V h ∧ R h x = true) .chain after :=
  ⟨fun held missed cut _ => (chain held (missed ++ x :: after) (by simp [cut]) trivial).imp (by grind),
    fun held missed cut _ => (chain (before ++ x :: held) missed (by simp [cut]) trivial).imp (by grind)⟩

theorem tree_of_chain {points : List β} (chain : Ladder R V .chain points) (inside : ∀ x ∈ points, P x)
    (long : 2 ^ depth ≤ points.length + 1) : HasTree R P V depth := by
  induction depth generalizing V points with
  | zero => exact (chain [] points rfl trivial).imp fun _ => And.left
  | succ depth below =>
    have := Nat.two_pow_pos depth
    have middle : 2 ^ depth - 1 < points.length := by omega
    have cut := (List.take_append_drop (2 ^ depth - 1) points).symm
    rw [List.drop_eq_getElem_cons middle] at cut
    obtain ⟨before, after⟩ := chain_sides (cut ▸ chain)
    refine ⟨_, inside _ (List.getElem_mem middle), fun label => ?_⟩
    cases label
    · exact below before (fun x own => inside x (List.mem_of_mem_take own)) (by simp; omega)
    · exact below after (fun x own => inside x (List.mem_of_mem_drop own)) (by simp; omega)

/-- A two-coloured tree holds a tree of one colour, with the levels wanted for that colour. -/
theorem one_coloured (deep : HasTree R P V depth) (colour : β → Bool) (wanted : Bool → Nat)
    (enough : wanted false + wanted true ≤ depth + 1) :
    ∃ own, HasTree R (fun x => P x ∧ colour x = own) V (wanted own) := by
  induction depth generalizing V wanted with
  | zero =>
    obtain ⟨own, none⟩ : ∃ own, wanted own = 0 := Bool.exists_bool.mpr (by omega)
    exact ⟨own, none ▸ deep⟩
  | succ depth below =>
    have nonempty := deep.nonempty
    obtain ⟨x, range, sides⟩ := deep
    cases levels : wanted (colour x) with
    | zero => exact ⟨colour x, levels ▸ nonempty⟩
    | succ fewer =>
      refine Classical.byContradiction fun none => none ⟨colour x, levels ▸ ⟨x, ⟨range, rfl⟩, fun label => ?_⟩⟩
      obtain ⟨own, found⟩ := below (sides label) (fun own => if own = colour x then fewer else wanted own)
        (by cases root : colour x <;> simp [root] at levels ⊢ <;> omega)
      split at found
      · exact ‹own = colour x› ▸ found
      · exact absurd ⟨own, found.mono fun _ => And.left⟩ none

/-- The root of a tree that a concept misses, and that concept, go in front of a chain. -/
theorem extend_chain [Inhabited β] (forces : Forces .chain size depth) {h} (member : V h)
    (deep : HasTree R (fun x => P x ∧ R h x = false) V (depth + 1)) : HasLadder R P V .chain (size + 1) := by
  obtain ⟨root, _, sides⟩ := deep
  obtain ⟨points, rfl, _, chain⟩ := forces.ladder (sides true)
  exact ⟨root :: points, rfl, by grind, ladder_chain_cons.mpr ⟨⟨h, member, by simp, by grind⟩, chain⟩⟩

theorem Forces.succ (forces : Forces .chain size depth) : Forces .chain (size + 1) (2 * depth + 1) := by
  constructor
  intro _ _ _ R _ _ deep
  obtain ⟨h, member⟩ := deep.nonempty
  obtain ⟨_ | _, found⟩ := one_coloured deep (R h) (fun _ => depth + 1) (by omega)
  · exact extend_chain forces member found
  · exact (extend_chain forces member (by simpa using found.flip)).unflip

theorem Forces.add (forces : Forces .chain size depth) (more) :
    Forces .chain (size + more) (2 ^ more * (depth + 1) - 1) := by
  induction more with
  | zero => simpa using forces
  | succ more fewer =>
    have : 0 < 2 ^ more * (depth + 1) := Nat.mul_pos (Nat.two_pow_pos _) (Nat.succ_pos _)
    exact fewer.succ.deeper (by rw [Nat.pow_succ', Nat.mul_assoc]; omega)

theorem forces_chain (size) : Forces .chain size (2 ^ size - 1) := by
  have start : Forces .chain 0 0 := ⟨fun deep => ⟨[], rfl, by simp, ladder_chain_nil.mpr deep⟩⟩
  simpa using start.add size

end Hodges
