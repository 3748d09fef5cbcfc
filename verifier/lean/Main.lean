import Verified.Backings
import Verified.Statements

/-- Reads a file of numbers, and prints a verdict. `verdict_sound` says what acceptance means. -/
def main (arguments : List String) : IO UInt32 := do
  let [path] := arguments | throw (.userError "give one file")
  let whole : Reader (Statement × Backing) := return (← Reader.statement, ← Reader.backing)
  let (statement, backing) ← IO.ofExcept (whole.on (← IO.FS.readBinFile path))
  match verdict statement backing with
  | .ok () => IO.println s!"accepted {statement.text}"
  | .error reason => IO.println s!"rejected {reason}"
  return 0
