-- Puzzles that were found ahead may allow a miss that the robbed card does not explain.
DELETE FROM upcoming WHERE puzzles != '';
