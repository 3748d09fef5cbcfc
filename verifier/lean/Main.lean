import Verified.Reading

/-- Reads a file of numbers, and prints a verdict. `verdict_sound` says what acceptance means. -/
def main (arguments : List String) : IO UInt32 := do
  let [path] := arguments | throw (.userError "give one file")
  let (points, rows, input) ← IO.ofExcept (Reader.whole.on (← IO.FS.readBinFile path))
  match verdict points rows input.dual input.claim (input.complete points rows) with
  | .ok () => IO.println s!"accepted {rows.length} {points} {input.dual} {input.claim.text}"
  | .error reason => IO.println s!"rejected {reason}"
  return 0
