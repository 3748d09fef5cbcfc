import Verified.Lookup.Soundness

/-! A matrix as the bits of one number, which suits Lean's kernel. -/

def packedEntry (M : Matrix) (bits h x : Nat) : Bool := bits.testBit (h * M.points + x)

def isPacked (M : Matrix) (bits : Nat) : Bool :=
  (List.range M.concepts).all fun h => (List.range M.points).all fun x => packedEntry M bits h x == M.entry h x

def Lookup.packed (M : Matrix) (bits : Nat) (right : isPacked M bits = true) : Lookup M where
  holds := packedEntry M bits
  same h g := (List.range M.points).all fun x => packedEntry M bits h x == packedEntry M bits g x
  balanced space need := (List.range M.points).filter fun x =>
    [true, false].all fun label => Nat.ble need (space.filter (packedEntry M bits · x == label)).length
  holds_eq := by simp_all [isPacked]
  same_holds := by simp_all
  mem_balanced _ _ _ range sides :=
    List.mem_filter.mpr ⟨List.mem_range.mpr range, List.all_eq_true.mpr fun label _ =>
      Nat.ble_eq_true_of_le (sides label)⟩

/-- What an exported theorem applies. The kernel evaluates both conditions. -/
theorem Claim.holds_of_packed (claim : Claim) (M : Matrix) (bits : Nat) (evidence : Evidence)
    (right : isPacked M bits = true) (accepted : (Lookup.packed M bits right).check evidence claim = true) :
    claim.Holds M :=
  Lookup.check_sound accepted
