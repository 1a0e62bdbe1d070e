// Waits for a pause in typing.

import { useEffect, useState } from "preact/hooks";

/** The value as it was when it had last stayed the same for so long. Values are plain data. */
export function useSettled<T>(value: T, milliseconds: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [JSON.stringify(value)]);
  return settled;
}
