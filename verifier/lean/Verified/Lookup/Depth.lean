import Verified.Lookup.Checker
import Verified.Trees

/-! The depth of a set of concepts, and the three facts on which a strategy rests. -/

namespace Lookup
variable {M : Matrix} (L : Lookup M)

/-- The concepts in `V` shatter a tree of this depth. -/
abbrev Deep (V : Nat → Prop) (depth : Nat) : Prop := HasTree L.holds (· < M.points) V depth

variable {L}

/-- **Growth.** Depth passes to any set that has a copy of each concept. -/
theorem Deep.copy {V W : Nat → Prop} {depth} (deep : L.Deep V depth)
    (copies : ∀ h, V h → ∃ g, W g ∧ ∀ x, x < M.points → L.holds h x = L.holds g x) : L.Deep W depth :=
  deep.image id false (fun _ => id) (by simpa [eq_comm] using copies)

theorem mem_side {space x label h} : h ∈ L.side space x label ↔ h ∈ space ∧ L.holds h x = label := by
  simp [side]

theorem length_sides (space : List Nat) (x : Nat) :
    (L.side space x false).length + (L.side space x true).length = space.length := by
  induction space with
  | nil => rfl
  | cons h _ _ => cases value : L.holds h x <;> simp_all [side] <;> omega

/-- **Counting.** The leaves of a tree are distinct concepts. -/
theorem Deep.count {space : List Nat} {depth} (deep : L.Deep (· ∈ space) depth) :
    2 ^ depth ≤ space.length := by
  induction depth generalizing space with
  | zero =>
    obtain ⟨_, member⟩ := deep
    exact List.length_pos_of_mem member
  | succ _ below =>
    obtain ⟨x, _, sides⟩ := deep
    have each label := below (space := L.side space x label) ((sides label).mono fun _ => mem_side.mpr)
    have := each false
    have := each true
    have := L.length_sides space x
    omega

/-- Each concept of `V` has an image in `W`. -/
def MapsInto (L : Lookup M) (pairs : List Pair) (V W : Nat → Prop) : Prop :=
  ∀ h, V h → ∃ image, W image ∧ L.fits pairs h image = true

/-- Each point that splits `V` has a partner. -/
def Pairs (L : Lookup M) (pairs : List Pair) (V : Nat → Prop) : Prop :=
  ∀ x, x < M.points → (∀ label, ∃ h, V h ∧ L.holds h x = label) →
    ∃ pair ∈ pairs, pair.point = x ∧ pair.partner < M.points

theorem Pairs.mono {pairs} {V W : Nat → Prop} (paired : L.Pairs pairs W) (within : ∀ h, V h → W h) :
    L.Pairs pairs V :=
  fun x range splits => paired x range fun label =>
    (splits label).imp fun h member => ⟨within h member.1, member.2⟩

theorem MapsInto.sides {pairs V W} (maps : L.MapsInto pairs V W) {pair} (listed : pair ∈ pairs) (label) :
    L.MapsInto pairs (fun h => V h ∧ L.holds h pair.point = (label ^^ pair.flip))
      (fun h => W h ∧ L.holds h pair.partner = label) := by
  intro h member
  obtain ⟨image, inside, fits⟩ := maps h member.1
  have agrees := List.all_eq_true.mp fits pair listed
  exact ⟨image, ⟨inside, by simpa [member.2] using agrees⟩, fits⟩

/-- **Maps.** A tree passes to the images, with each point replaced by its partner. -/
theorem Deep.map {pairs V W depth} (deep : L.Deep V depth) (paired : L.Pairs pairs V)
    (maps : L.MapsInto pairs V W) : L.Deep W depth := by
  induction depth generalizing V W with
  | zero =>
    obtain ⟨h, member⟩ := deep
    exact (maps h member).imp fun _ => And.left
  | succ _ below =>
    obtain ⟨x, range, sides⟩ := deep
    obtain ⟨pair, listed, rfl, partner⟩ := paired x range fun label => (sides label).nonempty
    exact ⟨_, partner, fun label =>
      below (sides _) (paired.mono fun _ => And.left) (maps.sides listed label)⟩

theorem deep_of_shatters {tree depth} (shatters : Shatters M [] tree depth) : L.Deep (· < M.concepts) depth :=
  (hasTree_iff.mp ⟨tree, shatters⟩).image id false (fun _ => id) fun h range =>
    ⟨h, range, fun x inside => by simp [L.holds_eq h x range inside]⟩

end Lookup
