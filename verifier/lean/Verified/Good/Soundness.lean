import Verified.Good.Checker
import Verified.Lists

/-! What the checker for good sets accepts is true. -/

namespace Good

/-- How many of the listed points lie in `A`. -/
def meets (A points : List Nat) : Nat := points.countP (· ∈ A)

def Inequality.Holds (A : List Nat) (inequality : Inequality) : Prop :=
  inequality.whole * A.length + inequality.sign * meets A inequality.points ≤ inequality.most

def load (A : List Nat) (loads : Array Int) : Int := (A.map (loads[·]?.getD 0)).sum

def Total.Holds (A : List Nat) (width : Nat) (total : Total) : Prop :=
  total.loads.size = width ∧ total.whole * A.length + load A total.loads ≤ total.most

theorem load_modify {A : List Nat} {loads : Array Int} (distinct : A.Nodup) (inside : ∀ x ∈ A, x < loads.size)
    (y each) : load A (loads.modify y (· + each)) = load A loads + if y ∈ A then each else 0 := by
  induction A with
  | nil => simp [load]
  | cons x A rest =>
    have := rest (by grind) (by grind)
    have := inside x List.mem_cons_self
    simp only [load, List.map_cons, List.sum_cons] at *
    grind

theorem load_foldl {A : List Nat} {loads : Array Int} (distinct : A.Nodup) (inside : ∀ x ∈ A, x < loads.size)
    (points : List Nat) (each : Int) :
    (points.foldl (·.modify · (· + each)) loads).size = loads.size ∧
      load A (points.foldl (·.modify · (· + each)) loads) = load A loads + each * meets A points := by
  induction points generalizing loads with
  | nil => simp [meets]
  | cons y _ rest =>
    have := rest (loads := loads.modify y (· + each)) (by simpa using inside)
    have := load_modify distinct inside y each
    simp only [meets, List.foldl_cons, List.countP_cons] at *
    grind

theorem Total.addAll_holds {A width path multipliers} {start total : Total} (distinct : A.Nodup)
    (inside : ∀ x ∈ A, x < width) (assumed : ∀ inequality ∈ path, Inequality.Holds A inequality)
    (holds : start.Holds A width) (added : start.addAll path multipliers = some total) : total.Holds A width := by
  fun_induction Total.addAll path start multipliers with
  | case1 => grind
  | case2 start place times _ inequality found rest =>
    have scaled := Int.mul_le_mul_of_nonneg_left (assumed inequality (Array.mem_of_getElem? found))
      (Int.natCast_nonneg times)
    have := load_foldl distinct (holds.1 ▸ inside) inequality.points (times * inequality.sign)
    refine rest ?_ added
    simp only [Total.Holds, Total.add] at holds ⊢
    grind
  | case3 => contradiction

theorem Total.rulesOut_sound {A ground : List Nat} {width scale least} {total : Total} (distinct : A.Nodup)
    (within : ∀ x ∈ A, x ∈ ground) (holds : total.Holds A width)
    (accepted : total.rulesOut ground scale least = true) : A.length < least := by
  let lack (x : Nat) := (scale - total.whole - total.loads[x]?.getD 0).toNat
  have each (B : List Nat) :
      (scale : Int) * B.length ≤ total.whole * B.length + load B total.loads + ((B.map lack).sum : Nat) := by
    induction B with
    | nil => simp [load]
    | cons x _ _ =>
      have : scale - total.whole - total.loads[x]?.getD 0 ≤ lack x := Int.self_le_toNat _
      simp only [load, List.map_cons, List.sum_cons, List.length_cons] at *
      grind
  have : total.most + ((ground.map lack).sum : Nat) < (scale * least : Nat) := of_decide_eq_true accepted
  have := each A
  have := distinct.sum_le within lack
  have := holds.2
  exact Nat.lt_of_mul_lt_mul_left (a := scale) (by grind)

variable {M : Matrix} {I : Index M}

theorem meets_row {A : List Nat} (distinct : A.Nodup) (h) :
    meets A (I.rows.line h) = A.countP (M.entry h · == true) ∧
      meets A (I.rows.line h) + A.countP (M.entry h · == false) = A.length := by
  have row := I.mem_row h
  have ones : meets A (I.rows.line h) = A.countP (M.entry h · == true) :=
    Nat.le_antisymm ((I.nodup_row h).countP_le (by grind)) (distinct.countP_le (by grind))
  have := List.length_eq_countP_add_countP (M.entry h · == true) (l := A)
  simp_all

/-- A set of allowed points that keeps the budget. -/
structure Keeps (M : Matrix) (ground : List Nat) (budget : Nat) (A : List Nat) : Prop where
  distinct : A.Nodup
  inside : ∀ x ∈ A, x < M.points
  within : ∀ x ∈ A, x ∈ ground
  minority : ∀ h, h < M.concepts → ∃ label, A.countP (M.entry h · == label) ≤ budget

theorem checkBranches_sound {ground budget least path branches A} (keeps : Keeps M ground budget A)
    (assumed : ∀ inequality ∈ path, Inequality.Holds A inequality)
    (accepted : checkBranches I ground budget least path branches = true) : A.length < least := by
  have push {path : Array Inequality} {last} (assumed : ∀ inequality ∈ path, Inequality.Holds A inequality)
      (holds : Inequality.Holds A last) : ∀ inequality ∈ path.push last, Inequality.Holds A inequality := by grind
  induction branches generalizing path with
  | concept h _ _ inside outside =>
    simp only [checkBranches, Bool.and_eq_true, decide_eq_true_eq] at accepted
    have := meets_row (I := I) keeps.distinct h
    obtain ⟨_ | _, _⟩ := keeps.minority h accepted.1.1
    · exact outside (push assumed (by simp only [Inequality.Holds]; omega)) accepted.2
    · exact inside (push assumed (by simp only [Inequality.Holds]; omega)) accepted.1.2
  | count points most _ _ fewer more =>
    simp only [checkBranches, Bool.and_eq_true] at accepted
    by_cases meets A points ≤ most
    · exact fewer (push assumed (by simp only [Inequality.Holds]; omega)) accepted.1
    · exact more (push assumed (by simp only [Inequality.Holds]; omega)) accepted.2
  | leaf =>
    obtain ⟨total, added, small⟩ := (Option.any_eq_true _ _).mp accepted
    have unloaded (B) : load B (.replicate M.points 0) = 0 := by
      induction B <;> simp only [load, List.map, List.sum_cons, List.sum_nil] at * <;> grind
    refine total.rulesOut_sound keeps.distinct keeps.within ?_ small (width := M.points)
    exact Total.addAll_holds keeps.distinct keeps.inside assumed (by simp [Total.Holds, unloaded]) added

theorem countPatterns_at (ground counts own) :
    (countPatterns I ground counts).getD own 0 = counts.getD own 0 + ground.countP (pattern I · == own) := by
  induction ground generalizing counts with
  | nil => rfl
  | cons _ _ rest => exact (rest _).trans (by grind)

theorem pattern_eq {x y} (twins : ∀ h, h < M.concepts → M.entry h x = M.entry h y) : pattern I x = pattern I y := by
  have sorted (list : List Nat) := List.pairwise_mergeSort (le := fun a b : Nat => a ≤ b) (by grind) (by grind) list
  refine List.Perm.eq_of_pairwise (by grind) (sorted _) (sorted _) ?_
  refine (List.mergeSort_perm ..).trans (.trans ?_ (List.mergeSort_perm ..).symm)
  refine (List.perm_ext_iff_of_nodup ((I.nodup_column x).filter _) ((I.nodup_column y).filter _)).mpr ?_
  grind [I.mem_column]

theorem fewTwins_sound {ground least A} (keeps : Keeps M ground 0 A) (nonempty : 0 < A.length)
    (accepted : fewTwins I ground least = true) : A.length < least := by
  obtain ⟨x, member⟩ := List.exists_mem_of_length_pos nonempty
  have twins y (other : y ∈ A) : pattern I y = pattern I x := pattern_eq fun h range => by
    obtain ⟨label, none⟩ := keeps.minority h range
    have none := List.countP_eq_zero.mp (Nat.le_zero.mp none)
    have := none x member
    have := none y other
    cases label <;> simp_all
  have few := List.all_eq_true.mp accepted x (keeps.within x member)
  have := keeps.distinct.countP_le (all := ground) (p := fun _ => true) (q := (pattern I · == pattern I x))
    fun y other _ => ⟨keeps.within y other, by simp [twins y other]⟩
  simp [countPatterns_at] at few this
  omega

theorem checkUpper_sound {p q within upper ranges} (accepted : checkUpper I p q within upper ranges = true) :
    AtMost M (.good p q within) upper := by
  rintro _ ⟨A, rfl, nonempty, distinct, allowed, good⟩
  simp only [checkUpper, Bool.and_eq_true, decide_eq_true_eq] at accepted
  obtain ⟨positive, accepted⟩ := accepted
  have grounded : ∀ x ∈ A, x ∈ within.getD (List.range M.points) := by cases within <;> simp_all
  have below := Nat.lt_add_one_of_le (distinct.length_le grounded)
  generalize within.getD (List.range M.points) = ground at *
  generalize ground.length + 1 = limit at *
  induction ranges generalizing limit with
  | nil => grind [checkRanges]
  | cons range _ rest =>
    simp only [checkRanges, Bool.and_eq_true] at accepted
    obtain ⟨⟨_, own⟩, others⟩ := accepted
    have keeps : Keeps M ground ((p * (limit - 1) - 1) / q) A := by
      refine ⟨distinct, fun x member => (allowed x member).1, grounded, fun h range => ?_⟩
      have := Nat.mul_le_mul_left p (Nat.le_sub_one_of_lt below)
      exact (good h range).imp fun _ _ => (Nat.le_div_iff_mul_le positive).mpr (by omega)
    refine rest _ others ?_
    unfold checkRange at own
    split at own
    · exact checkBranches_sound keeps (by simp) own
    · obtain ⟨zero, few⟩ := Bool.and_eq_true_iff.mp own
      exact fewTwins_sound (beq_iff_eq.mp zero ▸ keeps) nonempty few

theorem checkWitness_sound {p q within size set} (accepted : checkWitness I p q within size set = true) :
    HasGoodSet M p q within size := by
  simp only [checkWitness, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq, List.all_eq_true, Marks.has_ofList,
    List.mem_range] at accepted
  obtain ⟨⟨⟨⟨rfl, nonempty⟩, sorted⟩, allowed⟩, good⟩ := accepted
  have distinct : set.Nodup := (increasing_pairwise sorted).imp Nat.ne_of_lt
  refine ⟨set, rfl, nonempty, distinct, by cases within <;> simp_all, fun h range => ?_⟩
  have held : (I.rows.line h).countP (Marks.ofList set).has = meets set (I.rows.line h) :=
    List.countP_congr (by simp)
  have few := held ▸ good h range
  have := meets_row (I := I) distinct h
  rw [Nat.min_def] at few
  split at few
  · exact ⟨true, this.1 ▸ few⟩
  · exact ⟨false, by rwa [show set.countP _ = set.length - meets set (I.rows.line h) by omega]⟩

end Good
