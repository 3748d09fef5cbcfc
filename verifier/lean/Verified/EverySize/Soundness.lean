import Verified.EverySize.Formula
import Verified.Trees

/-! A class that keeps the limits and has a deeper tree would satisfy the formula. -/

namespace EverySize

def subtree (tree : Tree) : Place → Tree
  | [] => tree
  | label :: above => match subtree tree above with
    | .node _ zero one => if label then one else zero
    | leaf => leaf

/-- The point of a node, or the concept of a leaf. -/
def lineAt (tree : Tree) (place : Place) : Nat :=
  match subtree tree place with
  | .node x _ _ => x
  | .leaf h => h

variable {M : Matrix} {tree : Tree} {depth : Nat}

theorem subtree_shatters (shatters : Shatters M [] tree depth) {place : Place} {below}
    (level : place.length + below = depth) :
    Shatters M ((pathTo place).map fun step => (lineAt tree step.1, step.2)) (subtree tree place) below := by
  induction place generalizing below with
  | nil => simpa [pathTo, subtree, ← level] using shatters
  | cons label above parent =>
    have parent := parent (below := below + 1) (by grind)
    cases own : subtree tree above <;> rw [own] at parent
    · exact parent.elim
    · rename_i x _ _
      have point : lineAt tree above = x := by rw [lineAt, own]
      cases label <;> simp only [subtree, own, pathTo, List.map_cons, point]
      · exact parent.2.1
      · exact parent.2.2

theorem node_inside (shatters : Shatters M [] tree depth) {node : Place} (level : node.length < depth) :
    lineAt tree node < M.points := by
  have own := subtree_shatters shatters (place := node) (below := depth - node.length - 1 + 1) (by omega)
  cases found : subtree tree node <;> rw [found] at own
  · exact own.elim
  · simpa [lineAt, found] using own.1

theorem length_of_mem_places {leaf} (member : leaf ∈ places depth) : leaf.length = depth := by
  induction depth generalizing leaf <;> grind [places]

theorem leaf_agrees (shatters : Shatters M [] tree depth) {leaf} (member : leaf ∈ places depth) :
    lineAt tree leaf < M.concepts ∧ ∀ step ∈ pathTo leaf, M.entry (lineAt tree leaf) (lineAt tree step.1) = step.2 := by
  have own := subtree_shatters shatters (below := 0) (length_of_mem_places member)
  cases found : subtree tree leaf <;> rw [found] at own
  · rw [lineAt, found]
    exact ⟨own.1, List.forall_mem_map.mp own.2⟩
  · exact own.elim

def treeMatrix (M : Matrix) (tree : Tree) (leaf node : Place) : Bool := M.entry (lineAt tree leaf) (lineAt tree node)

def Shown (M : Matrix) (tree : Tree) (depth : Nat) (pattern : Pattern) : Prop :=
  ∃ leaf ∈ places depth, ∀ step ∈ pattern, treeMatrix M tree leaf step.1 = step.2

theorem mem_labellings (nodes : List Place) (label : Place → Bool) :
    nodes.map (fun node => (node, label node)) ∈ labellings nodes := by
  induction nodes with
  | nil => simp [labellings]
  | cons node _ rest => exact List.mem_flatMap.mpr ⟨_, rest, by cases own : label node <;> simp [own]⟩

/-- A witness in the tree matrix is one in the class, although a point may stand at several nodes. -/
theorem witness_of_shown (shatters : Shatters M [] tree depth) {nodes quantity needed} (distinct : nodes.Nodup)
    (inside : ∀ node ∈ nodes, node.length < depth) (found : patterns nodes quantity = some needed)
    (shown : ∀ pattern ∈ needed, Shown M tree depth pattern) : HasWitness M quantity nodes.length := by
  have inside node member := node_inside shatters (inside node member)
  cases quantity <;> cases found
  · have each (label : Place → Bool) :
        ∃ h, h < M.concepts ∧ ∀ node ∈ nodes, M.entry h (lineAt tree node) = label node := by
      obtain ⟨leaf, member, agrees⟩ := shown _ (mem_labellings nodes label)
      exact ⟨_, (leaf_agrees shatters member).1, List.forall_mem_map.mp agrees⟩
    refine ⟨nodes.map (lineAt tree), by simp, List.pairwise_map.mpr (distinct.imp_of_mem fun {x y} _ _ _ _ => ?_),
      List.forall_mem_map.mpr inside, fun label => by simpa using each fun node => label (lineAt tree node)⟩
    obtain ⟨_, _, agrees⟩ := each (· == x)
    have := And.intro (agrees x) (agrees y)
    grind
  · rename_i convention
    have each j : ∃ h, j < convention.concepts nodes.length →
        h < M.concepts ∧ ∀ i, i < nodes.length → M.entry h (lineAt tree nodes[i]!) = convention.holds i j := by
      by_cases range : j < convention.concepts nodes.length
      · obtain ⟨leaf, member, agrees⟩ := shown _ (List.mem_map_of_mem (List.mem_range.mpr range))
        exact ⟨_, fun _ => ⟨(leaf_agrees shatters member).1, fun i below =>
          List.forall_mem_map.mp agrees (nodes[i]!, i) (by simp [List.mem_zipIdx_iff_getElem?, below])⟩⟩
      · exact ⟨0, fun _ => by contradiction⟩
    obtain ⟨h, agrees⟩ := Classical.axiomOfChoice each
    exact ⟨_, h, fun i below => inside _ (by simp [below]), agrees⟩

variable {circuit : Circuit} {values : Nat → Bool}

theorem entry_means (shatters : Shatters M [] tree depth) (computes : circuit.Computes (treeMatrix M tree) values)
    {leaf} (member : leaf ∈ places depth) (node) :
    Means values (circuit.entry leaf node) (treeMatrix M tree leaf node = true) := by
  unfold Circuit.entry
  split
  next label found =>
    obtain ⟨_, _, cut, _⟩ := List.lookup_eq_some_iff.mp found
    have known := (leaf_agrees shatters member).2 (node, label) (by simp [cut])
    cases label <;> simp_all [Means, treeMatrix, computes.truth]
  next => exact computes.find (.entry leaf node)

theorem shows_means (shatters : Shatters M [] tree depth) (computes : circuit.Computes (treeMatrix M tree) values)
    (pattern) : Means values (circuit.shows depth pattern) (Shown M tree depth pattern) :=
  computes.anyOf fun _ member => computes.allOf fun (node, label) _ => by
    have means := entry_means shatters computes member node
    cases label
    · simpa using means.not
    · exact means

theorem witness_of_exceeds (shatters : Shatters M [] tree depth)
    (computes : circuit.Computes (treeMatrix M tree) values)
    {quantity most nodes literal} (found : circuit.exceeds depth quantity most nodes = some literal)
    (holds : literal.holds values = true) : HasWitness M quantity (most + 1) := by
  obtain ⟨needed, listed, shown⟩ :=
    (computes.anyOf (fun _ _ => computes.allOf fun pattern _ => shows_means shatters computes pattern)
      literal found).mp holds
  obtain ⟨picked, own, found⟩ := List.mem_filterMap.mp listed
  obtain ⟨size, distinct, inside⟩ := of_decide_eq_true (List.mem_filter.mp own).2
  exact size ▸ witness_of_shown shatters distinct inside found shown

theorem check_sound {limits ldim evidence} (accepted : check limits ldim evidence = true) : LimitsLdim limits ldim := by
  refine fun M keeps => ldim_atMost_iff.mpr fun ⟨tree, shatters⟩ => ?_
  simp only [check, Bool.and_eq_true, List.all_eq_true, Std.HashSet.contains_ofList, List.contains_iff_mem] at accepted
  obtain ⟨⟨ordered, built⟩, refuted⟩ := accepted
  obtain ⟨values, computes⟩ := Circuit.exists_values ordered (treeMatrix M tree)
  refine refutes_sound (values := values) refuted fun clause member => ?_
  rcases List.mem_append.mp (built clause (List.mem_toArray.mp member)) with gate | limit
  · exact computes.satisfies clause gate
  simp only [List.mem_filterMap, Option.bind_eq_some_iff, Option.map_eq_some_iff] at limit
  obtain ⟨_, _, limit, listed, literal, found, rfl⟩ := limit
  have kept := mt (keeps limit (List.mem_of_getElem? listed) _) (Nat.not_succ_le_self limit.2)
  simpa [Satisfies] using mt (witness_of_exceeds shatters computes found) kept

end EverySize
