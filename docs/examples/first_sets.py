"""Draws which sets people find first: python first_sets.py http://127.0.0.1:8000 > chart.svg

Some kinds of set lie on the table far more often than others. So each kind is compared with how
often it would be taken by somebody who chose blindly among the sets that lay there.
"""

import csv
import io
import sys
from collections import Counter
from urllib.request import Request, urlopen

PROPERTIES = ("colour", "shape", "shading", "number")
QUERY = "format=positions&anonymous=true&ruleset=classic"

site, *token = sys.argv[1:] or sys.exit(__doc__)
headers = {"Authorization": f"Bearer {token[0]}"} if token else {}
taken, by_chance = Counter(), Counter()


def kind_of(cards: str) -> str:
    columns = zip(PROPERTIES, zip(*cards.split(), strict=True), strict=True)
    return ", ".join(name for name, digits in columns if len(set(digits)) > 1)


with urlopen(
    Request(f"{site.rstrip('/')}/api/v1/games/export/?{QUERY}", headers=headers)
) as answer:
    for row in csv.DictReader(io.TextIOWrapper(answer, "utf-8-sig", newline="")):
        sets = row["sets"].split("|")
        is_odd = "True" in (row["automated"], row["house_rules"], row["voided"])
        if row["outcome"] == "ok" and len(sets) > 1 and row["kind"] != "bot" and not is_odd:
            taken[kind_of(row["cards"])] += 1
            for cards in sets:
                by_chance[kind_of(cards)] += 1 / len(sets)

if not taken:
    sys.exit("Nobody has chosen between sets in a public classic game yet.")

ratios = {kind: taken[kind] / by_chance[kind] for kind in by_chance}
unit, height = 300 / max(ratios.values()), 95 + 24 * len(ratios)
print(f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}"
  font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>
<text x="10" y="24" font-size="18">Which sets do people find first?</text>
<text x="10" y="46">By what differs, against chance, in {taken.total()} choices</text>""")
for place, kind in enumerate(sorted(ratios, key=ratios.get, reverse=True)):
    y, ratio = 62 + 24 * place, ratios[kind]
    print(f"""<g><text x="220" y="{y + 14}" text-anchor="end">{kind}</text>
<rect x="230" y="{y}" width="{ratio * unit:.1f}" height="18" fill="#4477aa"/>
<text x="545" y="{y + 14}">{ratio:.2f} ({taken[kind]} taken)</text></g>""")
print(f"""<path d="M{230 + unit:.1f} 56V{height - 30}" stroke="black" stroke-dasharray="4"/>
<text x="{230 + unit:.1f}" y="{height - 14}" text-anchor="middle">chance</text></svg>""")
