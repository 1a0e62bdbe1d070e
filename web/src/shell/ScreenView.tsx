// Fetches a screen and shows it. A screen that fails takes nothing else with it.

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { startEngine } from "../engine/client";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { common } from "../ui/phrases";
import { t } from "./phrases";
import type { Screen, ScreenProps } from "./screens";

const fetched = new Map<Screen, ComponentType<ScreenProps>>();

export function ScreenView({ screen, path }: { screen: Screen } & ScreenProps) {
  const [crash] = useErrorBoundary(console.error);
  const [fetching, setFetching] = useState<{ error?: unknown }>();
  useEffect(() => {
    screen.load().then(
      (module) => {
        fetched.set(screen, module.default);
        setFetching({});
        // Only now, so that the screen does not share the connection with the engine.
        if (screen.usesEngine) startEngine();
      },
      (error: unknown) => setFetching({ error }),
    );
  }, []);

  const error = crash ?? fetching?.error;
  if (error) {
    return (
      <div class="page">
        <ErrorMessage error={error} summary={t("screenFailed")}>
          <Button onClick={() => location.reload()}>{common("tryAgain")}</Button>
        </ErrorMessage>
      </div>
    );
  }
  const Component = fetched.get(screen);
  return Component ? <Component path={path} /> : <Loading />;
}
