import { render } from "preact";
import { stayConnected } from "./model/connection.ts";
import { followTheReader } from "./model/navigation.ts";
import { isServed } from "./model/review.ts";
import { App } from "./view/app.tsx";
import { ignoreSecondClicks } from "./view/double-clicks.ts";
import { listenForKeys } from "./view/keys.tsx";

render(<App />, document.getElementById("app") ?? document.body);
followTheReader();
listenForKeys();
ignoreSecondClicks();
if (isServed) stayConnected();
