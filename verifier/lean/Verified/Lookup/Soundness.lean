import Verified.Lookup.Depth

/-! What the checker accepts is true. -/

theorem allPlaced_sound {related targets sources places}
    (accepted : allPlaced related (List.toArray targets) sources places = true) :
    ∀ h ∈ sources, ∃ g ∈ targets, related h g = true := by
  induction sources generalizing places with
  | nil => simp
  | cons _ _ rest =>
    cases places with
    | nil => simp [allPlaced] at accepted
    | cons =>
      simp only [allPlaced, Bool.and_eq_true, Option.any_eq_true, List.getElem?_toArray] at accepted
      obtain ⟨⟨g, found, fits⟩, others⟩ := accepted
      exact List.forall_mem_cons.mpr ⟨⟨g, List.mem_of_getElem? found, fits⟩, rest others⟩

namespace Lookup
variable {M : Matrix} {L : Lookup M}

theorem checkTree_sound {path tree depth} (accepted : L.checkTree path tree depth = true)
    (inside : ∀ step ∈ path, step.1 < M.points) : Shatters M path tree depth := by
  have := L.holds_eq
  induction tree generalizing path depth <;> cases depth <;> simp only [checkTree, Shatters] at * <;> grind

theorem checkMap_sound {space target map} (accepted : L.checkMap space target map = true) :
    L.Pairs map.pairs (· ∈ space) ∧ L.MapsInto map.pairs (· ∈ space) (· ∈ target) := by
  simp only [checkMap, Bool.and_eq_true, List.isSublist_iff_sublist] at accepted
  obtain ⟨⟨partners, paired⟩, placed⟩ := accepted
  refine ⟨fun x range splits => ?_, allPlaced_sound placed⟩
  have balanced := L.mem_balanced space 1 x range fun label =>
    (splits label).elim fun _ member => List.length_pos_of_mem (mem_side.mpr member)
  obtain ⟨pair, listed, point⟩ := List.mem_map.mp (paired.subset balanced)
  exact ⟨pair, listed, point, by simpa using List.all_eq_true.mp partners pair listed⟩

/-- The claim of a step. -/
def Bounded (L : Lookup M) (step : Step) : Prop := ¬L.Deep (· ∈ step.space) (step.bound + 1)

/-- The point could be the root of a tree that breaks the claim of the step. -/
def Root (L : Lookup M) (step : Step) (x : Nat) : Prop :=
  x < M.points ∧ ∀ label, L.Deep (fun h => h ∈ step.space ∧ L.holds h x = label) step.bound

theorem Root.partner {step map pair} (root : L.Root step pair.point) (listed : pair ∈ map.pairs)
    (accepted : L.checkMap step.space step.space map = true) : L.Root step (Pair.partner pair) := by
  obtain ⟨paired, maps⟩ := checkMap_sound accepted
  refine ⟨by grind [checkMap], fun label => ?_⟩
  exact Deep.map (root.2 _) (paired.mono fun _ => And.left) (maps.sides listed label)

/-- Settling never takes a root off the list. -/
theorem settle_keeps {Root : Nat → Prop} {pairs : List Pair} {unsettled : List Nat}
    (passes : ∀ pair ∈ pairs, Root pair.point → Root pair.partner)
    (listed : ∀ x, Root x → x ∈ unsettled) : ∀ x, Root x → x ∈ pairs.foldl settle unsettled := by
  induction pairs generalizing unsettled with
  | nil => exact listed
  | cons _ _ rest => exact rest (by grind) (by grind [settle])

theorem checkBranching_sound {step : Step} (accepted : L.checkBranching step = true)
    (cased : ∀ case ∈ step.cases, ¬L.Root step case.point)
    (symmetric : ∀ map ∈ step.maps, L.checkMap step.space step.space map = true) : L.Bounded step := by
  intro ⟨x, root⟩
  simp only [checkBranching, Bool.and_eq_true, List.isEmpty_iff] at accepted
  refine List.not_mem_nil (a := x) (accepted.2 ▸ settle_keeps (Root := L.Root step) ?_ ?_ x root)
  · intro pair settling root
    obtain ⟨map, own, listed⟩ := List.any_eq_true.mp (List.all_eq_true.mp accepted.1 pair settling)
    exact root.partner (by simpa using listed) (symmetric map own)
  · intro y root
    have balanced := L.mem_balanced step.space (2 ^ step.bound) y root.1 fun label =>
      Deep.count (space := L.side step.space y label) ((root.2 label).mono fun _ => mem_side.mpr)
    grind

theorem checkStep_sound {steps : Array Step} {number step} (own : steps[number]? = some step)
    (accepted : L.checkStep steps number step = true)
    (later : ∀ other child, number < other → steps[other]? = some child → L.Bounded child) :
    L.Bounded step := by
  simp only [checkStep, checkCase, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, List.any_eq_true,
    Option.any_eq_true, decide_eq_true_eq, List.isSublist_iff_sublist, bne_iff_ne] at accepted
  obtain ⟨⟨cases, maps⟩, covered⟩ := accepted
  by_cases onward : ∃ map ∈ step.maps, map.target ≠ number
  · obtain ⟨map, listed, other⟩ := onward
    obtain ⟨_, target, found, _, fits⟩ := maps map listed
    obtain ⟨paired, into⟩ := checkMap_sound fits
    exact fun deep => later _ _ (by omega) found ((Deep.map deep paired into).shallower (by omega))
  · refine checkBranching_sound (covered.resolve_left onward) (fun case listed root => ?_) (by grind)
    obtain ⟨after, child, found, smaller, within⟩ := cases case listed
    refine later _ _ after found (((root.2 case.label).shallower smaller).mono fun _ member => ?_)
    exact within.subset (mem_side.mpr member)

theorem steps_sound {steps : Array Step}
    (accepted : ∀ number step, steps[number]? = some step → L.checkStep steps number step = true)
    (number : Nat) {step} (own : steps[number]? = some step) : L.Bounded step :=
  checkStep_sound own (accepted _ _ own) fun other _ _ found => steps_sound accepted other found
termination_by steps.size - number
decreasing_by grind

theorem checkStrategy_sound {evidence upper tree depth} (accepted : L.checkStrategy evidence upper = true)
    (shatters : Shatters M [] tree depth) : depth ≤ upper := by
  simp only [checkStrategy, Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq, List.all_eq_true,
    List.mem_range, Option.all_eq_true] at accepted
  obtain ⟨⟨first, found, _, placed⟩, steps⟩ := accepted
  have bounded : L.Bounded first := steps_sound (fun number step own => steps number (by grind) step own) 0 found
  have deep : L.Deep (· ∈ first.space) depth := (deep_of_shatters shatters).copy fun h member =>
    (allPlaced_sound placed h (List.mem_range.mpr member)).imp fun g equal =>
      ⟨equal.1, fun x => L.same_holds h g x equal.2⟩
  exact Nat.le_of_not_lt fun _ => bounded (deep.shallower (by omega))

theorem showsAll_sound {space set} (accepted : L.showsAll space set = true) (label : Nat → Bool) :
    ∃ h ∈ space, ∀ x ∈ set, L.holds h x = label x := by
  induction set generalizing space with
  | nil => cases space <;> simp_all [showsAll]
  | cons x _ rest =>
    obtain ⟨h, member, agrees⟩ := rest (space := L.side space x (label x)) (by cases label x <;> grind [showsAll])
    exact ⟨h, (mem_side.mp member).1, List.forall_mem_cons.mpr ⟨(mem_side.mp member).2, agrees⟩⟩

/-- **Soundness.** -/
theorem check_sound {evidence} {claim : Claim} (accepted : L.check evidence claim = true) : claim.Holds M := by
  have holds := L.holds_eq
  cases claim with
  | ldim =>
    obtain ⟨tree, strategy⟩ := Bool.and_eq_true_iff.mp accepted
    exact ⟨⟨_, checkTree_sound tree (by simp)⟩, fun _ _ => checkStrategy_sound strategy⟩
  | tree => exact ⟨_, checkTree_sound accepted (by simp)⟩
  | shatteredSet =>
    simp only [check, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, decide_eq_true_eq] at accepted
    obtain ⟨⟨⟨size, inside⟩, shown⟩, distinct⟩ := accepted
    refine ⟨_, size, distinct, inside, fun label => ?_⟩
    obtain ⟨h, _, _⟩ := showsAll_sound shown label
    exact ⟨h, by grind, by grind⟩
  | halfgraph =>
    simp only [check, checkHalfgraph, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, decide_eq_true_eq,
      List.mem_range] at accepted
    obtain ⟨points, concepts⟩ := accepted
    refine ⟨_, (evidence.concepts.toArray.getD · M.concepts), points, fun j range => ?_⟩
    obtain ⟨inside, agrees⟩ := concepts j range
    exact ⟨inside, fun i below => holds _ _ inside (points i below) ▸ agrees i below⟩

end Lookup
