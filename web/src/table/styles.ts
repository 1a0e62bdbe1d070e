// The table's style sheets, in the order in which they apply.

import "./cards.css";
import "./felt.css";
import "./controls.css";
import "./scores.css";
import "./landscape.css";
