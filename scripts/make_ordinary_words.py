"""Writes functions/tables/ordinary_words.txt: the words and names that would pass for misspelt units or terms.

Give it the lists of Debian's wamerican and wbritish: /usr/share/dict/american-english and british-english.
"""

import sys
from pathlib import Path

from curious.functions.tables.misspellings import nearest_name, nearest_term

TABLE = Path(__file__).parent.parent / "functions" / "tables" / "ordinary_words.txt"
HEADER = """\
# Words and names that lie a slip or two from a unit's name or a term. Made by scripts/make_ordinary_words.py from
# SCOWL, as in Debian's wamerican and wbritish.
#
# Copyright 2000-2011 by Kevin Atkinson. Permission to use, copy, modify, distribute and sell these word lists, the
# associated scripts, the output created from the scripts, and its documentation for any purpose is hereby granted
# without fee, provided that the above copyright notice appears in all copies and that both that copyright notice and
# this permission notice appear in supporting documentation. Kevin Atkinson makes no representations about the
# suitability of this array for any purpose. It is provided "as is" without express or implied warranty.
"""


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    words = {word for path in sys.argv[1:] for word in Path(path).read_text(encoding="utf-8").lower().split()}
    near = sorted(w for w in words if w.isalpha() and (nearest_name(w) not in (None, w) or nearest_term(w)))
    TABLE.write_text(HEADER + "\n".join(near) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
