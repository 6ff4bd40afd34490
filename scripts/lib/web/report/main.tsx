import { render } from "preact";
import { followTheAddress } from "./model/address.ts";
import { App } from "./view/app.tsx";

followTheAddress();
render(<App />, document.getElementById("app") ?? document.body);
