import Verified.Definitions

/-! Shattered trees without the tree as data, for concepts and points of any type. -/

variable {α β γ δ : Type}

/-- The concepts in `V` shatter a tree of this depth whose points are in `P`. -/
def HasTree (R : α → β → Bool) (P : β → Prop) (V : α → Prop) : Nat → Prop
  | 0 => ∃ h, V h
  | depth + 1 => ∃ x, P x ∧ ∀ label, HasTree R P (fun h => V h ∧ R h x = label) depth

variable {R : α → β → Bool} {P : β → Prop} {V W : α → Prop} {depth : Nat}

theorem HasTree.nonempty (deep : HasTree R P V depth) : ∃ h, V h := by
  induction depth generalizing V with
  | zero => exact deep
  | succ _ below =>
    obtain ⟨_, _, sides⟩ := deep
    exact (below (sides true)).imp fun _ => And.left

theorem HasTree.shallower {less} (deep : HasTree R P V depth) (le : less ≤ depth) : HasTree R P V less := by
  induction less generalizing V depth with
  | zero => exact deep.nonempty
  | succ _ below =>
    obtain ⟨_, rfl⟩ : ∃ d, depth = d + 1 := ⟨depth - 1, by omega⟩
    obtain ⟨x, range, sides⟩ := deep
    exact ⟨x, range, fun label => below (sides label) (by omega)⟩

/-- A tree passes to a copy of the class, also to one with every entry flipped. -/
theorem HasTree.image {S : γ → δ → Bool} {Q : δ → Prop} {W : γ → Prop} (deep : HasTree R P V depth)
    (image : β → δ) (flip : Bool) (points : ∀ x, P x → Q (image x))
    (concepts : ∀ h, V h → ∃ g, W g ∧ ∀ x, P x → S g (image x) = (R h x ^^ flip)) : HasTree S Q W depth := by
  induction depth generalizing V W with
  | zero => exact deep.elim fun h member => (concepts h member).imp fun _ => And.left
  | succ _ below =>
    obtain ⟨x, range, sides⟩ := deep
    refine ⟨image x, points x range, fun label => below (sides (label ^^ flip)) fun h member => ?_⟩
    obtain ⟨g, own, agrees⟩ := concepts h member.1
    exact ⟨g, ⟨own, by simp [agrees x range, member.2]⟩, agrees⟩

theorem HasTree.grow {Q : β → Prop} (deep : HasTree R P V depth) (points : ∀ x, P x → Q x)
    (concepts : ∀ h, V h → W h) : HasTree R Q W depth :=
  deep.image id false points fun h member => ⟨h, concepts h member, by simp⟩

theorem HasTree.mono (deep : HasTree R P V depth) (within : ∀ h, V h → W h) : HasTree R P W depth :=
  deep.grow (fun _ => id) within

theorem HasTree.flip (deep : HasTree R P V depth) : HasTree (fun h x => !R h x) P V depth :=
  deep.image id true (fun _ => id) fun h member => ⟨h, member, by simp⟩

theorem hasTree_below {M : Matrix} {path} : (∃ tree, Shatters M path tree depth) ↔
    HasTree M.entry (· < M.points) (fun h => h < M.concepts ∧ ∀ step ∈ path, M.entry h step.1 = step.2) depth := by
  induction depth generalizing path with
  | zero => exact ⟨fun | ⟨.leaf h, fits⟩ => ⟨h, fits⟩, fun ⟨h, fits⟩ => ⟨.leaf h, fits⟩⟩
  | succ depth below =>
    constructor
    · intro ⟨.node x zero one, range, left, right⟩
      refine ⟨x, range, fun label => (below (path := (x, label) :: path)).mp ?_ |>.mono (by simp +contextual)⟩
      cases label
      · exact ⟨zero, left⟩
      · exact ⟨one, right⟩
    · intro ⟨x, range, sides⟩
      have each label := (below (path := (x, label) :: path)).mpr
        ((sides label).mono fun _ own => ⟨own.1.1, List.forall_mem_cons.mpr ⟨own.2, own.1.2⟩⟩)
      obtain ⟨⟨zero, left⟩, one, right⟩ := And.intro (each false) (each true)
      exact ⟨.node x zero one, range, left, right⟩

theorem hasTree_iff {M : Matrix} :
    HasWitness M .ldim depth ↔ HasTree M.entry (· < M.points) (· < M.concepts) depth := by
  simp [HasWitness, hasTree_below]

theorem ldim_atLeast_iff {M : Matrix} : AtLeast M .ldim depth ↔ HasWitness M .ldim depth :=
  ⟨fun ⟨_, le, has⟩ => hasTree_iff.mpr ((hasTree_iff.mp has).shallower le), fun has => ⟨_, Nat.le_refl _, has⟩⟩

theorem ldim_atMost_iff {M : Matrix} : AtMost M .ldim depth ↔ ¬HasWitness M .ldim (depth + 1) :=
  ⟨fun most has => Nat.not_succ_le_self _ (most _ has),
    fun none _ has => Nat.le_of_not_lt fun larger => none (ldim_atLeast_iff.mp ⟨_, larger, has⟩)⟩
