import Std.Data.HashMap
import Verified.Lists
import Verified.Lookup.Sparse

/-!
From a certificate's strategy to evidence for the checker: the set of concepts at each node, and
where each map takes them. Nothing here is trusted or proved. A fault can only cause a rejection.
-/

/-- A map as a certificate has it. An image agrees with the row `like` off the partners. -/
structure StatedMap where
  target : Nat
  like : Nat
  pairs : List Pair

structure Node where
  bound : Nat
  cases : List Case
  maps : List StatedMap

namespace Hints

def sorted (members : List Nat) : List Nat := members.mergeSort.eraseReps

/-- The SplitMix64 finaliser. -/
def mix (point : Nat) : UInt64 :=
  let x := point.toUInt64 + 0x9e3779b97f4a7c15
  let x := (x ^^^ x >>> 30) * 0xbf58476d1ce4e5b9
  let x := (x ^^^ x >>> 27) * 0x94d049bb133111eb
  x ^^^ x >>> 31

/-- The distinct rows, each under a key from which the key of an image is quickly found. -/
structure Concepts where
  rows : Lines
  byKey : Std.HashMap UInt64 (List Nat)

def key (row : List Nat) : UInt64 := row.foldl (fun key x => key ^^^ mix x) 0

def Concepts.ofRows (rows : Lines) : Concepts × List Nat := Id.run do
  let mut byKey : Std.HashMap UInt64 (List Nat) := {}
  let mut firsts := #[]
  for h in [:rows.size] do
    let own := key (rows.line h)
    let alike := byKey.getD own []
    match alike.find? (rows.line · == rows.line h) with
    | some first => firsts := firsts.push first
    | none =>
      byKey := byKey.insert own (h :: alike)
      firsts := firsts.push h
  return (⟨rows, byKey⟩, firsts.toList)

/-- An image's key is `start`, changed by the entry of `changes` for each point of the concept. -/
structure Imager where
  start : UInt64
  changes : Std.HashMap Nat UInt64

def Imager.ofMap (rows : Lines) (map : StatedMap) : Imager := Id.run do
  let mut partners : Std.HashSet Nat := {}
  let mut imager : Imager := ⟨0, {}⟩
  for pair in map.pairs do
    unless partners.contains pair.partner do
      partners := partners.insert pair.partner
      let change := imager.changes.getD pair.point 0 ^^^ mix pair.partner
      imager := ⟨imager.start ^^^ (if pair.flip then mix pair.partner else 0), imager.changes.insert pair.point change⟩
  return { imager with start := imager.start ^^^ key ((rows.line map.like).filter (!partners.contains ·)) }

def Concepts.images (concepts : Concepts) (imager : Imager) (space : List Nat) : Except String (List Nat) :=
  space.mapM fun h =>
    let own := (concepts.rows.line h).foldl (fun key x => key ^^^ imager.changes.getD x 0) imager.start
    match concepts.byKey.getD own [] with
    | image :: _ => .ok image
    | [] => .error "a map takes a concept out of the class"

/-- Adds images under the node's own symmetries until none is new. -/
def Concepts.close (concepts : Concepts) (imagers : List Imager) (space : List Nat) : Except String (List Nat) := do
  if imagers.isEmpty then return space
  let mut seen := Std.HashSet.ofList space
  let mut fresh := space
  let mut added := []
  while !fresh.isEmpty do
    let images := (← imagers.mapM (concepts.images · fresh)).flatten
    fresh := []
    for image in images do
      unless seen.contains image do
        seen := seen.insert image
        fresh := image :: fresh
    added := fresh ++ added
  return List.unite space (sorted added)

def places (members among : List Nat) : List Nat :=
  let place := Std.HashMap.ofList among.zipIdx
  members.map (place.getD · 0)

/-- An order in which pairs settle the points that have no case. -/
def settling (unsettled : List Nat) (pairs : List Pair) : List Pair := Id.run do
  let mut unsettled := Std.HashSet.ofList unsettled
  let mut order := #[]
  repeat
    let before := order.size
    for pair in pairs do
      if unsettled.contains pair.point && !unsettled.contains pair.partner then
        unsettled := unsettled.erase pair.point
        order := order.push pair
    if order.size == before then break
  return order.toList

/-- With no nodes, the bound is to follow from the number of concepts alone. -/
def strategy {M} (L : Lookup M) (rows : Lines) (nodes : Array Node) (upper : Nat) : Except String Evidence := do
  let (concepts, firsts) := Concepts.ofRows rows
  let distinct := sorted firsts
  if nodes.isEmpty && upper < distinct.length.log2 then throw "the size of the matrix gives no such bound"
  let nodes := if nodes.isEmpty then #[⟨distinct.length.log2, [], []⟩] else nodes
  let mut spaces := (Array.replicate nodes.size none).set! 0 (some distinct)
  let mut steps : Array Step := #[]
  for node in nodes do
    let number := steps.size
    let some sent := spaces[number]! | throw s!"no case leads to strategy node {number}"
    let symmetries := node.maps.filter (·.target == number)
    let space ← concepts.close (symmetries.map (.ofMap rows)) sent
    let maps ← node.maps.mapM fun map => do
      let images ← concepts.images (.ofMap rows map) space
      return (⟨map.target, map.pairs.mergeSort (·.point ≤ ·.point), images⟩ : Map)
    for map in maps do
      if number < map.target then
        spaces := spaces.modify map.target fun old => List.unite (old.getD []) (sorted map.places)
    for case in node.cases do
      spaces := spaces.modify case.child fun old => List.unite (old.getD []) (L.side space case.point case.label)
    let uncased := fun _ : Unit => (L.balanced space (2 ^ node.bound)).filter fun x => !node.cases.any (·.point == x)
    let order := if symmetries.isEmpty then [] else settling (uncased ()) (symmetries.flatMap (·.pairs))
    steps := steps.push ⟨node.bound, space, node.cases, maps, order⟩
  -- So far a map holds its images, as its target was not yet whole.
  let placed (map : Map) := { map with places := places map.places ((steps[map.target]?.map (·.space)).getD []) }
  return {
    steps := steps.toList.map fun step => { step with maps := step.maps.map placed }
    places := places firsts ((steps[0]?.map (·.space)).getD []) }

end Hints
