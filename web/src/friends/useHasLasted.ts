// Keeps quiet about what passes in a moment, such as a player's reload.

import { useEffect, useState } from "preact/hooks";

/** Whether the condition has held for so long without a break. */
export function useHasLasted(condition: boolean, milliseconds: number): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    if (!condition) return;
    const timer = setTimeout(() => setHasLasted(true), milliseconds);
    return () => clearTimeout(timer);
  }, [condition, milliseconds]);
  return condition && hasLasted;
}
