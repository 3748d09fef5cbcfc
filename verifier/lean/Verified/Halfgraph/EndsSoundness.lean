import Verified.Halfgraph.Ends
import Verified.Halfgraph.SearchSoundness

/-! If the first goal can be met, then so can some pending goal after each node. -/

namespace Halfgraph
variable {M : Matrix} {view : View M} {goal : Goal} {line : Side → Nat → Nat} {sent : Sent}

def Sent.Met (M : Matrix) (sent : Sent) : Prop := ∃ each ∈ sent, each.2.Met M

def Pending.Met (M : Matrix) (pending : Pending) : Prop :=
  ∃ (number : Nat) (goal : Goal), pending[number]? = some goal ∧ goal.Met M

theorem IsSequence.moved (sequence : IsSequence M goal line) {symmetry}
    (accepted : isSymmetry view goal symmetry = true) :
    IsSequence M goal fun side t => symmetry.image side (line side t) := by
  simp [isSymmetry, view.has_eq, label] at accepted
  exact sequence.map _ rfl rfl (Bool.forall_bool.mpr accepted.1) accepted.2

theorem passOn_met (met : goal.Met M) {child} (accepted : passOn view goal child = some sent) : sent.Met M := by
  cases child <;> simp [passOn, degreesAllow_complete met] at accepted
  exact accepted ▸ ⟨_, List.mem_cons_self, met⟩

theorem branch_met (sequence : IsSequence M goal line) {atBack standing cases symmetries}
    (stands : 0 < goal.length → line (goal.endSide atBack) (goal.endIndex atBack) ∈ standing)
    (accepted : branch view goal atBack standing cases symmetries = some sent) : sent.Met M := by
  simp only [branch, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true, decide_eq_true_eq,
    List.all_eq_true] at accepted
  obtain ⟨⟨⟨positive, symmetric⟩, tested⟩, rfl⟩ := accepted
  refine Classical.byContradiction fun none => ?_
  let Useful i := ∃ line, IsSequence M goal line ∧ line (goal.endSide atBack) (goal.endIndex atBack) = i
  have unnamed i : Useful i → ∃ j ∈ (goal.lines (goal.endSide atBack)).filter
      (!(Marks.ofList (cases.flatMap (·.lines))).has ·), id j = i := by
    rintro ⟨line, sequence, rfl⟩
    refine ⟨_, List.mem_filter.mpr ⟨sequence.end_inside positive atBack, ?_⟩, rfl⟩
    simp only [Bool.not_eq_true', ← Bool.not_eq_true, Marks.has_ofList, List.mem_flatMap]
    exact fun ⟨case, listed, named⟩ => none ⟨_, List.mem_map_of_mem listed, sequence.after positive atBack named⟩
  obtain ⟨_, unanswered, rfl⟩ := wholeOrbits_keeps (moves := symmetries.map (·.image (goal.endSide atBack)))
    (List.forall_mem_map.mpr fun symmetry listed _ ⟨_, sequence, own⟩ =>
      ⟨_, sequence.moved (symmetric _ listed), congrArg _ own⟩)
    unnamed _ ⟨line, sequence, rfl⟩
  have possible := degreesAllow_complete (view := view)
    (sequence.after (view := view) positive atBack (List.mem_singleton_self _))
  simpa [possible, Marks.has_ofList.mpr (stands positive)] using tested _ unanswered

theorem Rule.apply_met (met : goal.Met M) {rule : Rule} (accepted : rule.apply view goal = some sent) : sent.Met M := by
  have ⟨line, sequence⟩ := met
  obtain ⟨places, found, fit⟩ := placesOf_fits (view := view) sequence
  cases rule <;> simp only [Rule.apply, found] at accepted
  · exact branch_met sequence (sequence.end_inside · _) accepted
  · refine branch_met sequence (fun positive => ?_) accepted
    obtain ⟨_, own, member⟩ := (fit _).2 _ (Goal.lt_count.mpr (Goal.end_lt positive ‹_›))
    rwa [own]
  · refine passOn_met ⟨line, sequence.within (by rfl) (by exact Nat.le_refl _) fun side t below => ?_⟩ accepted
    cases side <;> exact (fit _).2.mem_union (Goal.lt_count.mpr below)
  · simp [degreesAllow_complete met, searchAllows_complete met] at accepted

theorem deliver_met {nodes} {pending after : Pending} (met : pending.Met M ∨ sent.Met M)
    (accepted : deliver view nodes pending sent = some after) : after.Met M := by
  induction sent generalizing pending with
  | nil => cases accepted; simpa [Sent.Met] using met
  | cons first _ rest =>
    obtain ⟨child, goal⟩ := first
    simp only [deliver, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Bool.and_eq_true, beq_iff_eq,
      decide_eq_true_eq] at accepted
    obtain ⟨node, _, ⟨side, shorter⟩, accepted⟩ := accepted
    refine rest ?_ accepted
    rcases met with ⟨number, old, found, line, sequence⟩ | ⟨each, listed, met⟩
    · by_cases same : child = number
      · subst same
        rw [found]
        refine .inl ⟨child, _, Std.HashMap.getElem?_insert_self, line,
          sequence.within rfl (Nat.le_refl _) fun side t below => ?_⟩
        cases side <;> exact List.mem_unite.mpr (.inl (sequence.inside _ t below))
      · exact .inl ⟨number, old, by grind, line, sequence⟩
    · rcases List.mem_cons.mp listed with rfl | later
      · obtain ⟨line, sequence⟩ := met.withoutTwins (view := view)
        refine .inl ⟨child, _, Std.HashMap.getElem?_insert_self, line,
          sequence.within side shorter fun side t below => ?_⟩
        cases side <;> exact List.mem_unite.mpr (.inr (.inl (sequence.inside _ t below)))
      · exact .inr ⟨each, later, met⟩

theorem settles_sound {nodes pending order} (accepted : settles view nodes pending order = true) : ¬pending.Met M := by
  fun_induction settles view nodes pending order with
  | case1 => exact fun ⟨_, _, found, _⟩ => by simp [Std.HashMap.getElem?_of_isEmpty accepted] at found
  | case2 | case3 => contradiction
  | case4 pending node number _ goal own _ delivered later =>
    obtain ⟨sent, applied, delivered⟩ := Option.bind_eq_some_iff.mp delivered
    refine fun ⟨other, its, found, met⟩ => later accepted (deliver_met ?_ delivered)
    by_cases same : number = other
    · exact .inr (Rule.apply_met (by grind) applied)
    · exact .inl ⟨other, its, by grind, met⟩

theorem endsRefute_sound {nodes} (accepted : endsRefute view goal nodes = true) : ¬goal.Met M := by
  obtain ⟨pending, started, settled⟩ := (Option.any_eq_true _ _).mp accepted
  obtain ⟨sent, passed, delivered⟩ := Option.bind_eq_some_iff.mp started
  exact fun met => settles_sound settled (deliver_met (.inr (passOn_met met passed)) delivered)

end Halfgraph
