// The frame around every screen: the bar at the top, the navigation and the notices.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Notices } from "../ui/notices";
import { Banners, EngineProgress } from "./Banners";
import { fullScreenUsers } from "./fullScreen";
import { LanguageSelect } from "./LanguageSelect";
import { t } from "./phrases";
import { href, route } from "./router";
import { ScreenView } from "./ScreenView";
import { SettingsDialog } from "./SettingsDialog";
import { FIRST_SCREEN, SCREENS, TABS } from "./screens";
import "./shell.css";

export function App() {
  const name = Object.hasOwn(SCREENS, route.value.screen) ? route.value.screen : FIRST_SCREEN;
  const screen = SCREENS[name];
  const tab = TABS.find((it) => it === name);
  const title = tab ? `${t(tab)} · ${t("appName")}` : t("appName");
  useEffect(() => {
    document.title = title;
    // The name that an iPhone offers for the home screen.
    const homeScreenName = document.querySelector("meta[name=apple-mobile-web-app-title]");
    homeScreenName?.setAttribute("content", t("appName"));
  }, [title]);

  // As after following a link to another page, reading starts again from the top.
  const main = useRef<HTMLElement>(null);
  const firstRoute = useRef(route.value);
  useLayoutEffect(() => {
    if (route.value === firstRoute.current) return;
    scrollTo(0, 0);
    const staysInScreen = main.current?.contains(document.activeElement);
    if (!staysInScreen) main.current?.focus({ preventScroll: true });
  }, [route.value]);

  return (
    <div class={fullScreenUsers.value > 0 ? "app full-screen" : "app"}>
      <TopBar current={name} />
      <EngineProgress />
      <main ref={main} tabIndex={-1}>
        <Banners />
        {screen && <ScreenView key={name} screen={screen} path={route.value.path} />}
      </main>
      <Notices />
    </div>
  );
}

function TopBar({ current }: { current: string }) {
  const [showsSettings, setShowsSettings] = useState(false);
  return (
    <header class="top-bar">
      <a class="brand" href={href(FIRST_SCREEN, "games")}>
        <img src="./icon.svg" alt="" width="36" height="36" />
        {t("appName")}
      </a>
      <nav class="tabs" aria-label={t("screens")}>
        {TABS.map((tab) => (
          <a key={tab} href={href(tab)} aria-current={tab === current ? "page" : undefined}>
            <Icon name={tab} />
            {t(tab)}
          </a>
        ))}
      </nav>
      <LanguageSelect />
      <IconButton icon="settings" label={t("settings")} onClick={() => setShowsSettings(true)} />
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </header>
  );
}
