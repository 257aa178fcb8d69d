// Node loads this before each test file.

import { register } from "node:module";
import "./page.js";

register("./static-files.js", import.meta.url);
