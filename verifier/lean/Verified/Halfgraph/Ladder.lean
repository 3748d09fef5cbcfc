import Verified.Definitions

/-!
A half-graph as the list of its points: wherever the list is cut, some concept holds the points
before the cut and misses those after it. Concepts and points may be of any type here.
-/

variable {α β γ δ : Type}

def Cut (R : α → β → Bool) (V : α → Prop) (held missed : List β) : Prop :=
  ∃ h, V h ∧ (∀ x ∈ held, R h x = true) ∧ ∀ x ∈ missed, R h x = false

/-- The conventions differ in whether the cuts at the two ends need a concept. -/
def Convention.Needs : Convention → List β → List β → Prop
  | .lt, _, missed => missed ≠ []
  | .le, held, _ => held ≠ []
  | .chain, _, _ => True

def Ladder (R : α → β → Bool) (V : α → Prop) (convention : Convention) (points : List β) : Prop :=
  ∀ held missed, points = held ++ missed → convention.Needs held missed → Cut R V held missed

variable {R : α → β → Bool} {V W : α → Prop} {convention : Convention} {points : List β} {x : β}

theorem Ladder.map {S : γ → δ → Bool} {W : γ → Prop} (ladder : Ladder R V convention points) (image : β → δ)
    (images : ∀ h, V h → ∃ g, W g ∧ ∀ x ∈ points, S g (image x) = R h x) :
    Ladder S W convention (points.map image) := by
  intro _ _ cut needs
  obtain ⟨held, missed, rfl, rfl, rfl⟩ := List.map_eq_append_iff.mp cut
  obtain ⟨h, member, ones, zeros⟩ := ladder held missed rfl (by cases convention <;> simp_all [Convention.Needs])
  obtain ⟨g, own, agrees⟩ := images h member
  exact ⟨g, own, by grind, by grind⟩

theorem Ladder.mono (ladder : Ladder R V convention points) (within : ∀ h, V h → W h) :
    Ladder R W convention points := by
  simpa using ladder.map id fun h member => ⟨h, within h member, fun _ _ => rfl⟩

theorem Ladder.take (ladder : Ladder R V convention points) (size) : Ladder R V convention (points.take size) := by
  intro held missed cut needs
  have whole : points = held ++ (missed ++ points.drop size) := by
    rw [← List.append_assoc, ← cut, List.take_append_drop]
  obtain ⟨h, member, ones, zeros⟩ := ladder _ _ whole (by cases convention <;> grind [Convention.Needs])
  exact ⟨h, member, ones, fun x own => zeros x (List.mem_append_left _ own)⟩

/-- A chain has all the cuts that the other conventions need. -/
theorem Ladder.of_chain (chain : Ladder R V .chain points) : Ladder R V convention points :=
  fun held missed cut _ => chain held missed cut trivial

theorem ladder_chain_nil : Ladder R V .chain [] ↔ ∃ h, V h :=
  ⟨fun chain => (chain [] [] rfl trivial).imp fun _ => And.left, fun ⟨h, member⟩ _ _ _ _ => ⟨h, member, by simp_all⟩⟩

theorem ladder_le_cons : Ladder R V .le (x :: points) ↔ Ladder R (fun h => V h ∧ R h x = true) .chain points := by
  constructor
  · intro ladder held missed cut _
    exact (ladder (x :: held) missed (by simp [cut]) (by simp [Convention.Needs])).imp (by grind)
  · intro chain held missed cut needs
    obtain _ | ⟨_, held⟩ := held
    · exact absurd rfl needs
    · exact (chain held missed (by grind) trivial).imp (by grind)

theorem ladder_chain_cons : Ladder R V .chain (x :: points) ↔
    Cut R V [] (x :: points) ∧ Ladder R (fun h => V h ∧ R h x = true) .chain points := by
  rw [← ladder_le_cons]
  refine ⟨fun chain => ⟨chain _ _ rfl trivial, chain.of_chain⟩, fun ⟨first, others⟩ held missed cut _ => ?_⟩
  by_cases empty : held = []
  · simp_all
  · exact others held missed cut empty

/-- What a half-graph becomes when every entry is flipped. -/
def Convention.flipped : Convention → Convention
  | .lt => .le
  | .le => .lt
  | .chain => .chain

theorem Ladder.flip (ladder : Ladder R V convention points) :
    Ladder (fun h x => !R h x) V convention.flipped points.reverse := by
  intro held missed cut needs
  refine (ladder missed.reverse held.reverse (List.reverse_eq_append_iff.mp cut) ?_).imp (by grind)
  cases convention <;> simp_all [Convention.Needs, Convention.flipped]

theorem Ladder.distinct (chain : Ladder R V .chain points) : points.Nodup := by
  induction points generalizing V with
  | nil => simp
  | cons x points rest =>
    obtain ⟨h, _, _, _⟩ := chain [x] points rfl trivial
    exact List.nodup_cons.mpr ⟨by grind, rest (ladder_chain_cons.mp chain).2⟩

/-- How many points the `j`-th concept holds. -/
def Convention.held : Convention → Nat → Nat
  | .le, j => j + 1
  | _, j => j

theorem Convention.holds_eq (convention : Convention) (i j) :
    convention.holds i j = decide (i < convention.held j) := by
  cases convention <;> first | rfl | simp [Convention.holds, Convention.held, Nat.lt_add_one_iff]

theorem Convention.needs_iff {held missed : List β} : convention.Needs held missed ↔
    ∃ j, j < convention.concepts (held.length + missed.length) ∧ convention.held j = held.length := by
  cases convention <;> simp [Convention.Needs, Convention.concepts, Convention.held, ← List.length_eq_zero_iff]
  · omega
  · exact ⟨fun _ => ⟨held.length - 1, by omega⟩, by omega⟩
  · omega

theorem cut_iff {held missed : List β} : Cut R V held missed ↔
    ∃ h, V h ∧ ∀ i (_ : i < (held ++ missed).length), R h (held ++ missed)[i] = decide (i < held.length) := by
  refine exists_congr fun h => and_congr_right fun _ => ⟨by grind, fun agrees => ?_⟩
  refine ⟨List.forall_mem_iff_forall_getElem.mpr fun i _ => ?_, List.forall_mem_iff_forall_getElem.mpr fun i _ => ?_⟩
  · have := agrees i (by grind)
    grind
  · have := agrees (held.length + i) (by grind)
    grind

theorem hasHalfgraph_iff {M : Matrix} {size} : HasHalfgraph M convention size ↔
    ∃ points, points.length = size ∧ (∀ x ∈ points, x < M.points) ∧
    Ladder M.entry (· < M.concepts) convention points := by
  constructor
  · intro ⟨x, h, inside, agrees⟩
    refine ⟨(List.range size).map x, by simp, by simpa using inside, fun held missed cut needs => ?_⟩
    have length : size = held.length + missed.length := by simpa using congrArg List.length cut
    obtain ⟨j, range, count⟩ := Convention.needs_iff.mp needs
    obtain ⟨own, agrees⟩ := agrees j (length ▸ range)
    exact cut_iff.mpr ⟨h j, own, by simpa [← cut, Convention.holds_eq, count] using agrees⟩
  · rintro ⟨points, rfl, inside, ladder⟩
    have each j : ∃ h, j < convention.concepts points.length →
        h < M.concepts ∧ ∀ i, i < points.length → M.entry h (points.getD i 0) = convention.holds i j := by
      by_cases range : j < convention.concepts points.length
      · have fits : convention.held j ≤ points.length := by
          cases convention <;> simp only [Convention.held, Convention.concepts] at * <;> omega
        have cut := ladder _ _ (List.take_append_drop (convention.held j) points).symm
          (Convention.needs_iff.mpr ⟨j, by simp [fits, range]⟩)
        obtain ⟨h, own, agrees⟩ := cut_iff.mp cut
        simp only [List.take_append_drop, List.length_take_of_le fits] at agrees
        exact ⟨h, fun _ => ⟨own, fun i below => by simpa [below, Convention.holds_eq] using agrees i below⟩⟩
      · exact ⟨0, fun _ => by contradiction⟩
    obtain ⟨h, agrees⟩ := Classical.axiomOfChoice each
    exact ⟨(points.getD · 0), h, fun i below => inside _ (by simp [below]), agrees⟩

theorem HasHalfgraph.smaller {M size less} (has : HasHalfgraph M convention size) (le : less ≤ size) :
    HasHalfgraph M convention less := by
  obtain ⟨points, rfl, inside, ladder⟩ := hasHalfgraph_iff.mp has
  exact hasHalfgraph_iff.mpr
    ⟨_, List.length_take_of_le le, fun x member => inside x (List.mem_of_mem_take member), ladder.take less⟩

theorem halfgraph_atMost_iff {M upper} :
    AtMost M (.halfgraph convention) upper ↔ ¬HasHalfgraph M convention (upper + 1) :=
  ⟨fun most has => Nat.not_succ_le_self _ (most _ has),
    fun none _ has => Nat.le_of_not_lt fun larger => none (HasHalfgraph.smaller has larger)⟩
