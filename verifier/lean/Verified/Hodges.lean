import Verified.Hodges.Numbers

/-! The Hodges bounds and the lemmas on Hodges numbers, in the words of `Definitions.lean` alone. -/

namespace Hodges
variable {M : Matrix} {convention : Convention} {size ldim : Nat}

/-- Ldim ≥ lg(chain + 1). -/
theorem ldim_from_chain (large : AtLeast M (.halfgraph .chain) size) : AtLeast M .ldim (size + 1).log2 := by
  obtain ⟨_, le, has⟩ := large
  obtain ⟨points, rfl, inside, chain⟩ := hasHalfgraph_iff.mp (HasHalfgraph.smaller has le)
  exact ldim_atLeast_iff.mpr (hasTree_iff.mpr (tree_of_chain chain inside (Nat.log2_self_le (Nat.succ_ne_zero _))))

/-- chain ≥ lg(Ldim + 1), and so in each convention. -/
theorem halfgraph_from_ldim (deep : AtLeast M .ldim ldim) : AtLeast M (.halfgraph convention) (ldim + 1).log2 := by
  have := Nat.log2_self_le (Nat.add_one_ne_zero ldim)
  have forces : Forces convention (ldim + 1).log2 ldim := (forces_chain _).of_chain.deeper (by omega)
  exact ⟨_, Nat.le_refl _, forces_iff.mp forces M (ldim_atLeast_iff.mp deep)⟩

/-- `lt` and `le` are at least `chain`. -/
theorem halfgraph_from_chain (large : AtLeast M (.halfgraph .chain) size) : AtLeast M (.halfgraph convention) size :=
  large.imp fun _ ⟨le, has⟩ =>
    ⟨le, hasHalfgraph_iff.mpr ((hasHalfgraph_iff.mp has).imp fun _ own => ⟨own.1, own.2.1, own.2.2.of_chain⟩)⟩

/-- They exceed it by at most 1. -/
theorem halfgraph_le_chain (small : AtMost M (.halfgraph .chain) size) :
    AtMost M (.halfgraph convention) (size + 1) := by
  refine halfgraph_atMost_iff.mpr fun ⟨x, h, inside, agrees⟩ => halfgraph_atMost_iff.mp small ?_
  cases convention
  · exact ⟨x, h, by grind, by grind [Convention.concepts, Convention.holds]⟩
  · exact ⟨(x <| · + 1), h, by grind, by grind [Convention.concepts, Convention.holds]⟩
  · exact ⟨x, h, by grind, by grind [Convention.concepts, Convention.holds]⟩

/-- Half-graphs have a size of at most 2^(Ldim + 1) − 1. -/
theorem halfgraph_le (shallow : AtMost M .ldim ldim) : AtMost M (.halfgraph convention) (2 ^ (ldim + 1) - 1) := by
  have := Nat.two_pow_pos ldim
  rw [show 2 ^ (ldim + 1) - 1 = 2 ^ (ldim + 1) - 2 + 1 by omega]
  refine halfgraph_le_chain (halfgraph_atMost_iff.mpr fun has => ldim_atMost_iff.mp shallow ?_)
  obtain ⟨points, _, inside, chain⟩ := hasHalfgraph_iff.mp has
  exact hasTree_iff.mpr (tree_of_chain chain inside (by omega))

/-- Ldim ≤ 2^(T + 1) − 2, for half-graphs of size at most T in any convention. -/
theorem ldim_le (small : AtMost M (.halfgraph convention) size) : AtMost M .ldim (2 ^ (size + 1) - 2) :=
  limitsLdim_iff.mpr ((forces_chain (size + 1)).of_chain.deeper (by omega)) M (by simpa using small)

/-- `lt` and `le` are the same for a class and its dual. -/
theorem halfgraph_dual (square : convention ≠ .chain) (small : AtMost M (.halfgraph convention) size) :
    AtMost M.dual (.halfgraph convention) size := by
  intro k ⟨x, h, inside, agrees⟩
  have count : convention.concepts k = k := by cases convention <;> trivial
  rw [count] at agrees
  refine small k ⟨(h <| k - 1 - ·), (x <| k - 1 - ·), fun i _ => (agrees _ (by omega)).1, fun j _ =>
    ⟨inside _ (by omega), fun i _ => ((agrees _ (by omega)).2 _ (by omega)).trans ?_⟩⟩
  cases convention <;> exact decide_eq_decide.mpr (by omega)

/-- Dual Ldim ≤ 2^(2^(Ldim + 1)) − 2. -/
theorem dual_ldim_le (shallow : AtMost M .ldim ldim) : AtMost M.dual .ldim (2 ^ 2 ^ (ldim + 1) - 2) := by
  have bound := ldim_le (halfgraph_dual (convention := .lt) nofun (halfgraph_le shallow))
  rwa [Nat.sub_add_cancel (Nat.two_pow_pos _)] at bound

/-- c(K + 1) ≤ 2c(K) + 2, where c(K) is the largest Ldim with chains of size at most K. -/
theorem chain_step (known : LimitsLdim [(.halfgraph .chain, size)] ldim) :
    LimitsLdim [(.halfgraph .chain, size + 1)] (2 * ldim + 2) :=
  limitsLdim_iff.mpr (limitsLdim_iff.mp known).succ

/-- l(K + 1) = c(K) + 1, where l is the same for `le`, and for `lt`. -/
theorem square_iff_chain (square : convention ≠ .chain) :
    LimitsLdim [(.halfgraph convention, size + 1)] (ldim + 1) ↔ LimitsLdim [(.halfgraph .chain, size)] ldim := by
  have one : shift convention = 1 := by cases convention <;> trivial
  rw [limitsLdim_iff, limitsLdim_iff, ← forces_shift (convention := convention), one]

/-- c(a + b) ≥ c(a) + c(b). -/
theorem chain_sum {M N : Matrix} {a b first second}
    (one : AtMost M (.halfgraph .chain) a ∧ AtLeast M .ldim first)
    (other : AtMost N (.halfgraph .chain) b ∧ AtLeast N .ldim second) :
    ∃ both, AtMost both (.halfgraph .chain) (a + b) ∧ AtLeast both .ldim (first + second) := by
  have split := @Forces.split a b first second
  simp only [forces_iff, halfgraph_atMost_iff, ldim_atLeast_iff] at *
  grind

end Hodges
